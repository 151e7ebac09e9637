"""When two standing game nights are too close together."""

from datetime import datetime

import pytest

from farkle_bot.model.nights import Night, Repeat
from farkle_bot.model.tournament import Format


def night(words, channel_id=1):
    """`words` is a repeat, a day of January 2026 and a time. The 4th is a Sunday."""
    repeat, day, at = words.split()
    first = datetime.fromisoformat(f"2026-01-{day}T{at}")
    plan = {"format": Format.SPRINT, "rules": None, "language": "en"}
    return Night(
        guild_id=1, channel_id=channel_id, repeat=Repeat(repeat), first_on=first.date(), at=first.time(), **plan
    )


@pytest.mark.parametrize(
    ("one", "other", "clash"),
    [
        ("daily 01 23:45", "daily 02 00:15", True),
        ("daily 01 23:45", "weekly 06 00:15", True),
        ("weekly 04 23:45", "weekly 05 00:15", True),
        ("weekly 04 23:45", "weekly 12 00:15", True),
        ("weekly 04 23:45", "weekly 04 00:15", False),
        ("weekly 04 20:00", "weekly 05 20:00", False),
        ("daily 01 23:30", "daily 01 00:30", False),
    ],
)
def test_nights_in_one_channel_are_an_hour_apart_even_across_midnight(one, other, clash):
    assert night(one).clashes_with(night(other)) == night(other).clashes_with(night(one)) == clash
    assert not night(one).clashes_with(night(other, channel_id=2))
