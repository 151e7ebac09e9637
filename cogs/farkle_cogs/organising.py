"""`/farkle tournament`: opens one now, for a set time, or as a standing game night."""

import asyncio
from contextlib import suppress
from datetime import date, datetime
from zoneinfo import ZoneInfo

import discord
from discord import app_commands, ui

from farkle_bot.delivery.failures import DISCORD_ERRORS
from farkle_bot.delivery.languages import of_channel
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.threads import can_have_threads, require_access
from farkle_bot.engine.parsing import choose_rules
from farkle_bot.engine.rules import Rules
from farkle_bot.model import schedule
from farkle_bot.model.channels import require_game_channel
from farkle_bot.model.lobby import require_rules_allowed
from farkle_bot.model.nights import Night, Repeat
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings
from farkle_bot.model.tournament import Format, Tournament
from farkle_bot.play.nights import open_if_due
from farkle_bot.store import nights, servers, tournaments
from farkle_bot.ui.times.question import Plan, answered, picker, question
from farkle_bot.ui.times.reading import read_time, require_in_reach
from farkle_bot.ui.times.suggestions import suggest_times
from farkle_bot.ui.tournament.common import FORMATS
from farkle_bot.ui.tournament.nights import REPEATS, announcement, other_tournaments
from farkle_bot.ui.tournament.screens import tournament_card
from farkle_cogs.base import FarkleCog, action, command, has_permission, require_permission
from farkle_cogs.options import (
    Suggestions,
    Typed,
    choices,
    suggest_opening,
    suggest_rules,
    suggest_target,
)

_BETWEEN_PINGS = 20 * 3600
"""For sign-ups that anyone may open."""


class Organising(FarkleCog):
    @command(description="Open a knockout or a sprint, now or at a set time; or show this channel's")
    @app_commands.describe(
        rules="A preset's name or a rule code, in place of this server's rules",
        target="The score to reach in each game, such as 3,000 for a short night",
        opening="The least that a player's first bank must be: off, or such as 500",
        at="When it starts by itself, in this server's time zone: 20:00, 8pm, friday 20:00, in 2h",
        repeat="Hold it at that time every day or every week. Needs Manage Server",
        kind="A knockout for 3 to 64, or a ten-minute sprint for 2 to 200",
    )
    @app_commands.choices(repeat=choices(REPEATS), kind=choices(FORMATS))
    @app_commands.rename(kind="format")
    @app_commands.autocomplete(rules=suggest_rules, target=suggest_target, opening=suggest_opening)
    async def tournament(
        self,
        reply: Reply,
        rules: Typed | None = None,
        target: Typed | None = None,
        opening: Typed | None = None,
        at: Typed | None = None,
        repeat: str | None = None,
        kind: str | None = None,
    ) -> None:
        settings = await self.services.db.read(servers.load, reply.guild_id)
        await require_access(reply)
        if repeat:
            _require_night_allowed(reply, has_time=bool(at))
        elif await self._show_running(reply, has_options=any((rules, target, opening, at, kind))):
            return
        require_game_channel(reply.actor, settings)
        if (chosen_format := Format(kind or Format.KNOCKOUT)) is Format.SPRINT and target:
            raise Refused(Why.SPRINT_HAS_NO_TARGET)
        chosen = await asyncio.to_thread(choose_rules, settings.rules, rules, target, opening)
        require_rules_allowed(settings, chosen)
        plan = Plan(chosen_format, Repeat(repeat) if repeat else None, chosen if rules or target or opening else None)
        now, start = self.services.clock.now(), None
        if at:
            reading = await asyncio.to_thread(read_time, at, now, settings.time_zone)
            if not reading.is_sure:
                await reply.private(question(plan, reading, now, settings.time_zone))
                return
            [start] = reading.moments
        await self._show(reply, await self._save(reply, settings, plan, start))

    @tournament.autocomplete("at")
    async def suggest_time(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        settings = await self.services.db.read(servers.load, interaction.guild_id or 0)
        found = await asyncio.to_thread(suggest_times, typed, self.services.clock.now(), settings.time_zone)
        return [app_commands.Choice(name=label, value=value) for label, value in found.items()]

    @action("start-day")
    async def choose_day(self, reply: Reply, kind: str, repeat: str, hour: str) -> None:
        await self._redraw_picker(reply, await _plan_on_card(reply, kind, repeat), reply.values[0], hour)

    @action("start-hour")
    async def choose_hour(self, reply: Reply, kind: str, repeat: str, day: str) -> None:
        await self._redraw_picker(reply, await _plan_on_card(reply, kind, repeat), day, reply.values[0])

    @action("start-at")
    async def choose_time(self, reply: Reply, kind: str, repeat: str, start: int) -> None:
        async with self.message_lock(reply):
            await self._open_from_card(reply, await _plan_on_card(reply, kind, repeat), start)

    async def _open_from_card(self, reply: Reply, plan: Plan, start: int) -> None:
        """The command's checks are made again, since anything may have changed while the card waited."""
        settings = await self.services.db.read(servers.load, reply.guild_id)
        await require_access(reply)
        if plan.repeat:
            _require_night_allowed(reply, has_time=True)
        elif await self._show_running(reply, has_options=True):
            return
        require_game_channel(reply.actor, settings)
        require_rules_allowed(settings, plan.rules or settings.rules)
        require_in_reach(start, self.services.clock.now(), settings.time_zone)
        saved = await self._save(reply, settings, plan, start)
        with suppress(*DISCORD_ERRORS):  # What is saved must be shown, even if the card cannot be closed.
            await reply.update(answered(start))
        await self._show(reply, saved)

    async def _redraw_picker(self, reply: Reply, plan: Plan, day: str, hour: str) -> None:
        settings = await self.services.db.read(servers.load, reply.guild_id)
        chosen_day, chosen_hour = date.fromisoformat(day) if day else None, int(hour) if hour else None
        await reply.update(picker(plan, chosen_day, chosen_hour, self.services.clock.now(), settings.time_zone))

    async def _save(self, reply: Reply, settings: ServerSettings, plan: Plan, start: int | None) -> Night | Tournament:
        if plan.repeat and start:
            local = datetime.fromtimestamp(start, ZoneInfo(settings.time_zone))
            if local.fold:  # A night keeps only its hour, and would begin the first time that the clocks show it.
                raise Refused(Why.TIME_CLOCKS_CHANGE)
            night = Night(
                guild_id=reply.guild_id,
                channel_id=reply.channel_id,
                repeat=plan.repeat,
                format=plan.format,
                rules=plan.rules,
                language=of_channel(reply.interaction, settings),
                first_on=local.date(),
                at=local.time(),
            )
            return await self.services.db.write(nights.insert, night)
        draft = await self._draft(reply, settings, plan.rules or settings.rules, plan.format)
        return await self.services.db.write(tournaments.insert, draft.but(starts_at=start and float(start)))

    async def _show(self, reply: Reply, saved: Night | Tournament) -> None:
        if isinstance(saved, Night):
            await self._announce(reply, saved)
        else:
            await self._post(reply, saved)

    async def _show_running(self, reply: Reply, has_options: bool) -> bool:
        db, channel = self.services.db, reply.interaction.channel
        if isinstance(channel, discord.Thread):
            for parent in await db.read(tournaments.all_live_in, channel.parent_id):
                if any(each.thread_id == channel.id for tables in parent.rounds for each in tables):
                    await reply.private(tournament_card(parent, self.services.clock.moment()))
                    return True
        if has_options:
            if running := await db.read(tournaments.opened_by_hand_in, reply.channel_id):
                raise Refused(Why.TOURNAMENT_OPEN, link=running)
            return False
        if live := await db.read(tournaments.all_live_in, reply.channel_id):
            await self.services.brackets.of(live[0]).post(reply)
        if others := live[1:]:
            await reply.private(other_tournaments(others))
        return bool(live)

    async def _draft(self, reply: Reply, settings: ServerSettings, rules: Rules, kind: Format) -> Tournament:
        now = self.services.clock.moment()
        has_pinged = await self.services.db.read(
            tournaments.has_pinged_since, reply.guild_id, now.calendar - _BETWEEN_PINGS
        )
        draft = Tournament(
            guild_id=reply.guild_id,
            channel_id=reply.channel_id,
            format=kind,
            rules=rules,
            language=of_channel(reply.interaction, settings),
            seed=self.services.chance.seed() if kind is Format.SPRINT else b"",
            threads=can_have_threads(reply.interaction),
            organiser=reply.entrant,
            entrants=(reply.entrant,),
        )
        is_quiet = has_pinged and not has_permission(reply, "manage_guild")
        return schedule.opened(draft, settings.but(ping_role=0) if is_quiet else settings, now)

    async def _announce(self, reply: Reply, night: Night) -> None:
        services, now = self.services, self.services.clock.moment()
        threads = can_have_threads(reply.interaction)
        if first := (await services.db.write(open_if_due, night, now, services.chance.seed(), threads)).tournament:
            await self._post(reply, first)
        else:
            async with self.channel_language(reply):
                await reply.public(announcement(night, now.calendar))

    async def _post(self, reply: Reply, tournament: Tournament) -> None:
        """Saving the sheet's id calls for a pass, which sets its clock going."""
        await self.services.brackets.of(tournament).post(reply)


async def _plan_on_card(reply: Reply, kind: str, repeat: str) -> Plan:
    """A button's click arrives without the text of its card, so that is fetched."""
    if not (message := reply.interaction.message) or not message.components:
        await reply.defer()
        message = await reply.interaction.original_response()
    items = list(ui.LayoutView.from_message(message, timeout=None).walk_children())
    if not any(isinstance(item, ui.Select) for item in items):  # An earlier press has closed the card.
        raise Refused(Why.UNKNOWN_BUTTON)
    return Plan.from_card(kind, repeat, " ".join(item.content for item in items if isinstance(item, ui.TextDisplay)))


def _require_night_allowed(reply: Reply, has_time: bool) -> None:
    require_permission(reply, "manage_guild")
    if not has_time:
        raise Refused(Why.REPEAT_NEEDS_A_TIME)
    if isinstance(reply.interaction.channel, discord.Thread):
        raise Refused(Why.NIGHT_IN_THREAD)
