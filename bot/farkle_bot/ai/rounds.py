"""Solves fixed rounds, from the last turn back. No position leads back to itself, so each needs one pass."""

import numpy as np

from farkle_bot.ai.arrays import Floats, Ints
from farkle_bot.ai.backward import batches
from farkle_bot.ai.sampling import fill_by_sampling
from farkle_bot.ai.solution import Progress, Solution, final_share, forbid_below, last_turn
from farkle_bot.ai.standings import RoundsIndex, Standing
from farkle_bot.engine.rules import Rules

_NEVER = 1e-9
_LONG = 0.1  # A turn is long if no more than this share of turns can get so far.
_USUAL_LONG_TURN, _USUAL_TOLERANCE = 40, 5e-7


def solve_rounds(rules: Rules, progress: Progress) -> Solution:
    rows = RoundsIndex(rules)
    widest = last_turn(rules).steps_until(_NEVER) + 10 * rules.rounds + int(rows.floors[-1])
    leads = np.arange(-widest, widest + 1)
    solution = Solution(rules, np.tile(final_share(leads).astype(np.float32), (rows.first_rows[-1], 1)))
    for left in range(1, 2 * rules.rounds + 1):
        gain: Floats = np.zeros(1)
        for lower in rows.lower_scores(left):
            gain = _Layer(solution, left, lower).solve(gain)
        progress(rows.first_rows[left + 1] / rows.first_rows[-1])
    return solution


class _Layer:
    """The positions with so many turns `left` and this `lower` score, as [pair of runs, lead]."""

    def __init__(self, solution: Solution, left: int, lower: int) -> None:
        rules, rows = solution.rules, solution.rows
        widest = solution.starts.shape[1] // 2
        self._solution = solution
        self._left = left
        own_run, self._rival_run, lead = np.indices((rows.runs, rows.runs, 2 * widest + 1)).reshape(3, -1)
        lead -= widest
        self._own = lower + lead.clip(0)
        self._rival = lower + (-lead).clip(0)
        mover = Standing.from_run(self._own, own_run)
        farkled = mover.after_farkle(rules)
        self._farkle = self._after(np.arange(len(lead)), farkled.score, farkled.run(rules))
        self._least = mover.least_to_bank(rules)
        self._chances = solution.starts[rows.row(left, lower, 0, 0) :][: rows.runs**2]
        self._long_turn = solution.last_turn.steps_until(_LONG)
        # Longer turns cost more to follow and make more leads, and runs make more rows. So both are held to less.
        self._tolerance = _USUAL_TOLERANCE * rows.runs * max(self._long_turn / _USUAL_LONG_TURN, 1) ** 2

    def solve(self, guess: Floats) -> Floats:
        """Fill in the layer, and return what each turn gains over a farkle. `guess` is what the layer above gained."""
        farkle = self._farkle.reshape(self._chances.shape)
        self._chances[:] = fill_by_sampling(self._turns, farkle + guess, self._long_turn // 4 + 1, self._tolerance)
        gain: Floats = self._chances - farkle
        return gain

    def _turns(self, lanes: Ints) -> Floats:
        solution, backward = self._solution, self._solution.backward
        chances = np.empty(len(lanes))
        totals = solution.last_turn.steps_until(self._tolerance) + backward.biggest_keep + 1
        by_lead = np.argsort(self._own[lanes] - self._rival[lanes])  # Neighbours have about as far to go.
        for part in batches(len(lanes), 80):
            some = lanes[by_lead[part]]
            bank = self._after(some, self._own[some] + np.arange(totals)[:, None, None], 0).astype(np.float32)
            bank = forbid_below(bank, self._least[some])
            farkle = self._farkle[some]
            depth = solution.depth(bank, farkle, cut_off=self._tolerance)
            chances[by_lead[part]] = backward.run(bank, farkle, depth)[0, -1]
        return chances

    def _after(self, lanes: Ints, score: Ints, run: Ints | int) -> Floats:
        """Return the mover's chance once the turn has ended on this score and run."""
        rival = self._rival[lanes]
        return 1 - self._solution.with_turns_left(
            self._left - 1, rival - score, np.minimum(score, rival), self._rival_run[lanes], run
        )
