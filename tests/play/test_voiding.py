"""Whom and what a moderator may strike."""

from tests.play.room import ANN, BOB, CAT, MOD
from tests.play.words import refusal


async def quick_win(room, winner, loser):
    await room.start(winner, loser, rules="tavern", target="1000")
    await room.turn(winner, "111234", "111")


async def test_a_moderator_does_not_undo_the_void_of_their_win(room):
    winner = ANN._replace(is_moderator=True)
    await quick_win(room, winner, BOB)
    await room.judging.void(MOD, room.id)
    assert "your own" in await refusal(room.judging.unvoid(winner, room.id))


async def test_a_member_who_is_not_clear_is_explained(room):
    await quick_win(room, ANN, CAT)
    for actor, typed, words in [(MOD, "nobody", "Nobody by"), (MOD, "a", "fits 2"), (BOB, "ann", "Manage Messages")]:
        assert words in await refusal(room.play.leagues.member_to_judge(actor, typed))
