"""Rules as data: what scores, and how a game opens and ends. `fields` describes each value."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.fields import FIELDS, RULE_FIELDS, SCORING_FIELDS, AllAlike
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.ranges import Limit, Times

MAX_SEATS = 8

COMBINATIONS = {name: field.range for name, field in SCORING_FIELDS.items() if isinstance(field.range, Limit)}
"""These are the limits of each field of `Scoring`."""
AMOUNTS = {name: field.range for name, field in RULE_FIELDS.items() if isinstance(field.range, Limit)}
"""These are the limits of each field of `Rules` that is an amount of points."""


@dataclass(frozen=True, slots=True)
class Scoring:
    """The points for each combination; 0 is off. The defaults are the classic table."""

    single_one: int = 100
    single_five: int = 50
    three_ones: int = 1_000
    three_twos: int = 200
    three_threes: int = 300
    three_fours: int = 400
    three_fives: int = 500
    three_sixes: int = 600
    four_of_a_kind: int | Times = Times(2)
    five_of_a_kind: int | Times = Times(4)
    six_of_a_kind: int | Times = Times(8)
    straight: int = 1_500
    three_pairs: int = 1_500
    four_and_pair: int = 0
    two_triplets: int = 0
    low_straight: int = 0
    high_straight: int = 0
    nothing: int = 0
    full_house: int | Times = 0

    def __post_init__(self) -> None:
        for name, field in SCORING_FIELDS.items():
            field.check(getattr(self, name))
        if not (self.single_one or self.single_five):
            raise BadInput(Phrase("Single 1 and Single 5 cannot both be off: one or two dice could never score."))


@dataclass(frozen=True, slots=True)
class Rules:
    """A whole rule set. An amount of 0 is off. `playable.check_playable` refuses those that cannot go together."""

    scoring: Scoring = Scoring()
    target: int = 10_000
    opening: int = 0
    least_bank: int = 0
    farkle_penalty: int = 0
    final_round: bool = True
    must_roll_hot_dice: bool = False
    piggyback: bool = False
    rounds: int = 0
    dice: int = 6
    exact_finish: bool = False
    confirm: bool = False
    all_alike_wins: AllAlike = AllAlike.OFF
    open_final_round: bool = False

    def __post_init__(self) -> None:
        for name, field in RULE_FIELDS.items():
            field.check(getattr(self, name))

    @property
    def has_final_round(self) -> bool:
        """True if a final round is played. Fixed rounds and an exact finish have none, whatever `final_round` says."""
        return self.final_round and not (self.rounds or self.exact_finish)

    def least_to_bank(self, opened: bool) -> int:
        """Return the smallest turn total that may be banked, or 0 if any may."""
        return self.least_bank if opened else max(self.least_bank, self.opening)

    def must_roll(self, keep: tuple[int, ...], hot_dice: bool) -> bool:
        """True if these dice may not be banked, whatever the total."""
        if hot_dice and self.must_roll_hot_dice:
            return True
        return self.confirm and any(face not in (1, 5) or keep.count(face) > 2 for face in keep)

    def wins_outright(self, roll: tuple[int, ...]) -> bool:
        if len(roll) != self.dice or self.all_alike_wins == AllAlike.OFF:
            return False
        return set(roll) == {roll[0] if self.all_alike_wins == AllAlike.ANY else 1}

    def values(self) -> dict[str, Any]:
        """Return every scoring entry and house rule, by name."""
        return {name: getattr(self.scoring if name in SCORING_FIELDS else self, name) for name in FIELDS}

    def with_values(self, new: Mapping[str, Any]) -> "Rules":
        """Return a copy with these scoring entries and house rules changed.

        >>> Rules().with_values({"dice": 5, "full_house": Times(1, plus=250)}).scoring.full_house
        Times(factor=1, plus=250)
        """
        scoring = replace(self.scoring, **{name: new[name] for name in new if name in SCORING_FIELDS})
        return replace(self, scoring=scoring, **{name: new[name] for name in new if name not in SCORING_FIELDS})

    def for_a_run(self, turns: int) -> "Rules":
        """Return the rules for playing so many turns alone for points, without those that need a rival or a target."""
        return replace(
            self, rounds=turns, piggyback=False, exact_finish=False, open_final_round=False, all_alike_wins=AllAlike.OFF
        )
