"""Rolls grouped by the choices that they offer, which is all that a strategy needs to know of them."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from farkle_bot.engine.odds import rolls
from farkle_bot.engine.rules import STEP, AllAlike, Rules, Scoring
from farkle_bot.engine.scoring import ALL_DICE, FACES, keeps

Option = tuple[int, int]
"""A keep: its points in steps of 50, and the dice to roll after it (all of them is hot dice).

The dice are negative where they must be rolled to confirm the keep.
"""


class Variant(NamedTuple):
    """The house rules that change what a roll offers."""

    dice: int = ALL_DICE
    confirm: bool = False
    all_alike_wins: AllAlike = AllAlike.OFF

    @property
    def counts(self) -> range:
        return range(1, self.dice + 1)

    def wins_chance(self, count: int) -> float:
        """The chance that a roll of `count` dice wins the game outright."""
        faces = {AllAlike.OFF: 0, AllAlike.ONES: 1, AllAlike.ANY: len(FACES)}[self.all_alike_wins]
        return faces / 6.0**count if count == self.dice else 0.0


USUAL = Variant()


def variant_of(rules: Rules) -> Variant:
    return Variant(rules.dice, rules.confirm, rules.all_alike_wins)


def for_points(rules: Rules) -> Variant:
    """The variant for a player who counts points, to whom all alike is a roll like any other."""
    return Variant(rules.dice, rules.confirm)


@lru_cache(maxsize=96)
def outcomes(scoring: Scoring, count: int, variant: Variant = USUAL) -> tuple[tuple[float, tuple[Option, ...]], ...]:
    """The chance of each set of options from `count` dice. What is missing from 1 is a farkle or an outright win."""
    rules, found = Rules().with_values(variant._asdict()), Counter[tuple[Option, ...]]()
    for roll, throws in rolls(count):
        options = set()
        for keep in keeps(scoring, roll):
            left = count - len(keep.dice) or variant.dice
            options.add((keep.points // STEP, -left if rules.must_roll(keep.dice, hot_dice=False) else left))
        if options and not rules.wins_outright(roll):
            found[tuple(sorted(options))] += throws
    return tuple((throws / 6**count, options) for options, throws in found.items())


@lru_cache(maxsize=96)
def greedy_outcomes(
    scoring: Scoring, count: int, variant: Variant = USUAL
) -> tuple[tuple[float, tuple[Option, ...]], ...]:
    """As `outcomes`, for a player to whom more points with the same dice left are never worse."""
    found: dict[tuple[Option, ...], float] = {}
    for chance, options in outcomes(scoring, count, variant):
        most = {left: gain for gain, left in options}
        best = tuple(sorted((gain, left) for left, gain in most.items()))
        found[best] = found.get(best, 0.0) + chance
    return tuple((chance, options) for options, chance in found.items())
