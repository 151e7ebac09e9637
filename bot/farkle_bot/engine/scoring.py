"""What dice are worth. Dice are tuples of faces."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations

from farkle_bot.engine.ranges import Times
from farkle_bot.engine.rules import Scoring

Dice = tuple[int, ...]
FACES = range(1, 7)
UNSEEN = 0
"""This stands for a real die whose face nobody has told the engine."""
ALL_DICE = 6
"""No game is played with more dice than this."""

_TRIPLES = ("three_ones", "three_twos", "three_threes", "three_fours", "three_fives", "three_sixes")
_SETS = {4: "four_of_a_kind", 5: "five_of_a_kind", 6: "six_of_a_kind"}


@dataclass(frozen=True, slots=True)
class Part:
    """One combination inside a keep. `combination` is a field of `Scoring`."""

    combination: str
    dice: Dice
    points: int


@dataclass(frozen=True, slots=True)
class Keep:
    """Sorted dice that all score, counted in the way that gives the most points."""

    dice: Dice
    points: int
    parts: tuple[Part, ...]


def score(scoring: Scoring, dice: Iterable[int]) -> Keep | None:
    """Return these dice as a keep, or None unless every die scores.

    >>> score(Scoring(), (1, 5, 1, 1)).points
    1050
    >>> score(Scoring(), (1, 2)) is None
    True
    """
    return _legal_keeps(scoring).get(tuple(sorted(dice)))


def keeps(scoring: Scoring, roll: Iterable[int]) -> tuple[Keep, ...]:
    """Return every legal keep of a roll, most points (then most dice) first. A farkle has none.

    >>> [keep.dice for keep in keeps(Scoring(), (5, 2, 3, 1))]
    [(1, 5), (1,), (5,)]
    """
    return _keeps_of_sorted(scoring, tuple(sorted(roll)))


@lru_cache(maxsize=16_384)
def _keeps_of_sorted(scoring: Scoring, roll: Dice) -> tuple[Keep, ...]:
    legal = _legal_keeps(scoring)
    found = [legal[dice] for dice in _selections(roll) if dice in legal]
    return tuple(sorted(found, key=lambda keep: (-keep.points, -len(keep.dice), keep.dice)))


def _selections(roll: Dice) -> set[Dice]:
    return {dice for size in range(1, len(roll) + 1) for dice in combinations(roll, size)}


@lru_cache(maxsize=256)
def _legal_keeps(scoring: Scoring) -> dict[Dice, Keep]:
    """Return every legal keep by its dice. Each is grown from a smaller one, a combination at a time."""
    parts = [part for part in _combinations(scoring) if part.points]
    best = {part.dice: Keep(part.dice, part.points, (part,)) for part in sorted(parts, key=_points)}
    for size in range(1, ALL_DICE):
        for keep in [keep for keep in best.values() if len(keep.dice) == size]:
            for part in parts:
                dice = tuple(sorted(keep.dice + part.dice))
                points = keep.points + part.points
                if len(dice) <= ALL_DICE and (dice not in best or points > best[dice].points):
                    best[dice] = Keep(dice, points, tuple(sorted((*keep.parts, part), key=_points)[::-1]))
    if scoring.nothing:
        for dice in combinations_with_replacement(FACES, ALL_DICE):
            if best.keys().isdisjoint(_selections(dice)):
                best[dice] = Keep(dice, scoring.nothing, (Part("nothing", dice, scoring.nothing),))
    return best


def _points(part: Part) -> int:
    return part.points


def _combinations(scoring: Scoring) -> Iterator[Part]:
    def part(name: str, dice: Iterable[int]) -> Part:
        return Part(name, tuple(sorted(dice)), getattr(scoring, name))

    yield part("single_one", [1])
    yield part("single_five", [5])
    for face, name in zip(FACES, _TRIPLES, strict=True):
        triple = part(name, [face] * 3)
        yield triple
        bigger = [(set_name, (face,) * size) for size, set_name in _SETS.items()]
        bigger += [("full_house", tuple(sorted([*triple.dice, pair, pair]))) for pair in FACES if pair != face]
        for bigger_name, dice in bigger:
            value = getattr(scoring, bigger_name)
            points = value.factor * triple.points + value.plus if isinstance(value, Times) else value
            yield Part(bigger_name, dice, points)
    yield part("straight", FACES)
    yield part("low_straight", range(1, 6))
    yield part("high_straight", range(2, 7))
    yield from (part("three_pairs", faces * 2) for faces in combinations(FACES, 3))
    yield from (part("two_triplets", faces * 3) for faces in combinations(FACES, 2))
    yield from (part("four_and_pair", [four] * 4 + [pair] * 2) for four, pair in permutations(FACES, 2))
