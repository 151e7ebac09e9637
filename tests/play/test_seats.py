"""Late seats, and seats that a computer holds."""

from dataclasses import replace

import pytest

from farkle_bot.engine.moves import Roll
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.store.league import entries
from tests.harness.books import assert_leaderboards_equal_a_rebuild, counted
from tests.harness.messages import ratings
from tests.play.room import ANN, BOB, CAT
from tests.play.words import board, board_text, refusal

SHORT = {"rules": "tavern", "target": "1000"}


def outcomes(room):
    return [(each.tally.won, each.career.seasonal.points) for each in room.query(entries.of_game, room.id)]


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("turns", [0, 1, 2])
async def test_a_late_seat_ends_fixed_rounds_with_the_others(room, first, turns):
    room.configure(rules=replace(CLASSIC, rounds=3))
    room.chance.first = first
    await room.start(ANN, BOB)
    for turn in range(turns):
        await room.turn([ANN, BOB][(first + turn) % 2], "223346")
    await room.seat_late(CAT, let_in_by=ANN)
    assert [seat.turns for seat in (await room.play_out(ANN, BOB, CAT)).game.seats] == [3, 3, 3]


async def test_a_late_seat_cannot_vote_a_loss_away(room):
    await room.open(ANN, computers=1)
    await room.seat_late(BOB, let_in_by=ANN)
    await room.roll(ANN, "115234")
    assert "no say" in await refusal(room.games.stop(BOB))
    await room.games.stop(ANN)
    assert room.match.game.seats[0].resigned
    await room.games.leave(BOB)
    assert counted(room) == {"Ann"}


@pytest.mark.parametrize("wins", [True, False])
async def test_a_seat_that_a_computer_played_can_lose_but_not_win(room, wins):
    await room.start(ANN, BOB, **SHORT)
    await room.turn(ANN, "223346")
    await room.games.go_away(BOB, room.id)
    await room.restart()
    room.chance.script("111234" if wins else "223346")
    await room.wait(3)
    if not wins:
        assert "holding your seat" in await refusal(room.press(BOB, Roll))
        await room.games.come_back(BOB, room.id)
        await room.turn(ANN, "111234", "111")
    assert "computer's help: Bob" in board_text(room)
    assert outcomes(room) == ([(0, 980), (0, 1_000)] if wins else [(1, 1_020), (0, 980)])
    assert bool(room.query("SELECT * FROM rivalries")) != wins
    assert_leaderboards_equal_a_rebuild(room)


async def test_resigning_does_not_beat_a_seat_that_is_held_and_two_held_seats_gain_nothing(room):
    await room.start(ANN, BOB, CAT, **SHORT)
    await room.turn(ANN, "223346")
    room.chance.script("223346", "111234")
    await room.games.leave(ANN)
    await room.games.go_away(BOB, room.id)
    await room.games.go_away(CAT, room.id)
    await room.wait(5)
    (_, resigner), (_, loser), winner = outcomes(room)
    assert resigner < loser <= 1_000
    assert winner == (0, 1_000)


async def test_away_and_back_buy_no_time(room):
    await room.start(ANN, BOB)
    await room.wait(170)
    await room.games.go_away(ANN, room.id)
    await room.wait(1)
    await room.games.come_back(ANN, room.id)
    await room.wait(10)
    assert "Ann runs out of time" in board_text(room)
    assert room.match.timer.due == pytest.approx(room.play.clock.steady() + 180, abs=3)


async def test_coming_back_before_the_computer_has_moved_costs_nothing(room):
    await room.start(ANN, BOB, **SHORT)
    await room.games.go_away(ANN, room.id)
    await room.games.come_back(ANN, room.id)
    await room.wait(5)
    await room.turn(ANN, "111234", "111")
    assert "Ann: 1,020 (+20)" in ratings(board(room))
