"""Perfect play boiled down to a table that a person can read."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from farkle_bot.ai.advice import values_for_turns
from farkle_bot.ai.points import expected_points
from farkle_bot.ai.solution import Solution
from farkle_bot.engine.game import Game, Seat
from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Rules

_SHARES_OF_THE_GAME = (0, 0.25, 0.5, 0.75)
_CLEARLY = 1e-7


@dataclass(frozen=True, slots=True)
class Row:
    """`chance` is that of winning from these scores. `bank_from` is the least total to bank, by the dice left."""

    own: int
    rival: int
    chance: float
    bank_from: tuple[int | None, ...]


def strategy(rules: Rules, solution: Solution) -> list[Row]:
    """Return rows for a spread of scores. In fixed rounds they are for halfway through the game."""
    if rules.rounds:
        final_score = rules.rounds * expected_points(rules, rules.least_bank).rolling(0, rules.dice)
    else:
        final_score = rules.target
    scores = sorted({round(share * final_score / STEP) * STEP for share in _SHARES_OF_THE_GAME})
    games = [
        Game(rules, tuple(Seat(score=score, opened=score > 0, turns=rules.rounds // 2) for score in pair), 0)
        for pair in product(scores, scores)
    ]
    rows = []
    for game, values in zip(games, values_for_turns(games, solution, solution.last_turn.longest), strict=True):
        # A sure win is banked even where rolling is just as sure.
        banks = (values.bank > values.rolling + _CLEARLY) | (values.bank == 1)
        if rules.must_roll_hot_dice:
            banks[:, -1] = False
        totals = tuple(int(np.argmax(column)) * STEP if column.any() else None for column in banks.T)
        rows.append(Row(game.seats[0].score, game.seats[1].score, float(values.rolling[0, -1]), totals))
    return rows
