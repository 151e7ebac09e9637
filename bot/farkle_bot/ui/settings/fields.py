"""Each setting's name, how its value is shown, and how it is read from what was typed."""

from collections.abc import Mapping
from typing import Any

from farkle_bot.engine import vocabulary
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.fields import FIELDS
from farkle_bot.engine.parsing import parse_rules, parse_value, tidy
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import scoring_name
from farkle_bot.engine.ranges import Choice
from farkle_bot.engine.rules import COMBINATIONS
from farkle_bot.model.draft import RejectedInput
from farkle_bot.model.settings import CHOSEN_UTC, EVENT_OPTIONS, NO_ZONE, ServerSettings, Values, changes, values
from farkle_bot.ui.language import LANGUAGES, listing, say
from farkle_bot.ui.refusals import explain
from farkle_bot.ui.rulebook import scoring_title, worth
from farkle_bot.ui.settings.timers import TIMER_RANGE, parse_timer
from farkle_bot.ui.settings.zones import UnknownZone, city_of, parse_zone
from farkle_bot.ui.text import duration, lines

CODE = "code"
"""This field is not a setting: it sets all the rules at once."""

NAMES = {name: field.title for name, field in FIELDS.items()} | {
    "locked": Phrase("Lock the rules"),
    "timer": Phrase("Turn timer"),
    "hints": Phrase("Hints between people"),
    "channels": Phrase("Channels"),
    "threads": Phrase("A thread per game"),
    "time_zone": Phrase("Time zone"),
    "language": Phrase("Language"),
    "news_channel": Phrase("Daily news"),
    "ping_role": Phrase("Role to ping"),
    "champion_role": Phrase("Champion's role"),
    CODE: Phrase("Rule code"),
}
_RANGES = {
    "timer": TIMER_RANGE,
    "time_zone": Phrase("a big city that has the same time as you, such as Chicago or London"),
    CODE: Phrase("a code from `/farkle rules` in any server, or a name such as classic"),
}
_CHANNELS_NAMED = 3


def allowed(name: str) -> str:
    """Say what may be typed for a setting."""
    return say(_RANGES.get(name) or FIELDS[name].allowed())


def show(name: str, value: Any) -> str:
    """Return a setting's value in words. For a rule or the timer, `read` takes these words back."""
    if name == "channels":
        if len(value) > _CHANNELS_NAMED:
            return say("{n} channels", n=len(value))
        return listing([f"<#{channel}>" for channel in value]) or say("any")
    if name == "time_zone":
        return say("not chosen (UTC)") if value == NO_ZONE else city_of(value)
    if name == "language":
        return LANGUAGES.get(value) or say("auto")
    if name in FIELDS and isinstance(choice := FIELDS[name].range, Choice):
        return say(choice.labels[value])
    if not value:
        return say("off")
    if name in EVENT_OPTIONS:
        return f"<#{value}>" if name == "news_channel" else f"<@&{value}>"
    if value is True:
        return say("on")
    return duration(value) if name == "timer" else worth(value)


def read(name: str, text: str) -> Values:
    """Return the settings that one field's text sets, or raise BadInput with the field's name and range."""
    if name == CODE:
        return parse_rules(text).values()
    if name == "timer":
        return {name: ServerSettings().timer if tidy(text) in vocabulary.ON else parse_timer(text)}
    if name == "time_zone":
        zone = parse_zone(text)
        return {name: CHOSEN_UTC if zone == NO_ZONE else zone}
    return {name: parse_value(name, text)}


def read_form(typed: Mapping[str, str]) -> tuple[Values, dict[str, RejectedInput]]:
    """Return what can be read of a form, and the fields that were rejected. This is too slow for the event loop."""
    new: Values = {}
    mistakes = {}
    for name, text in typed.items():
        try:
            new |= read(name, text)
        except BadInput as error:
            mistakes[name] = RejectedInput(
                text, explain(error), error.guesses if isinstance(error, UnknownZone) else ()
            )
    return new, mistakes


def named(settings: Values) -> str:
    """Return settings in words, such as "Target 5,000 and Piggyback on"."""
    return listing([f"{say(NAMES[name])} {show(name, value)}" for name, value in settings.items()])


def differences(before: ServerSettings, after: ServerSettings) -> str:
    """Return a line for each change. A move to a preset's whole scoring table is one change."""
    old, new = values(before), changes(before, after)
    old_table, new_table = before.rules.scoring, after.rules.scoring
    preset = ""
    if new_table != old_table and scoring_name(new_table) != "custom":
        preset = f"- {say('Scoring')}: {scoring_title(old_table)} → **{scoring_title(new_table)}**"
        new = {name: value for name, value in new.items() if name not in COMBINATIONS}
    return lines(preset, *(f"- {say(NAMES[name])}: {_change(name, old[name], value)}" for name, value in new.items()))


def _change(name: str, old: Any, new: Any) -> str:
    if name == "channels" and old and new:
        moved = {Phrase("added {channels}"): {*new} - {*old}, Phrase("removed {channels}"): {*old} - {*new}}
        return "; ".join(say(verb, channels=show(name, sorted(some))) for verb, some in moved.items() if some)
    return f"{show(name, old)} → **{show(name, new)}**"
