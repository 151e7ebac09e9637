"""No loop of restarts can use up the day's connections."""

import pytest

from farkle_bot.hosting.allowance import Allowance

DAY = 86_400


@pytest.mark.parametrize("shards", [1, 2, 16, 300])
def test_a_bot_that_crashes_every_second_never_runs_out(shards):
    remaining, left = 1_000, float(DAY)
    while (left := left - 1 - Allowance(1_000, remaining, left).wait_before_start(shards)) > 0:
        remaining -= shards
    assert remaining >= 20


def test_nobody_waits_while_there_are_plenty():
    assert Allowance(1_000, 101, DAY).wait_before_start(1) == 0


def test_a_bot_that_was_mended_does_not_lose_the_rest_of_the_day():
    assert Allowance(1_000, 99, DAY).wait_before_start(1) == 18 * 60
