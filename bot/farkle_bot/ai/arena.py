"""Computers against each other, through the real engine."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, permutations

from farkle_bot.ai.advice import TurnValues, best_move, values_for_turns
from farkle_bot.ai.levels import Level
from farkle_bot.ai.players import choose
from farkle_bot.ai.solution import Solution
from farkle_bot.engine.game import Game, new_game
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import FACES
from farkle_bot.engine.turns import apply, dice_needed

_SIDE_BY_SIDE = 256  # Games go a turn at a time together, so that Perfect's passes are made in bulk.
_Z_95 = 1.959964


@dataclass(frozen=True, slots=True)
class Rate:
    """Wins out of games, a draw shared among its winners."""

    wins: float
    games: int

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Return Wilson's 95% interval for the share."""
        weight = _Z_95**2 / self.games
        spread = math.sqrt(weight * max(self.share * (1 - self.share), 0) + weight**2 / 4)
        middle = self.share + weight / 2
        return max((middle - spread) / (1 + weight), 0.0), min((middle + spread) / (1 + weight), 1.0)


@dataclass(frozen=True, slots=True)
class Result:
    """One game: each entrant's share of the win, and the entrant who went first."""

    shares: tuple[float, ...]
    first: int


def play_games(
    levels: Sequence[Level], rules: Rules, games: int, seed: int, solution: Solution | None = None
) -> Iterator[Result]:
    """Play `games` games with the seats rotated. The same seed gives the same results."""
    rng = random.Random(seed)
    seatings = _seatings(len(levels))
    for done in range(0, games, _SIDE_BY_SIDE):
        orders = list(islice(seatings, min(_SIDE_BY_SIDE, games - done)))
        tables = [(order, new_game(rules, [True] * len(levels))) for order in orders]
        while tables:
            perfect = {
                n: game for n, (order, game) in enumerate(tables) if levels[order[game.current]] is Level.PERFECT
            }
            values = {}
            if perfect and solution:
                values = dict(zip(perfect, values_for_turns(list(perfect.values()), solution), strict=True))
            tables = [
                (order, _play_turn(game, levels[order[game.current]], rng, solution, values.get(n)))
                for n, (order, game) in enumerate(tables)
            ]
            for order, game in tables:
                if winners := game.winners:
                    winning = [order[seat] for seat in winners]
                    shares = (1 / len(winning) if entrant in winning else 0.0 for entrant in range(len(levels)))
                    yield Result(tuple(shares), order[0])
            tables = [(order, game) for order, game in tables if not game.over]


def _seatings(entrants: int) -> Iterator[tuple[int, ...]]:
    """Yield seatings without end. Everyone takes each seat, and then neighbours change, which matters to piggyback."""
    while True:
        for others in permutations(range(1, entrants)):
            order = (0, *others)
            yield from (order[shift:] + order[:shift] for shift in range(entrants))


def _play_turn(
    game: Game, level: Level, rng: random.Random, solution: Solution | None, values: TurnValues | None
) -> Game:
    turn = game.turn_number
    while game.turn_number == turn and not game.over:
        move = best_move(game, solution, values) if values else choose(level, game, rng)
        game, _ = apply(game, move, tuple(rng.choices(FACES, k=dice_needed(game, move))))
    return game
