"""Solves a race to a target.

A "diagonal" is all the positions with the same sum of scores. A bank raises that sum, so diagonals are solved from the
last back. `tails` explains tracks, heads and tails.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from farkle_bot.ai.arrays import Floats, Ints
from farkle_bot.ai.backward import batches
from farkle_bot.ai.grid import LeadGrid
from farkle_bot.ai.settling import FirstRolls, settle
from farkle_bot.ai.solution import Progress, Solution, forbid_below
from farkle_bot.ai.standings import RaceIndex
from farkle_bot.ai.tails import SHARED_BY, Tails
from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY

_SMOOTH = 3e-4  # An extrapolation that missed by more met an edge, and says little about the next.
_RARE = 0.13  # A turn's tail begins where no more turns than this can reach.
_SHORTEST_HEAD, _LONGEST_HEAD = 36, 80
_FARKLE_VALUES = 512
_SETTLED = 3e-5
_FINELY_SETTLED = 1e-5  # What is left unsettled is noise in each sweep.
_ROUGHLY_SETTLED, _FAR = 3e-4, 12_000  # An exact finish makes first guesses poor, and a far one makes passes dear.
_FINISH = 80  # On this many last diagonals, whether to cross the line hangs on what a farkle is worth.
_SWEPT = 2e-6  # What a last sweep moves a chance by, on average.
_NOISE = 5e-5  # Sweeps that move less than this, and have stopped shrinking, can do no better.
_MOST_SWEEPS = 1_000


def solve_race(rules: Rules, progress: Progress) -> Solution:
    """Return the solution of a race.

    A penalty leads back to a diagonal that is not solved yet, so then the whole table is swept until it holds.
    """
    race = _Race(rules)
    if not rules.farkle_penalty:
        race.sweep(progress)
        return race.solution
    without = solve_race(replace(rules, farkle_penalty=0), lambda done: None)
    race.solution.starts[:] = np.tile(without.starts, (FARKLES_FOR_PENALTY,) * 2)

    def report(sweeps: int, done: float) -> None:
        progress(1 - (2 / 3) ** (sweeps + done))  # Nobody knows how many there will be.

    moved = 1.0
    for sweep in range(_MOST_SWEEPS):
        before = moved
        moved = race.sweep(partial(report, sweep))
        if moved < _SWEPT or before <= moved < _NOISE:
            progress(1)
            return race.solution
    raise ArithmeticError(f"no solution found for {rules}")


class _Race:
    def __init__(self, rules: Rules) -> None:
        self._standings = standings = RaceIndex(rules)
        shape = (len(standings.score),) * 2
        self.solution = Solution(rules, np.full(shape, 0.5))
        self._starts = self.solution.starts
        self._before = self._starts.copy()
        self._farkles = np.full(shape, 0.5)
        self._slopes = np.full(shape, 0.25)
        self._misses = np.zeros(shape)
        last_turn = self.solution.last_turn
        window = self.solution.backward.biggest_keep
        # Past this score a bank is worth the same to every player with the same lead.
        self._line = max(standings.target, int(standings.least.max()))
        self._longest = 2 * self._line + 2 * _LONGEST_HEAD + SHARED_BY + last_turn.longest + 2 * window
        # What a bank is worth, as [score after it, rival's standing]. Rows under the target are filled in as they come.
        self._banked = np.ones((standings.target + self._longest, shape[0]), np.float32)
        if rules.has_final_round:
            behind = np.arange(len(self._banked))[:, None] - standings.score
            self._banked -= last_turn.wins(behind, np.arange(shape[0]) > 0)
        self._head = max(last_turn.steps_until(_RARE), _SHORTEST_HEAD)
        # With an exact finish, what a farkle is worth jumps about along a track, and no line fits it.
        self._shares_tails = self._head <= _LONGEST_HEAD and not rules.exact_finish
        tolerance = _ROUGHLY_SETTLED if rules.exact_finish and rules.target > _FAR else _SETTLED
        self._tolerance = _FINELY_SETTLED if rules.farkle_penalty else tolerance
        self._grid = None
        if self._head > _LONGEST_HEAD and rules.has_final_round:
            by_lead = 1 - last_turn.wins(np.arange(self._longest), opened=True)
            self._grid = LeadGrid(self.solution, by_lead, 2 * self._line + window + 2, _FARKLE_VALUES)

    def sweep(self, progress: Progress) -> float:
        """Solve every diagonal once, and return how far a chance moved on average."""
        self._before = self._starts.copy()
        top = 2 * self._standings.target - 2
        high = top
        while high >= 0:
            # Chances change too fast near the finish for many diagonals to share their tails.
            low = max(high - min(SHARED_BY - 1, (top - high) // 4), 0)
            self._solve_diagonals(high, low)
            progress(1 - low / top)
            high = low - 1
        return float(np.abs(self._starts - self._before).mean())

    def _solve_diagonals(self, high: int, low: int) -> None:
        standings, target = self._standings, self._standings.target
        rivals = np.flatnonzero((standings.score > low - target) & (standings.score <= high))
        runs, rivals = np.repeat(np.arange(standings.runs), len(rivals)), np.tile(rivals, standings.runs)
        tails = self._tails(runs, rivals, high, low) if self._shares_tails else None
        for both in range(high, low - 1, -1):
            score = both - standings.score[rivals]
            tracks = np.flatnonzero((score >= 0) & (score < target))
            own, rival = runs[tracks] * target + score[tracks], rivals[tracks]
            if tails:
                self._solve_diagonal(own, rival, partial(self._up_to_tails, tails, tracks, both - low, own, rival))
            else:
                self._solve_diagonal(own, rival, partial(self._up_to_the_line, own, rival))

    def _tails(self, runs: Ints, rivals: Ints, high: int, low: int) -> Tails:
        standings, target = self._standings, self._standings.target
        lowest = low - standings.score[rivals]
        head = self._head * 3 // 2 if low > 2 * target - _FINISH else self._head
        # From the target's diagonal up, both players have opened.
        head += self.solution.rules.least_to_bank(opened=low >= target) // STEP
        totals = head + SHARED_BY + self.solution.last_turn.longest + self.solution.backward.biggest_keep
        farkles = self._farkles_to_come(runs, rivals, high, low)
        return Tails(self.solution, self._banks(lowest, rivals, totals), farkles, head)

    def _up_to_tails(
        self, tails: Tails, tracks: Ints, above: int, own: Ints, rival: Ints, lanes: Ints, farkle: Floats
    ) -> Floats:
        bank = self._banks(self._standings.score[own[lanes]], rival[lanes], tails.head)
        return tails.first_rolls(tracks[lanes], above, bank, farkle, self._standings.least[own[lanes]])

    def _up_to_the_line(self, own: Ints, rival: Ints, lanes: Ints, farkle: Floats) -> Floats:
        """Return each lane's chance by following its turn past the target. This is for where no tail can be shared."""
        standings, backward = self._standings, self.solution.backward
        values = np.empty(len(lanes))
        for part in batches(len(lanes), 80):  # Neighbours have about as far to go.
            mover, against = own[lanes[part]], rival[lanes[part]]
            score, least = standings.score[mover], standings.least[mover]
            depth = int(max(self._line - score.min(), least.max())) + 1
            room = standings.target - score if self.solution.rules.exact_finish else None
            bank = forbid_below(self._banks(score, against, depth + backward.biggest_keep), least, room)
            if self._grid:
                values[part] = self._grid.first_rolls(bank, farkle[part], score - standings.score[against])
            else:
                values[part] = backward.run(bank, farkle[part], depth, room)[0, -1]
        return values

    def _banks(self, score: Ints, rival: Ints, totals: int) -> Floats:
        """Return what a bank is worth, as [total, 1, lane]."""
        width = self._banked.shape[1]
        banks: Floats = self._banked.take(
            np.arange(totals)[:, None, None] * width + (score * width + rival), mode="clip"
        )
        return banks

    def _farkles_to_come(self, runs: Ints, rivals: Ints, high: int, low: int) -> Floats:
        """Guess what a farkle is worth on each track, at `high` and at `low`, from the diagonals solved last."""
        standings = self._standings
        last = standings.target - 1
        span = high - low + 1
        solved = high + 1 - standings.score[rivals]

        def known(score: Ints, beyond: Ints) -> Floats:
            # Where the track has yet to begin, a rival with more points stands in.
            beyond = (beyond - last).clip(0)
            own = runs * standings.target + (score - beyond).clip(0, last)
            farkles: Floats = self._farkles[own, standings.raised(rivals, beyond)]
            return farkles

        fall = (known(solved + span, solved + span) - known(solved, solved + span)) / span
        steps = np.minimum(solved, last) - np.array([solved - 1, solved - span]).clip(0, last)
        farkles: Floats = np.clip(known(solved, solved) - fall * steps, 0, 1)
        return farkles

    def _solve_diagonal(self, own: Ints, rival: Ints, first_rolls: FirstRolls) -> None:
        standings, starts = self._standings, self._starts
        own_up, rival_up = standings.raised(own, 1), standings.raised(rival, 1)
        inside = self._moved(own_up, rival) + self._moved(own, rival_up) - self._moved(own_up, rival_up)
        moved = np.where((own_up > own) & (rival_up > rival), inside, self._moved(own_up, rival_up))
        guess = (self._before[own, rival] + moved).clip(0, 1)

        # A farkle leads to another lane of this diagonal, unless it brings a penalty.
        after = standings.after_farkle[own]
        lost = standings.score[own] - standings.score[after]
        lane_of = np.zeros((standings.runs, len(starts)), int)
        lane_of[standings.farkles[own], rival] = np.arange(len(own))
        leads_to = np.where(lost, -1, lane_of[standings.farkles[rival], after])
        # That diagonal is from the last sweep. Guessing how this one will move it diverges where penalties are common.
        penalised = 1 - starts[rival, after]
        chance = (guess + self._misses[own_up, rival_up]).clip(0, 1)
        # The risk of a farkle goes with the lead, or with the points still needed for an exact finish.
        slope = self._slopes[own if self.solution.rules.exact_finish else own_up, rival_up]
        farkle = settle(first_rolls, chance, slope, leads_to, penalised, self._tolerance)

        starts[own, rival] = chance
        self._slopes[own, rival] = slope
        self._farkles[own, rival] = farkle
        self._misses[own, rival] = (chance - guess).clip(-_SMOOTH, _SMOOTH)
        has_banked = rival < standings.target
        self._banked[rival[has_banked], own[has_banked]] = 1 - chance[has_banked]

    def _moved(self, own: Ints, rival: Ints) -> Floats:
        """Return how far this sweep has moved these chances."""
        moved: Floats = self._starts[own, rival] - self._before[own, rival]
        return moved
