"""How a player stands between turns, what a farkle does to that, and where it is found in a solution."""

from typing import NamedTuple, Self

import numpy as np

from farkle_bot.ai.arrays import Bools, Ints
from farkle_bot.ai.modelled import floors
from farkle_bot.engine.game import Seat
from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY

HIGH_SCORE = 10**6
"""This stands for any score that no penalty can take to 0."""


def run_count(rules: Rules) -> int:
    """Return how many runs of farkles must be told apart: 0, 1 and 2 in a row, or just one kind with no penalty."""
    return FARKLES_FOR_PENALTY if rules.farkle_penalty else 1


class Standing(NamedTuple):
    """A player between turns, or an array of them. `score` is in steps of 50, and `farkles` counts those in a row."""

    score: Ints
    farkles: Ints | int
    opened: Bools | bool

    @classmethod
    def of(cls, seat: Seat, head_start: Ints | int = 0) -> Self:
        return cls(np.asarray(seat.score // STEP + head_start), seat.farkles, seat.opened)

    @classmethod
    def from_run(cls, score: Ints, run: Ints) -> Self:
        """Undo `run`."""
        return cls(score, run, (score > 0) | (run > 0))

    def run(self, rules: Rules) -> Ints:
        """Return the farkles in a row and `opened` as one number.

        Farkles cost nothing at a score of 0, so there the number is 1 if the player has opened, and otherwise 0.
        """
        run: Ints = np.where(self.score > 0, self.farkles, self.opened) % run_count(rules)
        return run

    def after_farkle(self, rules: Rules) -> "Standing":
        """Return the standing after a farkle. A third in a row costs the penalty, down to 0, and ends the run."""
        farkles = (self.farkles + 1) % run_count(rules)
        penalty = np.where(farkles == 0, rules.farkle_penalty // STEP, 0)
        return Standing(np.maximum(self.score - penalty, 0), farkles, self.opened)

    def least_to_bank(self, rules: Rules) -> Ints:
        return np.where(self.opened, rules.least_to_bank(opened=True), rules.least_to_bank(opened=False)) // STEP


class RaceIndex:
    """Numbers the standings of a race: the score, plus the target for each step of `Standing.run`.

    `farkles`, `score`, `least` and `after_farkle` are arrays with an entry for each such number.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.target = rules.target // STEP
        self.runs = run_count(rules)
        self.farkles, self.score = np.divmod(np.arange(self.runs * self.target), self.target)
        every_standing = Standing.from_run(self.score, self.farkles)
        self.least = every_standing.least_to_bank(rules)
        self.after_farkle = self.index(every_standing.after_farkle(rules))

    def index(self, standing: Standing) -> Ints:
        index: Ints = standing.run(self._rules) * self.target + np.minimum(standing.score, self.target - 1)
        return index

    def raised(self, index: Ints, by: Ints | int) -> Ints:
        """Return the index of the same standing with more points, but short of the target."""
        raised: Ints = index + np.minimum(by, self.target - 1 - self.score[index])
        return raised


class RoundsIndex:
    """Numbers the rows of a solution for fixed rounds.

    A row stands for all that matters beside the lead: the turns left, the lower of the two scores, and each player's
    `Standing.run`. All lower scores from the turn's entry in `floors` up share their rows.
    """

    def __init__(self, rules: Rules) -> None:
        self.runs = run_count(rules)
        self.floors = np.array(floors(rules))
        self.first_rows = np.cumsum([0, *(self.floors + 1) * self.runs**2])

    def row(self, turns: int, lower: Ints | int, own: Ints | int, rival: Ints | int) -> Ints:
        layer = np.minimum(lower, self.floors[turns])
        row: Ints = layer * self.runs**2 + (self.first_rows[turns] + own * self.runs + rival)
        return row

    def lower_scores(self, turns: int) -> list[int]:
        """Return the lower scores that have rows of their own, from the highest down."""
        return [HIGH_SCORE, *reversed(range(self.floors[turns]))]
