"""The coach: Hint, Review, `/farkle review` and `/farkle verify`."""

import asyncio
import io

import discord
from discord import app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.game_commands import GameCommand
from farkle_bot.model.refusals import Refused
from farkle_bot.play.coach import checked_record
from farkle_bot.ui.coach.chart import draw_chart
from farkle_bot.ui.coach.hint import SOLVING, hint_card
from farkle_bot.ui.coach.review import CHART_NAME, review_card
from farkle_bot.ui.coach.verify import method_card, record_card, record_name
from farkle_bot.ui.game.more import Page, more_card
from farkle_bot.ui.language import say
from farkle_bot.ui.refusals import explain
from farkle_cogs.base import FarkleCog, GameNumber, action, command

WHICH_GAME = Phrase("The game's number, as on its board. The last to end in this channel if left out")


class Coach(FarkleCog):
    @action("hint")
    async def hint(self, reply: Reply, game_id: int, position: str) -> None:
        await self.refresh_board(reply, game_id)
        match, choices = await self.services.coach.hint(
            reply.actor, game_id, position, lambda: reply.private(say(SOLVING))
        )
        await reply.private(hint_card(match.running(), choices, match.selected_dice, self.services.boards.faces))

    @command(description="Look back on a game: chances, accuracy, mistakes, and luck against play")
    @app_commands.describe(game=WHICH_GAME)
    async def review(self, reply: Reply, game: GameNumber | None = None) -> None:
        await self.review_game(reply, game or 0)

    @action(GameCommand.REVIEW)
    async def review_game(self, reply: Reply, game_id: int) -> None:
        match, review = await self.services.coach.review(reply.actor, game_id, lambda: reply.private(say(SOLVING)))
        chart = await self.services.heavy.run(reply.asker, draw_chart, review)
        own_seat = match.seat_of(reply.user_id)
        card = await asyncio.to_thread(review_card, match, review, self.services.boards.faces, own_seat)
        await reply.private(card, [discord.File(io.BytesIO(chart), CHART_NAME)])

    @command(description="How the dice are proved fair, and a finished game's record to check")
    @app_commands.describe(game=WHICH_GAME)
    async def verify(self, reply: Reply, game: GameNumber | None = None) -> None:
        await self.verify_game(reply, game or 0)

    @action(Page.VERIFY)
    async def verify_game(self, reply: Reply, game_id: int, in_place: str = "") -> None:
        match = None
        try:
            match = await self.services.coach.game_to_verify(reply.actor, game_id)
            log = await self.services.coach.unsealed_log(match)
        except Refused as why_not:
            if in_place and match:
                await reply.update(more_card(Page.VERIFY, match, reply.user_id, self.services.boards.faces))
            else:
                await reply.private(method_card(explain(why_not), match))
            return
        record, outcome = await self.services.heavy.run(reply.asker, checked_record, log)
        await reply.private(record_card(match, outcome), [discord.File(io.BytesIO(record), record_name(match))])
