"""`/farkle daily` and its buttons, which name a day by its `date.toordinal()`."""

from datetime import date

import discord
from discord import app_commands

from farkle_bot.play.daily import Challenge
from farkle_bot.play.refusals import NotAllowed
from farkle_bot.store import daily, servers
from farkle_bot.store.daily import Day
from farkle_bot.ui.daily import day_card, shared
from farkle_bot.ui.replies import Reply
from farkle_cogs.base import FarkleCog, Services, action, player_of
from farkle_cogs.options import require_game_channel


class Daily(FarkleCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._challenge = Challenge(services.room, services.tables)

    @app_commands.command(name="daily", description="Today's private run: ten turns on the same dice as everyone here")
    async def daily_command(self, interaction: discord.Interaction) -> None:
        await self.show_today(Reply.to(interaction))

    @action("daily-today")
    async def show_today(self, reply: Reply) -> None:
        await self._require_game_channel(reply)
        day = await self._challenge.today(reply.guild_id)
        table = await self._challenge.run_of(day, reply.user_id)
        playing = table is not None and table.match.is_open
        await reply.private(self.services.painter.view(table) if table and playing else await self._card(reply, day))

    @action("daily-play")
    async def play(self, reply: Reply, ordinal: int) -> None:
        await self._require_game_channel(reply)
        day, message = await self._challenge.today(reply.guild_id), reply.interaction.message
        if message is None or day.date.toordinal() != ordinal:  # The card is from a day that has closed.
            await reply.update(await self._card(reply, day))
            return
        table = await self._challenge.begin(day, player_of(reply), reply.channel_id, message.id)
        await self.services.painter.answer(table, reply)

    @action("daily")
    async def ranking(self, reply: Reply, game_id: int) -> None:
        on = await self.services.db.read(daily.date_of, reply.guild_id, game_id)
        await reply.private(await self._card(reply, await self._challenge.day(reply.guild_id, on)))

    @action("daily-day")
    async def turn_to(self, reply: Reply, ordinal: int, page: int) -> None:
        await reply.update(await self._card(reply, await self._day(reply, ordinal), page))

    @action("daily-back")
    async def back_to_today(self, reply: Reply) -> None:
        await reply.update(await self._card(reply, await self._challenge.today(reply.guild_id)))

    @action("daily-share")
    async def share(self, reply: Reply, ordinal: int) -> None:
        await self._require_game_channel(reply)
        standing = await self._challenge.standing(await self._day(reply, ordinal), reply.user_id)
        if standing.own is None:
            raise NotAllowed("You have no result for that day. `/farkle daily` shows today's challenge.")
        await reply.public(shared(standing, standing.own))

    async def _day(self, reply: Reply, ordinal: int) -> Day:
        return await self._challenge.day(reply.guild_id, date.fromordinal(ordinal))

    async def _card(self, reply: Reply, day: Day, page: int = 0) -> discord.ui.LayoutView:
        return day_card(await self._challenge.standing(day, reply.user_id, page))

    async def _require_game_channel(self, reply: Reply) -> None:
        require_game_channel(reply.interaction, await self.services.db.read(servers.load, reply.guild_id))
