"""The coach: Hint, Review, `/farkle review` and `/farkle verify`."""

import asyncio
import io

import discord
from discord import app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.log import Log
from farkle_bot.engine.phrases import Phrase
from farkle_bot.model import actions
from farkle_bot.model.match import Match
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play import coach
from farkle_bot.store import games, tournaments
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
        services = self.services
        table = await self.refresh_board(reply, game_id)

        def hinted() -> Match:
            return actions.note_hint(table.match, reply.user_id, position)

        solved = await services.coach.solution(reply.asker, hinted(), lambda: reply.private(say(SOLVING)), hinted)
        async with services.heavy.turn(reply.asker) as worker:
            game = hinted().running()  # Play may have moved on meanwhile.
            choices = await worker.run(coach.choices, game, solved)
        match = await table.update_quietly(lambda _: hinted())
        await reply.private(hint_card(game, choices, match.selected_dice, services.boards.faces))

    @command(description="Look back on a game: chances, accuracy, mistakes, and luck against play")
    @app_commands.describe(game=WHICH_GAME)
    async def review(self, reply: Reply, game: GameNumber | None = None) -> None:
        await self.review_game(reply, game or 0)

    @action("review")
    async def review_game(self, reply: Reply, game_id: int) -> None:
        services, match = self.services, await self.games.stored_match(reply.actor, game_id)
        log = await self._unsealed_log(match)
        if not (match.game and match.game.over):
            raise Refused(Why.NO_RESULT, game=match.id)
        solved = await services.coach.solution(reply.asker, match, lambda: reply.private(say(SOLVING)), lambda: None)
        async with services.heavy.turn(reply.asker) as worker:
            reviewed = await worker.run(coach.reviewed, log, solved)
            chart = discord.File(io.BytesIO(await worker.run(draw_chart, reviewed)), CHART_NAME)
        reader = match.seat_of(reply.user_id)
        await reply.private(
            await asyncio.to_thread(review_card, match, reviewed, services.boards.faces, reader), [chart]
        )

    @command(description="How the dice are proved fair, and a finished game's record to check")
    @app_commands.describe(game=WHICH_GAME)
    async def verify(self, reply: Reply, game: GameNumber | None = None) -> None:
        await self.verify_game(reply, game or 0)

    @action(Page.VERIFY)
    async def verify_game(self, reply: Reply, game_id: int, in_place: str = "") -> None:
        match = None
        try:
            match = await self._game_to_verify(reply, game_id)
            log = await self._unsealed_log(match)
        except Refused as why_not:
            if in_place and match:
                await reply.update(more_card(Page.VERIFY, match, reply.user_id, self.services.boards.faces))
            else:
                await reply.private(method_card(explain(why_not), match))
            return
        record, outcome = await self.services.heavy.run(reply.asker, coach.checked_record, log)
        await reply.private(record_card(match, outcome), [discord.File(io.BytesIO(record), record_name(match))])

    async def _game_to_verify(self, reply: Reply, game_id: int) -> Match:
        """With no number it is the channel's last game to end or, if none has, the one that is running."""
        try:
            return await self.games.stored_match(reply.actor, game_id)
        except Refused:
            if game_id or not (table := await self.games.find_table(reply.actor)):
                raise
            return table.match

    async def _unsealed_log(self, match: Match) -> Log:
        """The one way to a game's log here, since the log holds the seed."""
        # A sprint that is past its time may yet be given some back.
        sprint = await self.services.db.read(tournaments.load, match.tournament_id) if match.tournament_id else None
        if (sprint and sprint.is_live) or self.services.clock.now() < (match.dice.sealed_until or 0):
            raise Refused(Why.SEALED, until=match.dice.sealed_until)
        if match.is_open or not match.thrown:
            raise Refused(Why.NOT_OVER if match.is_open else Why.NO_DICE, game=match.id)
        return await self.services.db.read(games.load_log, match)
