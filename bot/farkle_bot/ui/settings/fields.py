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
from farkle_bot.model.draft import Mistake
from farkle_bot.model.settings import EVENT_OPTIONS, ServerSettings, Values, changes, values
from farkle_bot.ui.language import LANGUAGES, listing, say
from farkle_bot.ui.refusals import explain
from farkle_bot.ui.rulebook import scoring_title, worth
from farkle_bot.ui.settings.timers import TIMER_RANGE, parse_timer
from farkle_bot.ui.settings.zones import UnknownZone, parse_zone, zone_name
from farkle_bot.ui.text import duration, lines

CODE = "code"
"""Not a setting, but a field that sets all the rules at once."""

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
    "time_zone": Phrase("a city, a name like America/Chicago, or an offset like UTC+2"),
    CODE: Phrase("a code from `/farkle rules` in any server, or a preset's name"),
}
_CHANNELS_NAMED = 3


def allowed(name: str) -> str:
    """What may be typed for a setting."""
    return say(_RANGES.get(name) or FIELDS[name].allowed())


def show(name: str, value: Any) -> str:
    """A value in words. For a setting that is typed, `read` takes them back."""
    if name == "channels":
        if len(value) > _CHANNELS_NAMED:
            return say("{n} channels", n=len(value))
        return listing([f"<#{channel}>" for channel in value]) or say("any")
    if name == "time_zone":
        return zone_name(value)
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
    """The settings that one field's text sets; BadInput names the field and its range."""
    if name == CODE:
        return rule_values(ServerSettings(rules=parse_rules(text)))
    if name == "timer":
        return {name: ServerSettings().timer if tidy(text) in vocabulary.ON else parse_timer(text)}
    return {name: parse_zone(text) if name == "time_zone" else parse_value(name, text)}


def read_form(typed: Mapping[str, str]) -> tuple[Values, dict[str, Mistake]]:
    """All that can be read of a form, and the mistakes in the rest. Too slow for the event loop."""
    new: Values = {}
    mistakes = {}
    for name, text in typed.items():
        try:
            new |= read(name, text)
        except BadInput as error:
            mistakes[name] = Mistake(text, explain(error), error.guesses if isinstance(error, UnknownZone) else ())
    return new, mistakes


def rule_values(settings: ServerSettings) -> Values:
    return settings.rules.values()


def named(settings: Values) -> str:
    """Such as "Target 5,000 and Piggyback on"."""
    return listing([f"{say(NAMES[name])} {show(name, value)}" for name, value in settings.items()])


def differences(before: ServerSettings, after: ServerSettings) -> str:
    """A line for each change. A move to a preset's whole table is one change."""
    old, new, rows = values(before), changes(before, after), []
    if scoring_name(after.rules.scoring) != "custom" and after.rules.scoring != before.rules.scoring:
        rows.append(
            f"- {say('Scoring')}: {scoring_title(before.rules.scoring)} → **{scoring_title(after.rules.scoring)}**"
        )
        new = {name: value for name, value in new.items() if name not in COMBINATIONS}
    return lines(*rows, *(f"- {say(NAMES[name])}: {_change(name, old[name], value)}" for name, value in new.items()))


def _change(name: str, old: Any, new: Any) -> str:
    if name == "channels" and old and new:
        moved = {Phrase("added {channels}"): {*new} - {*old}, Phrase("removed {channels}"): {*old} - {*new}}
        return "; ".join(say(verb, channels=show(name, sorted(some))) for verb, some in moved.items() if some)
    return f"{show(name, old)} → **{show(name, new)}**"
