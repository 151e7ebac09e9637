"""No game waits for ever, and nobody loses a turn to the bot's downtime."""

import pytest

from farkle_bot.model import timing
from farkle_bot.model.match import Reason, Status
from tests.play.room import ANN, BOB
from tests.play.words import board_text


async def test_a_slow_game_has_days_for_a_turn(room):
    room.configure(timer=7 * 86_400)
    await room.start(ANN, BOB)
    await room.jump(7 * 86_400 - 60)
    assert room.moves == []
    await room.wait(61)
    assert room.moves == ["timeout"]


async def test_downtime_costs_nobody_a_turn_and_the_deadline_survives(room):
    await room.start(ANN, BOB)
    await room.wait(90)

    await room.restart(down_for=86_400)

    await room.wait(89)
    assert room.moves == []
    await room.wait(17)
    assert room.moves == ["timeout"]


@pytest.mark.parametrize("restart", [False, True])
async def test_an_idle_lobby_closes_after_15_minutes(room, restart):
    await room.open(ANN)
    await room.wait(300)
    await room.games.join(BOB, room.id)
    await room.wait(450)
    if restart:
        await room.restart(down_for=5_000)
    await room.wait(440)
    assert room.match.status is Status.LOBBY

    await room.wait(30)

    assert "Lobby closed" in board_text(room)
    await room.open(BOB)


async def test_the_timer_stops_for_the_last_person_left_with_computers(room):
    await room.start(ANN, BOB, computers=1)
    await room.games.leave(BOB)
    await room.wait(600)
    assert room.moves == ["resign 1"]


@pytest.mark.parametrize("thrown", [True, False])
async def test_a_game_with_no_timer_expires_after_seven_days(room, thrown):
    room.configure(timer=0)
    await room.start(ANN, BOB)
    if thrown:
        await room.turn(ANN, "223346")
        await room.roll(BOB, "112346")
    await room.jump(timing.EXPIRY - 60)
    assert room.match.is_open

    await room.wait(61)

    if thrown:
        assert "Ann wins!" in board_text(room)
    else:
        assert room.match.reason is Reason.IDLE
