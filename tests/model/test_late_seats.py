"""A late seat takes nobody's win."""

import pytest

from farkle_bot.engine.log import Step
from farkle_bot.engine.moves import Join
from farkle_bot.model import actions, votes
from farkle_bot.model.match import Player, Status
from farkle_bot.model.view import result_view
from tests.model.play import FARKLE, banks, played, seated


def with_late_seat(people=2):
    """Seat 1 leads, and seat 0 is up."""
    match = played(seated(people, target=1_000, final_round=False), banks(100), banks(500), *[FARKLE] * (people - 2))
    return actions.advance(
        match.but(players=(*match.players, Player(9, "Late"))).with_seating(late=(people,)), Step(Join())
    )


@pytest.mark.parametrize(
    "ending", [("resign 1",), (FARKLE, banks(1_000)), ("timeout", FARKLE, "timeout"), ("abandon",)]
)
def test_the_last_rival_to_leave_decides_it(ending):
    match = played(with_late_seat(), "resign 0", *ending)
    view = result_view(match)
    assert (match.game.winners, view.winners, view.race.lanes[0].seat, view.margin) == ((2,), (1,), 1, 0)


def test_the_best_of_those_who_began_wins_when_a_late_seat_finishes_first():
    view = result_view(played(with_late_seat(), FARKLE, FARKLE, banks(1_000)))
    assert (view.winners, view.margin) == ((1,), 400)


def test_a_vote_to_stop_does_not_call_off_its_voters_win():
    match = played(votes.stop(with_late_seat(), user_id=2, moderator=False), "resign 0")
    assert (match.status, match.seating.stop_votes, match.allows_away) == (Status.PLAYING, (), False)
