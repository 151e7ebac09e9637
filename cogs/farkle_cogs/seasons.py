"""`/farkle season` and `/farkle export`."""

from discord import app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.league.boards import By
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import SEASON, Query
from farkle_bot.ui.league.seasons import export, new_season_card, season_card, started
from farkle_bot.ui.league.spreadsheet import write_csv, write_xlsx
from farkle_cogs.base import FarkleCog, action, command
from farkle_cogs.ranking import PERIOD_CHOICES, PERIOD_HELP, SeasonNumber, chosen_period


class Seasons(FarkleCog):
    @command(description="The running season. With Manage Server, start a new one")
    async def season(self, reply: Reply) -> None:
        page = await self.services.leagues.page(reply.actor, Query(By.RATING, SEASON))
        await reply.private(season_card(page, reply.actor.is_admin))

    @action("new-season")
    async def start_season(self, reply: Reply, number: int) -> None:
        await self.services.leagues.start_season(reply.actor, number)
        await reply.update(started(number))
        last_season = await self.services.leagues.page(reply.actor, Query(By.RATING, str(number - 1)))
        async with self.channel_language(reply):
            await reply.public(new_season_card(last_season))

    @command(description="Admins: download the standings as CSV and Excel files")
    @app_commands.describe(**PERIOD_HELP)
    @app_commands.choices(period=PERIOD_CHOICES)
    async def export(self, reply: Reply, period: str | None = None, season: SeasonNumber | None = None) -> None:
        page, sheet = await self.services.leagues.export(reply.actor, chosen_period(period, season))
        async with self.services.heavy.turn(reply.asker) as worker:
            files = {"csv": await worker.run(write_csv, sheet.rows), "xlsx": await worker.run(write_xlsx, sheet.rows)}
        if sum(map(len, files.values())) > reply.interaction.filesize_limit:
            raise Refused(Why.EXPORT_TOO_BIG)
        await reply.private(*export(page, sheet, files))
