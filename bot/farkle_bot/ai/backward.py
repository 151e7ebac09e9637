"""The backward pass over one turn, for many positions ("lanes") side by side.

Totals are in steps of 50, and an axis of 6 is the dice to roll, less one.
"""

from collections import Counter
from functools import cached_property, lru_cache
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from farkle_bot.ai.outcomes import DICE_COUNTS, Option, outcomes
from farkle_bot.ai.points import hot_dice_survival
from farkle_bot.engine.odds import odds
from farkle_bot.engine.rules import Scoring
from farkle_bot.engine.scoring import ALL_DICE

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]

ILLEGAL = -1e9
"""The value of a bank that the rules refuse."""

_ROUNDING = 5e-7  # Single precision cannot tell chances apart that are closer than this.


class BackwardPass:
    """What rolling is worth at each turn total, given what a bank and a farkle are worth."""

    def __init__(self, scoring: Scoring, must_roll_hot_dice: bool) -> None:
        self._scoring, self._must_roll = scoring, must_roll_hot_dice
        self.biggest_keep = max(gain for _, options in outcomes(scoring, ALL_DICE) for gain, _ in options)
        self._least_risk = 0.0 if must_roll_hot_dice else odds(scoring, ALL_DICE).farkle_chance

    def most_to_gain(self, bank: Floats, farkle: Floats | float) -> Floats:
        """A bound on what rolling can add to a chance of winning, over a bank that is worth `bank`."""
        return 1 - self._least_risk * (1 - farkle) - bank

    def run(self, bank: Floats, farkle: Floats, depth: int) -> Floats:
        """The value of rolling, as [total, dice, lane], for each total below `depth`.

        `bank` is [total, dice or 1, lane] and goes `biggest_keep` past `depth`, where a turn is taken to
        bank. `farkle` is [lane]. The sums are done in the precision of `bank`.
        """
        best = self._banking(bank, farkle, depth)
        if self._must_roll:
            return self._every_keep.run(best, farkle, depth)
        # Taking hot dice when they are offered halves the work. That is nearly always best, but more points
        # can be worse just under the target, so lanes in which it may not be are done again in full.
        rolling = self._hot_dice_first.run(best, farkle, depth)
        worst_hot_dice = np.minimum.accumulate(best[:0:-1, -1], axis=0)[::-1]
        doubtful = np.flatnonzero((best[:-1, :-1].max(axis=1) > worst_hot_dice + _ROUNDING).any(axis=0))
        if len(doubtful):
            best = self._banking(bank[..., doubtful], farkle[doubtful], depth)
            rolling[..., doubtful] = self._every_keep.run(best, farkle[doubtful], depth)
        return rolling

    def _banking(self, bank: Floats, farkle: Floats, depth: int) -> Floats:
        best = np.empty((depth + self.biggest_keep, ALL_DICE, len(farkle)), bank.dtype)
        best[:] = bank[: len(best)]
        if self._must_roll:
            best[:depth, -1] = ILLEGAL
            best[depth:, -1] = farkle + hot_dice_survival(self._scoring) * (best[depth:, -1] - farkle)
        return best

    @cached_property
    def _every_keep(self) -> "_Circuit":
        return _Circuit(self._scoring, hot_dice_first=False)

    @cached_property
    def _hot_dice_first(self) -> "_Circuit":
        return _Circuit(self._scoring, hot_dice_first=True)


@lru_cache(maxsize=32)
def backward_pass(scoring: Scoring, must_roll_hot_dice: bool) -> BackwardPass:
    """The pass for these rules, compiled once."""
    return BackwardPass(scoring, must_roll_hot_dice)


class _Circuit:
    """A scoring table compiled to a dozen array operations for each turn total.

    A roll is worth the best of its keeps. Rolls share most of their keeps, so each such maximum is taken
    once, as a row made from two earlier rows, and one matrix product weighs the rows by their chances.
    """

    def __init__(self, scoring: Scoring, hot_dice_first: bool) -> None:
        rolls = [
            (count, chance, _without_less_than_hot_dice(options) if hot_dice_first else options)
            for count in DICE_COUNTS
            for chance, options in outcomes(scoring, count)
        ]
        keeps = sorted({keep for _, _, options in rolls for keep in options})
        self._keeps = np.array([gain * ALL_DICE + left - 1 for gain, left in keeps])
        self._edges = [len(keeps)]
        self._layers: list[Ints] = []
        to_merge = [[keeps.index(keep) for keep in options] for _, _, options in rolls]
        while pairs := _merge_pairs(to_merge, self._edges[-1]):
            self._layers.append(np.array(pairs).T.copy())
            self._edges.append(self._edges[-1] + len(pairs))
        self._chances = np.zeros((ALL_DICE, self._edges[-1] + 1))  # The last row is a farkle.
        self._chances[:, -1] = [odds(scoring, count).farkle_chance for count in DICE_COUNTS]
        for (count, chance, _), (row,) in zip(rolls, to_merge, strict=True):
            self._chances[count - 1, row] += chance

    def run(self, best: Floats, farkle: Floats, depth: int) -> Floats:
        """Raise `best` from the value of banking to that of the better choice, and return that of rolling."""
        lanes, chances = len(farkle), self._chances.astype(best.dtype)
        rolling = np.empty((depth, ALL_DICE, lanes), best.dtype)
        rows = np.empty((chances.shape[1], lanes), best.dtype)
        rows[-1] = farkle
        flat, keeps = best.reshape(-1, lanes), rows[: self._edges[0]]
        layers = []
        for sources, (start, end) in zip(self._layers, pairwise(self._edges), strict=True):
            pair = np.empty((2, end - start, lanes), best.dtype)
            layers.append((sources, pair, pair[0], pair[1], rows[start:end]))
        for total in reversed(range(depth)):
            # "clip" spares take() a bounds check and a copy.
            flat[total * ALL_DICE :].take(self._keeps, 0, keeps, "clip")
            for sources, pair, first, second, layer in layers:
                rows.take(sources, 0, pair, "clip")
                np.maximum(first, second, out=layer)
            here = best[total]
            np.maximum(here, chances.dot(rows, rolling[total]), out=here)
        return rolling


def _without_less_than_hot_dice(options: tuple[Option, ...]) -> tuple[Option, ...]:
    hot = max((gain for gain, left in options if left == ALL_DICE), default=0)
    return tuple((gain, left) for gain, left in options if gain >= hot)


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
