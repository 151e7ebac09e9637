"""Rules as data: what scores, and how a game opens and ends."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.phrases import Phrase

STEP = 50
"""Every amount of points is a multiple of this."""

MAX_SEATS = 8
MAX_ROUNDS = 30
MAX_TIMES = 10


class Limit(NamedTuple):
    """What an amount of points is called and may be. Where `can_be_off`, 0 switches it off."""

    name: str
    low: int
    high: int
    can_be_off: bool = True

    def describe(self) -> str:
        if self.can_be_off:
            return Phrase("a multiple of {step} from {low} to {high}, or off", **self._range())
        return Phrase("a multiple of {step} from {low} to {high}", **self._range())

    def check(self, amount: int) -> int:
        if (amount == 0 and self.can_be_off) or (self.low <= amount <= self.high and amount % STEP == 0):
            return amount
        facts = self._range() | {"name": self.name, "amount": amount}
        if self.can_be_off:
            raise BadInput(
                Phrase("{name} must be a multiple of {step} from {low} to {high}, or off, not {amount}.", **facts)
            )
        raise BadInput(Phrase("{name} must be a multiple of {step} from {low} to {high}, not {amount}.", **facts))

    def unreadable(self) -> BadInput:
        """The refusal of something that is no amount at all."""
        facts = self._range() | {"name": self.name, "example": self.high // 2}
        if self.can_be_off:
            return BadInput(
                Phrase(
                    "{name} must be a multiple of {step} from {low} to {high}, or off. Type it like {example}.", **facts
                )
            )
        return BadInput(
            Phrase("{name} must be a multiple of {step} from {low} to {high}. Type it like {example}.", **facts)
        )

    def _range(self) -> dict[str, object]:
        return {"step": STEP, "low": self.low, "high": self.high}


COMBINATIONS = {
    "single_one": Limit(Phrase("Single 1"), 50, 500),
    "single_five": Limit(Phrase("Single 5"), 50, 500),
    "three_ones": Limit(Phrase("Three 1s"), 50, 2_000),
    "three_twos": Limit(Phrase("Three 2s"), 50, 2_000),
    "three_threes": Limit(Phrase("Three 3s"), 50, 2_000),
    "three_fours": Limit(Phrase("Three 4s"), 50, 2_000),
    "three_fives": Limit(Phrase("Three 5s"), 50, 2_000),
    "three_sixes": Limit(Phrase("Three 6s"), 50, 2_000),
    "four_of_a_kind": Limit(Phrase("Four of a kind"), 50, 10_000),
    "five_of_a_kind": Limit(Phrase("Five of a kind"), 50, 10_000),
    "six_of_a_kind": Limit(Phrase("Six of a kind"), 50, 10_000),
    "straight": Limit(Phrase("Straight 1-6"), 50, 5_000),
    "three_pairs": Limit(Phrase("Three pairs"), 50, 5_000),
    "four_and_pair": Limit(Phrase("Four of a kind and a pair"), 50, 5_000),
    "two_triplets": Limit(Phrase("Two triplets"), 50, 5_000),
    "low_straight": Limit(Phrase("Straight 1-5"), 50, 5_000),
    "high_straight": Limit(Phrase("Straight 2-6"), 50, 5_000),
    "nothing": Limit(Phrase("Six dice with no other score"), 50, 2_000),
}
"""The limits of each field of `Scoring`."""

AMOUNTS = {
    "target": Limit(Phrase("Target"), 1_000, 20_000, can_be_off=False),
    "opening": Limit(Phrase("Opening"), 50, 5_000),
    "least_bank": Limit(Phrase("Least bank"), 50, 2_000),
    "farkle_penalty": Limit(Phrase("Three-farkle penalty"), 50, 5_000),
}
"""The limits of each field of `Rules` that is an amount of points."""


@dataclass(frozen=True, slots=True)
class Times:
    """A set of four or more that is worth a multiple of the same face's triple."""

    factor: int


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

    def __post_init__(self) -> None:
        for field in fields(self):
            value, limit = getattr(self, field.name), COMBINATIONS[field.name]
            if not isinstance(value, Times):
                limit.check(value)
            elif not field.name.endswith("_of_a_kind"):
                raise limit.unreadable()
            elif not 2 <= value.factor <= MAX_TIMES:
                facts = {"name": limit.name, "most": MAX_TIMES, "factor": value.factor}
                raise BadInput(Phrase("{name} can be from ×2 to ×{most} the triple, not ×{factor}.", **facts))
        if not (self.single_one or self.single_five):
            raise BadInput(Phrase("Single 1 and Single 5 cannot both be off: one or two dice could never score."))


@dataclass(frozen=True, slots=True)
class Rules:
    """A whole rule set. An amount of 0 is off. With `rounds`, `target` and `final_round` are unused."""

    scoring: Scoring = Scoring()
    target: int = 10_000
    opening: int = 0
    least_bank: int = 0
    farkle_penalty: int = 0
    final_round: bool = True
    must_roll_hot_dice: bool = False
    piggyback: bool = False
    rounds: int = 0

    def __post_init__(self) -> None:
        for name, limit in AMOUNTS.items():
            limit.check(getattr(self, name))
        if not 0 <= self.rounds <= MAX_ROUNDS:
            facts = {"most": MAX_ROUNDS, "rounds": self.rounds}
            raise BadInput(Phrase("Fixed rounds must be from 1 to {most}, or off, not {rounds}.", **facts))

    def least_to_bank(self, opened: bool) -> int:
        """The smallest turn total that may be banked; 0 if any may."""
        return self.least_bank if opened else max(self.least_bank, self.opening)
