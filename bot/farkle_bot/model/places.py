"""How the games of one channel share its places. `Match.place` says which place a game has."""

from contextlib import suppress
from enum import Enum, auto

from farkle_bot.model import lobby, seats, timing
from farkle_bot.model.location import ChannelPlace, Reach
from farkle_bot.model.match import Match, Player
from farkle_bot.model.refusals import Refused, Why


class WayIn(Enum):
    """What a game offers someone who is not in it."""

    JOIN = auto()
    ASK = auto()
    WATCH = auto()


def way_in(match: Match, newcomer: Player, *, has_friends_table: bool) -> WayIn:
    """Return what the newcomer can do. `has_friends_table` is about the game's channel."""
    with suppress(Refused):
        if match.game is None:
            lobby.join(match, newcomer, lambda _: 0)
            return WayIn.JOIN
        if match.place is ChannelPlace.FRIENDS or not has_friends_table:
            seats.ask(match, newcomer.user_id or 0)
            return WayIn.ASK
    return WayIn.WATCH


def require_public(match: Match) -> None:
    if match.location.is_private:
        raise Refused(Why.PRIVATE_GAME)


def steps_aside(holder: Match, newcomer: Match) -> bool:
    """True if the game in the solo place has been idle long enough to leave it to one that has just come."""
    return newcomer.timer.active_at - holder.timer.active_at >= timing.IDLE


def crowded_out(match: Match) -> Match:
    """Have a game of one person go on in private. Its public board is to shrink to a line."""
    messages = match.location.messages.without_board()
    private = match.with_location(reach=Reach.PRIVATE, was_crowded_out=True, reader=match.people[0], messages=messages)
    return private.with_seating(invited=())


def shared(match: Match, user_id: int) -> Match:
    """Make a private result public. It gets a new message, which is kept up to date as any result is."""
    location = match.location
    if match.is_open:
        raise Refused(Why.NOT_OVER, game=match.id)
    if not location.was_crowded_out or match.seat_of(user_id) != location.reader:
        raise Refused(Why.PRIVATE_GAME)
    if location.is_private:
        reach = Reach.CHANNEL if location.guild_id else Reach.TOKENS
        return match.with_location(reach=reach, messages=location.messages.but(board_id=None))
    if location.messages.board_id:  # Without one, the last try failed.
        raise Refused(Why.ALREADY_SHARED)
    return match
