"""What the bot does unasked."""

from enum import StrEnum
from typing import NamedTuple


class Duty(StrEnum):
    WELCOME = "welcome"
    NEWS = "news"
    CORRECTION = "correction"
    """Edit a day's news, after a void or its undoing. The day is named by its `date.toordinal()`."""
    NIGHT = "night"
    """Open a standing game night's sign-up."""
    CROWN = "crown"
    """Check that the champion's role is with whoever should have it, and move it if not."""


class Entry(NamedTuple):
    guild_id: int
    duty: Duty
    ref: int
    due: float


class Feature(StrEnum):
    """What is switched off if its channel, role or permission is lost. All but a night are settings, by name."""

    NEWS = "news_channel"
    PING_ROLE = "ping_role"
    CHAMPION_ROLE = "champion_role"
    NIGHT = "night"
