"""A scoring table compiled to a dozen array operations for each turn total."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided

from farkle_bot.ai.arrays import ILLEGAL, Floats, Ints
from farkle_bot.ai.outcomes import Option, TurnRules

_WIN, _FARKLE, _KEEPS = range(3)
CACHE_LINE = 64


class _Layer(NamedTuple):
    """One step of a circuit, as views of its rows.

    `take` copies the rows `sources` to `pairs`, whose halves are `first` and `second`. Their maxima replace `first`,
    and `second` borrows the place of later layers. The first layer has no `take`, since it is fetched with the keeps.
    """

    take: Callable[..., object] | None
    sources: Ints
    pairs: Floats
    first: Floats
    second: Floats


class Circuit:
    """Works out what rolling is worth at each turn total.

    A roll is worth the best of its keeps. Rolls share most of their keeps, so each such maximum is taken once, as a row
    made from two earlier rows, and one matrix product weighs the rows by their chances.

    Each of `rolls` is a number of dice, a chance and the options. `lefts` has the dice left that each column of values
    stands for.
    """

    def __init__(self, rolls: list[tuple[int, float, tuple[Option, ...]]], lefts: list[int], rules: TurnRules) -> None:
        keeps = sorted({keep for _, _, options in rolls for keep in options})
        self._biggest_keep = keeps[-1][0]
        # The rows are a win, a farkle, the keeps, and then the layers. A layer lists the rows whose maxima it takes.
        self._edges = [_KEEPS + len(keeps)]
        layers: list[Ints] = []
        to_merge = [[_KEEPS + keeps.index(keep) for keep in options] for _, _, options in rolls]
        while pairs := _merge_pairs(to_merge, self._edges[-1]):
            layers.append(np.array(pairs).T.flatten())
            self._edges.append(self._edges[-1] + len(pairs))
        places = np.array([gain * len(lefts) + lefts.index(left) for gain, left in keeps])
        # The first layer is made of keeps, so it is fetched along with them.
        self._fetched = np.concatenate([places, *(places[each - _KEEPS] for each in layers[:1])])
        self._layers = layers
        self._chances = np.zeros((rules.dice, self._edges[-1]))
        for (count, chance, _), (row,) in zip(rolls, to_merge, strict=True):
            self._chances[count - 1, row] += chance
        self._chances[:, _WIN] = [rules.outright_win_chance(count) for count in rules.dice_counts]
        self._chances[:, _FARKLE] = self.farkle_chances = (1 - self._chances.sum(axis=1)).round(12)
        self._overshoots = np.zeros((self._biggest_keep + 1, rules.dice))  # By the room that is left.
        for count, chance, options in rolls:
            self._overshoots[: min(options)[0], count - 1] += chance

    def run(self, kept: Floats, farkle: Floats, depth: int, room: Ints | None, win: float) -> Floats:
        """Do `BackwardPass.work_back` on a table that `keep_table` made."""
        totals, width, lanes = kept.shape
        chances = self._chances.astype(kept.dtype)
        table = as_strided(kept, (totals * width, kept.strides[1] // kept.itemsize), kept.strides[1:])
        rolling = _aligned((depth, len(chances), lanes), kept.dtype)
        rows = _aligned((2 * self._edges[-1], lanes), kept.dtype)
        rows[_WIN] = win
        rows[_FARKLE, :lanes] = farkle
        rows[_FARKLE, lanes:] = 0
        layers = [self._layer(rows, number) for number in range(len(self._layers))]
        fetched = rows[_KEEPS : _KEEPS + len(self._fetched)]
        made = rows[: self._edges[-1]]
        by_dice = table.reshape(totals, -1, *rolling.shape[1:])
        if width == len(chances):  # No keep is to be confirmed, and arrays of one shape are quicker.
            by_dice = by_dice[:, 0]
        corrections = (
            None if room is None else self._overshoot_corrections(rows[_FARKLE], depth, np.resize(room, rows.shape[1]))
        )
        maximum, weigh = np.maximum, chances.dot  # Looked up once: this loop is most of a solve.
        for total in reversed(range(depth)):
            # "clip" spares take() a bounds check and a copy.
            table[total * width :].take(self._fetched, 0, fetched, "clip")
            for take, sources, pairs, first, second in layers:
                if take:
                    take(sources, 0, pairs, "clip")
                maximum(first, second, out=first)
            here = by_dice[total]
            rolled = weigh(made, rolling[total])
            if corrections is not None:
                rolled += corrections[total]
            maximum(here, rolled, out=here)
        return rolling[..., :lanes]

    def _layer(self, rows: Floats, number: int) -> _Layer:
        sources = self._layers[number]
        start, end = self._edges[number : number + 2]
        pairs = rows[start : start + len(sources)]
        return _Layer(rows[:start].take if number else None, sources, pairs, rows[start:end], pairs[end - start :])

    def _overshoot_corrections(self, farkle: Floats, depth: int, room: Ints) -> Floats:
        """Return what to add so that a roll whose every keep passes an exact finish is worth a farkle."""
        chances = self._overshoots.astype(farkle.dtype)
        chances[0] = ILLEGAL  # Nobody rolls once they have landed.
        by_lane = chances.take(room - np.arange(depth)[:, None], 0, mode="clip").swapaxes(1, 2)
        corrections: Floats = by_lane * (farkle - overshoot_value(farkle))
        return corrections


def overshoot_value(farkle: Floats) -> Floats:
    """Return the value of a keep past an exact finish.

    It is below any legal value, but near enough to be added back without losing precision.
    """
    below: Floats = np.minimum(farkle.round(), 0) - 1
    return below


def keep_table(totals: int, columns: int, lanes: int, dtype: np.dtype[Any]) -> Floats:
    """Return an empty table for `Circuit.run`, which works on it in place, padding and all."""
    padded = _aligned((totals, columns, lanes), dtype)
    padded[..., lanes:] = 0
    return padded[..., :lanes]


def _aligned(shape: tuple[int, ...], dtype: np.dtype[Any]) -> Floats:
    """Return an empty array, widened so that each row begins a cache line, where vector units run twice as fast."""
    line = CACHE_LINE // dtype.itemsize
    shape = (*shape[:-1], math.ceil(shape[-1] / line) * line)
    memory: Floats = np.empty(math.prod(shape) + line, dtype)
    start = -memory.__array_interface__["data"][0] % CACHE_LINE // dtype.itemsize
    return memory[start : start + math.prod(shape)].reshape(shape)


def _merge_pairs(groups: list[list[int]], next_row: int) -> list[tuple[int, int]]:
    """Halve each group of rows in place, merging the most widely shared pairs first, and return the pairs."""
    shared = Counter(pair for group in groups for pair in combinations(sorted(group), 2))
    made: dict[tuple[int, int], int] = {}
    for group in groups:
        for pair in sorted(combinations(sorted(group), 2), key=lambda pair: (pair not in made, -shared[pair])):
            if pair[0] in group and pair[1] in group:
                group[:] = [row for row in group if row not in pair]
                group.append(made.setdefault(pair, next_row + len(made)))
    return list(made)
