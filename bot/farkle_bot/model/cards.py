"""Keeps track of the cards posted beside a board, for a vote to stop or a request for a seat."""

from farkle_bot.model.match import Match, Reason


def with_vote_card(match: Match, card_id: int) -> Match:
    """Note a vote's card, unless it says that the vote has passed: that one stays in the channel."""
    if match.reason is Reason.AGREED:
        messages = match.location.messages.with_vote_card(card_id).but(vote_id=None)
        return match.with_location(messages=messages.tidied(card_id))
    return match.with_location(messages=match.location.messages.with_vote_card(card_id))


def with_seat_card(match: Match, card_id: int) -> Match:
    messages = match.location.messages
    return match.with_location(messages=messages.but(seat_cards=(*messages.seat_cards, card_id)))


def without_seat_card(match: Match, card_id: int) -> Match:
    """Forget the card of a request that has been answered."""
    messages = match.location.messages
    unanswered = tuple(card for card in messages.seat_cards if card != card_id)
    return match.with_location(messages=messages.but(seat_cards=unanswered))


def without_lapsed(match: Match) -> Match:
    """Mark for deletion the card of a vote that nobody supports, and of requests that cannot be granted."""
    messages = match.location.messages
    if messages.vote_id and not match.seating.stop_votes:
        messages = messages.with_vote_card(None)
    if messages.seat_cards and not match.takes_late_seats:
        messages = messages.without_seat_cards()
    return match if messages is match.location.messages else match.with_location(messages=messages)
