"""How a player stands between turns, as an index into a solution."""

import numpy as np
from numpy.typing import NDArray

from farkle_bot.ai.backward import Ints
from farkle_bot.engine.rules import STEP, Rules
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY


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
        self.penalty = rules.farkle_penalty // STEP
        cost = self.penalty * (self.farkles == self.runs - 1)
        self.after_farkle = self.index((self.score - cost).clip(0), self.farkles + 1, opened)

    def index(self, score: Ints | int, farkles: Ints | int, opened: NDArray[np.bool_] | bool) -> Ints:
        score = np.minimum(score, self.target - 1)
        index: Ints = np.where(score > 0, farkles, opened) % self.runs * self.target + score
        return index

    def raised(self, standing: Ints, by: Ints | int) -> Ints:
        """The same standing with more points, short of the target."""
        raised: Ints = standing + np.minimum(by, self.target - 1 - self.score[standing])
        return raised


class Forms:
    """In fixed rounds: what matters of a player beside the lead. That is their farkles in a row, or an empty score."""

    def __init__(self, rules: Rules) -> None:
        self._runs = FARKLES_FOR_PENALTY if rules.farkle_penalty else 1
        self.empty = self._runs if rules.farkle_penalty or rules.opening > rules.least_bank else 0
        self.count = self.empty + 1
        self._rules = rules

    def index(self, score: Ints | int, farkles: Ints | int) -> Ints:
        return np.where(score, farkles % self._runs, self.empty)

    def row(self, turns: int, own: Ints | int, rival: Ints | int) -> Ints | int:
        return (turns * self.count + own) * self.count + rival

    def least(self, form: int) -> int:
        return self._rules.least_to_bank(opened=form != self.empty) // STEP

    def after_farkle(self, form: int) -> tuple[int, int]:
        """The next form, and the steps that the farkle costs."""
        if form == self.empty:
            return form, 0
        return (form + 1, 0) if form + 1 < self._runs else (0, self._rules.farkle_penalty // STEP)
