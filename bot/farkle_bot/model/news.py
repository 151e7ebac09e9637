"""What a server is told of its last day, and once a week of its last week."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

PODIUM = 3
TABLE = 5
STALE_AFTER = 18 * 3600
"""From midnight. Any later, it would crowd the next day's."""


class Item(NamedTuple):
    """A person and a figure."""

    name: str
    username: str
    figure: int
    place: int = 0


class Week(NamedTuple):
    monday: date
    table: list[Item]
    climber: Item | None
    biggest_turn: Item | None
    worst_farkle: Item | None


class News(NamedTuple):
    """`language` is that of the day's last game."""

    date: date
    language: str
    games: int
    runs: int
    podium: list[Item]
    best: int | None
    beat_the_best: list[Item]
    streak: int
    week: Week | None
    champion: Item | None


def midnight(on: date, time_zone: str, days_later: int = 0) -> float:
    return datetime.combine(on + timedelta(days_later), time(), ZoneInfo(time_zone)).timestamp()


def yesterday(now: float, time_zone: str) -> date:
    return datetime.fromtimestamp(now, ZoneInfo(time_zone)).date() - timedelta(1)


def last_whole_week(day: date) -> date:
    """The Monday of the latest week to have ended by the end of this day."""
    return day - timedelta((day.weekday() + 1) % 7 + 6)
