"""A slow, obvious solver to check the real one against. It shares only the engine's scoring with it.

It sweeps every position until nothing moves, weighs every keep, and follows every turn equally far.
"""

from collections import Counter
from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import FACES, keeps

Array = NDArray[np.float64]


class PlainSolver:
    def __init__(self, rules: Rules, past_target: int = 8_000) -> None:
        self.rules, self.target = rules, rules.target // STEP
        self.longest = self.target + past_target // STEP
        self.rolls = {count: self._rolls(count) for count in range(1, 7)}

    def solve(self) -> Array:
        """The chance of the player about to roll, as [own score, rival's score] in steps of 50."""
        own, rival = np.indices((self.target, self.target)).reshape(2, -1)
        overtakes = self._last_turns()
        starts = np.full((self.target, self.target), 0.5)

        def bank(total: int) -> Array:
            score = own + total
            racing = 1 - starts[rival, np.minimum(score, self.target - 1)]
            finished = 1 - overtakes[np.sign(rival), np.clip(score - rival, 0, self.longest)]
            value = np.where(score < self.target, racing, finished if self.rules.final_round else 1.0)
            return np.where(total >= self._least(own > 0), value, -1.0)

        while True:
            swept = self._turn(bank, 1 - starts[rival, own]).reshape(starts.shape)
            if np.abs(swept - starts).max() < 2e-7:
                return swept
            starts = swept

    def _last_turns(self) -> Array:
        """The chance of overtaking, as [opened, steps behind]."""
        opened, behind = np.indices((2, self.longest + 1)).reshape(2, -1)

        def bank(total: int) -> Array:
            return np.where(total >= self._least(opened > 0), (total > behind) + (total == behind) / 2, -1.0)

        return self._turn(bank, np.zeros(len(behind))).reshape(2, -1)

    def _turn(self, bank: Callable[[int], Array], farkle: Array) -> Array:
        """The value of a turn's first roll, for all positions at once."""
        biggest = max(int(gains.max()) for _, gains, _ in self.rolls.values())
        best = np.array([[bank(total)] * 7 for total in range(self.longest + biggest + 1)])
        for total in reversed(range(self.longest + 1)):
            for count, (chances, gains, left) in self.rolls.items():
                rolling: Array = chances @ best[total + gains, left].max(axis=1) + (1 - chances.sum()) * farkle
                must_roll = count == 6 and self.rules.must_roll_hot_dice
                best[total, count] = rolling if must_roll else np.maximum(best[total, count], rolling)
        return rolling

    def _least(self, opened: NDArray[np.bool_]) -> NDArray[np.int64]:
        return np.where(opened, self.rules.least_to_bank(True), self.rules.least_to_bank(False)) // STEP

    def _rolls(self, count: int) -> tuple[Array, NDArray[np.int64], NDArray[np.int64]]:
        """Each scoring roll's chance, and each of its keeps' points and dice left, repeated to fill a row."""
        found = Counter[tuple[tuple[int, int], ...]]()
        for roll, throws in Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=count)).items():
            options = {(keep.points // STEP, count - len(keep.dice) or 6) for keep in keeps(self.rules.scoring, roll)}
            found[tuple(sorted(options))] += throws
        del found[()]
        width = max(map(len, found))
        table = np.array([(options * width)[:width] for options in found])
        return np.array(list(found.values())) / 6**count, table[..., 0], table[..., 1]
