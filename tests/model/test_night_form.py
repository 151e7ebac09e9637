"""The form for a new game night: what it suggests, and when its first night is."""

from datetime import UTC, datetime

import pytest

from farkle_bot.model.actor import Actor
from farkle_bot.model.match import Player
from farkle_bot.model.night_form import EVERY_DAY, NightForm
from farkle_bot.model.settings import ServerSettings

SUNDAY = 6


def moment(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("picked", "now", "zone", "first"),
    [
        ({}, "2026-01-02T19:59", "UTC", "2026-01-02T20:00"),
        ({}, "2026-01-02T20:00", "UTC", "2026-01-09T20:00"),
        ({}, "2026-01-03T01:00", "America/Chicago", "2026-01-03T02:00"),
        ({"day": EVERY_DAY, "hour": 19, "minute": 30}, "2026-01-02T20:00", "UTC", "2026-01-03T19:30"),
        ({"day": SUNDAY, "hour": 2, "minute": 30}, "2026-03-28T12:00", "Europe/Berlin", "2026-04-05T00:30"),
        ({"day": SUNDAY, "hour": 2, "minute": 30}, "2026-10-24T12:00", "Europe/Berlin", "2026-10-25T00:30"),
    ],
)
def test_the_first_night_is_the_next_time_that_the_clocks_show_it(picked, now, zone, first):
    assert NightForm(**picked).first_start(moment(now), zone) == moment(first)


@pytest.mark.parametrize(
    ("parent", "channels", "suggested"), [(None, (), 5), (4, (), 4), (None, (3, 5), 5), (None, (3, 7), 3)]
)
def test_it_suggests_this_channel_if_a_night_can_be_there(parent, channels, suggested):
    actor = Actor(Player(1, "Ann"), guild_id=1, channel_id=5, parent_id=parent)
    assert NightForm.suggested(actor, ServerSettings(channels=channels)).channel_id == suggested
