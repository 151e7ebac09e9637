"""Reads a time as people type it. Its library is big, so this is run in a worker process."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from farkle_bot.engine import vocabulary
from farkle_bot.engine.typed import tidy
from farkle_bot.model.nights import FURTHEST_DAYS
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.ui.language import LANGUAGES

_FROM_NOW = re.compile(rf"{vocabulary.any_of(vocabulary.IN)} (?!.*(?::|[ap]\.?m\b|uhr))")
_HOUR_ALONE = re.compile(r"^(\d\d?)$|(?<![\d:.])(\d\d?) ?(?:h ?(\d\d)?|uhr)\b")
_MORNING_OR_EVENING = re.compile(r"(?<![\d:.])([1-9])[:.]([0-5]\d)(?![\d.:]| ?[ap]\.?m\b)")


def read_time(typed: str, now: float, time_zone: str) -> datetime:
    """A whole minute to come, in that zone."""
    text, zone = tidy(typed), ZoneInfo(time_zone)
    if _FROM_NOW.match(text):  # In UTC, so that a change of the clocks adds no hour.
        later = _parse(re.sub(r"(?<=\dh) ?(\d\d)$", r" \1 min", text), datetime.fromtimestamp(now, UTC))
        moment = (later + timedelta(seconds=59.999_999)).replace(second=0, microsecond=0).astimezone(zone)
    else:
        moment = _on_the_clock(text, datetime.fromtimestamp(now, zone))
    if moment.timestamp() <= now:
        raise Refused(Why.TIME_PAST, moment=moment.timestamp(), zone=time_zone)
    if moment.timestamp() > now + FURTHEST_DAYS * 86_400:
        raise Refused(Why.TIME_TOO_FAR, moment=moment.timestamp())
    return moment


def _on_the_clock(text: str, now: datetime) -> datetime:
    text = _HOUR_ALONE.sub(lambda found: f"{found[1] or found[2]}:{found[3] or '00'}", text)
    if found := _MORNING_OR_EVENING.search(text):
        raise Refused(Why.TIME_AMBIGUOUS, early=f"0{found[1]}:{found[2]}", late=f"{int(found[1]) + 12}:{found[2]}")
    # "3/4" is whichever of its two dates is nearer. Only one can be near enough.
    moment = min((_parse(text, now, order) for order in ("MDY", "DMY")), key=lambda each: abs(each - now))
    # On a Friday the library takes "friday" for next week's.
    if moment > now + timedelta(7) and moment - timedelta(7) == _parse(text, now - timedelta(1)) and "next" not in text:
        moment -= timedelta(7)
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise Refused(Why.TIME_CLOCKS_CHANGE)
    return moment.replace(second=0, microsecond=0)


def _parse(text: str, now: datetime, order: str = "MDY") -> datetime:
    """The library never takes a bare time or weekday into the next month, so it reads those early in this one."""
    back = timedelta(weeks=(now.day - 1) // 7)
    early, a_week_on = (_ask_library(text, now - back + timedelta(weeks=weeks), order) for weeks in (0, 1))
    return early + back if a_week_on - early == timedelta(weeks=1) else _ask_library(text, now, order)


def _ask_library(text: str, now: datetime, order: str) -> datetime:
    from dateparser.date import DateDataParser

    settings = {"RELATIVE_BASE": now.replace(tzinfo=None), "TIMEZONE": "UTC", "DATE_ORDER": order}
    parser = DateDataParser(
        languages=[code[:2] for code in LANGUAGES],
        use_given_order=True,
        settings=settings | {"PREFER_DATES_FROM": "future", "RETURN_TIME_AS_PERIOD": True},
    )
    found = parser.get_date_data(text)
    moment: datetime | None = found.date_obj
    if moment is None or found.period != "time":
        raise Refused(Why.TIME_UNREADABLE)
    if moment.tzinfo:
        raise Refused(Why.TIME_HAS_A_ZONE)
    return moment.replace(tzinfo=now.tzinfo)
