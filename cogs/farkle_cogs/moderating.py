"""For moderators: `/farkle skip` and `remove`."""

import discord
from discord import app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.ui.game import notices
from farkle_cogs.base import FarkleCog, command


class Moderating(FarkleCog):
    """Each command is answered with the board, which tells what was done. Discord shows above it who did it."""

    @command(description="Moderators: end the current turn, banking its best keep if that is legal")
    async def skip(self, reply: Reply) -> None:
        table = await self.services.judging.skip(reply.actor)
        await self.services.boards.of(table).post(reply)

    @command(description="Moderators: take a player out of this channel's game")
    @app_commands.describe(player="Who to take out. If they have left the server, leave this out: it is whoever is up")
    async def remove(self, reply: Reply, player: discord.User | None = None) -> None:
        table, before, removed = await self.services.judging.remove(reply.actor, player.id if player else None)
        if before.game:
            await self.services.boards.of(table).post(reply)
        else:  # A lobby tells no story.
            await reply.public(notices.removed(before, reply.player, removed))
