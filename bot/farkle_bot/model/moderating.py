"""What a moderator does to a match. Once a game has begun, nobody who has or had a seat in it may do any of it."""

from farkle_bot.engine.moves import Move, Skip
from farkle_bot.model import leaving, lobby
from farkle_bot.model.match import Decided, Match, Player, Reason, Status
from farkle_bot.model.refusals import Refused, Why


def skip(match: Match, moderator_id: int) -> Move:
    _require_neutral(match, moderator_id)
    match.running()
    if match.computer_up:
        raise Refused(Why.COMPUTER_IS_UP)
    return Skip()


def remove(match: Match, moderator_id: int, user_id: int) -> Decided:
    person_named(match, user_id)
    if match.status is Status.LOBBY:
        return lobby.leave(match, user_id)
    _require_neutral(match, moderator_id)
    return take_out(match, match.playing_seat(user_id))


def take_out(match: Match, seat: int) -> Decided:
    """Resign a person and their guests, and note that this was not their choice."""
    noted = match.with_seating(removed=(*match.seating.removed, *match.phone(seat)))
    return leaving.resign(noted, seat, Reason.MODERATOR)


def person_named(match: Match, user_id: int | None) -> Player:
    """Return this user's player. With no user, return whoever is up or has a guest up, or a lobby's host."""
    up = match.owner(match.game.current) if match.game else match.people[0]
    seat = up if user_id is None else match.seat_of(user_id)
    if seat is None or seat not in match.people:
        raise Refused(Why.NOBODY_PLAYING)
    return match.players[seat]


def void(match: Match, moderator_id: int) -> Match:
    if match.status is not Status.FINISHED:
        raise Refused(Why.ALREADY_VOID if match.status is Status.VOID else Why.NO_RESULT, game=match.id)
    _require_neutral(match, moderator_id)
    return match.but(status=Status.VOID).with_highlights(awards=())


def unvoid(match: Match, moderator_id: int) -> Match:
    if match.status is not Status.VOID:
        raise Refused(Why.NOT_VOID, game=match.id)
    _require_neutral(match, moderator_id)
    return match.but(status=Status.FINISHED)


def _require_neutral(match: Match, moderator_id: int) -> None:
    if match.seat_of(moderator_id) is not None:
        raise Refused(Why.OWN_GAME)
