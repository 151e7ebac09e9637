"""`/farkle leaderboard`."""

from discord import app_commands, ui

from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.phrases import Phrase
from farkle_bot.league.boards import By
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import MAX_SEASONS, SEASON, Query
from farkle_bot.store.database import Database
from farkle_bot.store.league import leaderboards, recounts
from farkle_bot.ui.league.leaderboard import PERIODS, RANKINGS, leaderboard, read_query
from farkle_cogs.base import FarkleCog, action, command
from farkle_cogs.options import choices

SeasonNumber = app_commands.Range[int, 1, MAX_SEASONS]
PERIOD_CHOICES = choices({name.lower(): name for name in PERIODS.values()})
PERIOD_HELP = {"period": Phrase("This season if left out"), "season": Phrase("The number of an earlier season")}


class Ranking(FarkleCog):
    @command(description="This server's best players and records")
    @app_commands.describe(by="What to rank by. Wins if left out", **PERIOD_HELP)
    @app_commands.choices(by=choices(RANKINGS), period=PERIOD_CHOICES)
    async def leaderboard(
        self,
        reply: Reply,
        by: str = By.WINS.value,
        period: str | None = None,
        season: SeasonNumber | None = None,
    ) -> None:
        async with self.channel_language(reply):
            await reply.public(await self._page(reply, Query(By(by), chosen_period(period, season))))

    @action("top")
    async def turn_to(self, reply: Reply, viewer_id: int, query: str) -> None:
        """A leaderboard shows its caller's rank, so anyone else who touches it gets a copy of their own."""
        is_own = reply.user_id == viewer_id
        async with self.channel_language(reply, is_own and not reply.is_on_private_message):
            await (reply.update if is_own else reply.private)(await self._page(reply, read_query(query)))

    @action("top-menu")
    async def choose(self, reply: Reply, viewer_id: int, menu: str) -> None:
        if reply.user_id != viewer_id:
            await reply.reset_menus()
        await self.turn_to(reply, viewer_id, "".join(reply.values))

    async def _page(self, reply: Reply, query: Query) -> ui.LayoutView:
        db, now = self.services.db, self.services.clock.now()
        await freshen(db, reply.guild_id)
        return leaderboard(await db.read(leaderboards.page, reply.guild_id, query, reply.user_id, now), reply.user_id)


async def freshen(db: Database, guild_id: int) -> None:
    """Begin any recount that a server's figures need. A short one is over when this returns."""
    if await db.read(recounts.is_behind, guild_id):
        await db.write(recounts.catch_up, guild_id)


def chosen_period(period: str | None, season: int | None) -> str:
    """What the options `period` and `season` come to."""
    if period and season:
        raise Refused(Why.PERIOD_OR_SEASON)
    if season:
        return str(season)
    return next((key for key, name in PERIODS.items() if name.lower() == period), SEASON)
