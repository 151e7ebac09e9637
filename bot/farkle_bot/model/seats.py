"""Coming and going while a game runs: a late seat, and a computer that holds one."""

from farkle_bot.engine.moves import Join
from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.model.match import Decided, Match, Player
from farkle_bot.model.refusals import Refused, Why


def ask(match: Match, user_id: int) -> Match:
    _require_seat_for(match, user_id)
    if user_id in match.invited:
        raise Refused(Why.ALREADY_ASKED)
    if len(match.invited) >= MAX_SEATS:
        raise Refused(Why.TOO_MANY_ASKING)
    return match.but(invited=(*match.invited, user_id))


def let_in(match: Match, by_id: int, newcomer: Player) -> Decided:
    match.playing_seat(by_id)
    _require_seat_for(match, newcomer.user_id or 0)
    if newcomer.user_id not in match.invited:
        raise Refused(Why.NOT_ASKING)
    asking = tuple(user_id for user_id in match.invited if user_id != newcomer.user_id)
    return match.but(players=(*match.players, newcomer), late=(*match.late, len(match.players)), invited=asking), Join()


def go_away(match: Match, user_id: int) -> Match:
    seat = match.playing_seat(user_id)
    if not match.allows_away:
        raise Refused(Why.NO_AWAY_IN_TOURNAMENTS if match.traits.in_bracket else Why.NOBODY_WAITS)
    return match.but(away=tuple(sorted({*match.away, seat})))


def come_back(match: Match, user_id: int) -> Match:
    if (seat := match.playing_seat(user_id)) not in match.away:
        raise Refused(Why.NOT_AWAY)
    return match.but(away=tuple(other for other in match.away if other != seat))


def _require_seat_for(match: Match, user_id: int) -> None:
    game = match.running()
    if (seat := match.seat_of(user_id)) is not None:
        raise Refused(Why.ALREADY_SEATED if seat in match.people else Why.HAS_LEFT)
    if len(game.seats) >= MAX_SEATS:
        raise Refused(Why.TABLE_FULL)
    if not match.takes_late_seats:
        raise Refused(Why.TOO_LATE)
