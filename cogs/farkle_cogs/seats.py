"""Coming and going: Leave, Away and Back, late seats, and `/farkle games`."""

import discord

from farkle_bot.delivery.access import can_see
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.seat_requests import post_request
from farkle_bot.model.game_commands import GameCommand
from farkle_bot.model.person import Nudges
from farkle_bot.ui.game import notices, seats, tables
from farkle_cogs.base import FarkleCog, action, command


class Seats(FarkleCog):
    @action("leaving")
    async def ask_to_leave(self, reply: Reply, game_id: int) -> None:
        match = await self.games.own_seat(reply.actor, game_id)
        await reply.private(seats.leaving(match, reply.user_id))

    @action(GameCommand.LEAVE)
    async def resign(self, reply: Reply, game_id: int) -> None:
        table = await self.games.leave(reply.actor, game_id)
        await reply.update(seats.left())
        await self.catch_up(reply, table)

    @action("away")
    async def go_away(self, reply: Reply, game_id: int, offered_to: int = 0) -> None:
        table = await self.games.go_away(reply.actor, game_id, offered_to)
        answer = reply.update if reply.is_on_private_message else reply.private
        await answer(seats.gone_away(table.match))
        await self.catch_up(reply, table)

    @action("back")
    async def come_back(self, reply: Reply, game_id: int) -> None:
        if not reply.is_on_private_message:
            await self.on_board(reply, self.games.come_back, game_id)
            return
        table = await self.games.come_back(reply.actor, game_id)
        await reply.update(seats.come_back(table.match))
        await self.catch_up(reply, table)

    @action("ask")
    async def ask_for_seat(self, reply: Reply, game_id: int) -> None:
        table = await self.games.ask_for_seat(reply.actor, game_id)
        await post_request(reply, table, self.games, self.services.poster)

    @action("let-in")
    async def let_in(self, reply: Reply, game_id: int, user_id: int) -> None:
        table = await self.games.let_in(reply.actor, game_id, user_id, card_id=reply.message_id or 0)
        if self.services.boards.of(table).can_be_reached():
            await reply.delete()  # The board tells of it.
        else:  # The board is about to be posted again, in reply to this card.
            await reply.update(notices.moved(table.match))
        await self.catch_up(reply, table)

    @action("turn-down")
    async def turn_down(self, reply: Reply, game_id: int, user_id: int) -> None:
        table = await self.games.turn_down(reply.actor, game_id, user_id, card_id=reply.message_id or 0)
        await reply.update(seats.turned_down(table.match))

    @command(name="games", description="Your open games, this server's tables, and when the bot mentions you")
    async def list_games(self, reply: Reply) -> None:
        await reply.private(await self._games_card(reply, await self.games.nudges(reply.actor)))

    @action("nudges")
    async def choose_nudges(self, reply: Reply, choice: Nudges) -> None:
        await self.games.set_nudges(reply.actor, choice)
        self.services.boards.forget_choice(reply.user_id)
        await reply.update(await self._games_card(reply, choice))

    async def _games_card(self, reply: Reply, nudges: Nudges) -> discord.ui.LayoutView:
        user = reply.interaction.user

        async def is_in_sight(channel_id: int) -> bool:
            return channel_id == reply.channel_id or (
                isinstance(user, discord.Member) and await can_see(user, channel_id)
            )

        others = await self.finder.other_tables(reply.actor, is_in_sight)
        return tables.games_card(await self.finder.own_games(reply.actor), others, reply.user_id, nudges)
