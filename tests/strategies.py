"""Generators of rule sets, for property tests."""

from dataclasses import replace

from hypothesis import strategies as st

from farkle_bot.engine.fields import MAX_ROUNDS, SCORING_FIELDS, AllAlike
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.ranges import MAX_TIMES, STEP, Times
from farkle_bot.engine.rules import AMOUNTS, COMBINATIONS, Rules


def amounts(limit, high=None):
    values = st.integers(limit.low // STEP, (high or limit.high) // STEP).map(lambda steps: steps * STEP)
    return st.just(0) | values if limit.can_be_off else values


@st.composite
def scorings(draw):
    changes = {}
    for name in draw(st.lists(st.sampled_from(list(COMBINATIONS)), unique=True)):
        times = st.integers(2, MAX_TIMES).map(Times) if name.endswith("_of_a_kind") else st.nothing()
        plus = st.sampled_from([Times(1, 50), Times(1, 1_000)]) if SCORING_FIELDS[name].plus else st.nothing()
        changes[name] = draw(amounts(COMBINATIONS[name]) | times | plus)
    if changes.get("single_one") == changes.get("single_five") == 0:
        del changes["single_five"]
    return replace(draw(st.sampled_from(list(PRESETS.values()))).scoring, **changes)


def rule_sets(highest_target=None):
    """Rules with each part in range; not all of them are playable."""
    return st.builds(
        Rules,
        scoring=scorings(),
        target=amounts(AMOUNTS["target"], highest_target),
        opening=amounts(AMOUNTS["opening"]),
        least_bank=amounts(AMOUNTS["least_bank"]),
        farkle_penalty=amounts(AMOUNTS["farkle_penalty"]),
        final_round=st.booleans(),
        must_roll_hot_dice=st.booleans(),
        piggyback=st.booleans(),
        rounds=st.just(0) | st.integers(0, MAX_ROUNDS),
        dice=st.sampled_from([6, 5]),
        exact_finish=st.sampled_from([False, False, False, True]),
        confirm=st.booleans(),
        all_alike_wins=st.sampled_from(AllAlike),
        open_final_round=st.sampled_from([False, False, False, True]),
    )
