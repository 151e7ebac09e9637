"""For moderators: `/farkle skip` and `remove`."""

import discord
from discord import app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.model import actions
from farkle_bot.ui.game import news
from farkle_cogs.base import FarkleCog, command, require_permission


class Moderating(FarkleCog):
    @command(description="Moderators: end the current turn, banking its best keep if that is legal")
    async def skip(self, reply: Reply) -> None:
        require_permission(reply, "manage_messages")
        async with self.off_the_board(reply) as table:
            match = await table.change(lambda now: actions.skip(now, reply.user_id))
            await reply.public(news.skipped(match, reply.player))

    @command(description="Moderators: take a player out of this channel's game")
    @app_commands.describe(player="Who to take out. If they have left the server, leave this out: it is whoever is up")
    async def remove(self, reply: Reply, player: discord.User | None = None) -> None:
        require_permission(reply, "manage_messages")
        async with self.off_the_board(reply) as table:
            target = actions.person_named(before := table.match, player.id if player else None)
            await table.change(lambda match: actions.remove(match, reply.user_id, target.user_id or 0))
            await reply.public(news.removed(before, reply.player, target))
