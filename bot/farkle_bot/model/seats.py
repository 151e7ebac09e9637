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


def with_card(match: Match, card_id: int) -> Match:
    """Note a request's card, which may have lapsed while it was being posted."""
    match = match.but(messages=match.messages.but(seat_cards=(*match.messages.seat_cards, card_id)))
    return match if match.takes_late_seats else match.without_requests()


def let_in(match: Match, by_id: int, newcomer: Player, card_id: int) -> Decided:
    match.playing_seat(by_id)
    _require_seat_for(match, newcomer.user_id or 0)
    match = _answered(match, newcomer.user_id or 0, card_id)
    return match.but(players=(*match.players, newcomer), late=(*match.late, len(match.players))), Join()


def turn_down(match: Match, by_id: int, user_id: int, card_id: int) -> Match:
    """Whoever asked may also take it back."""
    if by_id != user_id:
        match.playing_seat(by_id)
    return _answered(match, user_id, card_id)


def go_away(match: Match, user_id: int) -> Match:
    seat = match.playing_seat(user_id)
    if not match.allows_away:
        raise Refused(Why.NO_AWAY_IN_TOURNAMENTS if match.traits.in_bracket else Why.NOBODY_WAITS)
    return match.but(away=tuple(sorted({*match.away, seat})))


def come_back(match: Match, user_id: int) -> Match:
    if (seat := match.playing_seat(user_id)) not in match.away:
        raise Refused(Why.NOT_AWAY)
    return match.but(away=tuple(other for other in match.away if other != seat))


def _answered(match: Match, user_id: int, card_id: int) -> Match:
    if user_id not in match.invited:
        raise Refused(Why.NOT_ASKING)
    cards = tuple(card for card in match.messages.seat_cards if card != card_id)
    asking = tuple(other for other in match.invited if other != user_id)
    return match.but(invited=asking, messages=match.messages.but(seat_cards=cards))


def _require_seat_for(match: Match, user_id: int) -> None:
    game = match.running()
    if (seat := match.seat_of(user_id)) is not None:
        raise Refused(Why.ALREADY_SEATED if seat in match.people else Why.HAS_LEFT)
    if len(game.seats) >= MAX_SEATS:
        raise Refused(Why.TABLE_FULL)
    if not match.takes_late_seats:
        raise Refused(Why.TOO_LATE)
