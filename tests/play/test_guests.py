"""Guests, who play on the phone of the person who brought them."""

import json

import pytest

from farkle_bot.engine.log import replay
from farkle_bot.engine.moves import Roll
from farkle_bot.model import timing
from farkle_bot.model.lobby import guest_key
from farkle_bot.model.match import Kind, Reason, Status
from farkle_bot.model.match_parts import Mark
from farkle_bot.model.person import Nudges
from farkle_bot.store import games, privacy
from farkle_bot.ui.game.tables import games_card
from tests.harness.books import counted
from tests.harness.messages import buttons, text
from tests.play.room import ANN, BOB, CAT, DAN, MOD
from tests.play.words import board, board_text, refusal, shown

FARKLE = "223346"
QUICK = {"rules": "tavern", "target": "1000"}
TURN = 181


def seats(room):
    """Each seat's name, and for a guest that of whoever brought them."""
    players = room.match.players
    return [each.name if each.brought_by is None else (each.name, players[each.brought_by].name) for each in players]


def playing(room):
    return [room.match.players[seat].name for seat in room.match.game.playing]


async def bring(room, actor, *names):
    await room.games.add_guests(actor, room.id, names)


async def remove(room, actor, name):
    """Remove the last guest of this name."""
    keys = {room.match.players[seat].name: guest_key(room.match, seat) for seat in room.match.guests}
    await room.games.remove_guest(actor, room.id, keys.get(name, 0))


async def family(room, **options):
    """Ann with Gran and Tom, Bob with Kim, and Cat. Ann is up."""
    await room.open(ANN, **options)
    await bring(room, BOB, "Kim")
    await room.games.join(CAT, room.id)
    await bring(room, ANN, "Gran", "Tom")
    await room.games.begin(ANN, room.id)


async def farkles(room, *actors):
    for actor in actors:
        await room.turn(actor, FARKLE)


async def test_anyone_brings_guests_who_sit_beside_them(room):
    await room.open(ANN)
    await room.games.add_computer(ANN, room.id)
    await room.games.join(BOB, room.id)
    await bring(room, BOB, "Kim")
    assert "Not ranked" in board_text(room)
    await bring(room, ANN, "Gran", "Tom")
    assert seats(room) == ["Ann", ("Gran", "Ann"), ("Tom", "Ann"), "Medium computer", "Bob", ("Kim", "Bob")]
    await room.games.leave(ANN)
    assert seats(room) == ["Medium computer", "Bob", ("Kim", "Bob")]
    assert "↳ Kim · guest" in board_text(room)


async def test_a_full_table_has_no_dead_button_and_each_says_why(room):
    await room.open(ANN)
    assert "only 7 more guests" in await refusal(bring(room, ANN, *"ABCDEFGH"))
    await bring(room, ANN, *"ABCDEFG")
    assert not any(each["disabled"] for each in buttons(board(room)))
    assert "8 seats are taken" in await refusal(room.games.join(BOB, room.id))
    assert "only 8 seats" in await refusal(room.games.lobby_for_a_guest(ANN, room.id))
    assert "only 8 seats" in await refusal(room.games.add_computer(ANN, room.id))


async def test_guests_do_not_take_the_seats_of_the_invited(room):
    await room.open(ANN, invited=[BOB.user_id])
    await bring(room, ANN, *"ABCDEF")
    assert "kept for" in await refusal(bring(room, ANN, "G"))
    assert "only 8 seats" in await refusal(bring(room, BOB, "G"))
    await room.games.join(BOB, room.id)
    assert len(seats(room)) == 8


@pytest.mark.parametrize(
    ("names", "cause"), [((), "needs a name"), (("GRAN",), "**GRAN**"), (("ann",), "**ann**"), (("Al", "al"), "**al**")]
)
async def test_a_blank_or_repeated_name_is_refused_and_changes_nothing(room, names, cause):
    await room.open(ANN)
    await bring(room, ANN, "Gran")
    assert cause in await refusal(bring(room, BOB, *names))
    assert seats(room) == ["Ann", ("Gran", "Ann")]


async def test_a_guest_is_removed_by_their_person_or_the_host_and_the_game_is_ranked_again(room):
    await room.open(ANN, **QUICK)
    await bring(room, ANN, "Gran")
    await bring(room, BOB, "Kim", "Lee")
    assert "Only the host, or" in await refusal(remove(room, BOB, "Gran"))
    await remove(room, ANN, "Gran")
    await remove(room, BOB, "Kim")
    assert "already left" in await refusal(remove(room, BOB, "Kim"))
    await remove(room, ANN, "Lee")
    await room.games.begin(ANN, room.id, shown_as_ranked=True)
    assert "already begun" in await refusal(bring(room, BOB, "Kim"))
    await room.turn(ANN, "111234", "111")
    assert counted(room) == {"Ann", "Bob"}


@pytest.mark.parametrize("bringer", [ANN, BOB])
async def test_a_lobby_with_guests_waits_for_start(room, bringer):
    await room.open(ANN, invited=[BOB.user_id])
    assert "press **Add guest** instead" in board_text(room)
    await bring(room, bringer, "Gran")
    if bringer is ANN:
        await room.games.join(BOB, room.id)
    assert (room.match.status, room.match.seating.invited) == (Status.LOBBY, ())
    assert "not ranked" in await refusal(room.games.begin(ANN, room.id, shown_as_ranked=True))


async def test_only_their_person_plays_a_guests_turn_and_is_told_that_it_waits(room):
    await family(room)
    await farkles(room, ANN)
    assert "On Ann's phone: Gran and Tom" in board_text(room)
    assert "Your roll, Gran**\n-# 📱 On Ann's phone" in board_text(room)
    assert "not your turn" in await refusal(room.press(BOB, Roll))
    lists = [text(shown(games_card([room.match], [], each.user_id, Nudges.IDLE))) for each in (ANN, BOB)]
    assert ["Your turn" in each for each in lists] == [True, False]
    await farkles(room, ANN, ANN, BOB)
    assert "not your turn" in await refusal(room.press(ANN, Roll))


async def test_a_guest_is_guided_only_if_their_own_person_is_new(room):
    await room.open(ANN, computers=0)
    await farkles(room, ANN)
    await room.games.leave(ANN)
    await family(room)
    assert [room.match.seating.has_mark(seat, Mark.NEWCOMER) for seat in room.match.guests] == [False, False, True]


@pytest.mark.parametrize("how", ["leave", "remove", "erase"])
async def test_guests_leave_with_their_person_and_the_others_play_on(room, how):
    await family(room)
    await farkles(room, ANN)
    if how == "erase":
        await room.play.eraser.erase(ANN.user_id)
    else:
        await (room.games.leave(ANN) if how == "leave" else room.judging.remove(MOD, None))
    match = room.match
    assert (playing(room), match.player_up.name) == (["Bob", "Kim", "Cat"], "Bob")
    assert board_text(room).count("leave too") == 1
    assert list(replay(room.query(games.load_log, match)))[-1].after == match.game


async def test_someone_who_leaves_on_the_last_turn_takes_no_win_along(room):
    await room.open(BOB, target="1000")
    await bring(room, ANN, "Gran")
    await room.games.begin(BOB, room.id)
    await farkles(room, BOB, ANN)
    await room.turn(ANN, "111234", "111")
    await farkles(room, BOB)
    await room.games.leave(ANN)
    assert room.match.winners == [0]


async def test_a_game_is_called_off_when_its_last_person_takes_their_guests_along(room):
    await family(room)
    await farkles(room, ANN)
    for actor in (BOB, CAT):
        await room.games.leave(actor)
    await room.wait(3 * TURN)
    assert playing(room) == ["Ann", "Gran", "Tom"]
    await room.judging.remove(MOD, None)
    assert room.match.reason is Reason.MODERATOR


async def test_two_turns_missed_in_a_row_on_one_phone_put_all_of_it_out(room):
    await family(room)
    await farkles(room, ANN)
    await room.wait(TURN)
    assert "Out of the game" in board_text(room)
    await room.wait(TURN)
    assert (room.match.has_offered_away, len(playing(room))) == (True, 6)
    await room.wait(timing.AWAY_OFFER)
    assert playing(room) == ["Bob", "Kim", "Cat"]
    assert "Ann has missed two turns in a row, and is out.\n📱 Gran and Tom leave too." in board_text(room)


async def test_a_turn_played_between_two_missed_ones_keeps_the_phone_in(room):
    await family(room)
    await room.wait(TURN)
    await farkles(room, ANN)
    await room.wait(TURN + timing.AWAY_OFFER)
    assert (len(playing(room)), room.match.player_up.name) == (6, "Bob")


async def test_a_game_abandoned_on_a_guests_turn_is_not_won_by_their_person(room):
    room.configure(timer=0)
    await family(room)
    await room.turn(ANN, "111234", "111")
    await room.jump(timing.EXPIRY)
    await room.wait(timing.HORIZON + timing.GRACE)
    assert (room.match.status, playing(room)) == (Status.FINISHED, ["Bob", "Kim", "Cat"])


async def test_away_and_back_hold_for_the_whole_phone(room):
    await family(room)
    await room.games.go_away(ANN, room.id)
    await room.wait(3 * timing.COMPUTER_PACE + 1)
    assert (room.match.seating.stood_in, room.match.player_up.name) == ((0, 1, 2), "Bob")
    await room.games.go_away(BOB, room.id)
    await room.games.come_back(ANN, room.id)
    assert room.match.seating.away == (3, 4)


async def test_a_phone_has_one_vote_which_a_guests_move_takes_back(room):
    await family(room)
    await farkles(room, ANN)
    await room.games.stop(ANN)
    await farkles(room, ANN)
    assert room.match.seating.stop_votes == ()
    for actor in (BOB, CAT):
        await room.games.stop(actor)
    await room.games.leave(ANN)
    assert room.match.reason is Reason.AGREED


async def test_a_late_seat_is_taken_beside_guests_and_nothing_is_ranked(room):
    await family(room, **QUICK)
    await farkles(room, ANN)
    await room.seat_late(DAN, BOB)
    await room.turn(ANN, "111234", "111")
    assert ("Gran wins!" in board_text(room), room.match.kind, counted(room)) == (True, Kind.GUESTS, set())


async def test_a_rematch_brings_guests_back_with_their_person_and_keeps_their_tally(room):
    await family(room, **QUICK)
    await farkles(room, ANN)
    await room.turn(ANN, "111234", "111")
    await room.rematch(CAT)
    assert seats(room) == ["Cat"]
    await room.rematch(BOB, 1)
    await room.games.join(ANN, room.id)
    assert seats(room) == ["Cat", "Bob", ("Kim", "Bob"), "Ann", ("Gran", "Ann"), ("Tom", "Ann")]
    await remove(room, ANN, "Gran")
    await bring(room, BOB, "Gran")
    await room.games.begin(CAT, room.id)
    await farkles(room, CAT, BOB, BOB)
    await room.turn(BOB, "111234", "111")
    assert "1 win for Gran" in board_text(room)  # This is another Gran.
    await room.rematch(BOB)
    await room.games.begin(BOB, room.id)
    await farkles(room, BOB, BOB)
    await room.turn(BOB, "111234", "111")
    assert "2 wins for Gran" in board_text(room)


async def test_an_export_and_an_erasure_reach_only_ones_own_guests(room):
    await family(room)
    [game] = json.loads(room.query(privacy.export, BOB.user_id))["games"]
    assert (game["kind"], game["guests"]) == ("guests", ["Kim"])
    await room.play.eraser.erase(BOB.user_id)
    assert seats(room) == ["Ann", ("Gran", "Ann"), ("Tom", "Ann"), "Anonymous", ("Anonymous", "Anonymous"), "Cat"]


async def test_a_guest_who_comes_back_to_a_namesake_can_be_removed(room):
    await family(room, **QUICK)
    await room.turn(ANN, "111234", "111")
    await room.rematch(CAT)
    await bring(room, CAT, "Kim")
    await room.games.join(BOB, room.id)
    await remove(room, BOB, "Kim")
    assert seats(room) == ["Cat", ("Kim", "Cat"), "Bob"]
