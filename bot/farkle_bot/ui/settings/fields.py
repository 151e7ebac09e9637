"""Each setting's name, how its value is shown, and how it is read from what was typed."""

import re
from collections.abc import Mapping
from typing import Any

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.presets import scoring_name
from farkle_bot.engine.rules import AMOUNTS, COMBINATIONS, MAX_ROUNDS, MAX_TIMES, Times
from farkle_bot.engine.typed import OFF_WORDS, parse_amount, parse_rules, tidy
from farkle_bot.model.draft import Mistake
from farkle_bot.model.settings import HOUSE_RULES, ServerSettings, Values, changes, values
from farkle_bot.ui.settings.timers import TIMER_RANGE, parse_timer
from farkle_bot.ui.settings.zones import UnknownZone, parse_zone, zone_name
from farkle_bot.ui.text import count, duration, listing

CODE = "code"
"""Not a setting, but a field that sets all the rules at once."""
SWITCHES = ("final_round", "must_roll_hot_dice", "piggyback", "locked", "hints", "threads")

_LIMITS = COMBINATIONS | AMOUNTS
NAMES = {name: limit.name for name, limit in _LIMITS.items()} | {
    "rounds": "Fixed rounds",
    "final_round": "Final round",
    "must_roll_hot_dice": "Hot dice must be rolled",
    "piggyback": "Piggyback",
    "locked": "Lock the rules",
    "timer": "Turn timer",
    "hints": "Hints between people",
    "channels": "Channels",
    "threads": "A thread per game",
    "time_zone": "Time zone",
    CODE: "Rule code",
}
_RANGES = {
    "rounds": f"from 1 to {MAX_ROUNDS}, or off",
    "timer": TIMER_RANGE,
    "time_zone": "a city, a name like America/Chicago, or an offset like UTC+2",
    CODE: "a code from `/farkle rules` in any server, or a preset's name",
}
_MULTIPLE_WORDS = {"double": "x2", "twice": "x2"}
_CHANNELS_NAMED = 3


def allowed(name: str) -> str:
    """What may be typed for a setting."""
    if name.endswith("_of_a_kind"):
        return f"x2 to x{MAX_TIMES} the triple, or {_LIMITS[name].describe()}"
    return _RANGES.get(name) or _LIMITS[name].describe()


def show(name: str, value: Any) -> str:
    """A value in words. For a setting that is typed, `read` takes them back."""
    if name == "channels":
        if len(value) > _CHANNELS_NAMED:
            return count(len(value), "channel")
        return listing([f"<#{channel}>" for channel in value]) or "any"
    if name == "time_zone":
        return zone_name(value)
    if isinstance(value, Times):
        return f"×{value.factor}"
    if not value:
        return "off"
    if name in SWITCHES:
        return "on"
    return duration(value) if name == "timer" else f"{value:,}"


def read(name: str, text: str) -> Values:
    """The settings that one field's text sets; BadInput names the field and its range."""
    if name == CODE:
        return rule_values(ServerSettings(rules=parse_rules(text)))
    readers = {"timer": parse_timer, "time_zone": parse_zone, "rounds": _rounds}
    return {name: readers[name](text) if name in readers else _points(name, text)}


def read_form(typed: Mapping[str, str]) -> tuple[Values, dict[str, Mistake]]:
    """All that can be read of a form, and the mistakes in the rest. Too slow for the event loop."""
    new: Values = {}
    mistakes = {}
    for name, text in typed.items():
        try:
            new |= read(name, text)
        except BadInput as error:
            mistakes[name] = Mistake(text, str(error), error.guesses if isinstance(error, UnknownZone) else ())
    return new, mistakes


def rule_values(settings: ServerSettings) -> Values:
    return {name: value for name, value in values(settings).items() if name in COMBINATIONS or name in HOUSE_RULES}


def named(settings: Values) -> str:
    """Such as "target 5,000 and piggyback on"."""
    return listing([f"{NAMES[name].lower()} {show(name, value)}" for name, value in settings.items()])


def differences(before: ServerSettings, after: ServerSettings) -> str:
    """A line for each change. A move to a preset's whole table is one change."""
    old, new, lines = values(before), changes(before, after), []
    table = scoring_name(after.rules.scoring)
    if table != "custom" and after.rules.scoring != before.rules.scoring:
        lines.append(f"- Scoring: {scoring_name(before.rules.scoring)} → **{table}**")
        new = {name: value for name, value in new.items() if name not in COMBINATIONS}
    lines += [f"- {NAMES[name]}: {_change(name, old[name], value)}" for name, value in new.items()]
    return "\n".join(lines)


def _change(name: str, old: Any, new: Any) -> str:
    if name == "channels" and old and new:
        moved = {"added": sorted({*new} - {*old}), "removed": sorted({*old} - {*new})}
        return "; ".join(f"{verb} {show(name, channels)}" for verb, channels in moved.items() if channels)
    return f"{show(name, old)} → **{show(name, new)}**"


def _points(name: str, text: str) -> int | Times:
    text = tidy(text)
    if name == "farkle_penalty":
        text = re.sub(r"^[-−–]\s*(?=[0-9])", "", text)
    if not name.endswith("_of_a_kind"):
        return parse_amount(text, _LIMITS[name])
    times = re.fullmatch(r"[x×*]\s*([0-9]{1,2})|([0-9]{1,2})\s*(?:[x×*]|times)", _MULTIPLE_WORDS.get(text, text))
    if times and 2 <= (factor := int(times[1] or times[2])) <= MAX_TIMES:
        return Times(factor)
    try:
        return parse_amount(text, _LIMITS[name])
    except BadInput:
        raise BadInput(f"{NAMES[name]} must be {allowed(name)}.") from None


def _rounds(text: str) -> int:
    text = re.sub(r"\s*(rounds?|turns?)$", "", tidy(text))
    if text in OFF_WORDS:
        return 0
    if re.fullmatch(r"[0-9]{1,2}", text) and int(text) <= MAX_ROUNDS:
        return int(text)
    raise BadInput(f"{NAMES['rounds']} must be {allowed('rounds')}.")
