"""For moderators: `/farkle skip` and `remove`."""

import discord
from discord import app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.model.game_commands import GameCommand
from farkle_bot.ui.game import notices
from farkle_cogs.base import FarkleCog, action, command


class Moderating(FarkleCog):
    """Each command is answered with the board, which tells what was done. Discord shows above it who did it."""

    @command(description="Moderators: end the current turn, banking its best keep if that is legal")
    async def skip(self, reply: Reply) -> None:
        await self.skip_turn(reply, game_id=0)

    @action(GameCommand.SKIP)
    async def skip_turn(self, reply: Reply, game_id: int) -> None:
        table = await self.services.judging.skip(reply.actor, game_id)
        await self.close_question(reply, game_id)
        await self.services.boards.of(table).post(reply)

    @command(description="Moderators: take a player out of this channel's game")
    @app_commands.describe(player="Who to take out. If they have left the server, leave this out: it is whoever is up")
    async def remove(self, reply: Reply, player: discord.User | None = None) -> None:
        await self.remove_player(reply, game_id=0, user_id=player.id if player else 0)

    @action(GameCommand.REMOVE)
    async def remove_player(self, reply: Reply, game_id: int, user_id: int = 0) -> None:
        table, before, removed = await self.services.judging.remove(reply.actor, user_id or None, game_id)
        await self.close_question(reply, game_id)
        if before.game and not table.match.location.is_private:
            await self.services.boards.of(table).post(reply)
        else:  # A lobby tells no story, and a private board tells it to one person.
            await reply.public(notices.removed(before, reply.player, removed))
