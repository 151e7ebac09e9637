"""Each setting's name, how its value is shown, and how it is read from what was typed."""

import re
from collections.abc import Mapping
from typing import Any

from farkle_bot.engine import vocabulary
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import scoring_name
from farkle_bot.engine.rules import AMOUNTS, COMBINATIONS, MAX_ROUNDS, MAX_TIMES, STEP, Times
from farkle_bot.engine.typed import OFF_WORDS, parse_amount, parse_rules, tidy, when_on
from farkle_bot.model.daily import TURNS
from farkle_bot.model.draft import Mistake
from farkle_bot.model.settings import EVENT_OPTIONS, HOUSE_RULES, ServerSettings, Values, changes, values
from farkle_bot.ui.language import LANGUAGES, listing, number, say
from farkle_bot.ui.refusals import explain
from farkle_bot.ui.rulebook import scoring_title
from farkle_bot.ui.settings.timers import TIMER_RANGE, parse_timer
from farkle_bot.ui.settings.zones import UnknownZone, parse_zone, zone_name
from farkle_bot.ui.text import duration, lines

CODE = "code"
"""Not a setting, but a field that sets all the rules at once."""
SWITCHES = ("final_round", "must_roll_hot_dice", "piggyback", "locked", "hints", "threads")

_LIMITS = COMBINATIONS | AMOUNTS
NAMES = {name: limit.name for name, limit in _LIMITS.items()} | {
    "rounds": Phrase("Fixed rounds"),
    "final_round": Phrase("Final round"),
    "must_roll_hot_dice": Phrase("Hot dice must be rolled"),
    "piggyback": Phrase("Piggyback"),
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
    "rounds": Phrase("from 1 to {most}, or off", most=MAX_ROUNDS),
    "timer": TIMER_RANGE,
    "time_zone": Phrase("a city, a name like America/Chicago, or an offset like UTC+2"),
    CODE: Phrase("a code from `/farkle rules` in any server, or a preset's name"),
}
_X = vocabulary.any_of(vocabulary.TIMES)
_FACTOR = re.compile(rf"{_X} ?([0-9]{{1,2}})|([0-9]{{1,2}})[ -]?{_X}")
_ROUNDS = re.compile(rf" ?{vocabulary.any_of(vocabulary.ROUNDS)}$")
_CHANNELS_NAMED = 3


def allowed(name: str) -> str:
    """What may be typed for a setting."""
    if name.endswith("_of_a_kind"):
        return say("x2 to x{most} the triple, or a multiple of {step} from {low} to {high}, or off", **_set_range(name))
    return say(_RANGES.get(name) or _LIMITS[name].describe())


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
    if isinstance(value, Times):
        return f"×{value.factor}"
    if not value:
        return say("off")
    if name in EVENT_OPTIONS:
        return f"<#{value}>" if name == "news_channel" else f"<@&{value}>"
    if name in SWITCHES:
        return say("on")
    return duration(value) if name == "timer" else number(value)


def read(name: str, text: str) -> Values:
    """The settings that one field's text sets; BadInput names the field and its range."""
    if name == CODE:
        return rule_values(ServerSettings(rules=parse_rules(text)))
    if tidy(text) in vocabulary.ON and name != "time_zone":
        return {name: {"timer": ServerSettings().timer, "rounds": TURNS}.get(name) or when_on(name)}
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
            mistakes[name] = Mistake(text, explain(error), error.guesses if isinstance(error, UnknownZone) else ())
    return new, mistakes


def rule_values(settings: ServerSettings) -> Values:
    return {name: value for name, value in values(settings).items() if name in COMBINATIONS or name in HOUSE_RULES}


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


def _set_range(name: str) -> dict[str, int]:
    return {"most": MAX_TIMES, "step": STEP, "low": _LIMITS[name].low, "high": _LIMITS[name].high}


def _points(name: str, text: str) -> int | Times:
    text = tidy(text)
    if name == "farkle_penalty":
        text = re.sub(r"^[-−–]\s*(?=[0-9])", "", text)
    if not name.endswith("_of_a_kind"):
        return parse_amount(text, _LIMITS[name])
    times = _FACTOR.fullmatch("x2" if text in vocabulary.DOUBLE else text)
    if times and 2 <= (factor := int(times[1] or times[2])) <= MAX_TIMES:
        return Times(factor)
    try:
        return parse_amount(text, _LIMITS[name])
    except BadInput:
        raise BadInput(
            Phrase(
                "{name} must be x2 to x{most} the triple, or a multiple of {step} from {low} to {high}, or off.",
                name=NAMES[name],
                **_set_range(name),
            )
        ) from None


def _rounds(text: str) -> int:
    text = _ROUNDS.sub("", tidy(text))
    if text in OFF_WORDS:
        return 0
    if re.fullmatch(r"[0-9]{1,2}", text) and int(text) <= MAX_ROUNDS:
        return int(text)
    raise BadInput(Phrase("Fixed rounds must be from 1 to {most}, or off.", most=MAX_ROUNDS))
