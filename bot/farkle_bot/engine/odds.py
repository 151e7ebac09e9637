"""Exact odds of a roll, counted from the scoring table."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import factorial, inf, prod

from farkle_bot.engine.rules import Rules, Scoring
from farkle_bot.engine.scoring import FACES, Dice, keeps


@dataclass(frozen=True, slots=True)
class Odds:
    """Counts over all `throws` of some number of dice."""

    throws: int
    farkles: int
    hot_dice: int
    best_points: int
    cheapest: tuple[tuple[int, int], ...] = ()
    """The throws that score, by the points of their smallest keep."""

    @property
    def farkle_chance(self) -> float:
        return self.farkles / self.throws

    @property
    def hot_dice_chance(self) -> float:
        return self.hot_dice / self.throws

    @property
    def mean_points(self) -> float:
        """The average best keep of a roll that scores."""
        return self.best_points / (self.throws - self.farkles)


@cache
def rolls(count: int) -> tuple[tuple[Dice, int], ...]:
    """Each sorted roll of `count` dice, with the number of throws that give it.

    >>> rolls(2)[:2]
    (((1, 1), 1), ((1, 2), 2))
    """
    return tuple(
        (roll, factorial(count) // prod(map(factorial, Counter(roll).values())))
        for roll in combinations_with_replacement(FACES, count)
    )


@lru_cache(maxsize=4_096)
def odds(scoring: Scoring, count: int) -> Odds:
    """The odds of rolling `count` dice.

    >>> odds(Scoring(), 6).farkles
    1080
    """
    farkles = hot_dice = best_points = 0
    cheapest = Counter[int]()
    for roll, throws in rolls(count):
        if not (options := keeps(scoring, roll)):
            farkles += throws
            continue
        best_points += throws * options[0].points
        cheapest[options[-1].points] += throws
        hot_dice += throws * any(len(keep.dice) == count for keep in options)
    return Odds(6**count, farkles, hot_dice, best_points, tuple(cheapest.items()))


def farkle_chance(rules: Rules, count: int, room: int | None = None) -> float:
    """Under all the rules. With an exact finish, `room` is what the turn still needs."""
    counted, most = odds(rules.scoring, count), inf if room is None else room
    farkles = counted.farkles + sum(throws for points, throws in counted.cheapest if points > most)
    for roll in filter(rules.wins_outright, ((face,) * count for face in FACES)):
        farkles -= all(keep.points > most for keep in keeps(rules.scoring, roll))
    return farkles / counted.throws
