"""Opens tournaments, and keeps a server's list of standing game nights."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from farkle_bot.engine.parsing import choose_rules
from farkle_bot.model import schedule
from farkle_bot.model.actor import Actor
from farkle_bot.model.channels import require_game_channel
from farkle_bot.model.lobby import require_rules_allowed
from farkle_bot.model.night_form import NightForm
from farkle_bot.model.nights import Night, Plan, Timetable, require_in_reach
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings
from farkle_bot.model.tournament import Format, Tournament
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.games import TypedRules
from farkle_bot.play.nights import cancel_night, open_if_due
from farkle_bot.play.tournaments import Tournaments
from farkle_bot.store import nights, servers, tournaments
from farkle_bot.store.database import Database

_BETWEEN_PINGS = 20 * 3600
"""A sign-up pings the server's role only this long after the last that did, unless an admin opens it."""


@dataclass
class Organising:
    db: Database
    clock: Timekeeper
    chance: Chance
    tournaments: Tournaments

    async def live_here(self, actor: Actor) -> list[Tournament]:
        return await self.db.read(tournaments.all_live_in, actor.channel_id)

    async def playing_in_this_thread(self, actor: Actor) -> Tournament | None:
        """Return the tournament that opened the actor's thread for one of its tables, if any did."""
        actor.require_the_bot()
        if actor.parent_id:
            for tournament in await self.db.read(tournaments.all_live_in, actor.parent_id):
                if any(table.thread_id == actor.channel_id for tables in tournament.rounds for table in tables):
                    return tournament
        return None

    async def complete_plan(self, actor: Actor, plan: Plan, typed: TypedRules, *, has_time: bool) -> Plan:
        """Add the typed rules to the plan. What `open` would refuse is refused now, before a time is asked for."""
        settings = await self._require_may_open(actor, plan, has_time=has_time)
        if plan.format is Format.SPRINT and typed.target:
            raise Refused(Why.SPRINT_HAS_NO_TARGET)
        rules = await asyncio.to_thread(choose_rules, settings.rules, *typed)
        require_rules_allowed(settings, rules)
        return plan._replace(rules=rules) if any(typed) else plan

    async def open(
        self, actor: Actor, plan: Plan, start: int | None, language: str, threads: bool
    ) -> Tournament | Night:
        """Return the new tournament, or the new night if its first sign-up is not due yet."""
        settings = await self._require_may_open(actor, plan, has_time=start is not None)
        require_rules_allowed(settings, plan.rules or settings.rules)
        now = self.clock.moment()
        if start:
            require_in_reach(start, now.calendar, settings.time_zone)
        if start and plan.repeat:
            local = datetime.fromtimestamp(start, ZoneInfo(settings.time_zone))
            if local.fold:  # A night keeps only its hour, and would begin the first time that the clocks show it.
                raise Refused(Why.TIME_CLOCKS_CHANGE)
            night = Night(
                guild_id=actor.guild_id,
                channel_id=actor.channel_id,
                repeat=plan.repeat,
                format=plan.format,
                rules=plan.rules,
                language=language,
                first_on=local.date(),
                at=local.time(),
            )
            night = await self.db.write(nights.insert, night)
            opening = await self.db.write(open_if_due, night, now, self.chance.seed(), threads)
            return opening.tournament or night
        draft = Tournament(
            guild_id=actor.guild_id,
            channel_id=actor.channel_id,
            format=plan.format,
            rules=plan.rules or settings.rules,
            has_own_rules=plan.rules is not None,
            language=language,
            seed=self.chance.seed() if plan.format is Format.SPRINT else b"",
            threads=threads,
            organiser=actor.entrant,
            entrants=(actor.entrant,),
        )
        has_pinged = await self.db.read(tournaments.has_pinged_since, actor.guild_id, now.calendar - _BETWEEN_PINGS)
        if has_pinged and not actor.is_admin:
            settings = settings.but(ping_role=0)
        opened = schedule.opened(draft, settings, now).but(starts_at=float(start) if start else None)
        return await self.db.write(tournaments.insert, opened)

    async def add_night(
        self, actor: Actor, form: NightForm, stamp: int, language: str, threads: bool
    ) -> Tournament | Night | None:
        """Do as `open` does in the form's channel, if `stamp` is that of its first night. Return None if it exists."""
        actor.require_admin()
        timetable = await self.timetable(actor)
        if any(map(form.describes, timetable.nights)):
            return None
        start = form.first_start(self.clock.now(), timetable.settings.time_zone)
        if stamp != form.stamp(start) or not timetable.settings.has_time_zone:
            raise Refused(Why.NIGHT_CHANGED)
        there = actor._replace(channel_id=form.channel_id, parent_id=None)
        return await self.open(there, form.plan, start, language, threads)

    async def timetable(self, actor: Actor) -> Timetable:
        guild_id = actor.require_the_bot()
        return await self.db.read(
            lambda db: Timetable(
                nights.in_server(db, guild_id), tournaments.nights_signing_up(db, guild_id), servers.load(db, guild_id)
            )
        )

    async def cancel_night(self, actor: Actor, night_id: int) -> Night | None:
        actor.require_admin()
        night, table = await self.db.write(cancel_night, actor.guild_id, night_id, self.clock.now())
        if table:
            self.tournaments.announce(table)
        return night

    async def restore_night(self, actor: Actor, night_id: int) -> None:
        actor.require_admin()
        await self.db.write(nights.restore, actor.guild_id, night_id)

    async def resume_night(self, actor: Actor, night_id: int, require_channel: Callable[[int], None]) -> None:
        """Resume a paused night, unless `require_channel` refuses the id of its channel."""
        actor.require_admin()
        if night := await self.db.read(nights.find, actor.guild_id, night_id):
            require_channel(night.channel_id)
        await self.db.write(nights.resume, actor.guild_id, night_id)

    async def _require_may_open(self, actor: Actor, plan: Plan, *, has_time: bool) -> ServerSettings:
        settings = await self.db.read(servers.load, actor.require_the_bot())
        if plan.repeat:
            actor.require_admin()
            if not has_time:
                raise Refused(Why.REPEAT_NEEDS_A_TIME)
            if actor.parent_id:
                raise Refused(Why.NIGHT_IN_THREAD)
        elif running := await self.db.read(tournaments.opened_by_hand_in, actor.channel_id):
            raise running.refusal(Why.TOURNAMENT_OPEN, link=running)
        require_game_channel(actor, settings)
        return settings
