"""What an erasure ends, and how long its traces last."""

from enum import Enum, auto
from typing import NamedTuple

UNRATED_DAYS = 30
"""Someone who erased a rating plays unrated in that server for this long, so that a fresh one gains nobody anything."""
COPIES_KEPT_DAYS = 30
"""The copy of the database that an upgrade or a restore makes is deleted after this long."""


class Part(Enum):
    """What a person is in the middle of."""

    GAME = auto()
    LOBBY = auto()
    RUN = auto()
    ENTRANT = auto()
    ORGANISER = auto()
    OPEN_TABLE = auto()


class OpenPart(NamedTuple):
    part: Part
    channel_id: int
