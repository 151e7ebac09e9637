"""Refuses rule sets whose parts are each in range but which together would hardly ever end."""

from collections import Counter
from functools import lru_cache

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.odds import rolls
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.rules import STEP, Rules
from farkle_bot.engine.scoring import ALL_DICE, keeps
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY

MOST_TURNS_TO_BANK = 50
MOST_TURNS_TO_TARGET = 200


@lru_cache(maxsize=256)
def check_playable(rules: Rules) -> Rules:
    """Return `rules`, or raise BadInput naming what to change. Too slow for the event loop.

    The yardstick is a plain player, who keeps the most points and banks as soon as that is allowed.
    """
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


def _plain_turn(rules: Rules, least: int) -> tuple[float, float]:
    """The plain player's chance of banking at least `least`, and their mean points a turn."""
    outcomes = {count: _best_keeps(rules, count) for count in range(1, ALL_DICE + 1)}
    rolling: dict[tuple[int, int], float] = {(0, ALL_DICE): 1.0}
    chance = points = 0.0
    # Only forced rolls of hot dice go on past `least`; those left after this margin hardly count.
    for total in range(0, least + 10_000, STEP):
        for count in outcomes:
            if not (here := rolling.pop((total, count), 0.0)):
                continue
            for (gain, left), throws in outcomes[count].items():
                share = here * throws / 6**count
                if total + gain >= least and (left or not rules.must_roll_hot_dice):
                    chance += share
                    points += share * (total + gain)
                else:
                    following = (total + gain, left or ALL_DICE)
                    rolling[following] = rolling.get(following, 0.0) + share
    return chance, points


def _best_keeps(rules: Rules, count: int) -> Counter[tuple[int, int]]:
    """Throws of `count` dice by the points of their best keep and the dice that it leaves."""
    found = Counter[tuple[int, int]]()
    for roll, throws in rolls(count):
        if options := keeps(rules.scoring, roll):
            found[options[0].points, count - len(options[0].dice)] += throws
    return found
