"""Rolls grouped by the choices that they offer, which is all that a strategy needs to know of them."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple, Self

from farkle_bot.engine.fields import AllAlike
from farkle_bot.engine.odds import rolls
from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Rules, Scoring
from farkle_bot.engine.scoring import FACES, keeps

Option = tuple[int, int]
"""An option is a keep's points, in steps of 50, and the dice to roll after it.

The dice are a whole set after hot dice, and negative where they must be rolled to confirm the keep.
"""
Outcome = tuple[float, tuple[Option, ...]]
"""An outcome is the chance of a roll that offers these options."""


class TurnRules(NamedTuple):
    """The rules that change what a roll offers. Rule sets that agree in these share the tables for a turn."""

    scoring: Scoring
    dice: int
    confirm: bool
    must_roll_hot_dice: bool
    all_alike_wins: AllAlike

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(rules.scoring, rules.dice, rules.confirm, rules.must_roll_hot_dice, rules.all_alike_wins)

    @classmethod
    def for_points(cls, rules: Rules) -> Self:
        """Return the rules as they are to a player who counts points, for whom no roll wins outright."""
        return cls.of(rules)._replace(all_alike_wins=AllAlike.OFF)

    @property
    def dice_counts(self) -> range:
        return range(1, self.dice + 1)

    def outright_win_chance(self, count: int) -> float:
        faces = {AllAlike.OFF: 0, AllAlike.ONES: 1, AllAlike.ANY: len(FACES)}[self.all_alike_wins]
        return faces / 6.0**count if count == self.dice else 0.0


@lru_cache(maxsize=96)
def outcomes(turn_rules: TurnRules, count: int) -> tuple[Outcome, ...]:
    """Return the outcomes of rolling `count` dice. Farkles and outright wins are left out."""
    rules = Rules(**turn_rules._asdict())
    found = Counter[tuple[Option, ...]]()
    for roll, throws in rolls(count):
        options = set()
        for keep in keeps(rules.scoring, roll):
            left = count - len(keep.dice) or rules.dice
            options.add((keep.points // STEP, -left if rules.must_roll(keep.dice, hot_dice=False) else left))
        if options and not rules.wins_outright(roll):
            found[tuple(sorted(options))] += throws
    return tuple((throws / 6**count, options) for options, throws in found.items())


@lru_cache(maxsize=96)
def greedy_outcomes(turn_rules: TurnRules, count: int) -> tuple[Outcome, ...]:
    """Return the outcomes with only the highest-scoring option for each number of dice left."""
    found: dict[tuple[Option, ...], float] = {}
    for chance, options in outcomes(turn_rules, count):
        most = {left: gain for gain, left in options}
        best = tuple(sorted((gain, left) for left, gain in most.items()))
        found[best] = found.get(best, 0.0) + chance
    return tuple((chance, options) for options, chance in found.items())
