"""Rolls grouped by the choices that they offer, which is all that a strategy needs to know of them."""

from collections import Counter
from functools import lru_cache

from farkle_bot.engine.odds import rolls
from farkle_bot.engine.rules import STEP, Scoring
from farkle_bot.engine.scoring import ALL_DICE, keeps

DICE_COUNTS = range(1, ALL_DICE + 1)

Option = tuple[int, int]
"""A keep: its points in steps of 50, and the dice to roll after it (6 is hot dice)."""


@lru_cache(maxsize=96)
def outcomes(scoring: Scoring, count: int) -> tuple[tuple[float, tuple[Option, ...]], ...]:
    """The chance of each set of options from `count` dice. What is missing from 1 is a farkle."""
    found = Counter[tuple[Option, ...]]()
    for roll, throws in rolls(count):
        options = {(keep.points // STEP, count - len(keep.dice) or ALL_DICE) for keep in keeps(scoring, roll)}
        if options:
            found[tuple(sorted(options))] += throws
    return tuple((throws / 6**count, options) for options, throws in found.items())


@lru_cache(maxsize=96)
def greedy_outcomes(scoring: Scoring, count: int) -> tuple[tuple[float, tuple[Option, ...]], ...]:
    """As `outcomes`, for a player to whom more points with the same dice left are never worse."""
    found: dict[tuple[Option, ...], float] = {}
    for chance, options in outcomes(scoring, count):
        most = {left: gain for gain, left in options}
        best = tuple(sorted((gain, left) for left, gain in most.items()))
        found[best] = found.get(best, 0.0) + chance
    return tuple((chance, options) for options, chance in found.items())
