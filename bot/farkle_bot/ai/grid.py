"""The far end of a turn where only the lead matters: past the target."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from farkle_bot.ai.arrays import Floats, Ints
from farkle_bot.ai.backward import batches
from farkle_bot.ai.solution import Solution


class LeadGrid:
    """A table of what rolling is worth, by the lead and by what a farkle is worth.

    `bank` is by lead. The table covers its first `leads`, and `bank` goes on for a whole turn after those. A farkle's
    worth is split into `values` intervals, narrowest near 0 and 1, and is interpolated within each.
    """

    def __init__(self, solution: Solution, bank: Floats, leads: int, values: int) -> None:
        self._backward = backward = solution.backward
        self._farkles = np.sin(np.linspace(0, np.pi / 2, values + 1)) ** 2
        column = bank[:, None, None].astype(np.float32)
        depth = solution.depth(column, np.ones(1), leads)
        rolling = np.empty((values + 1, leads, solution.rules.dice), np.float32)
        for part in batches(values + 1):
            rolling[part] = backward.run(column, self._farkles[part], depth)[:leads].transpose(2, 0, 1)
        self._windows = sliding_window_view(rolling, backward.biggest_keep, axis=1).swapaxes(2, 3)

    def first_rolls(self, bank: Floats, farkle: Floats, first_lead: Ints) -> Floats:
        """Return the value of each lane's turn. `bank` runs from `first_lead`, and the table gives its last totals."""
        head = len(bank) - self._backward.biggest_keep
        below = (np.searchsorted(self._farkles, farkle) - 1).clip(0, len(self._farkles) - 2)
        share = (farkle - self._farkles[below]) / np.diff(self._farkles)[below]
        low, rolling = self._windows[below, first_lead + head], self._windows[below + 1, first_lead + head]
        rolling -= low
        rolling *= share.astype(np.float32)[:, None, None]
        rolling += low
        return self._backward.run_before(rolling.transpose(1, 2, 0), bank, farkle)[0, -1, :]
