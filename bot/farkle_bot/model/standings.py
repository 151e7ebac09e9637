"""What is read from the leaderboards: a page of one, a profile, and a spreadsheet's rows."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from farkle_bot.ai.habits import Diagnosis, Findings
from farkle_bot.engine.log import Log
from farkle_bot.engine.rules import Scoring
from farkle_bot.league import periods
from farkle_bot.league.boards import Against, By
from farkle_bot.league.career import Career

PAGE_SIZE = 10
MAX_SEASONS = 9_999
WEEK, MONTH, SEASON, ALL_TIME = "week", "month", "season", periods.ALL_TIME
PROVISIONAL = -1_000_000
"""This is added to a provisional rating's score, to put it below all the others."""

Row = dict[str, str | float | None]


@dataclass(frozen=True, slots=True)
class Query:
    """`period` is one of the four names, or a season's number. What is left unset is chosen to suit the server."""

    by: By = By.WINS
    period: str = SEASON
    against: Against | None = None
    division: str = ""
    page: int = 0


class Line(NamedTuple):
    """One person's line on a board. Equal scores share a rank, and someone with too few games has neither."""

    rank: int | None
    user_id: int
    name: str
    score: float | None
    games: int
    wins: int
    game_id: int | None
    username: str = ""

    @property
    def provisional(self) -> bool:
        return (self.score or 0) < PROVISIONAL / 2

    @property
    def figure(self) -> int:
        """Return the rating, the best turn's points or the fastest win's turns that the score stands for."""
        score = int(self.score or 0)
        return score - PROVISIONAL if self.provisional else abs(score)


class Lead(NamedTuple):
    """The first two lines of a board, and how many people share its first place."""

    first: Line
    second: Line | None
    sharers: int


@dataclass(frozen=True, slots=True)
class Page:
    """A page of a board, for a `query` with nothing left unset. Only a board of records has a `scoring`."""

    query: Query
    lines: list[Line]
    own: Line | None
    ranked: int
    divisions: list[str]
    scoring: Scoring | None
    season: int
    span: tuple[float | None, float | None]
    time_zone: str
    recounting: bool
    off_boards: bool = False
    """True if a moderator has taken the viewer off the boards."""
    lead: Lead | None = None
    """It is the whole board's, on any of its pages. An empty board has none."""
    next_ahead: Line | None = None
    """This is the nearest line with a better score than `own`."""

    @property
    def is_over(self) -> bool:
        _, ended = self.span
        return ended is not None

    @property
    def pages(self) -> int:
        return page_count(self.ranked)


class Sheet(NamedTuple):
    """A row for each person, and the divisions that its two kinds of record are from."""

    rows: list[Row]
    best_turns: str
    fastest_wins: str


class HeadToHead(NamedTuple):
    """In how many games someone finished ahead of, behind and level with `name`."""

    name: str
    ahead: int
    behind: int
    level: int
    username: str = ""


class Sample(NamedTuple):
    """A recent game to judge accuracy by."""

    game_id: int
    seat: int
    log: Log


class Report(NamedTuple):
    """A person's recent `games`, oldest first. `unsolved` more are waiting for their rules to be solved."""

    games: list[tuple[Sample, Findings]]
    unsolved: int
    diagnosis: Diagnosis | None


@dataclass(frozen=True, slots=True)
class Profile:
    """`ratings` are this season's latest, oldest first, each with the number of rated games that led to it."""

    career: Career
    season: int
    standing: Line | None
    ratings: list[tuple[int, int]]
    best_turns: dict[str, Line]
    head_to_head: HeadToHead | None
    samples: list[Sample]
    recounting: bool
    rated_people: int = 0
    next_ahead: Line | None = None


class Accuracy(NamedTuple):
    """Totals over the `games` that could be reviewed. `unsolved` more are waiting for their rules to be solved."""

    games: int = 0
    unsolved: int = 0
    decisions: int = 0
    best_decisions: int = 0
    estimated: int = 0


def page_count(ranked: int) -> int:
    return max(1, math.ceil(ranked / PAGE_SIZE))
