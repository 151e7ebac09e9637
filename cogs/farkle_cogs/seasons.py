"""`/farkle season` and `/farkle export`."""

from discord import app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.league.boards import By
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import SEASON, Page, Query
from farkle_bot.store.database import read_file
from farkle_bot.store.league import leaderboards, seasons, spreadsheet
from farkle_bot.ui.league.seasons import export, new_season_card, season_card, started
from farkle_bot.ui.league.spreadsheet import write_csv, write_xlsx
from farkle_cogs.base import FarkleCog, action, command, has_permission, require_permission
from farkle_cogs.ranking import PERIOD_CHOICES, PERIOD_HELP, SeasonNumber, chosen_period, freshen


class Seasons(FarkleCog):
    @command(description="The running season. With Manage Server, start a new one")
    async def season(self, reply: Reply) -> None:
        await reply.private(season_card(await self._ratings(reply, SEASON), has_permission(reply, "manage_guild")))

    @action("new-season")
    async def start_season(self, reply: Reply, number: int) -> None:
        require_permission(reply, "manage_guild")
        await self.services.db.write(seasons.begin, reply.guild_id, number, self.services.clock.now())
        await reply.update(started(number))
        async with self.channel_language(reply):
            await reply.public(new_season_card(await self._ratings(reply, str(number - 1))))

    @command(description="Admins: download the standings as CSV and Excel files")
    @app_commands.describe(**PERIOD_HELP)
    @app_commands.choices(period=PERIOD_CHOICES)
    async def export(self, reply: Reply, period: str | None = None, season: SeasonNumber | None = None) -> None:
        heavy = self.services.heavy
        require_permission(reply, "manage_guild")
        page = await self._ratings(reply, chosen_period(period, season))
        async with heavy.turn(reply.asker) as worker:
            which = (reply.guild_id, page.query.period, self.services.clock.now())
            if not (sheet := await worker.run(read_file, heavy.database, spreadsheet.sheet, *which)).rows:
                raise Refused(Why.NOTHING_TO_EXPORT)
            files = {"csv": await worker.run(write_csv, sheet.rows), "xlsx": await worker.run(write_xlsx, sheet.rows)}
        if sum(map(len, files.values())) > reply.interaction.filesize_limit:
            raise Refused(Why.EXPORT_TOO_BIG)
        await reply.private(*export(page, sheet, files))

    async def _ratings(self, reply: Reply, period: str) -> Page:
        db, now = self.services.db, self.services.clock.now()
        await freshen(db, reply.guild_id)
        return await db.read(leaderboards.page, reply.guild_id, Query(By.RATING, period), reply.user_id, now)
