"""For moderators: `/farkle skip`, `remove` and `void`."""

import discord
from discord import app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.model import actions
from farkle_bot.ui.game import news
from farkle_cogs.base import FarkleCog, GameNumber, require_permission
from farkle_cogs.coach import WHICH_GAME


class Moderating(FarkleCog):
    @app_commands.command(description="Moderators: end the current turn, banking its best keep if that is legal")
    async def skip(self, interaction: discord.Interaction) -> None:
        reply = _moderator(interaction)
        await self.command(reply, lambda match: actions.skip(match, reply.user_id))
        await reply.public(news.skipped(reply.player))

    @app_commands.command(description="Moderators: take a player out of this channel's game")
    @app_commands.describe(player="Who to take out. If they have left the server, leave this out: it is whoever is up")
    async def remove(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        reply = _moderator(interaction)
        before = (await self.services.tables.in_channel(reply.channel_id)).match
        target = actions.person_named(before, player.id if player else None)
        await self.command(reply, lambda match: actions.remove(match, reply.user_id, target.user_id or 0))
        await reply.public(news.removed(reply.player, target))

    @app_commands.command(description="Moderators: strike a result from the leaderboards")
    @app_commands.describe(game=WHICH_GAME)
    async def void(self, interaction: discord.Interaction, game: GameNumber | None = None) -> None:
        reply = _moderator(interaction)
        table = await self.services.tables.get((await self.match_by_id(reply, game)).id)
        await reply.public(news.voided(reply.player, await table.change(lambda now: actions.void(now, reply.user_id))))


def _moderator(interaction: discord.Interaction) -> Reply:
    reply = Reply.to(interaction)
    require_permission(reply, "manage_messages")
    return reply
