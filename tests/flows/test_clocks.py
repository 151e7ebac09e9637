"""Neither downtime nor a host's wrong clock costs anybody anything."""

import asyncio

import pytest

from farkle_bot.model import timing
from farkle_bot.model.knockout import SIGN_UP_LASTS
from tests.harness.faults import TOKEN_EDIT, intercept_requests, stall_next
from tests.harness.knockout import Knockout
from tests.harness.messages import text, who_is_up
from tests.slow import slow_except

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
        server.resume_shard()
        await server.env.settle()


@pytest.mark.parametrize("how", ["stopped", "asleep", "cut off"])
async def test_a_lobby_stays_open(server, how):
    await server.slash(server.cat, "start")

    await be_away(server, how, 17 * 60)

    await server.press(server.dan, "Join")
    assert len(server.match().players) == 2
    await server.wait(timing.IDLE + 1)
    assert not server.match().is_open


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
@pytest.mark.parametrize("wrong_by", slow_except([YEAR, -YEAR, HOUR, -HOUR], YEAR, -HOUR))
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
    await server.restart()
    server.clock.wrong_by = 0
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


@pytest.mark.parametrize("wrong_by", [YEAR, 12 * HOUR])
async def test_a_jump_ahead_and_back_leaves_the_day_and_its_runs_alone(server, wrong_by):
    await server.jump(13 * HOUR)
    board = (await server.slash(server.ann, "daily")).response
    await server.press(server.ann, "Play", board)
    server.clock.wrong_by = wrong_by
    await server.wait(60)
    assert not (await server.slash(server.bob, "verify", game=1)).response.attachments
    assert "1 January" in text(await server.slash(server.bob, "daily"))
    server.clock.wrong_by = 0
    await server.turn(server.ann, "111234", "111", board)
    assert server.query("SELECT day FROM daily_days") == [("2026-01-01",)]


async def test_what_an_earlier_release_stored_a_year_ahead_blocks_no_day_season_or_erasure(server):
    server.bot.services.clock.start_at(server.clock.now() + YEAR + 40 * DAY)
    await server.press(server.ann, "Play", (await server.slash(server.ann, "daily")).response)
    await server.start(server.cat, server.dan, rules="tavern", target="1000")
    await server.turn(server.cat, "111234", "111")

    await server.restart()

    assert "1 January" in text(await server.slash(server.ann, "daily"))
    assert "Done" in text(await server.erase(server.ann))
    await server.press(server.admin, "Start season", (await server.slash(server.admin, "season")).response)
    assert server.query("SELECT began_at FROM seasons") == [(pytest.approx(server.clock.now(), abs=1),)]


async def test_the_heartbeat_of_an_old_layout_of_shards_ends_no_game(server):
    server.configure(timer=0)
    await server.start(server.ann, server.bob)
    await server.roll(server.ann, "111523")
    server.query("INSERT INTO heartbeats SELECT 2, 0, 1, alive_at, drawn_to FROM heartbeats")
    for server.clock.wrong_by in (-30 * DAY, 0):
        await server.restart()
        await server.wait(60)
    assert server.match().is_open


async def test_a_click_after_midnight_ends_a_run_that_no_alarm_has_yet(server):
    board = (await server.slash(server.ann, "daily")).response
    await server.press(server.ann, "Play", board)
    await server.turn(server.ann, "111234", "111", board)
    await server.env.advance_time(DAY)
    await server.press(server.ann, "Roll", board)
    assert "Daily run over: 1,000" in text(board)


async def test_time_cut_off_from_discord_is_given_back_even_if_the_connection_flaps(server):
    await server.start(server.ann, server.bob)
    await server.slash(server.cat, "start", other := server.guild.create_text_channel("other"))
    await be_away(server, "cut off", 17 * 60)
    await be_away(server, "cut off", 2)
    await server.wait(170)
    assert server.query("SELECT move FROM moves") == []
    await server.wait(20)
    assert (server.query("SELECT move FROM moves"), server.match(other).is_open) == ([("timeout",)], True)


async def test_a_turn_does_not_run_out_while_its_board_waits_in_a_rate_limit(server, monkeypatch):
    server.configure(timer=30)
    await server.start(server.ann, server.bob)
    gate = stall_next(server, monkeypatch, TOKEN_EDIT)
    await server.slash(server.mod, "skip")
    await server.wait(45)
    assert who_is_up(server.board()) is None
    gate.set()
    await server.env.settle()
    await server.wait(20)
    assert server.query("SELECT move FROM moves") == [("skip",)]
    await server.wait(15)
    assert server.query("SELECT move FROM moves") == [("skip",), ("timeout",)]


async def test_a_tournaments_first_turn_begins_with_its_board(server, monkeypatch):
    async def limited(method, path):
        if method == "POST" and path.endswith("/messages"):
            await server.env.external_wait(gate.wait(), reason="a rate limit")

    server.configure(timer=30)
    knockout, gate = await Knockout.open(server, 3), asyncio.Event()
    intercept_requests(monkeypatch, limited)
    await knockout.press(server.ann, "Start")
    await server.wait(45)
    gate.set()
    await server.env.settle()
    await server.wait(20)
    assert server.query("SELECT move FROM moves") == []
