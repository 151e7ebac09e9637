"""Fills in rows of values that are dear to work out, but which for long stretches follow a cheap guess."""

from collections.abc import Callable

import numpy as np

from farkle_bot.ai.arrays import Floats, Ints

_JAGGED = 100  # Times the tolerance. Beside such a jump in the guess, the truth could jump elsewhere and go unseen.
_LEAST_RISE = 1e-9


def fill_by_sampling(work_out: Callable[[Ints], Floats], guess: Floats, gap: int, tolerance: float) -> Floats:
    """Return nearly what `work_out` would give for each place of `guess`, with places counted row after row.

    It is asked for places about `gap` apart, and for the middle of each row. The guess is corrected by lines between
    them. Where a place misses the line between its neighbours by more than `tolerance`, the gaps beside it are halved.
    """
    rows, width = guess.shape
    asked = np.abs(np.diff(guess, 4, prepend=guess[:, :2], append=guess[:, -2:])) > _JAGGED * tolerance
    asked[:, ::gap] = asked[:, -1] = asked[:, width // 2 - 1 : width // 2 + 2] = True
    guess = guess.reshape(-1)
    error = np.zeros(guess.size)
    # Distance is the rise of the guess. So where few scores can be made, the lines climb in the same stairs.
    along = np.cumsum(np.abs(np.diff(guess, prepend=0)) + _LEAST_RISE)
    new = known = np.flatnonzero(asked)
    while len(new):
        error[new] = work_out(new) - guess[new]
        known = np.union1d(known, new)
        gaps = np.diff(along[known])
        bends = np.abs(np.diff(np.diff(error[known]) / gaps)) / (1 / gaps[1:] + 1 / gaps[:-1])
        missed = np.pad(bends > tolerance, 1)
        wide = np.flatnonzero((missed[1:] | missed[:-1]) & (np.diff(known) > 1))
        new = np.searchsorted(along, along[known[wide]] + gaps[wide] / 2).clip(known[wide] + 1, known[wide + 1] - 1)
    filled: Floats = guess + np.interp(along, along[known], error[known])
    return filled.reshape(rows, width)
