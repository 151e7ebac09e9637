"""Solves a diagonal, whose positions depend on each other through farkles."""

from collections.abc import Callable

import numpy as np

from farkle_bot.ai.arrays import Floats, Ints

FirstRolls = Callable[[Ints, Floats], Floats]
"""This returns the chances of the given lanes, given what a farkle is worth to each."""

_NOISE = 3e-7  # Passes run in single precision, at twice the speed.
_MOST_PASSES = 200
_DOUBLINGS = 3  # From any position of a game, eight farkles in a row bring a penalty or lead back to it.


def settle(
    first_rolls: FirstRolls, chance: Floats, slope: Floats, leads_to: Ints, penalised: Floats, tolerance: float
) -> Floats:
    """Correct `chance`, and `slope`, how steeply it depends on what a farkle is worth. Return that worth.

    A farkle is worth what the lane that it `leads_to` leaves, or `penalised` where that is -1. A chance is piecewise
    linear in it, so the secant method settles most lanes in a pass or two. One whose last correction is within
    `tolerance` is not passed again, which leaves an error that is seldom near that.
    """
    lanes = np.arange(len(chance))
    inside = leads_to >= 0
    tried = np.where(inside, 1 - chance[leads_to], penalised)
    value = first_rolls(lanes, tried).astype(float)
    for _ in range(_MOST_PASSES):
        # Each chance as `fixed + share * chance[further]`, with `further` twice as many farkles on each time.
        fixed = value + slope * (np.where(inside, 1, penalised) - tried)
        share = -slope * inside
        further = leads_to
        for _ in range(_DOUBLINGS):
            fixed, share, further = fixed + share * fixed[further], share * share[further], further[further]
        chance[:] = (fixed / (1 - share)).clip(0, 1)
        farkle = np.where(inside, 1 - chance[leads_to], penalised)
        unsettled = np.abs(farkle - tried) > tolerance
        lanes = np.flatnonzero(unsettled & (np.abs(1 - value[leads_to] - tried) > _NOISE))
        if not len(lanes):
            return farkle
        new = first_rolls(lanes, farkle[lanes])
        slope[lanes] = ((new - value[lanes]) / (farkle - tried)[lanes]).clip(0, 0.999)
        tried[lanes], value[lanes] = farkle[lanes], new
    raise ArithmeticError("a diagonal did not settle")
