"""For moderators: `/farkle skip` and `remove`."""

import discord
from discord import app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.model import actions
from farkle_bot.ui.game import news
from farkle_cogs.base import FarkleCog, command, require_permission


class Moderating(FarkleCog):
    """Each command is answered with the board, which tells what was done. Discord shows above it who did it."""

    @command(description="Moderators: end the current turn, banking its best keep if that is legal")
    async def skip(self, reply: Reply) -> None:
        require_permission(reply, "manage_messages")
        table = await self.table_here(reply)
        await table.change(lambda now: actions.skip(now, reply.user_id))
        await self.services.boards.of(table).post(reply)

    @command(description="Moderators: take a player out of this channel's game")
    @app_commands.describe(player="Who to take out. If they have left the server, leave this out: it is whoever is up")
    async def remove(self, reply: Reply, player: discord.User | None = None) -> None:
        require_permission(reply, "manage_messages")
        table = await self.table_here(reply)
        target = actions.person_named(before := table.match, player.id if player else None)
        await table.change(lambda match: actions.remove(match, reply.user_id, target.user_id or 0))
        if before.game:
            await self.services.boards.of(table).post(reply)
        else:  # A lobby tells no story.
            await reply.public(news.removed(before, reply.player, target))
