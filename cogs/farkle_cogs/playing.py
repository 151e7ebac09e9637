"""Playing a game: the board's buttons, and `/farkle board`, `leave` and `stop`."""

from collections.abc import Callable

import discord
from discord import ButtonStyle, app_commands

from farkle_bot.engine.moves import Bank, Move, Piggyback, Roll
from farkle_bot.engine.scoring import Dice
from farkle_bot.play import actions
from farkle_bot.store.match import Match, Status
from farkle_bot.ui.parts import GREY, button, card, row
from farkle_bot.ui.permissions import require_access
from farkle_bot.ui.replies import Reply
from farkle_bot.ui.text import escape
from farkle_cogs.base import FarkleCog, action, has_permission, player_of


class Playing(FarkleCog):
    @action("die")
    async def toggle(self, reply: Reply, game_id: int, position: str, index: int) -> None:
        await self.click(reply, game_id, lambda match: actions.toggle(match, reply.user_id, position, index))

    @action("all")
    async def select_all(self, reply: Reply, game_id: int, position: str) -> None:
        await self.click(reply, game_id, lambda match: actions.select_all(match, reply.user_id, position))

    @action("roll")
    async def roll(self, reply: Reply, game_id: int, position: str) -> None:
        await self._press(reply, game_id, position, Roll)

    @action("bank")
    async def bank(self, reply: Reply, game_id: int, position: str) -> None:
        await self._press(reply, game_id, position, Bank)

    @action("piggyback")
    async def piggyback(self, reply: Reply, game_id: int, position: str) -> None:
        await self._press(reply, game_id, position, lambda _: Piggyback())

    @app_commands.command(description="Post this channel's board again, at the bottom")
    async def board(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        table = await self.services.tables.in_channel(reply.channel_id)
        require_access(interaction)
        await table.change(lambda match: actions.resume(match).but(reposting=True))
        await self.services.painter.post(table, reply)

    @app_commands.command(description="Resign from this channel's game; the others play on")
    async def leave(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        match = await self.command(reply, lambda match: actions.leave(match, reply.user_id))
        await reply.public(f"🏳️ **{_name(reply)}** {'resigned' if match.game else 'left the lobby'}.")

    @app_commands.command(description="Call this channel's game off, as a moderator or with the other players")
    async def stop(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        moderator = has_permission(reply, "manage_messages")
        match = await self.command(reply, lambda match: actions.stop(match, reply.user_id, moderator))
        await reply.public(_stop_card(reply, match))

    @action("stop")
    async def agree_to_stop(self, reply: Reply, game_id: int) -> None:
        table = await self.table_by_id(reply, game_id)
        match = await table.change(lambda match: actions.agree_to_stop(match, reply.user_id))
        self.services.painter.show(table)
        await reply.update(_stop_card(reply, match))

    async def _press(self, reply: Reply, game_id: int, position: str, move: Callable[[Dice], Move]) -> None:
        async with self.board_click(reply, game_id) as table:
            await table.press(reply.user_id, position, move)


def _name(reply: Reply) -> str:
    return escape(player_of(reply).name)


def _stop_card(reply: Reply, match: Match) -> discord.ui.LayoutView:
    name = _name(reply)
    if match.status is Status.CALLED_OFF:
        return card(f"🛑 **{name}** called the game off. It counts for nobody.", colour=GREY)
    if not match.is_open:
        return card(f"🏳️ **{name}** resigned: with dice thrown, stopping alone is resigning.", colour=GREY)
    return card(
        f"✋ **{name}** wants to call the game off: {len(match.stop_votes)} of {len(match.people)} agree.\n"
        "-# It takes every player, and playing on takes a vote back. `/farkle leave` resigns instead.",
        row(button("Agree to stop", "stop", match.id, style=ButtonStyle.danger)),
        colour=GREY,
    )
