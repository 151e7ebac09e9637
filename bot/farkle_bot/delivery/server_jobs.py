"""Runs the jobs that a server has: its welcome, its news, its game nights and its champion's role."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

import discord

from farkle_bot.delivery import access
from farkle_bot.delivery.champion_role import CHECK_EVERY, ChampionRole
from farkle_bot.delivery.corrections import correct_news
from farkle_bot.delivery.languages import load_language, of_server
from farkle_bot.delivery.once import Lost, Poster
from farkle_bot.model.features import Feature
from farkle_bot.model.jobs import Job, JobKind
from farkle_bot.model.news import STALE_AFTER, Edition, last_whole_week, midnight, yesterday
from farkle_bot.model.settings import ENGLISH, ServerSettings
from farkle_bot.play.background import TryLater
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.daily import Challenge
from farkle_bot.play.nights import open_if_due
from farkle_bot.play.tournaments import Tournaments
from farkle_bot.store import daily, editions, news, nights, posted, servers, switched_off
from farkle_bot.store.database import Database
from farkle_bot.ui.language import speaking
from farkle_bot.ui.news import news_card
from farkle_bot.ui.welcome import welcome_card

WELCOME_WITHIN = 3_600


def has_just_joined(guild: discord.Guild, now: float) -> bool:
    """True if the bot is known to have joined within the last hour. That is not known during a server's outage."""
    joined_at = None if guild.unavailable else guild.me.joined_at
    return joined_at is not None and now - joined_at.timestamp() < WELCOME_WITHIN


@dataclass
class ServerJobs:
    client: discord.Client
    db: Database
    clock: Timekeeper
    chance: Chance
    poster: Poster
    daily: Challenge
    tournaments: Tournaments
    champion_role: ChampionRole

    kinds: tuple[JobKind, ...] = (JobKind.WELCOME, JobKind.NEWS, JobKind.CORRECTION, JobKind.NIGHT, JobKind.CROWN)
    is_urgent = False

    def is_ready(self) -> bool:
        return self.client.is_ready()

    async def run(self, job: Job) -> float | None:
        if (guild := self.client.get_guild(job.guild_id)) is None:
            if not await self.db.read(servers.has_removed_the_bot, job.guild_id):
                raise TryLater  # Its shard is connecting afresh.
            await self.champion_role.give_up(job.guild_id)
            return None  # Its jobs are planned again if it takes the bot back.
        if guild.unavailable:
            raise TryLater
        match job.kind:
            case JobKind.NEWS:
                return await self._post_news(guild)
            case JobKind.CORRECTION:
                await correct_news(self.poster, guild.id, date.fromordinal(job.subject))
            case JobKind.NIGHT:
                return await self._open_night(guild, job.subject)
            case JobKind.WELCOME:
                await self._welcome(guild)
            case JobKind.CROWN:
                if await self.champion_role.check(guild):
                    return self.clock.now() + CHECK_EVERY
        return None

    async def _welcome(self, guild: discord.Guild) -> None:
        is_new = guild.me.joined_at is None or has_just_joined(guild, self.clock.now())
        if is_new and (channel := access.welcome_channel(guild)):
            settings = await self.db.read(servers.load, guild.id)
            with speaking(await load_language(of_server(guild, settings) or ENGLISH)), suppress(Lost):
                await self.poster.post(guild.id, channel.id, "welcome", [welcome_card()])

    async def _post_news(self, guild: discord.Guild) -> float | None:
        now = self.clock.now()
        settings = await self.db.read(servers.load, guild.id)
        if not settings.news_channel:
            return None
        on = yesterday(now, settings.time_zone)
        day = await self.db.read(daily.load_day, guild.id, on)
        if day and day.is_open(now):  # It opened in another time zone, and its scores are still secret.
            return day.closes_at
        if now - midnight(on, settings.time_zone, 1) <= STALE_AFTER:
            if day:
                await self.daily.end_runs(day)
                await self.daily.play_best(day, guild.id)
            try:
                await self._post_edition(guild, settings, on)
            except Lost as lost:
                await self.db.write(switched_off.setting, guild.id, Feature.NEWS, settings.news_channel, lost)
                return None
        return midnight(on, settings.time_zone, 2)

    async def _post_edition(self, guild: discord.Guild, settings: ServerSettings, on: date) -> None:
        """Post the news of a day on which someone played, with last week's if that has not been posted yet."""
        monday = last_whole_week(on)
        week_key = f"week {monday}"
        is_week_owed = not await self.db.read(posted.is_done, guild.id, week_key)
        found = await self.db.read(news.of_day, guild.id, on, settings.time_zone, monday if is_week_owed else None)
        if not found:
            return
        language = of_server(guild, settings) or found.language
        channel_id = settings.news_channel
        with speaking(await load_language(language)):
            access.require_channel(guild, channel_id)
            drafts = (news_card(found, nameless=nameless) for nameless in (False, True))
            message_id = await self.poster.post(guild.id, channel_id, f"news {on}", drafts)
        if message_id:
            edition = Edition(on, settings.time_zone, monday if found.week else None, language, channel_id, message_id)
            await self.db.submit(lambda db: editions.add(db, guild.id, edition), synced=False)
        if found.week:
            await self.poster.mark_done(guild.id, week_key)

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
