"""How a player stands between turns, as an index into a solution."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from farkle_bot.ai.backward import Ints
from farkle_bot.ai.modelled import floors
from farkle_bot.engine.game import Seat
from farkle_bot.engine.rules import STEP, Rules
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY

HIGH_SCORE = 10**6
"""Stands for any score that no penalty can take to 0."""


class Standing(NamedTuple):
    score: Ints
    """In steps of 50."""
    farkles: int
    opened: bool

    @classmethod
    def of(cls, seat: Seat, more: Ints | int = 0) -> Self:
        return cls(np.asarray(seat.score // STEP + more), seat.farkles, seat.opened)


class Standings:
    """In a race: the score in steps of 50, plus the target for each farkle in a row that counts towards a penalty.

    Farkles cost nothing at a score of 0, which frees an index for a player who has opened and been put back to 0.
    """

    def __init__(self, rules: Rules) -> None:
        self.target = rules.target // STEP
        self.runs = FARKLES_FOR_PENALTY if rules.farkle_penalty else 1
        self.farkles, self.score = np.divmod(np.arange(self.runs * self.target), self.target)
        opened = (self.score > 0) | (self.farkles > 0)
        self.least = np.where(opened, rules.least_to_bank(True), rules.least_to_bank(False)) // STEP
        cost = rules.farkle_penalty // STEP * (self.farkles == self.runs - 1)
        self.after_farkle = self.index((self.score - cost).clip(0), self.farkles + 1, opened)

    def index(self, score: Ints | int, farkles: Ints | int, opened: NDArray[np.bool_] | bool) -> Ints:
        score = np.minimum(score, self.target - 1)
        index: Ints = np.where(score > 0, farkles, opened) % self.runs * self.target + score
        return index

    def raised(self, standing: Ints, by: Ints | int) -> Ints:
        """The same standing with more points, short of the target."""
        raised: Ints = standing + np.minimum(by, self.target - 1 - self.score[standing])
        return raised


class Rows:
    """In fixed rounds: what matters beside the lead, which is each run of farkles and the lower of the two scores.

    From a turn's `floors` up, all scores are alike. At a score of 0, a run of 1 stands for having opened.
    """

    def __init__(self, rules: Rules) -> None:
        self.runs = FARKLES_FOR_PENALTY if rules.farkle_penalty else 1
        self._penalty = rules.farkle_penalty // STEP
        self.floors = np.array(floors(rules))
        self.firsts = np.cumsum([0, *(self.floors + 1) * self.runs**2])

    def run(self, score: Ints | int, farkles: Ints | int, opened: bool) -> Ints:
        run: Ints = np.where(score, farkles, opened) % self.runs
        return run

    def row(self, turns: int, lower: Ints | int, own: Ints | int, rival: Ints | int) -> Ints:
        layer = np.minimum(lower, self.floors[turns])
        row: Ints = layer * self.runs**2 + (self.firsts[turns] + own * self.runs + rival)
        return row

    def lower_scores(self, turns: int) -> list[int]:
        """Those that are told apart, from the highest down."""
        return [HIGH_SCORE, *reversed(range(self.floors[turns]))]

    def after_farkle(self, score: Ints, run: Ints) -> tuple[Ints, Ints]:
        left = (score - self._penalty * (run == self.runs - 1)).clip(0)
        return left, np.where(left, run + 1, (score > 0) | (run > 0)) % self.runs
