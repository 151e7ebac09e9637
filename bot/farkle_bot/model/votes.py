"""Stopping a game. Once dice are thrown it takes every player, so that nobody can dodge a loss."""

from farkle_bot.model import leaving, lobby
from farkle_bot.model.match import Decided, Match, Reason, Status
from farkle_bot.model.refusals import Refused, Why


def stop(match: Match, user_id: int, moderator: bool) -> Decided:
    """Call the game off, vote to, or resign. A moderator who has a seat counts as a player."""
    if match.status is Status.LOBBY:
        if moderator:
            return match.called_off(Reason.MODERATOR)
        return lobby.as_host(match, user_id).called_off(Reason.UNPLAYED)
    match.running()
    if match.traits.in_bracket:
        raise Refused(Why.NEEDS_A_WINNER)
    if moderator and match.seat_of(user_id) is None:
        return match.called_off(Reason.MODERATOR)
    if match.seat_of(user_id) is None:
        raise Refused(Why.NOT_YOURS_TO_STOP)
    seat = _voting_seat(match, user_id)
    if not match.thrown:
        return match.called_off(Reason.UNPLAYED)
    return leaving.resign(match, seat) if _voters(match) == {seat} else count(match, {*match.seating.stop_votes, seat})


def agree(match: Match, user_id: int) -> Match:
    """Add a vote to those that stand."""
    seat = _voting_seat(match, user_id)
    if not match.seating.stop_votes:
        raise Refused(Why.VOTE_LAPSED)
    after = count(match, {*match.seating.stop_votes, seat})
    if after == match:
        raise Refused(Why.ALREADY_VOTED)
    return after


def count(match: Match, votes: set[int]) -> Match:
    """Keep those of `votes` that still have a say, and call the game off if they are everyone's."""
    votes = set() if match.is_decided else votes & _voters(match)  # An earlier vote must not undo its voter's win.
    if votes and votes == _voters(match):
        return match.called_off(Reason.AGREED)
    return match.with_seating(stop_votes=tuple(sorted(votes)))


def _voters(match: Match) -> set[int]:
    """Return the seats that have a vote. A late seat has none, or it could be let in only to undo a loss."""
    return set(match.people).difference(match.seating.late)


def _voting_seat(match: Match, user_id: int) -> int:
    if (seat := match.playing_seat(user_id)) in match.seating.late:
        raise Refused(Why.NO_VOTE)
    return seat
