"""Neither downtime nor a host's wrong clock costs anybody anything."""

import pytest

from farkle_bot.model import timing
from farkle_bot.model.knockout import SIGN_UP_LASTS
from farkle_bot.store import daily
from tests.harness.knockout import Knockout
from tests.harness.messages import text

HOUR, DAY = 3_600, 86_400
YEAR = 365 * DAY


async def be_away(server, how, seconds):
    if how == "stopped":
        await server.restart(down_for=seconds)
    elif how == "asleep":
        await server.freeze(seconds)
    else:
        server.bot.dispatch("shard_disconnect", 0)
        await server.wait(seconds)
        server.bot.dispatch("shard_resumed", 0)
        await server.env.settle()


@pytest.mark.parametrize("how", ["stopped", "asleep", "cut off"])
async def test_a_lone_game_keeps_its_channel_and_a_lobby_stays_open(server, how):
    await server.slash(server.ann, "start", computers=1)
    await server.roll(server.ann, "111523")
    await server.slash(server.cat, "start", other := server.guild.create_text_channel("other"))

    await be_away(server, how, 17 * 60)

    assert "already running" in text(await server.slash(server.bob, "start"))
    await server.press(server.dan, "Join", server.board(other))
    assert len(server.match(other).players) == 2
    await server.wait(timing.IDLE + 1)
    assert not (await server.slash(server.bob, "start")).ephemeral


@pytest.mark.parametrize("how", ["stopped", "asleep"])
async def test_a_sign_up_and_a_game_with_no_timer_keep_their_week(server, how):
    server.configure(timer=0)
    knockout = await Knockout.open(server, 2)
    await server.start(server.ann, server.bob)
    await be_away(server, how, 2 * SIGN_UP_LASTS)
    await server.jump(SIGN_UP_LASTS - 60)
    assert (knockout.state.is_live, server.match().is_open) == (True, True)
    await server.wait(120)
    assert (knockout.state.is_live, server.match().is_open) == (False, False)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("wrong_by", [YEAR, -YEAR, HOUR, -HOUR])
async def test_a_turn_lasts_three_minutes_whatever_the_clock_does(server, wrong_by, restart):
    await server.start(server.ann, server.bob)
    for server.clock.wrong_by in (wrong_by, 0):
        if restart:
            await server.restart()
        await server.wait(60)
    await server.wait(55)
    assert server.query("SELECT move FROM moves") == []
    await server.wait(40)
    assert server.query("SELECT move FROM moves") == [("timeout",)]


async def test_the_countdown_follows_a_clock_that_was_put_right(server):
    await server.start(server.ann, server.bob)
    server.clock.wrong_by = HOUR
    await server.roll(server.ann, "111523")
    assert f"<t:{int(server.clock.now()) + 180}:R>" in server.board_text()


async def test_the_countdown_follows_a_clock_that_was_put_back_while_the_bot_was_down(server):
    await server.start(server.ann, server.bob)
    await server.wait(70)
    server.clock.wrong_by = -HOUR
    await server.restart()
    await server.wait(1)
    assert server.board_text() == server.expected_board_text()


async def test_a_preselected_roll_can_be_played_after_the_clock_goes_back(server):
    await server.slash(server.ann, "start", computers=0)
    await server.roll(server.ann, "223356")
    server.clock.wrong_by = -10
    await server.bank(server.ann)
    assert server.match().game.seat.score == 50


async def test_a_year_ahead_and_back_leaves_the_day_and_its_runs_alone(server):
    board = (await server.slash(server.ann, "daily")).response
    await server.press(server.ann, "Play", board)
    server.clock.wrong_by = YEAR
    await server.wait(60)
    assert "1 January" in text(await server.slash(server.bob, "daily"))
    server.clock.wrong_by = 0
    await server.turn(server.ann, "111234", "111", board)
    assert server.query("SELECT day FROM daily_days") == [("2026-01-01",)]


async def test_a_start_with_the_clock_a_year_ahead_blocks_no_day_season_or_erasure(server):
    server.clock.wrong_by = YEAR + 40 * DAY
    await server.restart()
    await server.press(server.ann, "Play", (await server.slash(server.ann, "daily")).response)
    await server.start(server.cat, server.dan, rules="tavern", target="1000")
    await server.turn(server.cat, "111234", "111")

    server.clock.wrong_by = 0

    assert "1 January" in text(await server.slash(server.ann, "daily"))
    assert not server.query(daily.has_open_day, server.ann.id, server.clock.now())
    await server.press(server.admin, "Start season", (await server.slash(server.admin, "season")).response)
    assert server.query("SELECT began_at FROM seasons") == [(pytest.approx(server.clock.now(), abs=1),)]
