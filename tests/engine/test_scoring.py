from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given, settings

from farkle_bot.engine.moves import read_dice
from farkle_bot.engine.odds import odds
from farkle_bot.engine.presets import FIRST_PRESETS, PRESETS
from farkle_bot.engine.ranges import Times
from farkle_bot.engine.scoring import keeps, score
from tests.slow import slow
from tests.strategies import scorings

KEEPS = {  # classic, modern, boxed, tavern, zilch, basic
    "1111": (2000, 1100, 1000, 2000, 2000, 1100),
    "1115": (1050, 1050, 350, 1050, 1050, 1050),
    "4444": (800, 1000, 1000, 800, 800, None),
    "444444": (3200, 3000, 3000, 3200, 3200, 800),
    "114455": (1500, 1500, 1500, None, 1500, None),
    "222233": (None, 1500, 1500, None, 1500, None),
    "111155": (2100, 1500, 1500, 2100, 2100, 1200),
    "222333": (500, 2500, 2500, 500, 500, 500),
    "123455": (None, None, None, 550, None, None),
    "112345": (None, None, None, 600, None, None),
    "223346": (None, None, None, None, 500, None),
    "12": (None,) * 6,
}


def partitions(dice):
    """Every way to split dice into groups."""
    if not dice:
        yield []
        return
    for groups in partitions(dice[1:]):
        yield [dice[:1], *groups]
        for index, group in enumerate(groups):
            yield [*groups[:index], dice[:1] + group, *groups[index + 1 :]]


def group_value(scoring, group):
    """What a group is worth as one combination, judged by its shape."""
    shape, face = sorted(Counter(group).values()), Counter(group).most_common()[0][0]
    triple = getattr(scoring, "three_" + ["ones", "twos", "threes", "fours", "fives", "sixes"][face - 1])
    if shape == [1]:
        return {1: scoring.single_one, 5: scoring.single_five}.get(face, 0)
    if len(shape) == 1 or shape == [2, 3]:
        sets = [0, triple, scoring.four_of_a_kind, scoring.five_of_a_kind, scoring.six_of_a_kind]
        value = scoring.full_house if len(shape) == 2 else sets[len(group) - 2]
        return value.factor * triple + value.plus if isinstance(value, Times) else value
    runs = {(1, 2, 3, 4, 5): scoring.low_straight, (2, 3, 4, 5, 6): scoring.high_straight}
    shapes = {(1,) * 6: scoring.straight, (2, 2, 2): scoring.three_pairs}
    shapes |= {(2, 4): scoring.four_and_pair, (3, 3): scoring.two_triplets}
    return runs.get(group) or shapes.get(tuple(shape), 0)


def brute_force(scoring):
    """A function from a sorted roll to its legal keeps and their points, sharing no code with the engine."""
    value = cache(lambda group: group_value(scoring, group))

    @cache
    def points(dice):
        return max((sum(map(value, groups)) for groups in partitions(dice) if all(map(value, groups))), default=0)

    @cache
    def legal(roll):
        subsets = {
            tuple(d for d, on in zip(roll, mask, strict=True) if on) for mask in product((0, 1), repeat=len(roll))
        }
        found = {dice: points(dice) for dice in subsets if points(dice)}
        return {roll: scoring.nothing} if not found and len(roll) == 6 and scoring.nothing else found

    return legal


@pytest.mark.parametrize("preset", [name if name == "zilch" else slow(name) for name in PRESETS])
def test_every_keep_of_every_throw_matches_a_brute_force(preset):
    scoring = PRESETS[preset].scoring
    expected = brute_force(scoring)
    for count in range(1, 7):
        for throw in product(range(1, 7), repeat=count):
            assert {keep.dice: keep.points for keep in keeps(scoring, throw)} == expected(tuple(sorted(throw)))


@pytest.mark.slow
@settings(max_examples=15)
@given(scorings())
def test_any_scoring_table_matches_a_brute_force(scoring):
    assert_matches_a_brute_force(scoring)


def test_a_table_with_every_combination_matches_a_brute_force():
    sets = {"four_of_a_kind": Times(1, 500), "five_of_a_kind": 2_000, "full_house": Times(1, 250)}
    others = {"two_triplets": 2_500, "low_straight": 500, "high_straight": 750}
    assert_matches_a_brute_force(PRESETS["zilch"].with_values(sets | others).scoring)


def assert_matches_a_brute_force(scoring):
    expected = brute_force(scoring)
    for roll in combinations_with_replacement(range(1, 7), 6):
        assert {keep.dice: keep.points for keep in keeps(scoring, roll)} == expected(roll)
        for keep in keeps(scoring, roll):
            assert sum(part.points for part in keep.parts) == keep.points
            assert tuple(sorted(face for part in keep.parts for face in part.dice)) == keep.dice


@pytest.mark.parametrize(("dice", "points"), KEEPS.items())
def test_reference_keeps(dice, points):
    found = [score(rules.scoring, read_dice(dice)) for rules in map(PRESETS.get, FIRST_PRESETS)]
    assert tuple(keep and keep.points for keep in found) == points


def test_a_bigger_set_does_not_hide_the_triple():
    found = keeps(PRESETS["classic"].scoring, (2, 2, 2, 2, 3, 4))
    assert [(keep.dice, keep.points) for keep in found] == [((2, 2, 2, 2), 400), ((2, 2, 2), 200)]


@pytest.mark.parametrize("preset", ["classic", "modern"])
def test_throws_that_farkle(preset):
    assert [odds(PRESETS[preset].scoring, count).farkles for count in range(1, 7)] == [4, 16, 60, 204, 600, 1080]


@pytest.mark.parametrize(("preset", "farkles"), [("tavern", 1440), ("basic", 1440), ("zilch", 0)])
def test_six_dice_farkle_by_the_table_in_force(preset, farkles):
    assert odds(PRESETS[preset].scoring, 6).farkles == farkles


@pytest.mark.parametrize(
    ("name", "value", "dice", "points"),
    [
        ("full_house", Times(1, 250), "55511", 750),
        ("full_house", Times(1, 250), "11133", 1_250),
        ("full_house", 1_500, "22233", 1_500),
        ("full_house", 600, "11155", 1_100),  # Counted in the way that gives the most.
        ("four_of_a_kind", Times(1, 1_000), "3333", 1_300),
    ],
)
def test_a_full_house_and_sets_on_top_of_the_triple(name, value, dice, points):
    assert score(PRESETS["classic"].with_values({name: value}).scoring, read_dice(dice)).points == points
