"""`/farkle season` and `/farkle export`."""

import asyncio
import io

import discord
from discord import app_commands

from farkle_bot.engine.errors import Refusal
from farkle_bot.league.boards import By
from farkle_bot.store.league import leaderboards, recounts, seasons, spreadsheet
from farkle_bot.store.league.leaderboards import SEASON, Page, Query
from farkle_bot.ui.league.leaderboard import RECOUNTING, period_name
from farkle_bot.ui.league.seasons import new_season_card, season_card, write_csv
from farkle_bot.ui.parts import card
from farkle_bot.ui.replies import Reply
from farkle_bot.ui.text import count
from farkle_cogs.base import FarkleCog, action, has_permission, require_permission
from farkle_cogs.ranking import PERIOD_CHOICES, PERIOD_HELP, SeasonNumber, chosen_period, freshen


class Seasons(FarkleCog):
    @app_commands.command(description="The running season. With Manage Server, start a new one")
    async def season(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        await reply.private(season_card(await self._ratings(reply, SEASON), has_permission(reply, "manage_guild")))

    @action("new-season")
    async def start_season(self, reply: Reply, number: int) -> None:
        require_permission(reply, "manage_guild", "start a season")
        await self.services.db.write(seasons.begin, reply.guild_id, number, self.services.clock.now())
        await reply.update(card(f"You started season {number}."))
        await reply.public(new_season_card(await self._ratings(reply, str(number - 1))))

    @app_commands.command(description="Admins: download the standings as a CSV file")
    @app_commands.describe(**PERIOD_HELP)
    @app_commands.choices(period=PERIOD_CHOICES)
    async def export(
        self, interaction: discord.Interaction, period: str | None = None, season: SeasonNumber | None = None
    ) -> None:
        reply, db = Reply.to(interaction), self.services.db
        require_permission(reply, "manage_guild", "export the standings")
        chosen = chosen_period(period, season)
        await freshen(db, reply.guild_id)
        rows = await db.read(spreadsheet.rows, reply.guild_id, chosen, self.services.clock.now())
        name = period_name(chosen, await db.read(seasons.current, reply.guild_id)).lower()
        if not rows:
            raise Refusal(f"There is nothing to export ({name}): no ranked game has finished.")
        sheet = await asyncio.to_thread(write_csv, rows)
        if len(sheet) > interaction.filesize_limit:
            raise Refusal("Those standings are too big a file for Discord. Choose a shorter period.")
        caveat = f"\n{RECOUNTING}" if await db.read(recounts.is_behind, reply.guild_id) else ""
        file = discord.File(io.BytesIO(sheet), f"farkle-{name.replace(' ', '-')}.csv")
        await reply.private(f"The standings of {count(len(rows), 'player')} ({name}).{caveat}", [file])

    async def _ratings(self, reply: Reply, period: str) -> Page:
        db, now = self.services.db, self.services.clock.now()
        await freshen(db, reply.guild_id)
        return await db.read(leaderboards.page, reply.guild_id, Query(By.RATING, period), reply.user_id, now)
