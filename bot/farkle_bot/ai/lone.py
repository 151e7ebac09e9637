"""A lone seat has nobody to beat, so its positions are valued in points."""

from functools import lru_cache
from itertools import product

import numpy as np

from farkle_bot.ai.arrays import Floats
from farkle_bot.ai.backward import BackwardPass, backward_pass
from farkle_bot.ai.outcomes import TurnRules
from farkle_bot.ai.points import expected_points
from farkle_bot.ai.solution import forbid_below, last_turn, room_of
from farkle_bot.ai.standings import HIGH_SCORE, Standing
from farkle_bot.engine.game import Game
from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY

_LAST_STRETCH = 0.6  # A race still takes this share of a turn on average, however few points are missing.


def lone_worth(game: Game) -> float:
    """Return what a lone seat's finished game came to, on the scale of `lone_turn_ends`."""
    rules, seat = game.rules, game.seat
    if rules.rounds:
        return seat.score
    turns = seat.turns
    if seat.resigned and game.previous and game.previous.roll:
        turns += 1  # A turn that was given up after a roll was taken all the same.
    score = rules.target if game.winners else seat.score  # All alike finishes from anywhere.
    return float(_race_worth(rules, np.array(score), turns))


def lone_finish(game: Game) -> float:
    """Return the worth of finishing a race in this turn."""
    return float(_race_worth(game.rules, np.array(game.rules.target), game.seat.turns + 1))


def lone_pass(rules: Rules) -> BackwardPass:
    return backward_pass(TurnRules.for_points(rules) if rules.rounds else TurnRules.of(rules))


def lone_turn_ends(game: Game, totals: int) -> tuple[Floats, float]:
    """Return the worth of banking, as [total, 1, 1], and of a farkle.

    In fixed rounds that is the expected final score. In a race it is the score, less an average turn's points for each
    turn taken.
    """
    rules, seat = game.rules, game.seat
    banked = seat.score + STEP * np.arange(totals, dtype=float)[:, None, None]
    farkled = Standing.of(seat).after_farkle(rules)
    left = int(farkled.score) * STEP
    if rules.rounds:
        to_come = _points_to_come(rules, rules.rounds - seat.turns - 1)
        bank = banked + to_come[True, 0]
        farkle = left + to_come[seat.opened, int(farkled.farkles)]
    else:
        bank = _race_worth(rules, banked, seat.turns + 1)
        farkle = float(_race_worth(rules, np.array(left), seat.turns + 1))
    return forbid_below(bank, game.least_to_bank // STEP, room_of(game)), farkle


def points_per_turn(rules: Rules) -> float:
    """Return the most that one turn can be expected to bank, once opened and with no farkle penalty at stake."""
    return _points_to_come(rules, 1)[True, 0]


def _race_worth(rules: Rules, score: Floats, turns: int) -> Floats:
    par = expected_points(rules, rules.least_bank).rolling(0, rules.dice)
    return np.where(score < rules.target, score, rules.target + _LAST_STRETCH * par) - par * turns


@lru_cache(maxsize=256)
def _points_to_come(rules: Rules, turns: int) -> dict[tuple[bool, int], float]:
    """Return the most that `turns` more can be expected to add, by whether the seat has opened and its farkles."""
    states = list(product((False, True), range(FARKLES_FOR_PENALTY)))
    if not turns:
        return dict.fromkeys(states, 0.0)
    later = _points_to_come(rules, turns - 1)
    depth = last_turn(rules).longest
    backward = backward_pass(TurnRules.for_points(rules))
    bank = STEP * np.arange(depth + backward.biggest_keep)[:, None, None] + later[True, 0]
    least = np.array([rules.least_to_bank(opened) // STEP for opened, _ in states])
    farkle = []
    for opened, farkles in states:
        score = HIGH_SCORE if opened else 0  # There is nothing to take before a first bank.
        farkled = Standing(np.array(score), farkles, opened).after_farkle(rules)
        penalty = int(score - farkled.score) * STEP
        farkle.append(later[opened, int(farkled.farkles)] - penalty)
    values = backward.run(forbid_below(bank, least), np.array(farkle), depth)[0, -1]
    return dict(zip(states, values.tolist(), strict=True))
