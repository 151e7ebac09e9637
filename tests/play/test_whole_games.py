"""Whole games, with computers, timers and results, and no Discord."""

import pytest

from farkle_bot.ai.levels import Level
from farkle_bot.engine.dice import throw
from farkle_bot.engine.log import replay
from farkle_bot.model.match import Status
from farkle_bot.store import games
from tests.harness.books import counted
from tests.harness.messages import enabled, selected
from tests.play.room import ANCHOR, ANN, BOB, CAT
from tests.play.words import board, board_text


def assert_replays_with_fair_dice(room):
    steps = list(replay(room.query(games.load_log, room.match)))
    assert steps[-1].after == room.match.game
    seed = room.match.dice.seed
    assert all(each.step.dice == throw(seed, ANCHOR, each.before, each.step.move) for each in steps)


async def test_two_people_and_a_computer_play_through_a_timeout_and_a_restart_to_a_rated_result(room):
    await room.start(ANN, BOB, computers=1, rules="modern", target="3k")
    await room.wait(181)
    assert room.moves == ["timeout"]
    await room.restart(down_for=3_600)

    match = await room.play_out(ANN, BOB)

    [winner] = match.winners
    assert match.game.seats[winner].score >= 3_000
    assert counted(room) == {"Ann", "Bob"}
    assert_replays_with_fair_dice(room)


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD])
async def test_a_person_plays_each_computer_to_the_end(room, level):
    room.chance.first = 1
    await room.open(ANN, computers=1, level=level, target="2000")

    match = await room.play_out(ANN)

    assert match.status is Status.FINISHED
    assert match.players[1].level is level
    assert match.game.seats[1].turns >= 1
    assert_replays_with_fair_dice(room)


@pytest.mark.parametrize("rules", ["boxed", "tavern", "zilch", "basic"])
async def test_the_other_presets_play_to_the_end(room, rules):
    await room.open(ANN, computers=2, rules=rules, target="1,500")
    await room.play_out(ANN)
    assert_replays_with_fair_dice(room)


async def test_bank_waits_for_the_opening(room):
    await room.start(ANN, BOB, opening="500")

    await room.roll(ANN, "333246")
    assert "A first Bank takes **500** or more" in board_text(room)
    assert (selected(board(room)), enabled(board(room), "Bank")) == ("333", False)
    await room.roll(ANN, "112")
    await room.bank(ANN, "11")
    await room.turn(BOB, "223346")
    await room.turn(ANN, "523346", "5")

    assert room.match.game.seats[0].score == 550


async def reach_the_final_round(room):
    """Ann has 4,900 and Bob banks to 5,200; Cat is up."""
    await room.start(ANN, BOB, CAT, target="5000")
    await room.roll(ANN, "111115")
    await room.roll(ANN, "444423", keep="111115")
    await room.roll(ANN, "52", keep="4444")
    await room.bank(ANN)
    await room.roll(BOB, "444444")
    await room.roll(BOB, "111123", keep="444444")
    await room.bank(BOB, "1111")


async def test_everyone_else_gets_one_final_turn_and_can_overtake(room):
    await reach_the_final_round(room)
    assert "Final round!" in board_text(room)
    assert "**5,250** needed to pass Bob" in board_text(room)
    await room.turn(CAT, "123346", "1")
    assert "**350** needed to beat Bob and win" in board_text(room)

    await room.turn(ANN, "333526", "3335")

    assert "Ann wins!" in board_text(room)
    assert [seat.turns for seat in room.match.game.seats] == [2, 1, 1]


async def test_equal_top_scores_are_a_draw(room):
    await reach_the_final_round(room)
    await room.turn(CAT, "223346")
    await room.turn(ANN, "333246", "333")
    assert "A draw between Ann and Bob" in board_text(room)


@pytest.mark.parametrize("ending", ["farkles", "leaves", "times out"])
async def test_the_leader_wins_when_the_last_player_does_not_score(room, ending):
    await reach_the_final_round(room)
    await room.turn(CAT, "123346", "1")

    if ending == "farkles":
        await room.turn(ANN, "223346")
    elif ending == "leaves":
        await room.games.leave(ANN)
    else:
        await room.wait(181)

    assert "Bob wins!" in board_text(room)
