"""The kinds of value that a rule can have."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.phrases import Phrase

STEP = 50
"""Every amount of points is a multiple of this."""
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
        """Return the refusal for a text that is no amount at all."""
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


@dataclass(frozen=True, slots=True)
class Times:
    """A combination that is worth a multiple of the same face's triple, or with `plus` the triple and that much."""

    factor: int
    plus: int = 0


class Count(NamedTuple):
    """A whole number from 1 to `most`, or 0 for off."""

    most: int


class Switch(NamedTuple):
    """A rule that is on or off. The fields are the labels of the button that switches it."""

    turn_on: str
    turn_off: str


class Choice(NamedTuple):
    """One of a few values, each with its label. Rule codes hold its place among them."""

    labels: Mapping[Any, str]
