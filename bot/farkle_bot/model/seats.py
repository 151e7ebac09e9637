"""Coming and going while a game runs: a late seat, and a computer that holds one."""

from farkle_bot.engine.moves import Join
from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.model.match import Decided, Match, Player
from farkle_bot.model.refusals import Refused, Why


def ask(match: Match, user_id: int) -> Match:
    _require_seat_for(match, user_id)
    if user_id in match.seating.invited:
        raise Refused(Why.ALREADY_ASKED)
    if len(match.seating.invited) >= MAX_SEATS:
        raise Refused(Why.TOO_MANY_ASKING)
    return match.with_seating(invited=(*match.seating.invited, user_id))


def let_in(match: Match, by_id: int, newcomer: Player) -> Decided:
    match.playing_seat(by_id)
    _require_seat_for(match, newcomer.user_id or 0)
    match = _answered(match, newcomer.user_id or 0)
    match = match.with_seating(late=(*match.seating.late, len(match.players)))
    return match.but(players=(*match.players, newcomer)), Join()


def turn_down(match: Match, by_id: int, user_id: int) -> Match:
    """Drop a request for a seat. Any player may do so, and so may whoever asked."""
    if by_id != user_id:
        match.playing_seat(by_id)
    return _answered(match, user_id)


def go_away(match: Match, user_id: int) -> Match:
    seat = match.playing_seat(user_id)
    if not match.allows_away:
        raise Refused(Why.NO_AWAY_IN_TOURNAMENTS if match.traits.in_bracket else Why.NOBODY_WAITS)
    return match.with_seating(away=tuple(sorted({*match.seating.away, *match.phone(seat)})))


def come_back(match: Match, user_id: int) -> Match:
    if (seat := match.playing_seat(user_id)) not in match.seating.away:
        raise Refused(Why.NOT_AWAY)
    return match.with_seating(away=tuple(other for other in match.seating.away if match.owner(other) != seat))


def _answered(match: Match, user_id: int) -> Match:
    if user_id not in match.seating.invited:
        raise Refused(Why.NOT_ASKING)
    return match.with_seating(invited=tuple(other for other in match.seating.invited if other != user_id))


def _require_seat_for(match: Match, user_id: int) -> None:
    game = match.running()
    if not match.may_take_a_seat(user_id):
        raise Refused(Why.ALREADY_SEATED if match.seat_of(user_id) in match.people else Why.HAS_LEFT)
    if len(game.seats) >= MAX_SEATS:
        raise Refused(Why.TABLE_FULL)
    if not match.takes_late_seats:
        raise Refused(Why.TOO_LATE)
