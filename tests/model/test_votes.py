"""A vote to stop is its player's alone to take back."""

from farkle_bot.model import seats, votes
from tests.model.play import FARKLE, played, seated


def with_a_vote():
    return votes.stop(played(seated(), FARKLE), user_id=2, moderator=False)


def test_playing_on_takes_a_vote_back():
    assert played(with_a_vote(), FARKLE).seating.stop_votes == ()


def test_a_computer_that_holds_the_seat_leaves_its_vote_standing():
    assert played(seats.go_away(with_a_vote(), user_id=2), FARKLE).seating.stop_votes == (1,)
