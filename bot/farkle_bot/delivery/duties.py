"""Carries out the agenda: the welcome, the news, standing game nights and the champion's role."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

import discord

from farkle_bot.delivery import access
from farkle_bot.delivery.champion_role import CHECK_EVERY, ChampionRole
from farkle_bot.delivery.corrections import correct_news
from farkle_bot.delivery.languages import load_language, of_server
from farkle_bot.delivery.once import Lost, Poster
from farkle_bot.model.agenda import Duty, Entry, Feature
from farkle_bot.model.news import STALE_AFTER, Edition, last_whole_week, midnight, yesterday
from farkle_bot.model.settings import ENGLISH
from farkle_bot.play.background import TryLater
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.daily import Challenge
from farkle_bot.play.nights import open_if_due
from farkle_bot.play.tournaments import Tournaments
from farkle_bot.store import agenda, daily, editions, news, nights, servers, switched_off
from farkle_bot.store.database import Database
from farkle_bot.ui.language import speaking
from farkle_bot.ui.news import news_card
from farkle_bot.ui.welcome import welcome_card

WELCOME_WITHIN = 3_600


@dataclass
class Duties:
    client: discord.Client
    db: Database
    clock: Timekeeper
    chance: Chance
    poster: Poster
    daily: Challenge
    tournaments: Tournaments
    champion_role: ChampionRole = field(init=False)

    def __post_init__(self) -> None:
        self.champion_role = ChampionRole(self.client, self.db, self.poster.budget)

    def is_ready(self) -> bool:
        return self.client.is_ready()

    async def do(self, entry: Entry) -> float | None:
        """A server that has removed the bot has its agenda made again if it takes it back."""
        if (guild := self.client.get_guild(entry.guild_id)) is None:
            if not await self.db.read(servers.has_removed_the_bot, entry.guild_id):
                raise TryLater  # Its shard is connecting afresh.
            await self.champion_role.give_up(entry.guild_id)
            return None
        if guild.unavailable:
            raise TryLater
        match entry.duty:
            case Duty.NEWS:
                return await self._tell_news(guild)
            case Duty.CORRECTION:
                await correct_news(self.poster, guild.id, date.fromordinal(entry.ref))
            case Duty.NIGHT:
                return await self._open_night(guild, entry.ref)
            case Duty.WELCOME:
                await self._welcome(guild)
            case Duty.CROWN:
                if await self.champion_role.check(guild):
                    return self.clock.now() + CHECK_EVERY
        return None

    async def _welcome(self, guild: discord.Guild) -> None:
        joined_at = guild.me.joined_at
        is_new = joined_at is None or self.clock.now() - joined_at.timestamp() < WELCOME_WITHIN
        if is_new and (channel := access.welcome_channel(guild)):
            settings = await self.db.read(servers.load, guild.id)
            with speaking(await load_language(of_server(guild, settings) or ENGLISH)), suppress(Lost):
                await self.poster.post(guild.id, channel.id, "welcome", [welcome_card()])

    async def _tell_news(self, guild: discord.Guild) -> float | None:
        db, now, settings = self.db, self.clock.now(), await self.db.read(servers.load, guild.id)
        if not (channel_id := settings.news_channel):
            return None
        on = yesterday(now, zone := settings.time_zone)
        day, next_midnight = await db.read(daily.load_day, guild.id, on), midnight(on, zone, 2)
        if day and day.is_open(now):  # It opened in another time zone, and its scores are still secret.
            return day.closes_at
        if now - midnight(on, zone, 1) > STALE_AFTER:
            return next_midnight
        if day:
            await self.daily.end_runs(day)
            await self.daily.play_best(day, guild.id)
        monday = last_whole_week(on)
        is_week_told = await db.read(agenda.was_posted, guild.id, week := f"week {monday}")
        if found := await db.read(news.of_day, guild.id, on, zone, None if is_week_told else monday):
            with speaking(await load_language(language := of_server(guild, settings) or found.language)):
                drafts = (news_card(found, nameless=nameless) for nameless in (False, True))
                try:
                    access.require_channel(guild, channel_id)
                    message_id = await self.poster.post(guild.id, channel_id, f"news {on}", drafts)
                except Lost as lost:
                    await db.write(switched_off.setting, guild.id, Feature.NEWS, channel_id, lost)
                    return None
            if message_id:
                edition = Edition(on, zone, monday if found.week else None, language, channel_id, message_id)
                await db.submit(lambda db: editions.add(db, guild.id, edition), synced=False)
            if found.week:
                await db.submit(lambda db: agenda.mark_landed(db, guild.id, week, now), synced=False)
        return next_midnight

    async def _open_night(self, guild: discord.Guild, night_id: int) -> float | None:
        if (night := await self.db.read(nights.find, guild.id, night_id)) is None or night.paused:
            return None
        try:
            access.require_channel(guild, night.channel_id)
        except Lost as lost:
            await self.db.write(switched_off.channel, guild.id, night.channel_id, lost)
            return None
        await self.poster.budget.spend_when_spare()  # Many servers may choose the same hour.
        threads = access.can_open_threads(guild.get_channel(night.channel_id))
        opening = await self.db.write(open_if_due, night, self.clock.moment(), self.chance.seed(), threads)
        if opening.tournament:
            self.tournaments.announce(opening.tournament)
        return opening.again_at
