"""Finds every way to account for all the words of a typed time.

A time is a run of phrases in any order, each of which says something new: a day, an hour, a part of the day or a zone.
`RULES` has the forms of each phrase. A form's pattern names tokens and other rules: `a|b` is either, and `a?` may be
left out. Its function gets their values, apart from those of small words, and returns None if they make no sense.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import tzinfo
from typing import Any

from farkle_bot.ui.times.tokens import Token
from farkle_bot.ui.times.vocabulary import DAY, HOUR, MINUTE, SMALL_WORDS, DayPart, Week

Facts = dict[str, Any]
"""These are some of the fields of an `Interpretation`."""


@dataclass(frozen=True)
class ClockTime:
    hour: int
    minutes: int = 0
    """The minutes are negative in "quarter to 8"."""
    is_24_hour: bool = False
    meridiem: str | None = None
    is_doubtful: bool = False


@dataclass(frozen=True)
class Interpretation:
    """Holds what the text says, on one way of reading it."""

    wait: float | None = None
    days_ahead: int | None = None
    weekday: int | None = None
    week: Week | None = None
    day: int | None = None
    month: int | None = None
    year: int | None = None
    clock: ClockTime | None = None
    part: DayPart | None = None
    zone: tzinfo | None = None
    is_month_first: bool = False
    """True if 3/4 was read as 4 March."""
    may_be_an_hour: bool = False
    """True if the date's digits could be a time of day, as in "20.05" and "friday 20"."""
    is_doubtful: bool = False
    """True if the person should confirm this, even where nothing else fits."""

    @property
    def names_a_day(self) -> bool:
        return (self.days_ahead, self.weekday, self.day) != (None, None, None)


def parse(tokens: list[list[Token]]) -> set[Interpretation]:
    """Return every interpretation that accounts for all the words. There is none if some word fits nowhere."""
    return {Interpretation(**facts) for facts in _phrases(tokens, 0, {})}


def _phrases(tokens: list[list[Token]], start: int, known: Facts) -> Iterator[Facts]:
    if start == len(tokens) - 1:
        yield known
    for facts, end in _match(tokens, start, "phrase"):
        if known.keys().isdisjoint(facts):
            yield from _phrases(tokens, end, known | facts)


def _match(tokens: list[list[Token]], start: int, name: str) -> Iterator[tuple[Any, int]]:
    """Yield each value that a rule or a kind of token has at this position, and where it ends."""
    yield from ((token.value, token.end) for token in tokens[start] if token.kind == name)
    for pattern, build in RULES.get(name, {}).items():
        for values, end in _match_all(tokens, start, pattern.split()):
            if (value := build(*values)) is not None:
                yield value, end


def _match_all(tokens: list[list[Token]], start: int, pattern: list[str]) -> Iterator[tuple[list[Any], int]]:
    if not pattern:
        yield [], start
        return
    names = pattern[0].removesuffix("?").split("|")
    matches = [found for name in names for found in _match(tokens, start, name)]
    if pattern[0].endswith("?"):
        matches.append((None, start))
    for value, middle in matches:
        for rest, end in _match_all(tokens, middle, pattern[1:]):
            yield (rest if names[0] in SMALL_WORDS else [value, *rest]), end


def _clock(hour: str | int, minutes: str | int | None = None) -> ClockTime | None:
    hours = int(hour)
    past = int(minutes or 0)
    if hours > 24 or past > 59:
        return None
    return ClockTime(hours, past, is_24_hour=hours > 12 or str(hour).startswith("0"))


def _named_clock(hour: int, minutes: str | int | None = None) -> ClockTime:
    return ClockTime(12, int(minutes or 0), meridiem="pm" if hour == 12 else "am")


def _at_ordinal_hour(hour: str) -> Facts | None:
    """Read an ordinal as an hour, since Polish writes "o 20." for 20:00."""
    clock = _clock(hour)
    return {"clock": clock} if clock else None


def _run_together(digits: tuple[str, str]) -> ClockTime | None:
    """Read digits with no separator as a time. 2030 is one, but 2027 is doubtful because it may be a year."""
    clock = _clock(*digits)
    return clock if clock and clock.minutes % 15 == 0 else _doubtful(clock)


def _doubtful(clock: ClockTime | None) -> ClockTime | None:
    return replace(clock, is_doubtful=True) if clock else None


def _dashed(hour: str, minutes: str) -> ClockTime | None:
    """Read Russian's 20-30 as half past eight, but not 8-10, which is from eight to ten."""
    return _doubtful(_clock(hour, minutes)) if int(minutes) % 15 == 0 else None


def _shifted(clock: ClockTime, minutes: int) -> ClockTime | None:
    return None if clock.minutes or abs(minutes) > 59 else replace(clock, minutes=minutes)


def _with_meridiem(clock: ClockTime, meridiem: str | None) -> ClockTime | None:
    if meridiem is None:
        return clock
    contradicts = (meridiem == "am" and clock.hour > 12) or (meridiem == "pm" and clock.hour in (0, 24))
    is_unclear = clock.hour == 12 and clock.minutes < 0  # In "quarter to 12 pm", is the 12 or the 11:45 pm?
    return None if contradicts or is_unclear or clock.meridiem else replace(clock, meridiem=meridiem)


def _start_of_range(start: ClockTime, end: ClockTime) -> Facts:
    """Return the start of a range, for the person to confirm. In "7-9pm" the pm holds for both."""
    if not (start.meridiem or start.is_24_hour) and start.hour % 12 < end.hour % 12:
        start = replace(start, meridiem=end.meridiem)
    return {"clock": _doubtful(start)}


def _date(day: str | int, month: str | int, year: str | None = None) -> Facts:
    facts = {"day": int(day), "month": int(month)}
    if year:
        facts["year"] = 2000 + int(year) if len(year) == 2 else int(year)
    return facts


def _whole_days(count: float, unit: int) -> int | None:
    return int(count * unit // DAY) if unit >= DAY and count.is_integer() else None


def _wait_without_in(seconds: float) -> Facts | None:
    """Read "2h" as a possible wait, but not "20h", which is a time of day."""
    return {"wait": seconds, "is_doubtful": True} if seconds < 12 * HOUR else None


def _hours_and_minutes(seconds: float, minutes: int) -> float | None:
    is_hours = seconds % HOUR == 0 and seconds % DAY != 0
    return seconds + minutes * MINUTE if is_hours else None


def _with_weekday(weekday: int, week: Week | None) -> Facts:
    return {"weekday": weekday, "week": week} if week else {"weekday": weekday}


RULES: dict[str, dict[str, Callable[..., Any]]] = {
    "phrase": {
        "on? day dash?": lambda day: day,
        "sharp? at? the_hour? time sharp?": lambda clock: {"clock": clock},
        "at the_hour? digits_dot": _at_ordinal_hour,
        "at? time until time": _start_of_range,
        "from time at time": _start_of_range,  # de 19h à 21h
        "part": lambda part: {"part": part},
        "part_of_today": lambda part: {"part": part, "days_ahead": 0},
        "wait": lambda seconds: {"wait": seconds},
        "length": _wait_without_in,
        "zone_word? zone zone_word?": lambda zone: {"zone": zone},
    },
    "day": {
        "days_ahead": lambda days: {"days_ahead": days},
        "in days hence?": lambda days: {"days_ahead": days},
        "days from_now": lambda days: {"days_ahead": days},
        "which? weekday": lambda week, weekday: _with_weekday(weekday, week),
        "weekday which": _with_weekday,  # vendredi prochain
        "week": lambda week: {"week": week},
        "weekday digits": lambda weekday, day: {"weekday": weekday, "day": int(day), "may_be_an_hour": True},
        "the digits": lambda day: {"day": int(day)},
        "the? ordinal": lambda day: {"day": int(day)},
        "the? date year?": lambda date: date,
    },
    "ordinal": {"digits th": int, "digits_dot": int},
    "date": {
        "digits|ordinal of? month": _date,
        "digits|ordinal of? month of? four_digits": _date,
        "leading_month the? digits|ordinal four_digits?": lambda month, day, year: _date(day, month, year),
        "digits_dot digits_dot four_digits?": _date,
        "d.m.y": lambda digits: _date(*digits),
        "d.m": lambda digits: _date(*digits) | {"may_be_an_hour": True},
        "d/m/y": lambda digits: _date(*digits),
        "m/d/y": lambda digits: _date(digits[1], digits[0], digits[2]) | {"is_month_first": True},
        "y-m-d": lambda digits: _date(*reversed(digits)),
    },
    "time": {"clock meridiem?": _with_meridiem},
    "clock": {
        "hour": lambda clock: clock,
        "h:mm|h.mm o_clock?": lambda digits: _clock(*digits),
        "hmm o_clock?": _run_together,
        "digits|number o_clock minutes": _clock,  # 20h30, 20 Uhr 30
        "digits two_digits": lambda hour, minutes: _doubtful(_clock(hour, minutes)),
        "digits dash two_digits": _dashed,
        "number number": lambda hour, minutes: _clock(hour, minutes) if minutes >= 15 else None,  # eight thirty
        "named_hour two_digits": _named_clock,  # midi 30
        "shift hour": lambda minutes, clock: _shifted(clock, minutes),  # half past 8
        "minutes past hour": lambda minutes, clock: _shifted(clock, minutes),
        "minutes before hour": lambda minutes, clock: _shifted(clock, -minutes),
        "hour plus minutes|fraction": _shifted,  # 8 y media
        "hour minus minutes|fraction": lambda clock, minutes: _shifted(clock, -minutes),
    },
    "hour": {
        "digits|number o_clock?": _clock,
        "named_hour": _named_clock,
        "digits named_hour": lambda twelve, hour: _named_clock(hour) if twelve == "12" else None,
    },
    "minutes": {
        "two_digits": int,
        "digits|number": lambda count: None if int(count) % 5 else int(count),  # "vinte e duas" is 22, not 20:02.
        "digits|number unit": lambda count, unit: int(count) if unit == MINUTE else None,
    },
    "wait": {"in length hence?": float, "length from_now": float},
    "length": {
        "span": lambda seconds: seconds,
        "span minutes": _hours_and_minutes,  # 1h30
        "span and? length": lambda more, less: more + less if less < more else None,  # 1 hour and 30 minutes
    },
    "days": {"count unit": _whole_days},
    "span": {
        "days": lambda days: days * DAY,
        "count unit": lambda count, unit: count * unit,
        "count and_a_half unit": lambda count, unit: (count + 0.5) * unit,
        "count unit and_a_half": lambda count, unit: (count + 0.5) * unit,
    },
    "count": {"decimal": lambda digits: float(digits.replace(",", ".")), "number|quantity": float},
}
