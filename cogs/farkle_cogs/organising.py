"""`/farkle tournament`: opens one now, for a set time, or as a standing game night."""

import asyncio
from contextlib import suppress
from datetime import date

import discord
from discord import app_commands, ui

from farkle_bot.delivery.failures import DISCORD_ERRORS
from farkle_bot.delivery.languages import of_channel
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.threads import can_have_threads, require_access
from farkle_bot.model.nights import Night, Plan, Repeat
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Format, Tournament
from farkle_bot.play.games import TypedRules
from farkle_bot.ui.times.question import answered, picker, question, read_plan
from farkle_bot.ui.times.reading import read_time
from farkle_bot.ui.times.suggestions import suggest_times
from farkle_bot.ui.tournament.common import FORMATS
from farkle_bot.ui.tournament.nights import REPEATS, announcement, other_tournaments
from farkle_bot.ui.tournament.screens import tournament_card
from farkle_cogs.base import FarkleCog, action, command
from farkle_cogs.options import Suggestions, Typed, choices, suggest_opening, suggest_rules, suggest_target


class Organising(FarkleCog):
    @command(description="Hold an open table, a knockout or a sprint, now or at a set time; or show this channel's")
    @app_commands.describe(
        rules="A preset's name or a rule code, in place of this server's rules",
        target="The score to reach in each game, such as 3,000 for a short night",
        opening="The least that a player's first bank must be: off, or such as 500",
        at="When it starts by itself, in this server's time zone: 20:00, 8pm, friday 20:00, in 2h",
        repeat="Hold it at that time every day or every week. Needs Manage Server",
        kind="A knockout (the default), a ten-minute sprint, or an open table for ordinary games",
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
        await require_access(reply)
        if not repeat and (running := await self.services.organising.playing_in_this_thread(reply.actor)):
            await reply.private(tournament_card(running, self.services.clock.moment()))
            return
        if not any((rules, target, opening, at, repeat, kind)) and await self._show_running(reply):
            return
        plan = Plan(Format(kind or Format.KNOCKOUT), Repeat(repeat) if repeat else None, rules=None)
        typed = TypedRules(rules, target, opening)
        plan = await self.services.organising.complete_plan(reply.actor, plan, typed, has_time=bool(at))
        start = None
        if at:
            now = self.services.clock.now()
            time_zone = (await self.services.settings.of(reply.guild_id)).time_zone
            reading = await asyncio.to_thread(read_time, at, now, time_zone)
            if not reading.is_sure:
                await reply.private(question(plan, reading, now, time_zone))
                return
            [start] = reading.moments
        await self._show(reply, await self._open(reply, plan, start))

    @tournament.autocomplete("at")
    async def suggest_time(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        settings = await self.services.settings.of(interaction.guild_id or 0)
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
            plan = await _plan_on_card(reply, kind, repeat)
            await require_access(reply)
            opened = await self._open(reply, plan, start)
            with suppress(*DISCORD_ERRORS):  # What is saved must be shown, even if the card cannot be closed.
                await reply.update(answered(start))
            await self._show(reply, opened)

    async def _redraw_picker(self, reply: Reply, plan: Plan, day: str, hour: str) -> None:
        settings = await self.services.settings.of(reply.guild_id)
        chosen_day = date.fromisoformat(day) if day else None
        chosen_hour = int(hour) if hour else None
        await reply.update(picker(plan, chosen_day, chosen_hour, self.services.clock.now(), settings.time_zone))

    async def _open(self, reply: Reply, plan: Plan, start: int | None) -> Tournament | Night:
        language = of_channel(reply.interaction, await self.services.settings.of(reply.guild_id))
        threads = can_have_threads(reply.interaction)
        return await self.services.organising.open(reply.actor, plan, start, language, threads)

    async def _show(self, reply: Reply, opened: Tournament | Night) -> None:
        if isinstance(opened, Night):
            async with self.channel_language(reply):
                await reply.public(announcement(opened, self.services.clock.now()))
        else:
            await self.services.brackets.of(opened).post(reply)  # Saving the sheet's id sets its clock going.

    async def _show_running(self, reply: Reply) -> bool:
        """Post this channel's next tournament again, and link to its others. Return False if it has none."""
        live = await self.services.organising.live_here(reply.actor)
        if live:
            await self.services.brackets.of(live[0]).post(reply)
        if len(live) > 1:
            await reply.private(other_tournaments(live[1:]))
        return bool(live)


async def _plan_on_card(reply: Reply, kind: str, repeat: str) -> Plan:
    message = reply.interaction.message
    if not message or not message.components:  # A button's click arrives without the text of its card.
        await reply.defer()
        message = await reply.interaction.original_response()
    items = list(ui.LayoutView.from_message(message, timeout=None).walk_children())
    if not any(isinstance(item, ui.Select) for item in items):  # An earlier press has closed the card.
        raise Refused(Why.UNKNOWN_BUTTON)
    return read_plan(kind, repeat, " ".join(item.content for item in items if isinstance(item, ui.TextDisplay)))
