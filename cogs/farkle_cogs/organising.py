"""`/farkle tournament`: opens one now, for a set time, or as a standing game night."""

import asyncio
from datetime import datetime

import discord
from discord import app_commands

from farkle_bot.delivery.languages import of_channel
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.threads import can_have_threads, require_access
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.typed import choose_rules
from farkle_bot.model import schedule
from farkle_bot.model.nights import Night, Repeat
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings
from farkle_bot.model.tournament import Format, Tournament
from farkle_bot.play.nights import open_if_due
from farkle_bot.store import nights, servers, tournaments
from farkle_bot.ui.tournament.frame import FORMATS
from farkle_bot.ui.tournament.nights import REPEATS, announcement
from farkle_bot.ui.tournament.screens import tournament_card
from farkle_bot.ui.tournament.times import read_time
from farkle_cogs.base import FarkleCog, command, has_permission, require_permission
from farkle_cogs.options import (
    Typed,
    choices,
    require_game_channel,
    require_rules_allowed,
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
        db, settings = self.services.db, await self.services.db.read(servers.load, reply.guild_id)
        await require_access(reply)
        if repeat:
            _require_night_allowed(reply, at)
        elif await self._show_running(reply, has_options=any((rules, target, opening, at, kind))):
            return
        require_game_channel(reply.interaction, settings)
        if (chosen_format := Format(kind or Format.KNOCKOUT)) is Format.SPRINT and target:
            raise Refused(Why.SPRINT_HAS_NO_TARGET)
        chosen = await asyncio.to_thread(choose_rules, settings.rules, rules, target, opening)
        require_rules_allowed(settings, chosen)
        start = await self._read_time(reply, at, settings) if at else None
        if repeat and start:
            night = Night(
                guild_id=reply.guild_id,
                channel_id=reply.channel_id,
                repeat=Repeat(repeat),
                format=chosen_format,
                rules=chosen if rules or target or opening else None,
                language=of_channel(reply.interaction, settings),
                first_on=start.date(),
                at=start.time(),
            )
            await self._announce(reply, await db.write(nights.insert, night), settings)
        else:
            draft = await self._draft(reply, settings, chosen, chosen_format)
            await self._post(
                reply, await db.write(tournaments.insert, draft.but(starts_at=start and start.timestamp()))
            )

    async def _show_running(self, reply: Reply, has_options: bool) -> bool:
        db, channel = self.services.db, reply.interaction.channel
        parent = await db.read(tournaments.live_in, channel.parent_id) if isinstance(channel, discord.Thread) else None
        if parent and any(each.thread_id == reply.channel_id for tables in parent.rounds for each in tables):
            await reply.private(tournament_card(parent, self.services.clock.moment()))
        elif (running := await db.read(tournaments.live_in, reply.channel_id)) is None:
            return False
        elif has_options:
            raise Refused(Why.TOURNAMENT_OPEN, link=running)
        else:
            await self.services.brackets.of(running).post(reply)
        return True

    async def _read_time(self, reply: Reply, typed: str, settings: ServerSettings) -> datetime:
        return await self.services.heavy.run(
            reply.asker, read_time, typed, self.services.clock.now(), settings.time_zone
        )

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

    async def _announce(self, reply: Reply, night: Night, settings: ServerSettings) -> None:
        services, now = self.services, self.services.clock.moment()
        threads = can_have_threads(reply.interaction)
        if first := (await services.db.write(open_if_due, night, now, services.chance.seed(), threads)).tournament:
            await self._post(reply, first)
        else:
            async with self.aloud(reply):
                await reply.public(announcement(night, now.calendar, settings.time_zone))

    async def _post(self, reply: Reply, tournament: Tournament) -> None:
        """Saving the sheet's id calls for a pass, which sets its clock going."""
        await self.services.brackets.of(tournament).post(reply)


def _require_night_allowed(reply: Reply, at: str | None) -> None:
    require_permission(reply, "manage_guild")
    if not at:
        raise Refused(Why.REPEAT_NEEDS_A_TIME)
    if isinstance(reply.interaction.channel, discord.Thread):
        raise Refused(Why.NIGHT_IN_THREAD)
