"""Refuses rule sets whose parts are each in range, but which clash or would hardly ever end."""

from collections import Counter
from functools import lru_cache
from math import gcd

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.odds import rolls
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import keeps
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY

MOST_TURNS_TO_BANK = 50
MOST_TURNS_TO_TARGET = 200


@lru_cache(maxsize=256)
def check_playable(rules: Rules) -> Rules:
    """Return `rules`, or raise BadInput naming what to change. This is too slow for the event loop.

    The yardstick is a plain player, who keeps the most points and banks as soon as that is allowed.
    """
    _check_ending(rules)
    chance, points = _plain_turn(rules, rules.least_bank)
    opening_chance, _ = _plain_turn(rules, rules.least_to_bank(opened=False))
    if chance * MOST_TURNS_TO_BANK < 1:
        raise BadInput(
            Phrase(
                "With this scoring, fewer than 1 turn in {n} would reach the least bank of {amount}. "
                "Lower the least bank, or raise the scores.",
                n=MOST_TURNS_TO_BANK,
                amount=rules.least_bank,
            )
        )
    if opening_chance * MOST_TURNS_TO_BANK < 1:
        raise BadInput(
            Phrase(
                "With this scoring, fewer than 1 turn in {n} would reach the opening of {amount}. "
                "Lower the opening, or raise the scores.",
                n=MOST_TURNS_TO_BANK,
                amount=rules.opening,
            )
        )
    if rules.rounds:
        return rules
    streak = (1 - chance) ** FARKLES_FOR_PENALTY
    penalties = rules.farkle_penalty * streak * chance / (1 - streak)
    if penalties > points / 2:
        raise BadInput(
            Phrase(
                "With this scoring, the three-farkle penalty would take back most of what is banked. "
                "Lower the penalty or the least bank, or raise the scores."
            )
        )
    if rules.target / (points - penalties) > MOST_TURNS_TO_TARGET:
        raise BadInput(
            Phrase(
                "With this scoring, reaching {target} would take over {n} turns each. "
                "Lower the target or the least bank, or raise the scores.",
                target=rules.target,
                n=MOST_TURNS_TO_TARGET,
            )
        )
    return rules


def _check_ending(rules: Rules) -> None:
    if rules.exact_finish and rules.rounds:
        raise BadInput(Phrase("An exact finish needs a target, and fixed rounds have none. Switch one of them off."))
    if rules.open_final_round and not rules.has_final_round:
        raise BadInput(
            Phrase(
                "An open final round needs the final round on, with no exact finish and no fixed rounds. "
                "Change that, or switch it off."
            )
        )
    if rules.exact_finish and (gap := _unclosable_gap(rules)):
        raise BadInput(
            Phrase(
                "With this scoring, fewer than 1 turn in {n} would land on the exact {points} that a player can need. "
                "Make a single die worth 50, lower the opening or least bank, or switch the exact finish off.",
                n=MOST_TURNS_TO_BANK,
                points=gap,
            )
        )


def _unclosable_gap(rules: Rules) -> int | None:
    """Return a distance from the target that is too small to bank towards and can hardly be rolled, if any."""
    groups = {count: _keeps_by_roll(rules, count) for count in range(1, rules.dice + 1)}
    unit = gcd(rules.target, rules.farkle_penalty, *(points for each in groups[rules.dice] for points, _ in each))
    gaps = [*range(unit, min(rules.least_bank + 2 * unit, rules.target) + 1, unit)]
    if rules.target <= rules.opening:
        gaps.append(rules.target)
    lands = {(0, count): 1.0 for count in groups}
    for gap in range(unit, max(gaps) + 1, unit):
        for count, group in groups.items():
            best = (max(lands.get((gap - gain, left), 0) for gain, left in each) * n for each, n in group.items())
            lands[gap, count] = sum(best) / 6**count
    return next((gap for gap in gaps if lands[gap, rules.dice] * MOST_TURNS_TO_BANK < 1), None)


def _keeps_by_roll(rules: Rules, count: int) -> Counter[frozenset[tuple[int, int]]]:
    """Count the throws of `count` dice by the keeps that they offer, each as its points and the dice left."""
    found = Counter[frozenset[tuple[int, int]]]()
    for roll, throws in rolls(count):
        if options := keeps(rules.scoring, roll):
            found[frozenset((keep.points, count - len(keep.dice) or rules.dice) for keep in options)] += throws
    return found


def _plain_turn(rules: Rules, least: int) -> tuple[float, float]:
    """Return the plain player's chance of banking at least `least`, and their mean points a turn."""
    outcomes = {count: _best_keeps(rules, count) for count in range(1, rules.dice + 1)}
    rolling: dict[tuple[int, int], float] = {(0, rules.dice): 1.0}
    chance = points = 0.0
    # Only forced rolls go on past `least`; those left after this margin hardly count.
    for total in range(0, least + 10_000, STEP):
        for count in outcomes:
            if not (here := rolling.pop((total, count), 0.0)):
                continue
            for (gain, left, must_roll), throws in outcomes[count].items():
                share = here * throws / 6**count
                if total + gain >= least and not must_roll:
                    chance += share
                    points += share * (total + gain)
                else:
                    rolling[total + gain, left] = rolling.get((total + gain, left), 0.0) + share
    return chance, points


def _best_keeps(rules: Rules, count: int) -> Counter[tuple[int, int, bool]]:
    """Count the throws of `count` dice by their best keep's points, its dice left, and whether it forces a roll."""
    found = Counter[tuple[int, int, bool]]()
    for roll, throws in rolls(count):
        if options := keeps(rules.scoring, roll):
            left = count - len(options[0].dice)
            found[options[0].points, left or rules.dice, rules.must_roll(options[0].dice, not left)] += throws
    return found
