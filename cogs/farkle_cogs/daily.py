"""`/farkle daily` and its buttons, which name a day by its `date.toordinal()`."""

from datetime import date

import discord

from farkle_bot.delivery.languages import of_reader
from farkle_bot.delivery.replies import Reply
from farkle_bot.model.daily import Day
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.ui.daily import day_card, shared
from farkle_cogs.base import FarkleCog, action, command


class Daily(FarkleCog):
    @command(name="daily", description="Today's private run: ten turns on the same dice as everyone here")
    async def daily_command(self, reply: Reply) -> None:
        await self.show_today(reply)

    @action("daily-today")
    async def show_today(self, reply: Reply) -> None:
        day = await self.services.daily.day_to_play(reply.actor)
        table = await self.services.daily.run_of(day, reply.user_id)
        if table and table.match.is_open:
            await reply.private(self.services.boards.of(table).view())
        else:
            await reply.private(await self._card(reply, day))

    @action("daily-play")
    async def play(self, reply: Reply, ordinal: int) -> None:
        day = await self.services.daily.day_to_play(reply.actor)
        if reply.message_id is None or day.date.toordinal() != ordinal:  # The card is from a day that has closed.
            await reply.update(await self._card(reply, day))
            return
        table = await self.services.daily.begin(
            day, reply.player, reply.channel_id, reply.message_id, of_reader(reply.interaction)
        )
        await self.services.boards.of(table).answer(reply)

    @action("daily")
    async def ranking(self, reply: Reply, game_id: int) -> None:
        await reply.private(await self._card(reply, await self.services.daily.day_of_run(reply.guild_id, game_id)))

    @action("daily-day")
    async def turn_to(self, reply: Reply, ordinal: int, page: int) -> None:
        day = await self.services.daily.day(reply.guild_id, date.fromordinal(ordinal))
        await reply.update(await self._card(reply, day, page))

    @action("daily-back")
    async def back_to_today(self, reply: Reply) -> None:
        await reply.update(await self._card(reply, await self.services.daily.today(reply.guild_id)))

    @action("daily-share")
    async def share(self, reply: Reply, ordinal: int) -> None:
        try:
            async with (
                self.services.daily.sharing(reply.actor, date.fromordinal(ordinal)) as (standing, run),
                self.channel_language(reply),
            ):
                await reply.public(shared(standing, run))
        except Refused as refusal:
            if refusal.why is Why.ALREADY_SHARED:
                await self.turn_to(reply, ordinal, page=0)
            raise

    async def _card(self, reply: Reply, day: Day, page: int = 0) -> discord.ui.LayoutView:
        standing = await self.services.daily.standing(day, reply.user_id, page)
        return day_card(standing, reply.actor.is_moderator)
