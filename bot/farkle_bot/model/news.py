"""What a server is told of its last day, and once a week of its last week."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from farkle_bot.model.tournament import Format

PODIUM = 3
TABLE = 5
STALE_AFTER = 18 * 3600
"""News is dropped this many seconds after midnight, since it would then crowd the next day's."""


class Mention(NamedTuple):
    """A person whom the news names, with the figure that they are named for."""

    name: str
    username: str
    figure: int
    place: int = 0


class Title(NamedTuple):
    champion: Mention
    format: Format


class Week(NamedTuple):
    """Each list has everyone who is tied for a place in it."""

    monday: date
    table: list[Mention]
    climbers: list[Mention]
    biggest_turns: list[Mention]
    worst_farkles: list[Mention]


class News(NamedTuple):
    """`language` is that of the day's last game."""

    date: date
    language: str
    games: int
    runs: int
    podium: list[Mention]
    best: int | None
    beat_the_best: list[Mention]
    streak: int
    week: Week | None
    titles: list[Title]
    """They are in the order in which they were won."""
    sprints: int


class Edition(NamedTuple):
    """A day's news as it was posted: what it takes to write it again, and where it is."""

    day: date
    time_zone: str
    monday: date | None
    language: str
    channel_id: int
    message_id: int


def midnight(on: date, time_zone: str, days_later: int = 0) -> float:
    return datetime.combine(on + timedelta(days_later), time(), ZoneInfo(time_zone)).timestamp()


def yesterday(now: float, time_zone: str) -> date:
    return datetime.fromtimestamp(now, ZoneInfo(time_zone)).date() - timedelta(1)


def last_whole_week(day: date) -> date:
    """Return the Monday of the latest week to have ended by the end of this day."""
    return day - timedelta((day.weekday() + 1) % 7 + 6)
