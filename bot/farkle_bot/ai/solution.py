"""A solved rule set: the chance of winning at the start of each turn between two perfect players."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from farkle_bot.ai.backward import ILLEGAL, BackwardPass, Floats, Ints, backward_pass
from farkle_bot.engine.rules import STEP, Rules
from farkle_bot.engine.scoring import ALL_DICE

_CUT_OFF = 1e-7  # A turn is followed until what is left of it cannot change a chance by this much.
_NEGLIGIBLE = 1e-9
_LONGEST_TURNS = (640, 1_280, 2_560)  # In steps of 50. The first that is hardly ever reached will do.


class LastTurn:
    """The chances of a player with one turn left, by the steps of 50 that they are behind."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        backward = backward_pass(rules.scoring, rules.must_roll_hot_dice)
        for longest in _LONGEST_TURNS:
            # One pass serves every deficit: at a total of t, what is left to make up is `longest` - t.
            lead = np.arange(longest + 2 + backward.biggest_keep) - longest
            bank = np.stack([final_share(lead), lead >= 0], axis=1)[:, None]
            rolling = backward.run(bank, np.zeros(2), longest + 2)[::-1]
            if rolling[-1, -1, 1] < _NEGLIGIBLE:
                break
        self.longest = longest
        self._to_win, self._to_reach = rolling[..., 0].copy(), rolling[..., 1].copy()

    def reach(self, total: Ints, dice: int = ALL_DICE) -> Floats:
        """The best chance of banking at least `total` more."""
        return self._to_reach[:, dice - 1].take(total + 1, mode="clip")

    def wins(
        self, behind: Ints, opened: NDArray[np.bool_] | bool, dice: int = ALL_DICE, inherited: Ints | int = 0
    ) -> Floats:
        """The chance of overtaking, a tie counting half."""
        least = np.where(opened, self._rules.least_to_bank(True), self._rules.least_to_bank(False)) // STEP
        by_enough = self._to_win[:, dice - 1].take(behind - inherited + 1, mode="clip")
        return np.where(behind < least, self.reach(least - inherited, dice), by_enough)


@lru_cache(maxsize=16)
def last_turn(rules: Rules) -> LastTurn:
    """The last-turn table for these rules, made once."""
    return LastTurn(rules)


@dataclass(frozen=True, eq=False)
class Solution:
    """`starts` holds the chance of the player about to roll, a draw counting half.

    In a race to a target it is [own score, rival's score] in steps of 50, where 0 has not opened. In fixed
    rounds it is [turns left for both together, lead], with a lead of 0 in the middle.
    """

    rules: Rules
    starts: Floats

    @cached_property
    def backward(self) -> BackwardPass:
        return backward_pass(self.rules.scoring, self.rules.must_roll_hot_dice)

    @cached_property
    def last_turn(self) -> LastTurn:
        return last_turn(self.rules)

    @property
    def first_player_wins(self) -> float:
        return float(
            self.with_turns_left(2 * self.rules.rounds, np.array(0)) if self.rules.rounds else self.starts[0, 0]
        )

    def depth(self, bank: Floats, farkle: Floats, in_hand: int = 0) -> int:
        """How far to follow a turn, so that its values hold for totals up to `in_hand`."""
        totals = np.arange(len(bank) - self.backward.biggest_keep)
        gain = self.backward.most_to_gain(bank[: len(totals)], farkle).max(axis=(1, 2))
        matters = gain * self.last_turn.reach(totals - in_hand) > _CUT_OFF
        return int(totals[matters].max(initial=in_hand)) + 1

    def with_turns_left(self, turns: int, lead: Ints) -> Floats:
        """In fixed rounds, the chance of the player about to roll."""
        chances: Floats = self.starts[turns].take(lead + self.starts.shape[1] // 2, mode="clip")
        return chances


def final_share(lead: Ints) -> Floats:
    """What a game that ends with this lead is worth."""
    return np.where(lead == 0, 0.5, lead > 0)


def forbid_below(bank: Floats, least: Ints | int) -> Floats:
    """`bank`, as [total, dice or 1, lane], with the totals below `least` steps made illegal."""
    return np.where(np.arange(len(bank))[:, None, None] < np.maximum(least, 1), ILLEGAL, bank)
