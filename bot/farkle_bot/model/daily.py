"""The daily challenge: one private run each, on dice that a whole server shares for a day."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from farkle_bot.engine.rules import Rules
from farkle_bot.model.match import Match

TURNS = 10
PAGE = 10
_EASTERNMOST = 14 * 3600


class Day(NamedTuple):
    """One server's challenge on one date. Its seed must stay secret while it is open."""

    guild_id: int
    date: date
    closes_at: float
    rules: Rules
    seed: bytes
    anchor: int | None = None
    best_turns: tuple[int, ...] | None = None

    def is_open(self, now: float) -> bool:
        return now < self.closes_at


class Sharing(IntEnum):
    """A run can be shared once while its day is open, and once with its turns after that. 0 means never."""

    TOTAL = 1
    TURNS = 2


class Run(NamedTuple):
    """A line of a day's ranking. Equal scores share a place."""

    place: int
    game_id: int
    user_id: int | None
    name: str
    score: int
    turns: int
    username: str
    shared: int  # This is the value of the latest `Sharing`.


class Streak(NamedTuple):
    """How many days in a row a person has played all ten turns."""

    current: int
    longest: int


@dataclass(frozen=True, slots=True)
class Standing:
    """A day as one person may see it.

    Scores hint at the dice, so until the day closes or their own run ends, `ranking` and `best` are left empty.
    Turn-by-turn points give the dice away, so `best_turns` and `own_turns` wait for the day to close.
    """

    day: Day
    is_open: bool
    run: Match | None
    streak: Streak
    finished: int
    neighbours: tuple[date | None, date | None]
    ranking: tuple[Run, ...] = ()
    page: int = 0
    streaks: tuple[int, ...] = ()
    """These are the current streaks of the runs on the page."""
    best: int | None = None
    best_turns: tuple[int, ...] = ()
    own_turns: tuple[int, ...] = ()
    off_boards: bool = False

    @property
    def still_to_play(self) -> bool:
        return self.is_open and (self.run is None or self.run.is_open)

    @property
    def sharing(self) -> Sharing:
        return Sharing.TOTAL if self.is_open else Sharing.TURNS

    @property
    def on_page(self) -> tuple[Run, ...]:
        return self.ranking[self.page * PAGE : (self.page + 1) * PAGE]

    @property
    def own(self) -> Run | None:
        return next((run for run in self.ranking if self.run and run.game_id == self.run.id), None)


def next_day(now: float, time_zone: str, previous: date | None) -> tuple[date, float]:
    """Return the date of a day that opens now, and when it closes. No change of time zone brings a date back."""
    zone = ZoneInfo(time_zone)
    on = datetime.fromtimestamp(now, zone).date()
    if previous and on <= previous:
        on = previous + timedelta(1)
    return on, datetime.combine(on + timedelta(1), time(), zone).timestamp()


def latest_date(now: float) -> date:
    """Return the latest date on Earth. A day past it was opened while the host's clock was wrong, and must wait."""
    return datetime.fromtimestamp(now + _EASTERNMOST, UTC).date()


def streak(played: list[date], day: Day, now: float) -> Streak:
    """Return the streak as of `day`. While that day is open, not having played it yet breaks nothing."""
    lengths = [1] if played else []
    for earlier, later in pairwise(played):
        lengths.append(lengths[-1] + 1 if later - earlier == timedelta(1) else 1)
    days_of_grace = 1 if day.is_open(now) else 0
    alive = played and (day.date - played[-1]).days <= days_of_grace
    return Streak(lengths[-1] if alive else 0, max(lengths, default=0))
