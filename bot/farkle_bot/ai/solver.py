"""Solves a rule set for two players. docs/reference/solver.md says how."""

import numpy as np

from farkle_bot.ai.modelled import modelled
from farkle_bot.ai.race import solve_race
from farkle_bot.ai.rounds import solve_rounds
from farkle_bot.ai.solution import Progress, Solution
from farkle_bot.engine.rules import Rules


def solve(rules: Rules, progress: Progress = lambda done: None) -> Solution:
    """Return the solution of `modelled(rules)`."""
    rules = modelled(rules)
    solution = solve_rounds(rules, progress) if rules.rounds else solve_race(rules, progress)
    # Rounded as it is stored, so that a fresh table and a cached one make the same moves.
    return Solution(rules, solution.starts.clip(0, 1).astype(np.float32))
