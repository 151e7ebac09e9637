"""The work that the bot does without being asked."""

from enum import StrEnum
from typing import NamedTuple


class JobKind(StrEnum):
    WELCOME = "welcome"
    NEWS = "news"
    CORRECTION = "correction"
    """Edit a day's news after a void or its undoing. The subject is the day's `date.toordinal()`."""
    NIGHT = "night"
    """Open a game night's sign-up. The subject is the night's id."""
    CROWN = "crown"
    """Move the champion's role to whoever should have it."""

    # The subject of these is a tournament's id.
    TOURNAMENT = "tournament"
    """Bring a tournament up to date with its games and the clock, and wake those of the jobs below that are owed."""
    THREADS = "threads"
    NOTICES = "notices"
    WIND_UP = "wind up"

    # The subject of these is the id of a knockout's game, or of an open table's first.
    CALL = "call"
    """Tell the players that their table is ready."""
    OUTCOME = "outcome"
    """Say who went through, if the game's result does not."""


class Job(NamedTuple):
    """A job looks at how things stand when it runs, so running it once too often does no harm."""

    guild_id: int
    kind: JobKind
    subject: int = 0
