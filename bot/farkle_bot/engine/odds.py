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
    cheapest: tuple[tuple[int, int], ...]
    """Each pair is the points of a smallest keep, and the number of throws whose smallest keep that is."""

    @property
    def farkle_chance(self) -> float:
        return self.farkles / self.throws

    @property
    def hot_dice_chance(self) -> float:
        return self.hot_dice / self.throws

    @property
    def mean_points(self) -> float:
        """Return the average best keep of a roll that scores."""
        return self.best_points / (self.throws - self.farkles)


@cache
def rolls(count: int) -> tuple[tuple[Dice, int], ...]:
    """Return each sorted roll of `count` dice, with the number of throws that give it.

    >>> rolls(2)[:2]
    (((1, 1), 1), ((1, 2), 2))
    """
    return tuple(
        (roll, factorial(count) // prod(map(factorial, Counter(roll).values())))
        for roll in combinations_with_replacement(FACES, count)
    )


@lru_cache(maxsize=4_096)
def odds(scoring: Scoring, count: int) -> Odds:
    """Return the odds of rolling `count` dice.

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
        if any(len(keep.dice) == count for keep in options):
            hot_dice += throws
    return Odds(6**count, farkles, hot_dice, best_points, tuple(cheapest.items()))


def farkle_chance(rules: Rules, count: int, room: int | None = None) -> float:
    """Return the chance that `count` dice farkle. With an exact finish, `room` is what the turn still needs."""
    counted = odds(rules.scoring, count)
    most = inf if room is None else room
    farkles = counted.farkles + sum(throws for points, throws in counted.cheapest if points > most)
    for face in FACES:
        roll = (face,) * count
        if rules.wins_outright(roll) and all(keep.points > most for keep in keeps(rules.scoring, roll)):
            farkles -= 1  # It has no legal keep, but it wins the game.
    return farkles / counted.throws
