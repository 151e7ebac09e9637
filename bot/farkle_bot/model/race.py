"""How the seats stand: who leads, by how much, and how far each has come."""

from collections.abc import Sequence
from typing import NamedTuple

from farkle_bot.engine.game import Game


class Lane(NamedTuple):
    """One seat in the race. `progress` runs from 0 to 1, and `farkles` are counted only if the rules fine the third."""

    seat: int
    score: int
    progress: float
    leads: bool = False
    is_up: bool = False
    is_away: bool = False
    is_out: bool = False
    farkles: int = 0


class Race(NamedTuple):
    lanes: tuple[Lane, ...]
    """They are in the order of play, or best first once the game is over."""
    leaders: tuple[int, ...]
    """Several seats lead if they are level. None does before anyone has scored, or without a rival."""
    margin: int
    """The leader is this far ahead of the next seat that is still playing."""


def race_of(game: Game, away: Sequence[int] = ()) -> Race:
    scores = sorted((game.seats[seat].score for seat in game.playing), reverse=True)
    has_a_lead = len(game.seats) > 1 and bool(scores) and scores[0] > 0
    leaders = tuple(seat for seat in game.playing if game.seats[seat].score == scores[0]) if has_a_lead else ()
    full_bar = _full_bar(game)
    lanes = [
        Lane(
            number,
            seat.score,
            seat.score / full_bar,
            leads=number in leaders,
            is_up=number == game.current and not game.over,
            is_away=number in away,
            is_out=seat.resigned,
            farkles=seat.farkles if game.rules.farkle_penalty and not game.over else 0,
        )
        for number, seat in enumerate(game.seats)
    ]
    if game.winners is not None:
        winners = game.winners  # A roll that wins at once can do so from behind.
        lanes.sort(key=lambda lane: (lane.seat not in winners, lane.is_out, -lane.score))
    return Race(tuple(lanes), leaders, scores[0] - scores[1] if len(scores) > 1 else 0)


def sole_leader(game: Game) -> int | None:
    """Return the seat that is ahead of every other that is still playing, if there is one."""
    leaders = race_of(game).leaders
    return leaders[0] if len(leaders) == 1 else None


def _full_bar(game: Game) -> float:
    """Return the score that fills a bar: the target or, in fixed rounds, what the best seat would reach at its pace."""
    best = max(seat.score for seat in game.seats)
    if not (rounds := game.rules.rounds):
        return max(best, game.rules.target)
    played = max(seat.turns for seat in game.seats)
    return best * rounds / played if best and played else max(best, 1)
