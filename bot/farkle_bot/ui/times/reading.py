"""Puts what a typed time says on the calendar."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from farkle_bot.model.nights import FURTHEST_DAYS, is_in_reach, require_in_reach
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ENGLISH
from farkle_bot.ui.language import LANGUAGES, locale
from farkle_bot.ui.times.grammar import ClockTime, Interpretation, parse
from farkle_bot.ui.times.labels import full_label
from farkle_bot.ui.times.tokens import find_zones, split, tokenise
from farkle_bot.ui.times.vocabulary import DayPart, Week

_MOST_WORDS = 20
_YEARS = range(1971, 3000)
"""Every system can turn these years into a timestamp."""
_DISCORD_TIME = re.compile(r"<t:([0-9]{1,10})(?::[a-z])?>", re.IGNORECASE)


class Reading(NamedTuple):
    """Holds what a typed time could mean. With neither moments nor a day, the text was not understood."""

    moments: tuple[int, ...] = ()
    """These are the timestamps that the text could mean and that can be planned, earliest first."""
    day: date | None = None
    """This is a day that the text names without an hour."""
    is_sure: bool = False
    """True if the text can mean nothing but its one moment."""


def read_time(typed: str, now: float, time_zone: str) -> Reading:
    """Return what the text could mean, or refuse a time that cannot be planned.

    This is too slow for the event loop.
    """
    zone = ZoneInfo(time_zone)
    exact = _exact_moment(typed.strip(), now, zone)
    if exact is not None:
        require_in_reach(exact, now, time_zone)
        return Reading((exact,), is_sure=True)
    moments: set[int] = set()
    days: set[date] = set()
    is_doubtful = is_skipped = False
    ways = _interpretations(typed)
    for said in ways:
        local_now = datetime.fromtimestamp(now, said.zone or zone)
        if said.clock or said.wait:
            for found in _moments(said, local_now):
                moments.update(found)
                if not found:
                    is_skipped = True
                if said.is_doubtful or (said.clock and said.clock.is_doubtful):
                    is_doubtful = True
        elif said.part and any(replace(said, part=None, clock=other.clock) == other for other in ways if other.clock):
            continue  # German's "Mittag" is noon, and a part of the day only beside an hour.
        elif said.names_a_day:
            named = {choices[0] for choices in _days(said, local_now.date())}
            days |= named.intersection(days_in_reach(now, zone)) if said.may_be_an_hour else named
    return _choose_reading(sorted(moments), sorted(days), now, zone, is_doubtful, is_skipped)


def days_in_reach(now: float, zone: tzinfo) -> list[date]:
    today = datetime.fromtimestamp(now, zone).date()
    return [today + timedelta(days) for days in range(FURTHEST_DAYS + 1)]


def when_clocks_show(shown: datetime, zone: tzinfo) -> list[int]:
    """Return the timestamps at which the zone's clocks show this time.

    There is none in the hour that summer time skips, and there are two in the hour that it repeats.
    """
    candidates = {int(shown.replace(tzinfo=zone, fold=fold).timestamp()) for fold in (0, 1)}
    return sorted(each for each in candidates if datetime.fromtimestamp(each, zone).replace(tzinfo=None) == shown)


def _choose_reading(
    moments: list[int], days: list[date], now: float, zone: ZoneInfo, is_doubtful: bool, is_skipped: bool
) -> Reading:
    """Return the reading of what can be planned, or refuse if nothing can.

    A time that has passed casts no doubt on the others, but one that is too far ahead may well be meant.
    """
    reach = days_in_reach(now, zone)
    usable = tuple(each for each in moments if is_in_reach(each, now))
    day = next((each for each in days if each in reach), None)
    ahead = [each for each in moments if each > now]
    days_ahead = [each for each in days if each >= reach[0]]
    if usable or day:
        has_one_meaning = len(usable) == 1 and len(ahead) == 1 and not days_ahead
        is_sure = has_one_meaning and not is_doubtful and not is_skipped
        return Reading(usable, day, is_sure)
    if is_skipped:
        raise Refused(Why.TIME_CLOCKS_CHANGE)
    noons = [datetime.combine(each, time(12), zone).timestamp() for each in days]
    out_of_reach = moments if moments else noons
    if out_of_reach:
        require_in_reach(min(out_of_reach, key=lambda each: abs(each - now)), now, zone.key)
    return Reading()


def _exact_moment(text: str, now: float, zone: ZoneInfo) -> int | None:
    """Read Discord's own markup, or a suggestion's label, which Discord sometimes sends in place of its value."""
    if markup := _DISCORD_TIME.fullmatch(text):
        return int(markup[1]) // 60 * 60
    if not (clock := re.search(r"([01][0-9]|2[0-3]):([0-5][0-9]) .*\)$", text)):
        return None
    shown = (datetime.combine(day, time(int(clock[1]), int(clock[2]))) for day in days_in_reach(now, zone))
    moments = (moment for each in shown for moment in when_clocks_show(each, zone))
    return next((moment for moment in moments if full_label(moment, zone).split() == text.split()), None)


def _interpretations(typed: str) -> set[Interpretation]:
    """Parse the text in each language alone, since "8 am friday" has no German "am" in it.

    If none fits, a mixture of languages is tried, and the person must confirm it.
    """
    words = split(typed)
    if not 0 < len(words) <= _MOST_WORDS:
        return set()
    zones = find_zones(words)
    ways = set()
    for code in LANGUAGES:
        may_be_american = code == ENGLISH and locale().language == ENGLISH
        ways |= {said for said in parse(tokenise(words, (code,), zones)) if may_be_american or not said.is_month_first}
    return ways or {replace(said, is_doubtful=True) for said in parse(tokenise(words, tuple(LANGUAGES), zones))}


def _moments(said: Interpretation, now: datetime) -> Iterator[list[int]]:
    """Yield, for each reading of the day and the hour, the timestamps at which the clocks show it."""
    if said.wait and said == Interpretation(wait=said.wait, is_doubtful=said.is_doubtful):
        yield [math.ceil((now.timestamp() + said.wait) / 60) * 60]
    if said.wait or not said.clock:
        return
    for choices in _days(said, now.date()):
        for hour in _hours(said, said.clock, now):
            since_midnight = timedelta(hours=hour, minutes=said.clock.minutes)
            shown = [datetime.combine(day, time()) + since_midnight for day in choices]
            yield _first_to_come(shown, now)


def _first_to_come(shown: list[datetime], now: datetime) -> list[int]:
    """Return the timestamps of the first time still to come, or else of the last, for the refusal to name."""
    for each in shown:
        moments = when_clocks_show(each, now.tzinfo or UTC)
        is_to_come = moments[-1] > now.timestamp() if moments else each > now.replace(tzinfo=None)
        if is_to_come:
            break
    return moments


def _hours(said: Interpretation, clock: ClockTime, now: datetime) -> set[int]:
    """Return each hour that could be meant, counted from the midnight at which the named day begins."""
    is_late = not said.names_a_day and now.hour >= DayPart.NIGHT.value.start
    if clock.meridiem:
        hours = {clock.hour % 12 + (12 if clock.meridiem == "pm" else 0)}
    elif clock.is_24_hour:
        hours = {clock.hour}
    elif clock.hour == 12 and clock.minutes >= 0 and not (said.part or is_late):
        hours = {12}  # Only late in the day could a bare 12:30 be the coming night's.
    else:
        hours = {clock.hour % 12, clock.hour % 12 + 12}
    if said.part:
        hours = {each for hour in hours for each in (hour, hour + 24) if each in said.part.value}
    if not said.names_a_day:
        return {hour % 24 for hour in hours}
    # "Friday at midnight" and "Friday at 2 at night" may be at either end of Friday. Only 24:00 says which.
    if said.part and clock.hour != 24:
        return hours | {hour % 24 for hour in hours}
    return {0, 24} if clock.hour == 12 and clock.meridiem == "am" else hours


def _days(said: Interpretation, today: date) -> Iterator[list[date]]:
    """Yield the days to try in turn for each reading: "friday" is today on a Friday, unless its hour has passed."""
    for choices in _candidate_days(said, today):
        if agreeing := [day for day in choices if _agrees(said, day)]:
            yield agreeing


def _agrees(said: Interpretation, day: date) -> bool:
    """True if the day fits all that was said. "Friday 3 January" fits no day in a year when the 3rd is a Saturday."""
    stated = ((said.weekday, day.weekday()), (said.day, day.day), (said.month, day.month), (said.year, day.year))
    return day.year in _YEARS and all(value in (None, actual) for value, actual in stated)


def _candidate_days(said: Interpretation, today: date) -> Iterator[list[date]]:
    if said.week:
        if said.weekday is not None and said.days_ahead is None:
            yield from _weekdays(said.weekday, said.week, today)
    elif said.days_ahead is not None:
        with suppress(OverflowError):
            yield [today + timedelta(said.days_ahead)]
    elif said.day is not None and said.month is not None:
        dates = []
        for year in [said.year] if said.year else range(today.year - 1, today.year + 2):
            with suppress(ValueError):
                dates.append(date(year, said.month, said.day))
        yield sorted(dates, key=lambda each: abs(each - today))[:1]
    elif said.day is not None:
        yield [today + timedelta(days) for days in range(32)]
    else:
        yield [today + timedelta(days) for days in range(8)]


def _weekdays(weekday: int, week: Week, today: date) -> Iterator[list[date]]:
    coming = today + timedelta((weekday - today.weekday()) % 7)
    in_next_week = today + timedelta(7 - today.weekday() + weekday)
    if week is Week.COMING:
        yield [coming, coming + timedelta(7)]
        return
    yield [in_next_week]
    if week is Week.NEXT and coming != today:
        yield [coming]
        if coming == today + timedelta(1):  # On a Sunday, few would call tomorrow "next Monday".
            yield [coming + timedelta(7)]
