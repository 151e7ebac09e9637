"""Perfect play boiled down to a table that a person can read."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from farkle_bot.ai.advice import values_for_turns
from farkle_bot.ai.points import points_for
from farkle_bot.ai.solution import Solution
from farkle_bot.engine.game import Game, Seat
from farkle_bot.engine.rules import STEP, Rules

_SHARES_OF_THE_GAME = (0, 0.25, 0.5, 0.75)
_CLEARLY = 1e-7


@dataclass(frozen=True, slots=True)
class Row:
    """At these scores, the chance at the start of the turn, and the least total to bank by the dice left."""

    own: int
    rival: int
    chance: float
    bank_from: tuple[int | None, ...]


def strategy(rules: Rules, solution: Solution) -> list[Row]:
    """Rows for a spread of scores; in fixed rounds, halfway through the game."""
    whole = rules.rounds * points_for(rules).rolling(0, rules.dice) or rules.target
    scores = sorted({round(share * whole / STEP) * STEP for share in _SHARES_OF_THE_GAME})
    games = [
        Game(rules, tuple(Seat(score=score, opened=score > 0, turns=rules.rounds // 2) for score in pair), 0)
        for pair in product(scores, scores)
    ]
    rows = []
    for game, values in zip(games, values_for_turns(games, solution, solution.last_turn.longest), strict=True):
        # A sure win is banked even where rolling is just as sure.
        banks = (values.bank > values.rolling + _CLEARLY) | (values.bank == 1)
        banks[:, -1] &= not rules.must_roll_hot_dice
        totals = tuple(int(np.argmax(column)) * STEP or None for column in banks.T)
        rows.append(Row(game.seats[0].score, game.seats[1].score, float(values.rolling[0, -1]), totals))
    return rows
