"""For moderators: `/farkle skip`, `remove` and `void`."""

import discord
from discord import app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.model import actions
from farkle_bot.ui.game import news
from farkle_cogs.base import FarkleCog, GameNumber, command, require_permission
from farkle_cogs.coach import WHICH_GAME


class Moderating(FarkleCog):
    @command(description="Moderators: end the current turn, banking its best keep if that is legal")
    async def skip(self, reply: Reply) -> None:
        require_permission(reply, "manage_messages")
        await self.change_here(reply, lambda match: actions.skip(match, reply.user_id))
        await reply.public(news.skipped(reply.player))

    @command(description="Moderators: take a player out of this channel's game")
    @app_commands.describe(player="Who to take out. If they have left the server, leave this out: it is whoever is up")
    async def remove(self, reply: Reply, player: discord.User | None = None) -> None:
        require_permission(reply, "manage_messages")
        before = (await self.services.tables.resume_in(reply.channel_id)).match
        target = actions.person_named(before, player.id if player else None)
        await self.change_here(reply, lambda match: actions.remove(match, reply.user_id, target.user_id or 0))
        await reply.public(news.removed(reply.player, target))

    @command(description="Moderators: strike a result from the leaderboards")
    @app_commands.describe(game=WHICH_GAME)
    async def void(self, reply: Reply, game: GameNumber | None = None) -> None:
        require_permission(reply, "manage_messages")
        table = await self.services.tables.get((await self.match_by_id(reply, game)).id)
        await reply.public(news.voided(reply.player, await table.change(lambda now: actions.void(now, reply.user_id))))
