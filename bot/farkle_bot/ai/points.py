"""One turn on its own: the most points that it can be expected to bank, and its chance of reaching a total.

Plain Python, so that a bot with no Perfect seat never loads NumPy.
"""

from functools import lru_cache

from farkle_bot.ai.outcomes import USUAL, Variant, for_points, greedy_outcomes
from farkle_bot.engine.odds import odds
from farkle_bot.engine.rules import STEP, Rules, Scoring
from farkle_bot.engine.scoring import ALL_DICE

_MOST_STEPS = 1_200  # Of 50 points. Further than this, one roll of look-ahead is enough.
_MOST_FORCED_ROLLS = 40  # In a row. More are rarer than any figure that is shown.


class ExpectedPoints:
    """What rolling on is worth to a player who maximises points.

    `stake` is what a farkle costs beyond the turn total; values count it as a bonus for banking.
    """

    def __init__(
        self, scoring: Scoring, least: int, must_roll_hot_dice: bool, stake: float, variant: Variant = USUAL
    ) -> None:
        self._stake = stake
        self._one_roll = {count: _one_roll(scoring, count) for count in variant.counts}
        break_even = max(gain / (1 - safe) for safe, gain in self._one_roll.values() if safe < 1)
        self._steps = min(int(least + 1.5 * break_even) // STEP + 1, _MOST_STEPS)
        groups = {count: greedy_outcomes(scoring, count, variant) for count in variant.counts}
        biggest = max(gain for _, options in groups[variant.dice] for gain, _ in options)
        self._rolling = {count: [0.0] * self._steps for count in groups}
        best = {left: [0.0] * (self._steps + biggest) for count in groups for left in (count, -count)}
        for step in reversed(range(self._steps + biggest)):
            total = step * STEP
            for count, group in groups.items():
                if step < self._steps:
                    self._rolling[count][step] = sum(
                        chance * max([best[left][step + gain] for gain, left in options]) for chance, options in group
                    )
                may_bank = total >= least and not (must_roll_hot_dice and count == variant.dice)
                best[-count][step] = self.rolling(total, count)
                best[count][step] = max(best[-count][step], total + stake if may_bank else 0.0)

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
    scoring: Scoring, least: int = 0, must_roll_hot_dice: bool = False, stake: float = 0, variant: Variant = USUAL
) -> ExpectedPoints:
    """The table for these rules, made once."""
    return ExpectedPoints(scoring, least, must_roll_hot_dice, stake, variant)


def points_for(rules: Rules, least: int | None = None, stake: float = 0) -> ExpectedPoints:
    """The table of a player who has opened, unless `least` says what they need to bank."""
    least = rules.least_bank if least is None else least
    return expected_points(rules.scoring, least, rules.must_roll_hot_dice, stake, for_points(rules))


def average_turn(rules: Rules) -> float:
    """The points that a turn is expected to bring, with no least bank and no forced hot dice."""
    return expected_points(rules.scoring, variant=for_points(rules)).rolling(0, rules.dice)


def banking_totals(rules: Rules) -> dict[int, int | None]:
    """By the dice left to roll, the least turn total from which banking is best; None if it never is."""
    points, totals = points_for(rules), range(max(rules.least_bank, STEP), _MOST_STEPS * STEP, STEP)
    return {
        dice: None
        if rules.must_roll_hot_dice and dice == rules.dice
        else next((total for total in totals if total >= points.rolling(total, dice)), None)
        for dice in range(1, rules.dice + 1)
    }


@lru_cache(maxsize=32)
def survival(scoring: Scoring, must_roll_hot_dice: bool, variant: Variant) -> dict[int, float]:
    """The chance of getting to a keep that may be banked, by the dice that the last keep left, as in `Option`."""
    chances = dict.fromkeys((left for count in variant.counts for left in (count, -count)), 1.0)
    for _ in range(_MOST_FORCED_ROLLS):
        for count in variant.counts:
            group = greedy_outcomes(scoring, count, variant)
            scores = sum(chance * max([chances[left] for _, left in options]) for chance, options in group)
            chances[-count] = scores + variant.wins_chance(count)
        if must_roll_hot_dice:
            chances[variant.dice] = chances[-variant.dice]
    return chances


def hot_dice_survival(scoring: Scoring) -> float:
    """The chance of getting from six hot dice that must be rolled to a keep that may be banked."""
    return survival(scoring, True, USUAL)[ALL_DICE]


def reach_chance(scoring: Scoring, must_roll_hot_dice: bool, needed: int, dice: int, variant: Variant = USUAL) -> float:
    """The best chance of banking at least `needed` more points, having to roll `dice` first."""
    return _reach_table(scoring, must_roll_hot_dice, variant)[dice][min(max(needed // STEP, 0), _MOST_STEPS // 2)]


@lru_cache(maxsize=16)
def _reach_table(scoring: Scoring, must_roll_hot_dice: bool, variant: Variant) -> dict[int, list[float]]:
    groups = {count: greedy_outcomes(scoring, count, variant) for count in variant.counts}
    table: dict[int, list[float]] = {count: [] for count in groups}
    arrived = survival(scoring, must_roll_hot_dice, variant)

    def after(needed: int, left: int) -> float:
        return table[abs(left)][needed] if needed > 0 else arrived[left]

    for needed in range(_MOST_STEPS // 2 + 1):
        for count, group in groups.items():
            table[count].append(
                sum(p * max([after(needed - gain, left) for gain, left in options]) for p, options in group)
            )
    return table
