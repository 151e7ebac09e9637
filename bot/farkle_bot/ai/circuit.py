"""A scoring table compiled to a dozen array operations for each turn total."""

from collections import Counter
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from farkle_bot.ai.outcomes import Option, Variant

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]

ILLEGAL = -1e9
"""The value of a bank or a keep that the rules refuse."""


class Circuit:
    """A roll is worth the best of its keeps. Rolls share most of their keeps, so each such maximum is taken once, as a
    row made from two earlier rows, and one matrix product weighs the rows by their chances.

    `rolls` are the dice thrown, a chance and the options. `lefts` is what each column of values stands for.
    """

    def __init__(self, rolls: list[tuple[int, float, tuple[Option, ...]]], lefts: list[int], variant: Variant) -> None:
        keeps = sorted({keep for _, _, options in rolls for keep in options})
        self._keeps = np.array([gain * len(lefts) + lefts.index(left) for gain, left in keeps])
        self._biggest_keep = keeps[-1][0]
        self._edges = [len(keeps)]
        self._layers: list[Ints] = []
        to_merge = [[keeps.index(keep) for keep in options] for _, _, options in rolls]
        while pairs := _merge_pairs(to_merge, self._edges[-1]):
            self._layers.append(np.array(pairs).T.copy())
            self._edges.append(self._edges[-1] + len(pairs))
        self._chances = np.zeros((variant.dice, self._edges[-1] + 2))  # The last rows are a win and a farkle.
        for (count, chance, _), (row,) in zip(rolls, to_merge, strict=True):
            self._chances[count - 1, row] += chance
        self._chances[:, -2] = [variant.wins_chance(count) for count in variant.counts]
        self._chances[:, -1] = self.farkle_chances = (1 - self._chances.sum(axis=1)).round(12)
        self._overshoots = np.zeros((self._biggest_keep + 1, variant.dice))  # By the room that is left.
        for count, chance, options in rolls:
            self._overshoots[: min(options)[0], count - 1] += chance

    def run(self, kept: Floats, farkle: Floats, depth: int, room: Ints | None, win: float) -> Floats:
        """See `BackwardPass.work_back`."""
        (_, width, lanes), chances = kept.shape, self._chances.astype(kept.dtype)
        rolling = np.empty((depth, len(chances), lanes), kept.dtype)
        rows = np.empty((chances.shape[1], lanes), kept.dtype)
        rows[-2], rows[-1] = win, farkle
        flat, keeps = kept.reshape(-1, lanes), rows[: self._edges[0]]
        by_dice = kept if width == len(chances) else kept.reshape(len(kept), -1, len(chances), lanes)
        layers = []
        for sources, (start, end) in zip(self._layers, pairwise(self._edges), strict=True):
            pair = np.empty((2, end - start, lanes), kept.dtype)
            layers.append((sources, pair, pair[0], pair[1], rows[start:end]))
        mends = None if room is None else self._mends(farkle, depth, room, kept.dtype)
        take, maximum, weigh = rows.take, np.maximum, chances.dot  # Looked up once: this loop is most of a solve.
        for total in reversed(range(depth)):
            # "clip" spares take() a bounds check and a copy.
            flat[total * width :].take(self._keeps, 0, keeps, "clip")
            for sources, pair, first, second, layer in layers:
                take(sources, 0, pair, "clip")
                maximum(first, second, out=layer)
            here, rolled = by_dice[total], weigh(rows, rolling[total])
            if mends is not None:
                rolled += mends[total]
            maximum(here, rolled, out=here)
        return rolling

    def _mends(self, farkle: Floats, depth: int, room: Ints, dtype: np.dtype[Any]) -> Floats:
        """What makes a roll whose every keep overshoots worth a farkle. Nobody rolls once they have landed."""
        chances = self._overshoots.astype(dtype)
        chances[0] = ILLEGAL
        by_lane = chances.take(room - np.arange(depth)[:, None], 0, mode="clip").swapaxes(1, 2)
        mends: Floats = by_lane * (farkle - overshot(farkle)).astype(dtype)
        return mends


def overshot(farkle: Floats) -> Floats:
    """The value of a keep past an exact finish: below any legal one, and near enough to be added back precisely."""
    below: Floats = np.minimum(farkle.round(), 0) - 1
    return below


def _merge_pairs(groups: list[list[int]], next_row: int) -> list[tuple[int, int]]:
    """Halve each group of rows in place, the pairs that most groups share first; return the new rows."""
    shared = Counter(pair for group in groups for pair in combinations(sorted(group), 2))
    made: dict[tuple[int, int], int] = {}
    for group in groups:
        for pair in sorted(combinations(sorted(group), 2), key=lambda pair: (pair not in made, -shared[pair])):
            if pair[0] in group and pair[1] in group:
                group[:] = [row for row in group if row not in pair]
                group.append(made.setdefault(pair, next_row + len(made)))
    return list(made)
