"""The panel's Game nights page, and its form for a new night."""

from collections.abc import Iterator
from datetime import time

import discord
from babel.dates import format_time
from discord import ButtonStyle, ChannelType, SelectOption, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.draft import Page
from farkle_bot.model.night_form import NightForm
from farkle_bot.model.nights import Night, Timetable
from farkle_bot.model.settings import ServerSettings
from farkle_bot.model.tournament import Format
from farkle_bot.ui.language import locale, say
from farkle_bot.ui.parts import Item, beside, button, custom_id, menu, row
from farkle_bot.ui.settings import pages
from farkle_bot.ui.settings.zones import clock_in, common_zones
from farkle_bot.ui.text import appointment, capital, dotted, lines
from farkle_bot.ui.tournament.common import FORMATS
from farkle_bot.ui.tournament.nights import about, night_name

_CHANNELS = [ChannelType.text, ChannelType.news, ChannelType.voice]
_MINUTES = (0, 15, 30, 45)
_DAYS = (
    Phrase("Every Monday"),
    Phrase("Every Tuesday"),
    Phrase("Every Wednesday"),
    Phrase("Every Thursday"),
    Phrase("Every Friday"),
    Phrase("Every Saturday"),
    Phrase("Every Sunday"),
    Phrase("Every day"),
)
_KINDS = {
    Format.TABLE: Phrase("Whoever comes plays an ordinary game together."),
    Format.KNOCKOUT: Phrase("A tournament: each table's winner plays on, until one is champion."),
    Format.SPRINT: Phrase("Everyone plays five turns alone, on the same dice. The most points wins."),
}


def list_page(panel: int, timetable: Timetable, now: float, cancelled: Night | None) -> Iterator[Item | str]:
    """Yield the nights, and an Undo for the one that was just `cancelled`."""
    invitation = say("None yet. Press **Add** to play at a regular time, such as Fridays at 8.")
    yield lines("## " + say("Game nights"), "" if timetable.nights else invitation)
    for night in timetable.nights:
        yield about(night, timetable.next_start(night, now))
        resume = button(say("Resume"), "night-resume", night.id, panel, style=ButtonStyle.success)
        cancel = button(say("Cancel this night"), "night-cancel", night.id, panel)
        yield row(resume, cancel) if night.paused else row(cancel)
    if cancelled:
        yield _undo(panel, cancelled, cancelled.id in timetable.signing_up)
    yield row(button(say("Add"), "night-add", panel, style=ButtonStyle.primary), pages.all_settings_button(panel))


def form_page(
    panel: int, form: NightForm, saved: ServerSettings, guild: discord.Guild | None, now: float
) -> Iterator[Item | str]:
    """Yield the pickers. The night's time goes by the `saved` time zone, whatever the panel holds."""
    yield "## " + say("A new game night")
    yield from _zone_pickers(panel, saved, now) if form.asks_zone else ()
    yield from _time_pickers(panel, form, "" if form.asks_zone else pages.explained_zone(saved, now))
    yield from _channel_picker(panel, form, guild)
    kinds = [
        SelectOption(label=capital(say(FORMATS[kind])), description=say(line), value=kind, default=kind is form.format)
        for kind, line in _KINDS.items()
    ]
    yield lines(f"**{say('What is played')}**", "-# " + say(_KINDS[form.format]))
    yield menu(kinds, "night-kind", panel)
    start = form.first_start(now, saved.time_zone)
    if saved.has_time_zone:
        yield say("🗓️ The first night: {when}", when=appointment(start))
    else:
        yield say("🌍 Choose your time zone above, to see when the first night is.")
    add = button(
        say("Add this night"),
        "night-save",
        panel,
        form.stamp(start),
        style=ButtonStyle.success,
        enabled=saved.has_time_zone,
    )
    yield row(add, button(say("Cancel"), "settings-page", panel, Page.NIGHTS))


def added_note(channel_id: int, *, is_announced: bool) -> str:
    if is_announced:
        return say("✅ **Added**, and announced in {channel}.", channel=f"<#{channel_id}>")
    return say("✅ **Added**, but Discord did not take its announcement in {channel}.", channel=f"<#{channel_id}>")


def already_added_note() -> str:
    return say("✅ The server has that game night already.")


def _undo(panel: int, night: Night, is_signing_up: bool) -> Item:
    left = say("Cancelling a night leaves its open sign-up, which **Organise** can cancel.")
    if night.format is Format.TABLE:
        left = say("People are in for the next one, so it stays unless you press **Call it off** on its card.")
    text = lines(say("🛑 Cancelled: {night}", night=night_name(night)), f"-# {left}" if is_signing_up else "")
    return beside(text, button(say("Undo"), "night-undo", night.id, panel))


def _zone_pickers(panel: int, saved: ServerSettings, now: float) -> Iterator[Item | str]:
    asked = lines(f"**{say('Time zone')}**", "-# " + say("Choose a city whose clock shows the same time as yours."))
    yield pages.explained_zone(saved, now) if saved.has_time_zone else asked
    options = [
        SelectOption(
            label=city, description=dotted(clock_in(key, now), name), value=key, default=key == saved.time_zone
        )
        for key, (city, name) in common_zones().items()
    ]
    yield menu(options, "settings-pick", panel, "time_zone", placeholder=say("Choose a city…"))
    yield row(button(say("Another city"), "settings-form", panel, "zone"))


def _time_pickers(panel: int, form: NightForm, zone: str) -> Iterator[Item | str]:
    """A menu holds 25 options, so it has the hours, and buttons set the minutes in each of them."""
    yield lines(zone, f"**{say('When')}**")
    days = [SelectOption(label=say(words), value=str(day), default=day == form.day) for day, words in enumerate(_DAYS)]
    yield menu(days, "night-day", panel)
    hours = [
        SelectOption(label=_time_label(time(hour, form.minute)), value=str(hour), default=hour == form.hour)
        for hour in range(24)
    ]
    yield menu(hours, "night-hour", panel)
    styles = {minute: ButtonStyle.primary if minute == form.minute else ButtonStyle.secondary for minute in _MINUTES}
    yield row(*(button(f":{minute:02}", "night-minute", panel, minute, style=styles[minute]) for minute in _MINUTES))


def _time_label(at: time) -> str:
    """Many who read English count the hours to twelve, so they get both."""
    label = format_time(at, "short", locale=locale())
    return dotted(label, format_time(at, "h:mm a", locale=locale())) if locale().language == "en" else label


def _channel_picker(panel: int, form: NightForm, guild: discord.Guild | None) -> Iterator[Item | str]:
    exists = guild and guild.get_channel(form.channel_id)
    yield f"**{say('Where')}**"
    yield row(
        ui.ChannelSelect(
            custom_id=custom_id("night-channel", panel),
            channel_types=_CHANNELS,
            default_values=[discord.Object(form.channel_id, type=discord.abc.GuildChannel)] if exists else [],
            placeholder=say("Choose a channel…"),
        )
    )
