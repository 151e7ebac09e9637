"""For moderators: `/farkle skip`, `remove` and `void`."""

import discord
from discord import app_commands

from farkle_bot.play import actions
from farkle_bot.ui.replies import Reply
from farkle_bot.ui.text import escape
from farkle_cogs.base import FarkleCog, GameNumber, player_of, require_permission


class Moderating(FarkleCog):
    @app_commands.command(description="Moderators: end the current turn, banking its best keep if that is legal")
    async def skip(self, interaction: discord.Interaction) -> None:
        reply = _moderator(interaction, "skip a turn")
        await self.command(reply, lambda match: actions.skip(match, reply.user_id))
        await _announce(reply, "skipped the turn")

    @app_commands.command(description="Moderators: take a player out of this channel's game")
    @app_commands.describe(player="Who to take out. If they have left the server, leave this out: it is whoever is up")
    async def remove(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        reply = _moderator(interaction, "remove a player")
        before = (await self.services.tables.in_channel(reply.channel_id)).match
        target = actions.person_named(before, player.id if player else None)
        await self.command(reply, lambda match: actions.remove(match, reply.user_id, target.user_id or 0))
        await _announce(reply, f"removed **{escape(target.name)}** from the game")

    @app_commands.command(description="Moderators: strike a result from the leaderboards")
    @app_commands.describe(game="The game's number, from the foot of its board. This channel's last game if left out")
    async def void(self, interaction: discord.Interaction, game: GameNumber | None = None) -> None:
        reply = _moderator(interaction, "void a result")
        table = await self.finished_table(reply, game)
        await table.change(lambda match: actions.void(match, reply.user_id))
        self.services.painter.show(table)
        await _announce(reply, f"voided the result of game {table.match.id}")


def _moderator(interaction: discord.Interaction, to_do: str) -> Reply:
    reply = Reply.to(interaction)
    require_permission(reply, "manage_messages", to_do)
    return reply


async def _announce(reply: Reply, deed: str) -> None:
    await reply.public(f"🛡️ **{escape(player_of(reply).name)}** {deed}.")
