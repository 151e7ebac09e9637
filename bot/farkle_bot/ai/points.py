"""One turn on its own: the most points that it can be expected to bank, and its chance of reaching a total.

Plain Python, so that a bot with no Perfect seat never loads NumPy.
"""

from functools import lru_cache

from farkle_bot.ai.outcomes import DICE_COUNTS, greedy_outcomes
from farkle_bot.engine.odds import odds
from farkle_bot.engine.rules import STEP, Rules, Scoring
from farkle_bot.engine.scoring import ALL_DICE

_MOST_STEPS = 1_200  # Of 50 points. Further than this, one roll of look-ahead is enough.


class ExpectedPoints:
    """What rolling on is worth to a player who maximises points.

    `stake` is what a farkle costs beyond the turn total; values count it as a bonus for banking.
    """

    def __init__(self, scoring: Scoring, least: int, must_roll_hot_dice: bool, stake: float) -> None:
        self._stake = stake
        self._one_roll = {count: _one_roll(scoring, count) for count in DICE_COUNTS}
        break_even = max(gain / (1 - safe) for safe, gain in self._one_roll.values() if safe < 1)
        self._steps = min(int(least + 1.5 * break_even) // STEP + 1, _MOST_STEPS)
        groups = {count: greedy_outcomes(scoring, count) for count in DICE_COUNTS}
        biggest = max(gain for _, options in groups[ALL_DICE] for gain, _ in options)
        self._rolling = {count: [0.0] * self._steps for count in DICE_COUNTS}
        best = {count: [0.0] * (self._steps + biggest) for count in DICE_COUNTS}
        for step in reversed(range(self._steps + biggest)):
            total = step * STEP
            for count in DICE_COUNTS:
                if step < self._steps:
                    self._rolling[count][step] = sum(
                        chance * max([best[left][step + gain] for gain, left in options])
                        for chance, options in groups[count]
                    )
                may_bank = total >= least and not (must_roll_hot_dice and count == ALL_DICE)
                best[count][step] = max(self.rolling(total, count), total + stake if may_bank else 0.0)

    def rolling(self, total: int, dice: int) -> float:
        """The expected result of rolling `dice` on a turn total of `total`."""
        if total // STEP < self._steps:
            return self._rolling[dice][total // STEP]
        safe, gain = self._one_roll[dice]
        return safe * (total + self._stake) + gain


def _one_roll(scoring: Scoring, count: int) -> tuple[float, float]:
    """The chance that a roll scores, and the mean of its best keep with a farkle as 0."""
    counted = odds(scoring, count)
    return 1 - counted.farkle_chance, counted.best_points / counted.throws


@lru_cache(maxsize=32)
def expected_points(
    scoring: Scoring, least: int = 0, must_roll_hot_dice: bool = False, stake: float = 0
) -> ExpectedPoints:
    """The table for these rules, made once."""
    return ExpectedPoints(scoring, least, must_roll_hot_dice, stake)


def points_for(rules: Rules) -> ExpectedPoints:
    """The table of a player who has opened, and has no farkle penalty at stake."""
    return expected_points(rules.scoring, rules.least_bank, rules.must_roll_hot_dice)


def banking_totals(rules: Rules) -> dict[int, int | None]:
    """By the dice left to roll, the least turn total from which banking is best; None if it never is."""
    points, totals = points_for(rules), range(max(rules.least_bank, STEP), _MOST_STEPS * STEP, STEP)
    return {
        dice: None
        if rules.must_roll_hot_dice and dice == ALL_DICE
        else next((total for total in totals if total >= points.rolling(total, dice)), None)
        for dice in DICE_COUNTS
    }


@lru_cache(maxsize=32)
def hot_dice_survival(scoring: Scoring) -> float:
    """The chance of getting from hot dice that must be rolled to a keep that may be banked."""
    groups = greedy_outcomes(scoring, ALL_DICE)
    hot_again = sum(chance for chance, options in groups if all(left == ALL_DICE for _, left in options))
    return (1 - odds(scoring, ALL_DICE).farkle_chance - hot_again) / (1 - hot_again)


def reach_chance(scoring: Scoring, must_roll_hot_dice: bool, needed: int, dice: int) -> float:
    """The best chance of banking at least `needed` more points, having to roll `dice` first."""
    return _reach_table(scoring, must_roll_hot_dice)[dice][min(max(needed // STEP, 0), _MOST_STEPS // 2)]


@lru_cache(maxsize=16)
def _reach_table(scoring: Scoring, must_roll_hot_dice: bool) -> dict[int, list[float]]:
    groups = {count: greedy_outcomes(scoring, count) for count in DICE_COUNTS}
    table: dict[int, list[float]] = {count: [] for count in DICE_COUNTS}
    hot = hot_dice_survival(scoring) if must_roll_hot_dice else 1.0

    def after(needed: int, left: int) -> float:
        if needed > 0:
            return table[left][needed]
        return hot if left == ALL_DICE else 1.0

    for needed in range(_MOST_STEPS // 2 + 1):
        for count in DICE_COUNTS:
            table[count].append(
                sum(p * max([after(needed - gain, left) for gain, left in options]) for p, options in groups[count])
            )
    return table
