"""The backward pass over one turn, from its highest total down to 0. `arrays` explains lanes and axes."""

import math
from functools import lru_cache

import numpy as np

from farkle_bot.ai.arrays import ILLEGAL, Floats, Ints
from farkle_bot.ai.circuit import CACHE_LINE, Circuit, keep_table, overshoot_value
from farkle_bot.ai.outcomes import Option, TurnRules, outcomes
from farkle_bot.ai.points import survival

_LANES = 256  # More than this at once no longer fit the processor's cache.
_SIDE_BY_SIDE = CACHE_LINE // 4  # In single precision, `Circuit` pads its lanes to a multiple of this.
_ROUNDING = 5e-7  # Single precision cannot tell chances apart that are closer than this.


class BackwardPass:
    """Works out what rolling is worth at each turn total, given what a bank and a farkle are worth."""

    def __init__(self, rules: TurnRules) -> None:
        # A table of keeps has a column for each number of dice that a keep can leave, as in `Option`.
        lefts = list(rules.dice_counts)
        if rules.confirm:
            lefts = [-count for count in lefts] + lefts
        self._forced_survival = {
            column: survival(rules)[left]
            for column, left in enumerate(lefts)
            if left < 0 or (rules.must_roll_hot_dice and left == rules.dice)
        }
        self._dice = rules.dice
        self._columns = len(lefts)
        rolls = [(count, *outcome) for count in rules.dice_counts for outcome in outcomes(rules, count)]
        self._every_keep = self._hot_dice_first = Circuit(rolls, lefts, rules)
        self.biggest_keep = max(gain for _, _, options in rolls for gain, _ in options)
        self._least_risk = 0.0
        if not self._forced_survival:
            self._least_risk = self._every_keep.farkle_chances[-1]
            fewer = [(count, chance, _at_least_hot_dice(options, rules.dice)) for count, chance, options in rolls]
            self._hot_dice_first = Circuit(fewer, lefts, rules)
            passed_up = (
                gain for (*_, each), (*_, taken) in zip(rolls, fewer, strict=True) for gain, _ in {*each} - {*taken}
            )
            self._biggest_passed_up = max(passed_up, default=0)

    def most_to_gain(self, bank: Floats, farkle: Floats | float) -> Floats:
        """Return a bound on what rolling can add to a chance of winning, over a bank that is worth `bank`."""
        return 1 - self._least_risk * (1 - farkle) - bank

    def run(self, bank: Floats, farkle: Floats, depth: int, room: Ints | None = None, win: float = 1.0) -> Floats:
        """Return the value of rolling, as [total, dice, lane], for each total below `depth`.

        `bank` is [total, dice or 1, lane]. It goes `biggest_keep` past `depth`, where every turn is taken to bank.
        `farkle` is [lane], and so is `room`, the turn total that makes an exact finish. `win` is the value of winning
        outright. The sums are done in the precision of `bank`.
        """
        return self.work_back(self.banking(bank, farkle, depth, room), farkle, depth, room, win)

    def run_before(self, later: Floats, bank: Floats, farkle: Floats) -> Floats:
        """Do as `run` does, given `later`, the value of rolling on the last `biggest_keep` totals of `bank`."""
        kept = self.banking(bank, farkle, len(bank))[: len(bank)]
        depth = len(bank) - len(later)
        known = kept[depth:].reshape(len(later), -1, self._dice, len(farkle))
        np.maximum(known, later[:, None], out=known)
        return self.work_back(kept, farkle, depth)

    def banking(self, bank: Floats, farkle: Floats, depth: int, room: Ints | None = None) -> Floats:
        """Return the value of each keep to a player who banks it, as [total, dice left, lane]. See `run`."""
        totals = depth + self.biggest_keep
        if room is not None:  # Every overshoot is worth the same, and `Circuit` reads the last row for any beyond it.
            totals = min(totals, max(depth, room.max() + 1) + 1)
        bank = bank[:totals]
        kept = keep_table(totals, self._columns, len(farkle), bank.dtype)
        known = kept[: len(bank)]
        known.reshape(len(bank), -1, self._dice, len(farkle))[:] = bank[:, None]
        for left, chance in self._forced_survival.items():
            known[:depth, left] = ILLEGAL
            known[depth:, left] = farkle + chance * (known[depth:, left] - farkle)
        if room is not None:
            near = slice(max(room.min(), 0), max(room.max() + 1, 0))  # A masked copy is slow, so keep it small.
            total = np.arange(len(bank))[near, None, None]
            past = overshoot_value(farkle).astype(bank.dtype)
            np.copyto(known[near], np.where(total == room, bank[near, :1], past), where=total >= room)
            known[near.stop :] = past
        return kept

    def work_back(self, kept: Floats, farkle: Floats, depth: int, room: Ints | None = None, win: float = 1.0) -> Floats:
        """Raise `kept` from the value of banking to that of the better choice, and return that of rolling."""
        if room is not None or self._hot_dice_first is self._every_keep:
            return self._every_keep.run(kept, farkle, depth, room, win)
        # Taking hot dice when they are offered halves the work. That is nearly always best, but more points
        # can be worse just under the target, so lanes in which it may not be are done again in full.
        banking = kept[:depth].copy()
        rolling = self._hot_dice_first.run(kept, farkle, depth, room, win)
        end = depth + self._biggest_passed_up
        worst_to_come = kept[1 : end + 1, -1] + _ROUNDING
        worst_to_come[-1] = kept[end:, -1].min(axis=0) + _ROUNDING
        for shift in (2**power for power in range(end.bit_length())):  # Quicker than `accumulate` down columns.
            worst_to_come[:-shift] = np.minimum(worst_to_come[:-shift], worst_to_come[shift:])
        doubtful = np.flatnonzero((kept[:end, :-1].max(axis=1) > worst_to_come).any(axis=0))
        if len(doubtful):
            again = keep_table(len(kept), self._columns, len(doubtful), kept.dtype)
            again[:depth], again[depth:] = banking[..., doubtful], kept[depth:, :, doubtful]
            rolling[..., doubtful] = self._every_keep.run(again, farkle[doubtful], depth, room, win)
            kept[:depth, :, doubtful] = again[:depth]
        return rolling


backward_pass = lru_cache(maxsize=32)(BackwardPass)


def batches(lanes: int, most: int = _LANES) -> list[slice]:
    """Split the lanes into slices of about equal size, to be run one after another."""
    size = _SIDE_BY_SIDE * math.ceil(lanes / math.ceil(lanes / most) / _SIDE_BY_SIDE)
    return [slice(start, start + size) for start in range(0, lanes, size)]


def _at_least_hot_dice(options: tuple[Option, ...], dice: int) -> tuple[Option, ...]:
    """Return the options that score no less than the one that brings hot dice, if there is one."""
    hot = max((gain for gain, left in options if left == dice), default=0)
    return tuple((gain, left) for gain, left in options if gain >= hot)
