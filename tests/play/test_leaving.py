"""Resigning and stopping, and whom a game counts for when people leave or never come."""

from dataclasses import replace

import pytest

from farkle_bot.engine.moves import Bank, Roll
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.model.actions import MoveButton
from farkle_bot.model.match import Reason, Status
from tests.harness.books import counted
from tests.play.room import ANN, BOB, CAT, DAN, MOD
from tests.play.words import board_text, refusal

CARD = 77


@pytest.fixture
async def game(room):
    """Ann, Bob and Cat are playing, and Ann has rolled."""
    await room.start(ANN, BOB, CAT)
    await room.roll(ANN, "111523")
    return room


async def vote(room, actor):
    await room.games.note_vote_card(await room.games.stop(actor), CARD)


async def test_someone_else_leaving_does_not_disturb_the_turn(game):
    await game.select(ANN, (1, 1, 1))
    before = game.match
    await game.wait(2)
    await game.games.leave(CAT)
    assert game.match.timer.due == before.timer.due

    await game.games.press(ANN, game.id, MoveButton(before.position, Bank, shown=(1, 1, 1)))
    assert game.match.game.seats[0].score == 1_000


async def test_a_bystander_can_end_nothing(game):
    before = game.match
    for action in (game.games.leave(DAN), game.games.stop(DAN), game.judging.skip(DAN), game.judging.remove(DAN, None)):
        await refusal(action)
    assert game.match == before


@pytest.mark.parametrize("move", [Bank, Roll])
async def test_any_move_takes_a_vote_back_and_its_card_goes(room, move):
    room.configure(rules=replace(CLASSIC, piggyback=True))
    await room.start(BOB, ANN)
    await room.turn(BOB, "111523", "111")
    await room.roll(ANN, "111523")
    await vote(room, ANN)

    await room.press(ANN, move, keep=(1, 1, 1))

    assert (room.match.seating.stop_votes, room.match.location.messages.spent) == ((), (CARD,))
    assert "lapsed" in await refusal(room.games.agree_to_stop(BOB, room.id, CARD))
    assert room.match.is_open


@pytest.mark.parametrize("how", ["is removed", "times out"])
async def test_votes_are_counted_again_when_a_seat_empties(game, how):
    for voter in (BOB, CAT):
        await vote(game, voter)

    if how == "times out":
        await game.wait(181)
        for voter in (BOB, CAT):
            await game.turn(voter, "223346")
            await vote(game, voter)
        await game.wait(212)
    else:
        await game.judging.remove(MOD, None)

    assert (game.match.reason, game.match.location.messages.vote_id) == (Reason.AGREED, None)
    assert counted(game) == set()


@pytest.mark.parametrize(("voter", "status"), [(ANN, Status.CALLED_OFF), (BOB, Status.PLAYING)])
async def test_agreeing_to_stop_never_resigns(room, voter, status):
    await room.start(ANN, BOB, computers=1)
    await room.roll(ANN, "111523")
    await vote(room, voter)
    await room.games.leave(BOB)

    await refusal(room.games.agree_to_stop(ANN, room.id, CARD))

    assert (room.match.status, room.match.game.seats[0].resigned) == (status, False)


async def test_a_vote_leaves_the_countdown_in_view(game):
    await game.games.stop(BOB)
    assert "Bob asked to stop" in board_text(game)
    assert "⏳ Time runs out <t:" in board_text(game)


async def test_a_vote_that_an_earlier_release_left_uncounted_is_carried(room):
    await room.open(ANN, computers=1)
    await room.turn(ANN, "111234", "111")
    room.query("UPDATE games SET state = json_set(state, '$.seating.stop_votes', json('[0]'))")
    room.chance.script("152236")
    await room.restart()
    await room.wait(5)
    assert room.match.reason is Reason.AGREED


@pytest.mark.parametrize("actor", [ANN, MOD], ids=["player", "moderator"])
async def test_stopping_against_computers_is_resigning_once_dice_are_thrown(room, actor):
    await room.open(actor, computers=2)
    await room.games.stop(actor)
    assert room.match.status is Status.CALLED_OFF

    await room.open(actor, computers=2)
    await room.roll(actor, "111523")
    await room.games.stop(actor)
    assert (room.match.status, room.match.game.winners) == (Status.FINISHED, (1, 2))


async def test_a_moderator_cannot_use_their_powers_on_their_own_game(room):
    await room.start(ANN, MOD)
    await room.roll(ANN, "111523")

    await room.games.stop(MOD)
    assert "another moderator" in await refusal(room.judging.skip(MOD))
    assert "another moderator" in await refusal(room.judging.remove(MOD, ANN.user_id))
    assert (room.match.status, room.match.game.current) == (Status.PLAYING, 0)

    await room.games.leave(MOD)
    assert "another moderator" in await refusal(room.judging.void(MOD, room.id))
    assert room.match.status is Status.FINISHED


async def test_a_game_that_ends_before_any_dice_counts_for_nobody(room):
    await room.start(ANN, BOB)
    await room.games.leave(BOB)
    assert "counts for nobody" in board_text(room)
    assert room.query("SELECT * FROM entries") == []


async def test_a_no_show_gives_no_win_and_no_achievement(room):
    await room.start(ANN, BOB)
    for _ in range(2):
        await room.turn(ANN, "111234", "111")
        await room.restart()
        await room.wait(212)
    assert "No contest" in board_text(room)
    assert "Bob never rolled. It counts for nobody" in board_text(room)
    assert (counted(room), room.match.highlights.awards) == (set(), ())


@pytest.mark.parametrize("rolled", [True, False])
async def test_a_removed_player_is_shown_as_removed_and_loses_only_if_they_played(room, rolled):
    await room.start(ANN, BOB)
    await room.turn(ANN, "111234", "111")
    if rolled:
        await room.roll(BOB, "112346")
    await room.judging.remove(MOD, None)
    result = board_text(room)
    assert ("~~0 · Bob~~" in result, "Bob was removed" in result, "resigned" in result) == (True, True, False)
    assert counted(room) == ({"Ann", "Bob"} if rolled else set())


async def test_leaving_on_seeing_a_good_turn_is_still_a_loss(room):
    await room.start(ANN, BOB)
    await room.turn(ANN, "111234", "111")
    await room.games.leave(BOB)
    assert counted(room) == {"Ann", "Bob"}


async def test_computers_do_not_count_a_game_among_themselves(room):
    room.chance.first = 1
    await room.open(ANN, computers=2)
    await room.wait(120)
    await room.judging.remove(MOD, None)
    assert (room.match.is_open, counted(room)) == (False, set())


async def test_a_no_show_who_outlasts_the_others_does_not_win(room):
    await room.start(CAT, ANN, BOB)
    await room.wait(181)
    await room.turn(ANN, "111234", "111")
    await room.roll(BOB, "111234")
    for actor in (ANN, BOB):
        await room.games.leave(actor)
    assert ("No winner" in board_text(room), "🏆" in board_text(room)) == (True, False)
