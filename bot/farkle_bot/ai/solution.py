"""A solved rule set: the chance of winning at the start of each turn between two perfect players."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from farkle_bot.ai.arrays import ILLEGAL, Bools, Floats, Ints
from farkle_bot.ai.backward import BackwardPass, backward_pass
from farkle_bot.ai.outcomes import TurnRules
from farkle_bot.ai.standings import HIGH_SCORE, RaceIndex, RoundsIndex, Standing
from farkle_bot.engine.game import Game
from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Rules

Progress = Callable[[float], object]
"""A solve calls this with the share of the work that is done, from 0 to 1."""

_CUT_OFF = 1e-7  # A turn is followed until what is left of it cannot change a chance by this much.
_NEGLIGIBLE = 1e-9
_LONGEST_TURNS = (640, 1_280, 2_560)  # In steps of 50. The first that is hardly ever reached will do.


class LastTurn:
    """The chances of a player in the final round, by the steps of 50 that they are behind.

    One pass serves every deficit: at a total of t, what is left to make up is `longest` - t.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        backward = backward_pass(TurnRules.of(rules))

        def by_deficit(bank: Floats, past: int, win: float) -> Floats:
            """Return the value of rolling by the deficit, following each turn until it leads by `past`."""
            rolling = backward.run(bank, np.zeros(bank.shape[2]), self.longest + 2 + past, win=win)
            return rolling[self.longest + 1 :: -1]

        for self.longest in _LONGEST_TURNS:
            lead = np.arange(2 * self.longest + 2 + backward.biggest_keep)[:, None, None] - self.longest
            self._to_reach = by_deficit((lead >= 0).astype(float), 0, win=0)[..., 0]
            if self._to_reach[-1, -1] < _NEGLIGIBLE:
                break
        # A lane for each lead that a least bank can force on a player who is less than that behind.
        self._most_short = rules.least_to_bank(False) // STEP
        ahead = np.ones(lead.shape)
        past = self.longest if rules.open_final_round else self._most_short

        def fill(lanes: int) -> None:
            won = by_deficit(np.where(lead < np.arange(lanes), 0.0, np.where(lead == 0, 0.5, ahead)), past, win=1)
            self._to_win = won[..., 0].copy()
            self._from_close = won[: self._most_short + 2].copy()

        # In an open final round the rival replies in turn, so the table is built on itself until it holds.
        while rules.open_final_round:
            fill(rules.least_bank // STEP + 1)
            change = 1 - self.wins(lead.clip(1), opened=True) - ahead
            ahead += change * 0.7  # Each reply undoes some of the last change, so a whole step overshoots.
            if np.abs(change).max() < _CUT_OFF:
                break
        fill(self._most_short + 1)

    def reach(self, total: Ints) -> Floats:
        """Return the best chance of banking at least `total` more, from a whole set of dice."""
        return self._to_reach[:, -1].take(total + 1, mode="clip")

    def steps_until(self, chance: float) -> int:
        """Return the first total that no turn reaches with more than this chance."""
        return int((self.reach(np.arange(self.longest)) > chance).sum())

    def wins(self, behind: Ints, opened: Bools | bool, dice: int | None = None, inherited: Ints | int = 0) -> Floats:
        """Return the chance of overtaking and staying ahead, a tie counting half.

        A piggyback starts with `dice` and an `inherited` total.
        """
        rules = self._rules
        row = behind - inherited + 1
        column = (dice or rules.dice) - 1
        short = np.where(opened, rules.least_to_bank(True), rules.least_to_bank(False)) // STEP - behind
        close = self._from_close[
            np.clip(row, 0, self._most_short + 1), column, short.clip(0, self._from_close.shape[2] - 1)
        ]
        return np.where(short > 0, close, self._to_win[:, column].take(row, mode="clip"))


last_turn = lru_cache(maxsize=16)(LastTurn)


@dataclass(frozen=True, eq=False)
class Solution:
    """`starts` holds the chance of the player about to roll, a draw counting half.

    In a race to a target it is [own standing, rival's standing], as `RaceIndex` numbers them. In fixed rounds it is
    [row, lead], with the rows of `RoundsIndex` and a lead of 0 in the middle.
    """

    rules: Rules
    starts: Floats

    @cached_property
    def backward(self) -> BackwardPass:
        return backward_pass(TurnRules.of(self.rules))

    @cached_property
    def standings(self) -> RaceIndex:
        return RaceIndex(self.rules)

    @cached_property
    def rows(self) -> RoundsIndex:
        return RoundsIndex(self.rules)

    @cached_property
    def last_turn(self) -> LastTurn:
        return last_turn(self.rules)

    @property
    def first_player_wins(self) -> float:
        if not self.rules.rounds:
            return float(self.starts[0, 0])
        return float(self.with_turns_left(2 * self.rules.rounds, np.array(0), lower=0))

    def depth(self, bank: Floats, farkle: Floats, in_hand: int = 0, start: int = 0, cut_off: float = _CUT_OFF) -> int:
        """Return how far to follow a turn, so that its values hold for totals up to `in_hand`.

        Totals count from where `bank` begins, which is `start` steps into the turn.
        """
        totals = np.arange(len(bank) - self.backward.biggest_keep)
        gain = self.backward.most_to_gain(bank[: len(totals)], farkle).max(axis=(1, 2))
        matters = gain * self.last_turn.reach(totals + start - in_hand) > cut_off
        return int(totals[matters].max(initial=in_hand)) + 1

    def with_turns_left(
        self, turns: int, lead: Ints, lower: Ints | int = HIGH_SCORE, own: Ints | int = 0, rival: Ints | int = 0
    ) -> Floats:
        """Return the chance of the player about to roll in fixed rounds.

        `lower` is the lower of the two scores, and `own` and `rival` are each player's `Standing.run`.
        """
        width = self.starts.shape[1]
        places = self.rows.row(turns, lower, own, rival) * width + np.clip(lead + width // 2, 0, width - 1)
        chances: Floats = self.starts.take(places).astype(float)
        return chances

    def between(self, own: Standing, rival: Standing, turns: int) -> Floats:
        """Return the chance of the player about to roll. In fixed rounds, both together have `turns` left."""
        if self.rules.rounds:
            lead = own.score - rival.score
            lower = np.minimum(own.score, rival.score)
            return self.with_turns_left(turns, lead, lower, own.run(self.rules), rival.run(self.rules))
        chances: Floats = self.starts[self.standings.index(own), self.standings.index(rival)].astype(float)
        return chances


def room_of(*games: Game) -> Ints | None:
    """Return the turn total that makes an exact finish in each game, in steps of 50, or None without that rule."""
    if games[0].room is None:
        return None
    return np.array([(game.rules.target - game.seat.score) // STEP for game in games])


def final_share(lead: Ints) -> Floats:
    """Return the share of the win for a player who ends with this lead: 1, a half or 0."""
    return np.where(lead == 0, 0.5, lead > 0)


def forbid_below(bank: Floats, least: Ints | int, room: Ints | None = None) -> Floats:
    """Return `bank`, as [total, dice or 1, lane], with totals below `least` illegal unless they finish exactly."""
    least = np.maximum(least if room is None else np.minimum(least, room), 1)
    return np.where(np.arange(len(bank))[:, None, None] < least, ILLEGAL, bank)
