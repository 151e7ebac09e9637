"""`/farkle daily` and its buttons, which name a day by its `date.toordinal()`."""

from datetime import date

import discord

from farkle_bot.delivery.failures import DISCORD_ERRORS
from farkle_bot.delivery.languages import of_reader
from farkle_bot.delivery.replies import Reply
from farkle_bot.model.channels import require_game_channel
from farkle_bot.model.daily import Day
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store import daily, servers
from farkle_bot.ui.daily import day_card, shared
from farkle_cogs.base import FarkleCog, action, command, has_permission


class Daily(FarkleCog):
    @command(name="daily", description="Today's private run: ten turns on the same dice as everyone here")
    async def daily_command(self, reply: Reply) -> None:
        await self.show_today(reply)

    @action("daily-today")
    async def show_today(self, reply: Reply) -> None:
        await self._require_game_channel(reply, or_news=True)
        day = await self.services.daily.today(reply.guild_id)
        table = await self.services.daily.run_of(day, reply.user_id)
        board = self.services.boards.of(table).view() if table and table.match.is_open else None
        await reply.private(board or await self._card(reply, day))

    @action("daily-play")
    async def play(self, reply: Reply, ordinal: int) -> None:
        await self._require_game_channel(reply, or_news=True)
        day = await self.services.daily.today(reply.guild_id)
        if reply.message_id is None or day.date.toordinal() != ordinal:  # The card is from a day that has closed.
            await reply.update(await self._card(reply, day))
            return
        table = await self.services.daily.begin(
            day, reply.player, reply.channel_id, reply.message_id, of_reader(reply.interaction)
        )
        await self.services.boards.of(table).answer(reply)

    @action("daily")
    async def ranking(self, reply: Reply, game_id: int) -> None:
        on = await self.services.db.read(daily.date_of, reply.guild_id, game_id)
        await reply.private(await self._card(reply, await self.services.daily.day(reply.guild_id, on)))

    @action("daily-day")
    async def turn_to(self, reply: Reply, ordinal: int, page: int) -> None:
        await reply.update(await self._card(reply, await self._day(reply, ordinal), page))

    @action("daily-back")
    async def back_to_today(self, reply: Reply) -> None:
        await reply.update(await self._card(reply, await self.services.daily.today(reply.guild_id)))

    @action("daily-share")
    async def share(self, reply: Reply, ordinal: int) -> None:
        await self._require_game_channel(reply)
        standing = await self.services.daily.standing(await self._day(reply, ordinal), reply.user_id)
        if standing.own is None:
            raise Refused(Why.NO_RUN)
        db, game_id = self.services.db, standing.own.game_id
        if not await db.write(daily.mark_shared, game_id, standing.sharing):
            await reply.update(await self._card(reply, standing.day))
            raise Refused(Why.ALREADY_SHARED)
        try:
            async with self.channel_language(reply):
                await reply.public(shared(standing, standing.own))
        except DISCORD_ERRORS:
            await db.write(daily.mark_shared, game_id, standing.own.shared)
            raise

    async def _day(self, reply: Reply, ordinal: int) -> Day:
        return await self.services.daily.day(reply.guild_id, date.fromordinal(ordinal))

    async def _card(self, reply: Reply, day: Day, page: int = 0) -> discord.ui.LayoutView:
        standing = await self.services.daily.standing(day, reply.user_id, page)
        return day_card(standing, has_permission(reply, "manage_messages"))

    async def _require_game_channel(self, reply: Reply, *, or_news: bool = False) -> None:
        """A run is private, so the news's Play button works where it stands."""
        settings = await self.services.db.read(servers.load, reply.guild_id)
        if not (or_news and reply.channel_id == settings.news_channel):
            require_game_channel(reply.actor, settings)
