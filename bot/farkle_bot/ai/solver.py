"""Solves a rule set for two players. docs/solver.md says how."""

import numpy as np

from farkle_bot.ai.backward import parts
from farkle_bot.ai.grid import LeadGrid
from farkle_bot.ai.modelled import modelled
from farkle_bot.ai.race import Progress as Progress
from farkle_bot.ai.race import solve_race
from farkle_bot.ai.solution import Solution, final_share, forbid_below, last_turn
from farkle_bot.ai.standings import Forms
from farkle_bot.engine.rules import Rules

_HEAD = 24  # The steps past the least bank for which each turn is followed on its own.
_FARKLE_VALUES = 128


def solve(rules: Rules, progress: Progress = lambda done: None) -> Solution:
    """The solution of `modelled(rules)`."""
    rules = modelled(rules)
    solution = _solve_rounds(rules, progress) if rules.rounds else solve_race(rules, progress)
    # Rounded as it is stored, so that a fresh table and a cached one make the same moves.
    solution.starts[:] = solution.starts.clip(0, 1).astype(np.float32)
    return solution


def _solve_rounds(rules: Rules, progress: Progress) -> Solution:
    """Only the lead, the forms and the turns left matter, and no position leads back to itself."""
    turns, forms = 2 * rules.rounds, Forms(rules)
    widest = last_turn(rules).longest + 10 * rules.rounds
    leads = np.arange(-widest, widest + 1)
    solution = Solution(rules, np.tile(final_share(leads), ((turns + 1) * forms.count**2, 1)))
    for left in range(1, turns + 1):
        for rival in range(forms.count):
            _solve_turn(solution, left, rival)
        progress(left / turns)
    return solution


def _solve_turn(solution: Solution, left: int, rival: int) -> None:
    """Fill in the chances with `left` turns to go against a rival in this form."""
    forms, widest, window = solution.forms, solution.starts.shape[1] // 2, solution.backward.biggest_keep
    # An empty score cannot be in the lead.
    lowest = 0 if forms.empty and rival == forms.empty else -widest
    looked_up = widest - lowest + forms.least(forms.empty) + _HEAD + window + 1
    leads = lowest + np.arange(looked_up + solution.last_turn.longest + window)
    banked = (1 - solution.with_turns_left(left - 1, -leads, rival, 0)).astype(np.float32)
    grid = LeadGrid(solution, banked, looked_up, _FARKLE_VALUES)
    for own in range(forms.count):
        (form, cost), least = forms.after_farkle(own), forms.least(own)
        above = np.arange((0 if forms.empty and own == forms.empty else widest) - lowest + 1)
        farkle = 1 - solution.with_turns_left(left - 1, cost - leads[above], rival, form)
        totals, chances = np.arange(least + _HEAD + window)[:, None, None], np.empty(len(above))
        for part in parts(len(above)):
            chances[part] = grid.first_rolls(
                forbid_below(banked[totals + above[part]], least), farkle[part], above[part]
            )
        solution.starts[forms.row(left, own, rival)] = chances.take(
            np.arange(-widest, widest + 1) - lowest, mode="clip"
        )
