"""Solves a rule set for two players. docs/solver.md says how."""

from collections.abc import Callable

import numpy as np

from farkle_bot.ai.backward import Floats, Ints
from farkle_bot.ai.modelled import modelled
from farkle_bot.ai.solution import Solution, final_share, forbid_below, last_turn
from farkle_bot.engine.rules import STEP, Rules

Progress = Callable[[float], object]
"""Told the share of the work that is done, from 0 to 1."""

_SETTLED = 8e-6  # A last correction this small leaves an error that is some tens of times smaller.
_NOISE = 3e-7  # Passes run in single precision, at twice the speed.
_SMOOTH = 3e-4  # An extrapolation that missed by more met an edge, and says little about the next.
_MOST_PASSES = 200
_LANES = 256  # More than this at once no longer fit the processor's cache.


def solve(rules: Rules, progress: Progress = lambda done: None) -> Solution:
    """The solution of `modelled(rules)`."""
    rules = modelled(rules)
    solution = _solve_rounds(rules, progress) if rules.rounds else _solve_race(rules, progress)
    # Rounded as it is stored, so that a fresh table and a cached one make the same moves.
    solution.starts[:] = solution.starts.clip(0, 1).astype(np.float32)
    return solution


def _solve_race(rules: Rules, progress: Progress) -> Solution:
    """A bank raises the sum of the scores, so the diagonals of equal sum are solved from the last back."""
    target = rules.target // STEP
    solution = Solution(rules, np.full((target, target), 0.5))
    slopes = np.full((target + 1, target + 1), 0.25)
    misses = np.zeros_like(slopes)
    rivals = np.arange(target)
    longest = solution.last_turn.longest + solution.backward.biggest_keep
    # What a bank is worth, as [score after it, rival's score]. Rows under the target are filled in below.
    banked = np.ones((target + longest, target), np.float32)
    if rules.final_round:
        banked -= solution.last_turn.wins(np.arange(len(banked))[:, None] - rivals, rivals > 0)
    solved = 0
    for both in reversed(range(2 * target - 1)):
        own = np.arange(max(0, both - target + 1), min(both, target - 1) + 1)
        rival = both - own
        least = np.where(own, rules.least_to_bank(True), rules.least_to_bank(False)) // STEP
        bank = forbid_below(banked[np.arange(longest)[:, None, None] + own, rival], least)
        next_up = own + 1, rival + 1
        guess = _extrapolate(solution.starts, own, rival)
        chance, slopes[own, rival] = _settle(solution, bank, guess + misses[next_up], slopes[next_up])
        misses[own, rival] = (chance - guess).clip(-_SMOOTH, _SMOOTH)
        solution.starts[own, rival] = chance
        banked[rival, own] = 1 - chance
        solved += len(own)
        progress(solved / target**2)
    return solution


def _extrapolate(starts: Floats, own: Ints, rival: Ints) -> Floats:
    """A first guess at a diagonal, from the two after it."""
    last = len(starts) - 1
    own_up, rival_up = np.minimum(own + 1, last), np.minimum(rival + 1, last)
    inside = starts[own_up, rival] + starts[own, rival_up] - starts[own_up, rival_up]
    return np.where((own < last) & (rival < last), inside.clip(0, 1), starts[own_up, rival_up])


def _settle(solution: Solution, bank: Floats, chance: Floats, slope: Floats) -> tuple[Floats, Floats]:
    """The chances along a diagonal, and how steeply each depends on what a farkle is worth.

    A farkle leads to the mirror position, so each mirror pair is two equations in two unknowns. Each side
    is piecewise linear, and the secant method settles most pairs in two passes.
    """
    lanes = np.arange(len(chance))
    old_farkle = old_value = None
    for _ in range(_MOST_PASSES):
        farkle = 1 - chance[lanes][::-1]
        value = _turn_starts(solution, bank if len(lanes) == len(chance) else bank[:, :, lanes], farkle)
        if old_farkle is not None and old_value is not None:
            moved = np.abs(farkle - old_farkle) > _SETTLED
            slope[lanes[moved]] = ((value - old_value)[moved] / (farkle - old_farkle)[moved]).clip(0, 0.999)
        steep, error = slope[lanes], value - chance[lanes]
        correction = (error - steep * error[::-1]) / (1 - steep * steep[::-1])
        chance[lanes] = (chance[lanes] + correction).clip(0, 1)
        unsettled = (np.abs(correction) > _SETTLED) & (np.abs(error) > _NOISE)
        unsettled = unsettled | unsettled[::-1]
        if not unsettled.any():
            return chance, slope
        lanes, old_farkle, old_value = lanes[unsettled], farkle[unsettled], value[unsettled]
    raise ArithmeticError(f"no solution found for {solution.rules}")


def _turn_starts(solution: Solution, bank: Floats, farkle: Floats) -> Floats:
    """The value of each lane's first roll."""
    return solution.backward.run(bank, farkle, solution.depth(bank, farkle))[0, -1, :]


def _solve_rounds(rules: Rules, progress: Progress) -> Solution:
    """Only the lead and the turns left matter, and no position leads back to itself."""
    turns = 2 * rules.rounds
    widest = last_turn(rules).longest + 10 * rules.rounds
    leads = np.arange(-widest, widest + 1)
    solution = Solution(rules, np.tile(final_share(leads), (turns + 1, 1)))
    longest = solution.last_turn.longest + solution.backward.biggest_keep
    for left in range(1, turns + 1):
        for lead in np.array_split(leads, len(leads) // _LANES):
            after = 1 - solution.with_turns_left(left - 1, -(np.arange(longest)[:, None, None] + lead))
            bank = forbid_below(after.astype(np.float32), rules.least_bank // STEP)
            solution.starts[left, lead + widest] = _turn_starts(solution, bank, after[0, 0])
        progress(left / turns)
    return solution
