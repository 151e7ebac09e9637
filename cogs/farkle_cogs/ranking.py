"""`/farkle leaderboard`."""

from discord import app_commands, ui

from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.phrases import Phrase
from farkle_bot.league.boards import By
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import MAX_SEASONS, SEASON, Query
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
        await reply.public(await self._draw(reply, Query(By(by), chosen_period(period, season)), public=True))

    @action("top")
    async def turn_to(self, reply: Reply, viewer_id: int, query: str) -> None:
        """A leaderboard shows its caller's rank, so anyone else who touches it gets a copy of their own."""
        if reply.user_id == viewer_id:
            await reply.update(await self._draw(reply, read_query(query), public=not reply.is_on_private_message))
        else:
            await reply.private(await self._draw(reply, read_query(query), public=False))

    @action("top-menu")
    async def choose(self, reply: Reply, viewer_id: int, _menu: str) -> None:
        if reply.user_id != viewer_id:
            await reply.reset_menus()
        await self.turn_to(reply, viewer_id, "".join(reply.values))

    async def _draw(self, reply: Reply, query: Query, *, public: bool) -> ui.LayoutView:
        page = await self.services.leagues.page(reply.actor, query)
        async with self.channel_language(reply, public):
            return leaderboard(page, reply.user_id)


def chosen_period(period: str | None, season: int | None) -> str:
    """Return the period that the options `period` and `season` name between them."""
    if period and season:
        raise Refused(Why.PERIOD_OR_SEASON)
    if season:
        return str(season)
    return next((key for key, name in PERIODS.items() if name.lower() == period), SEASON)
