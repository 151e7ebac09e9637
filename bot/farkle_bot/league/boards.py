"""Which leaderboards there are, and the keys that they are stored under."""

import hashlib
from enum import StrEnum
from functools import lru_cache

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.presets import FIRST_PRESETS, PRESETS
from farkle_bot.engine.rules import Rules, Scoring

GAMES_FOR_A_RATE = 10


class By(StrEnum):
    """What a leaderboard ranks by."""

    WINS = "wins"
    RATE = "win rate"
    RATING = "rating"
    TURN = "best turn"
    FASTEST = "fastest win"

    @property
    def splits_opponents(self) -> bool:
        """True if wins over computers alone have a board of their own."""
        return self in (By.WINS, By.RATE, By.FASTEST)

    @property
    def is_record(self) -> bool:
        return self in (By.TURN, By.FASTEST)


class Against(StrEnum):
    PEOPLE = "people"
    COMPUTERS = "computers"


@lru_cache(maxsize=256)
def scoring_key(scoring: Scoring) -> str:
    """Return the name in `FIRST_PRESETS` of a scoring table, or else a digest of it that fits in a button's id."""
    preset = next((name for name in FIRST_PRESETS if PRESETS[name].scoring == scoring), None)
    return preset or hashlib.sha256(write_code(Rules(scoring)).encode()).hexdigest()[:14]


def division(by: By, scoring: str, target: int, season: int) -> str:
    """Return what games must have in common to be compared on this board."""
    return {By.TURN: scoring, By.FASTEST: f"{scoring}-{target}", By.RATING: str(season)}.get(by, "")


def board_key(by: By, against: Against, division: str = "") -> str:
    return f"{by}/{against if by.splits_opponents else ''}/{division}"
