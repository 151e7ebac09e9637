"""One turn on its own: the most points that it can be expected to bank, and its chance of reaching a total.

Plain Python, so that a bot with no Perfect seat never loads NumPy.
"""

from functools import lru_cache

from farkle_bot.ai.outcomes import TurnRules, greedy_outcomes
from farkle_bot.engine.odds import odds
from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Rules, Scoring

_MOST_STEPS = 1_200  # Past this many steps of 50 points, one roll of look-ahead is enough.
_MOST_FORCED_ROLLS = 40  # Longer runs of forced rolls are too rare to change any figure that is shown.


class ExpectedPoints:
    """A table of what rolling on is worth to a player who maximises points, and needs `least` to bank.

    `stake` is what a farkle costs beyond the turn total. The values count it as a bonus for banking.
    """

    def __init__(self, rules: TurnRules, least: int, stake: float) -> None:
        self._stake = stake
        self._one_roll = {count: _one_roll(rules.scoring, count) for count in rules.dice_counts}
        break_even = max(gain / (1 - safe) for safe, gain in self._one_roll.values() if safe < 1)
        self._steps = min(int(least + 1.5 * break_even) // STEP + 1, _MOST_STEPS)
        groups = {count: greedy_outcomes(rules, count) for count in rules.dice_counts}
        biggest = max(gain for _, options in groups[rules.dice] for gain, _ in options)
        self._rolling = {count: [0.0] * self._steps for count in groups}
        best = {left: [0.0] * (self._steps + biggest) for count in groups for left in (count, -count)}
        for step in reversed(range(self._steps + biggest)):
            total = step * STEP
            for count, group in groups.items():
                if step < self._steps:
                    self._rolling[count][step] = sum(
                        chance * max([best[left][step + gain] for gain, left in options]) for chance, options in group
                    )
                may_bank = total >= least and not (rules.must_roll_hot_dice and count == rules.dice)
                best[-count][step] = self.rolling(total, count)
                best[count][step] = max(best[-count][step], total + stake if may_bank else 0.0)

    def rolling(self, total: int, dice: int) -> float:
        """Return the expected result of rolling `dice` on a turn total of `total`."""
        if total // STEP < self._steps:
            return self._rolling[dice][total // STEP]
        safe, gain = self._one_roll[dice]
        return safe * (total + self._stake) + gain


def _one_roll(scoring: Scoring, count: int) -> tuple[float, float]:
    """Return the chance that a roll scores, and the mean of its best keep with a farkle as 0."""
    counted = odds(scoring, count)
    return 1 - counted.farkle_chance, counted.best_points / counted.throws


_expected_points = lru_cache(maxsize=32)(ExpectedPoints)


def expected_points(rules: Rules, least: int, stake: float = 0) -> ExpectedPoints:
    return _expected_points(TurnRules.for_points(rules), least, stake)


def average_turn(rules: Rules) -> float:
    """Return the points that a turn is expected to bring, with no least bank and no forced hot dice."""
    unforced = TurnRules.for_points(rules)._replace(must_roll_hot_dice=False)
    return _expected_points(unforced, 0, 0).rolling(0, rules.dice)


def banking_totals(rules: Rules) -> dict[int, int | None]:
    """Return, for each number of dice left, the least turn total at which banking is best, or None if it never is."""
    points = expected_points(rules, rules.least_bank)
    totals = range(max(rules.least_bank, STEP), _MOST_STEPS * STEP, STEP)
    found = {
        dice: next((total for total in totals if total >= points.rolling(total, dice)), None)
        for dice in range(1, rules.dice + 1)
    }
    if rules.must_roll_hot_dice:
        found[rules.dice] = None
    return found


@lru_cache(maxsize=32)
def survival(rules: TurnRules) -> dict[int, float]:
    """Return the chance of getting through any forced rolls, by the dice that a keep left, as in `Option`."""
    chances = dict.fromkeys((left for count in rules.dice_counts for left in (count, -count)), 1.0)
    for _ in range(_MOST_FORCED_ROLLS):
        for count in rules.dice_counts:
            group = greedy_outcomes(rules, count)
            scores = sum(chance * max([chances[left] for _, left in options]) for chance, options in group)
            chances[-count] = scores + rules.outright_win_chance(count)
        if rules.must_roll_hot_dice:
            chances[rules.dice] = chances[-rules.dice]
    return chances


def reach_chance(rules: Rules, needed: int, dice: int) -> float:
    """Return the best chance of banking at least `needed` more points, having to roll `dice` first."""
    steps = min(max(needed // STEP, 0), _MOST_STEPS // 2)
    return _reach_table(TurnRules.for_points(rules))[dice][steps]


@lru_cache(maxsize=16)
def _reach_table(rules: TurnRules) -> dict[int, list[float]]:
    groups = {count: greedy_outcomes(rules, count) for count in rules.dice_counts}
    table: dict[int, list[float]] = {count: [] for count in groups}
    arrived = survival(rules)

    def after(needed: int, left: int) -> float:
        return table[abs(left)][needed] if needed > 0 else arrived[left]

    for needed in range(_MOST_STEPS // 2 + 1):
        for count, group in groups.items():
            table[count].append(
                sum(chance * max([after(needed - gain, left) for gain, left in options]) for chance, options in group)
            )
    return table
