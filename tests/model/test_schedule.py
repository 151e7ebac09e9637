"""A tournament's start, by hand and by the clock."""

from random import Random

import pytest

from farkle_bot.engine.rules import Rules
from farkle_bot.model import schedule
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Entrant, Format, Phase, Tournament

PEOPLE = tuple(Entrant(number, name) for number, name in enumerate(("Ann", "Bob", "Cat"), 1))


@pytest.mark.parametrize("kind", Format)
def test_nobody_can_start_before_the_announced_time(kind):
    sheet = Tournament(
        guild_id=1, channel_id=2, rules=Rules(), format=kind, organiser=PEOPLE[0], entrants=PEOPLE, starts_at=1_000
    )
    with pytest.raises(Refused) as refused:
        schedule.begin(sheet, Random(1), threads=False, now=999)
    assert refused.value.why is Why.STARTS_BY_ITSELF
    assert schedule.start_if_due(sheet, Random(1), now=1_000).phase is Phase.PLAYING
