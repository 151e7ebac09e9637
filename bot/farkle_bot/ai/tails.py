"""The far end of a turn, worked out once for a run of positions.

Positions that differ only in the mover's score (a "track") meet the same banks, and differ in what a farkle is worth.
Far into a turn that hardly changes a decision, so values there lie on a line between those for two farkle values.
Only the start of each turn is then worked out on its own.
"""

import numpy as np

from farkle_bot.ai.arrays import Floats, Ints
from farkle_bot.ai.backward import batches
from farkle_bot.ai.solution import Solution, forbid_below

SHARED_BY = 12
"""This many positions of a track share a tail."""

_INSIDE = 0.58  # A line through points this far inside a range is right on average.
_CUT_OFF = 2e-5  # Following a tail further would be lost in the error of the line.
_NARROWEST = 1e-4  # Between the two farkle values: less would be lost to single precision.


class Tails:
    """The tails of many tracks. The first `head` totals of a turn are left to `first_rolls`.

    `bank` is [total, 1, track] from each track's lowest score, and `farkles` has the values expected along a track.
    """

    def __init__(self, solution: Solution, bank: Floats, farkles: Floats, head: int) -> None:
        self._backward = backward = solution.backward
        self.head = head
        low, high = farkles.min(axis=0), farkles.max(axis=0)
        self._width = np.maximum(_INSIDE * (high - low), _NARROWEST).astype(np.float32)
        self._low = ((low + high - self._width) / 2).astype(np.float32)
        lows, rises = [], []
        for part in batches(len(low), 128):
            depth = max(solution.depth(bank[head:, :, part], low[part], SHARED_BY, head, _CUT_OFF), SHARED_BY)
            farkle = np.concatenate([self._low[part], self._low[part] + self._width[part]])
            kept = backward.banking(
                np.tile(bank[head : head + depth + backward.biggest_keep, :, part], 2), farkle, depth
            )
            backward.work_back(kept, farkle, depth)
            at_low, at_high = np.split(kept[: SHARED_BY + backward.biggest_keep], 2, axis=2)
            lows.append(at_low.copy())
            rises.append(at_high - at_low)
        self._at_low, self._rise = np.concatenate(lows, axis=2), np.concatenate(rises, axis=2)

    def first_rolls(self, tracks: Ints, above: int, bank: Floats, farkle: Floats, least: Ints) -> Floats:
        """Return the value of a turn for a score `above` each track's lowest. `bank` is its first `head` totals."""
        return np.concatenate(
            [
                self._heads(tracks[batch], above, bank[..., batch], farkle[batch], least[batch])
                for batch in batches(len(tracks))
            ]
        )

    def _heads(self, tracks: Ints, above: int, bank: Floats, farkle: Floats, least: Ints) -> Floats:
        farkle = farkle.astype(np.float32)
        kept = self._backward.banking(forbid_below(bank, least), farkle, self.head)
        in_a_row = tracks[-1] - tracks[0] < len(tracks)  # Then a slice spares two copies.
        columns = slice(tracks[0], tracks[-1] + 1) if in_a_row else tracks
        part = np.s_[above : above + self._backward.biggest_keep, :, columns]
        tail = np.multiply(self._rise[part], (farkle - self._low[tracks]) / self._width[tracks], out=kept[self.head :])
        tail += self._at_low[part]
        return self._backward.work_back(kept, farkle, self.head)[0, -1, :]
