"""Leaving a running game. A person's guests go with them in the same change, however that comes about."""

from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Abandon, Move, Resign, Timeout
from farkle_bot.engine.turns import TIMEOUTS_TO_RESIGN, apply
from farkle_bot.model.match import Decided, Match, Reason


def resign(match: Match, seat: int, reason: Reason = Reason.AGREED) -> Decided:
    """Take a person and their guests out. If that would leave nobody, a game with guests is called off for `reason`."""
    if match.people == [seat] and match.guests_of(seat):
        return match.called_off(reason)
    return match, *_resignations(match.running(), match.phone(seat))


def is_last_chance(match: Match) -> bool:
    """True if missing this turn puts its player out, because this seat or this phone missed its last turn too."""
    game = match.running()
    phone = match.phone(game.current)
    last_to_play = phone[phone.index(game.current) - 1]
    return any(game.seats[seat].timeouts + 1 >= TIMEOUTS_TO_RESIGN for seat in (game.current, last_to_play))


def time_out(match: Match) -> Decided:
    """End the turn and, if it was a last chance, the game of everyone who plays on that phone."""
    game = match.running()
    after, _ = apply(game, Timeout())
    if after.over or not is_last_chance(match):
        return Timeout()
    phone = match.phone(game.current)
    moves: list[Move] = [Timeout(), *_resignations(after, phone)]
    return match.with_seating(timed_out=(*match.seating.timed_out, *phone)), *moves


def abandon(match: Match) -> Decided:
    """End the game, which whoever is up has lost. So has the rest of their phone, if other people were waiting."""
    game = match.running()
    others = [seat for seat in match.phone(game.current) if seat != game.current] if len(match.people) > 1 else []
    moves: list[Move] = [*_resignations(game, others), Abandon()]
    return match, *moves


def _resignations(game: Game, seats: list[int]) -> list[Resign]:
    # The seat that is up goes last. Passing the dice can end the game, which someone who is leaving must not win.
    return [Resign(seat) for seat in sorted(seats, key=lambda seat: seat == game.current) if seat in game.playing]
