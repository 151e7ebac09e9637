"""A lone seat has nobody to beat, so its positions are valued in points."""

from functools import lru_cache
from itertools import product

import numpy as np

from farkle_bot.ai.backward import BackwardPass, Floats, backward_pass
from farkle_bot.ai.outcomes import for_points, variant_of
from farkle_bot.ai.points import points_for
from farkle_bot.ai.solution import forbid_below, last_turn, room_of
from farkle_bot.engine.game import Game
from farkle_bot.engine.rules import STEP, Rules
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY

_LAST_STRETCH = 0.6  # Of a turn: what a race still takes on average, however few points are missing.


def lone_worth(game: Game) -> float:
    """What a lone seat's finished game came to, on the scale of `lone_turn_ends`."""
    rules, seat = game.rules, game.seat
    thrown_away = bool(seat.resigned and game.previous and game.previous.roll)  # That turn was taken all the same.
    score = rules.target if game.winners else seat.score  # All alike finishes from anywhere.
    return seat.score if rules.rounds else float(_race_worth(rules, np.array(score), seat.turns + thrown_away))


def lone_finish(game: Game) -> float:
    """The worth of finishing a race in this turn."""
    return float(_race_worth(game.rules, np.array(game.rules.target), game.seat.turns + 1))


def lone_pass(rules: Rules) -> BackwardPass:
    return backward_pass(rules.scoring, rules.must_roll_hot_dice, (for_points if rules.rounds else variant_of)(rules))


def lone_turn_ends(game: Game, totals: int) -> tuple[Floats, float]:
    """The worth of banking, as [total, 1, 1], and of a farkle.

    In fixed rounds that is the expected final score. In a race it is the score, less an average turn's
    points for each turn taken.
    """
    rules, seat = game.rules, game.seat
    banked = seat.score + STEP * np.arange(totals, dtype=float)[:, None, None]
    farkles, penalty = _after_farkle(rules, seat.farkles)
    left = max(seat.score - penalty, 0)
    if rules.rounds:
        to_come = _points_to_come(rules, rules.rounds - seat.turns - 1)
        bank, farkle = banked + to_come[True, 0], left + to_come[seat.opened, farkles]
    else:
        bank = _race_worth(rules, banked, seat.turns + 1)
        farkle = float(_race_worth(rules, np.array(left), seat.turns + 1))
    return forbid_below(bank, game.least_to_bank // STEP, room_of(game)), farkle


def points_per_turn(rules: Rules) -> float:
    """The most that one turn can be expected to bank, once opened and with no farkle penalty at stake."""
    return _points_to_come(rules, 1)[True, 0]


def _race_worth(rules: Rules, score: Floats, turns: int) -> Floats:
    par = points_for(rules).rolling(0, rules.dice)
    return np.where(score < rules.target, score, rules.target + _LAST_STRETCH * par) - par * turns


def _after_farkle(rules: Rules, farkles: int) -> tuple[int, int]:
    """The run of farkles after one more, and the penalty that it brings."""
    if not rules.farkle_penalty:
        return 0, 0
    return (0, rules.farkle_penalty) if farkles + 1 == FARKLES_FOR_PENALTY else (farkles + 1, 0)


@lru_cache(maxsize=256)
def _points_to_come(rules: Rules, turns: int) -> dict[tuple[bool, int], float]:
    """The most that `turns` more can be expected to add, by whether the seat has opened and its farkles."""
    states = list(product((False, True), range(FARKLES_FOR_PENALTY)))
    if not turns:
        return dict.fromkeys(states, 0.0)
    later, depth = _points_to_come(rules, turns - 1), last_turn(rules).longest
    backward = backward_pass(rules.scoring, rules.must_roll_hot_dice, for_points(rules))
    bank = STEP * np.arange(depth + backward.biggest_keep)[:, None, None] + later[True, 0]
    least = np.array([rules.least_to_bank(opened) // STEP for opened, _ in states])
    farkle = []
    for opened, farkles in states:
        run, penalty = _after_farkle(rules, farkles)
        farkle.append(later[opened, run] - penalty * opened)  # There is nothing to take before a first bank.
    values = backward.run(forbid_below(bank, least), np.array(farkle), depth)[0, -1]
    return dict(zip(states, values.tolist(), strict=True))
