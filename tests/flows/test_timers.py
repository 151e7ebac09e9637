"""No game waits for ever, and nobody loses a turn to the bot's own troubles."""

import gc

import pytest

from farkle_bot.play import timing
from farkle_bot.store.match import Reason, Status
from tests.harness.messages import text


@pytest.fixture
async def game(world):
    await world.start(world.ann, world.bob)
    return world


def moves(world):
    return [move for (move,) in world.query("SELECT move FROM moves ORDER BY game_id, number")]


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

    assert "Ann ran out of time and banked +1,050" in game.board_text()


async def test_a_player_who_left_the_server_is_out_after_two_turns(game):
    game.guild.remove_member(game.ann)
    await game.wait(181)
    assert "passed for 0" in game.board_text()
    await game.turn(game.bob, "223346")
    await game.wait(181)
    assert "Bob wins!" in game.board_text()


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
        await game.until(lambda: game.bot.services.tables._loaded[1]._lock.locked())
        game.clock.wake_due()
    await game.env.settle()
    await game.wait(20)

    assert moves(game) == ["roll", "bank 111" if click_first else "timeout"]
    assert bank.acknowledged


async def test_timeouts_and_computers_still_show_twenty_minutes_after_the_last_click(world):
    world.configure(timer=20 * 60)
    await world.slash(world.ann, "start")
    await world.press(world.ann, "Add computer")
    await world.press(world.bob, "Join")
    await world.press(world.ann, "Start")
    world.chance.script("223346")

    await world.wait(20 * 60 + 1)
    assert "Ann ran out of time" in world.board_text()
    await world.wait(2)
    assert "Medium computer scored nothing" in world.board_text()


async def test_a_slow_game_has_days_for_a_turn(world):
    world.configure(timer=7 * 86_400)
    await world.start(world.ann, world.bob)
    await world.jump(7 * 86_400 - 60)
    assert moves(world) == []
    await world.wait(61)
    assert moves(world) == ["timeout"]


async def test_downtime_costs_nobody_a_turn_and_the_deadline_survives(game):
    await game.wait(90)

    await game.restart(down_for=86_400)

    await game.wait(89)
    assert moves(game) == []
    await game.wait(17)
    assert moves(game) == ["timeout"]


async def test_after_a_restart_the_countdown_shows_the_new_deadline(game):
    await game.wait(90)
    await game.restart(down_for=600)
    await game.wait(1)
    assert f"<t:{int(game.match().due)}:R>" in game.board_text()


async def test_no_turn_runs_out_while_the_gateway_is_down_or_just_after(game):
    game.bot.dispatch("shard_disconnect", 0)
    await game.wait(600)
    game.bot.dispatch("shard_resumed", 0)
    await game.wait(timing.GRACE - 1)
    assert moves(game) == []
    await game.wait(7)
    assert moves(game) == ["timeout"]


async def test_a_host_that_slept_through_a_deadline_costs_nobody_a_turn(game):
    await game.wait(170)
    await game.jump(3_600)
    await game.wait(timing.GRACE - 1)
    assert moves(game) == []
    await game.wait(7)
    assert moves(game) == ["timeout"]


@pytest.mark.parametrize("restart", [False, True])
async def test_an_idle_lobby_closes_after_15_minutes(world, restart):
    await world.slash(world.ann, "start")
    await world.wait(300)
    await world.press(world.bob, "Join")
    await world.wait(450)
    if restart:
        await world.restart(down_for=5_000)
    await world.wait(440)
    assert world.match().status is Status.LOBBY

    await world.wait(30)

    assert "Lobby closed" in world.board_text()
    assert not (await world.slash(world.bob, "start")).ephemeral


async def test_a_lone_person_is_not_hurried_but_gives_way_after_15_minutes(world):
    await world.slash(world.ann, "start", computers=1)
    await world.roll(world.ann, "111523")
    old = world.board()
    await world.wait(14 * 60)
    assert (await world.slash(world.bob, "start")).ephemeral
    await world.wait(61)
    assert (await world.slash(world.ann, "start")).ephemeral
    assert moves(world) == ["roll"]

    assert not (await world.slash(world.bob, "start")).ephemeral

    assert "Medium computer wins!" in text(old)


async def test_the_timer_stops_for_the_last_person_left_with_computers(world):
    await world.slash(world.ann, "start")
    await world.press(world.bob, "Join")
    await world.press(world.ann, "Add computer")
    await world.press(world.ann, "Start")
    await world.slash(world.bob, "leave")
    await world.wait(600)
    assert moves(world) == ["resign 1"]


@pytest.mark.parametrize("thrown", [True, False])
async def test_a_game_with_no_timer_expires_after_seven_days(world, thrown):
    world.configure(timer=0)
    await world.start(world.ann, world.bob)
    if thrown:
        await world.turn(world.ann, "223346")
    await world.jump(timing.EXPIRY - 60)
    assert world.match().is_open

    await world.wait(61)

    assert "Ann wins!" in world.board_text() if thrown else world.match().reason is Reason.IDLE


async def test_idle_and_finished_games_leave_memory(game):
    other = game.guild.create_text_channel("other")
    await game.slash(game.cat, "start", other, computers=1)
    await game.slash(game.cat, "leave", other)
    assert len(game.bot.services.tables) == 2

    await game.wait(90)
    gc.collect()

    assert len(game.bot.services.tables) == 0
    await game.turn(game.ann, "111523", "111")
    assert game.match().game.seats[0].score == 1_000
