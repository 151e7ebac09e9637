"""A sprint gets back the time in which nobody could play, however it was lost."""

import pytest

from farkle_bot.model.sprint import LASTS, LONGEST_GAP
from farkle_bot.play.tournaments import CHECK_EVERY
from tests.flows.test_clocks import be_away
from tests.harness.messages import text
from tests.harness.sprint import Sprint
from tests.slow import slow_except

WAYS = ["stopped", "asleep", "cut off"]


@pytest.mark.parametrize("gap", slow_except([120, 900], 120))
@pytest.mark.parametrize("how", WAYS)
async def test_a_gap_is_given_back_once_and_a_half_played_run_goes_on(server, how, gap):
    sprint = await Sprint.begin(server, server.bob, server.cat)
    await sprint.run(server.ann, banks=1)
    await sprint.run(server.bob, turns=2)
    await server.wait(100)
    closes_at = sprint.state.closes_at

    await be_away(server, how, gap)
    await server.wait(CHECK_EVERY)

    await sprint.run(server.bob, banks=3, turns=3)
    await server.wait(2 * CHECK_EVERY)
    assert gap - 1 <= sprint.state.closes_at - closes_at <= gap + CHECK_EVERY
    await server.wait(LASTS)
    assert "Bob is the champion" in sprint.text


@pytest.mark.parametrize("how", WAYS)
async def test_after_too_long_a_gap_what_was_banked_stands(server, how):
    sprint = await Sprint.begin(server, server.bob)
    await sprint.run(server.ann, banks=1)
    await sprint.run(server.bob, turns=2)
    await be_away(server, how, LONGEST_GAP + 60)
    await server.wait(CHECK_EVERY)
    assert "Ann is the champion" in sprint.text
    assert not server.query("SELECT * FROM open_games")


async def test_clicks_that_come_before_the_time_is_given_back_end_no_run_and_get_no_seed(server):
    """Discord replays what a shard missed before it says that the shard has resumed."""
    sprint = await Sprint.begin(server, server.bob)
    done = await sprint.run(server.ann, banks=1)
    board = await sprint.run(server.bob, turns=2)
    server.bot.dispatch("shard_disconnect", 0)
    await server.wait(LASTS + 60)

    await server.turn(server.bob, "111234", "111", board)
    assert "Run over" not in text(board)
    assert not (await server.press(server.ann, "Verify", done)).response.attachments

    server.resume_shard()
    await server.wait(CHECK_EVERY)
    assert f"<t:{int(sprint.state.closes_at)}" in text(board)
