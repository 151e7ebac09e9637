"""No game waits for ever, and nobody loses a turn to the bot's own troubles."""

import gc

import pytest

from farkle_bot.model import timing
from tests.harness.faults import until


@pytest.fixture
async def game(server):
    await server.start(server.ann, server.bob)
    return server


def moves(server):
    return [move for (move,) in server.query("SELECT move FROM moves ORDER BY game_id, number")]


async def test_the_board_counts_down_three_minutes_and_only_roll_and_bank_restart_them(game):
    await game.wait(100)
    await game.roll(game.ann, "111523")
    deadline = f"<t:{int(game.clock.now()) + 180}:R>"
    await game.wait(100)
    await game.select(game.ann, "5")
    assert deadline in game.board_text()
    await game.wait(79)
    assert moves(game) == ["roll"]

    await game.wait(2)

    assert "Ann runs out of time, and banks **1,050**" in game.board_text()


async def test_a_player_who_left_the_server_is_out_after_two_turns(game):
    game.guild.remove_member(game.ann)
    await game.wait(181)
    assert "Ann runs out of time, and scores nothing" in game.board_text()
    await game.turn(game.bob, "223346")
    await game.wait(181 + timing.AWAY_OFFER)
    assert "~~0 · Ann~~" in game.board_text()
    assert "Ann has missed two turns in a row, and is out" in game.board_text()
    assert game.match().game.winners == (1,)


@pytest.mark.parametrize("click_first", [True, False])
async def test_a_bank_that_meets_the_timer_takes_effect_once(game, click_first):
    await game.roll(game.ann, "111523")
    await game.select(game.ann, "111")
    await game.wait(179)
    bank = await game.hold_press(game.ann, "Bank")
    await game.env.advance_time(1)

    if not click_first:
        game.clock.wake_due()
    game.deliver(bank)
    if click_first:
        await until(lambda: game.bot.services.tables.loaded[1]._lock.locked())
        game.clock.wake_due()
    await game.env.settle()
    await game.wait(20)

    assert moves(game) == ["roll", "bank 111" if click_first else "timeout"]
    assert bank.acknowledged


async def test_timeouts_and_computers_still_show_twenty_minutes_after_the_last_click(server):
    server.configure(timer=20 * 60)
    await server.slash(server.ann, "start")
    await server.press(server.ann, "Add computer")
    await server.press(server.bob, "Join")
    await server.press(server.ann, "Start")
    server.chance.script("223346")

    await server.wait(20 * 60 + 1)
    assert "Ann runs out of time" in server.board_text()
    await server.wait(2)
    assert "Jet farkles and gets nothing" in server.board_text()


async def test_after_a_restart_the_countdown_shows_the_new_deadline(game):
    await game.wait(90)
    await game.restart(down_for=600)
    await game.wait(1)
    assert f"<t:{int(game.match().timer.due)}:R>" in game.board_text()


async def test_no_turn_runs_out_while_the_gateway_is_down_or_just_after(game):
    game.bot.dispatch("shard_disconnect", 0)
    await game.wait(600)
    game.bot.dispatch("shard_resumed", 0)
    await game.wait(179)
    assert moves(game) == []
    await game.wait(7)
    assert moves(game) == ["timeout"]


async def test_a_host_that_slept_through_a_deadline_costs_nobody_a_turn(game):
    await game.wait(170)
    await game.freeze(3_600)
    await game.wait(9)
    assert moves(game) == []
    await game.wait(timing.SWEEP + timing.GRACE)  # Its token ran out while it slept.
    assert moves(game) == ["timeout"]


async def test_a_lone_person_is_not_hurried(server):
    await server.slash(server.ann, "start", computers=1)
    await server.roll(server.ann, "111523")
    await server.wait(16 * 60)
    assert moves(server) == ["roll"]


async def test_idle_and_finished_games_leave_memory(server):
    (game := server).configure(timer=0)
    await game.start(game.ann, game.bob)
    other = game.guild.create_text_channel("other")
    await game.slash(game.cat, "start", other, computers=1)
    await game.slash(game.cat, "leave", other)
    assert len(game.bot.services.tables.loaded) == 2

    await game.wait(110)
    gc.collect()

    assert len(game.bot.services.tables.loaded) == 0
    await game.turn(game.ann, "111523", "111")
    assert game.match().game.seats[0].score == 1_000
