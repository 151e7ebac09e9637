"""Each field of `Scoring` and `Rules`, described once. Checks, codes, typed values and every screen read this."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.ranges import MAX_TIMES, STEP, Choice, Count, Limit, Switch, Times

MAX_ROUNDS = 30


class AllAlike(StrEnum):
    """Which face wins the game at once, when all its dice show it."""

    OFF = "off"
    ANY = "any"
    ONES = "ones"


class Wording(NamedTuple):
    """The words for a house rule that is in force: a `tag` for summaries and a `sentence` for the rulebook.

    Either may hold `{points}`. `with_an_opening` replaces the sentence where the rules have an opening.
    """

    tag: str
    sentence: str
    with_an_opening: str = ""


_UNWORDED = Wording("", "")


class Field(NamedTuple):
    """One rule: its title, the values that it may have, and the words for it.

    `slot` stands for it in rule codes, and never changes. `in_force` words a value that is not the default. A scoring
    combination takes `dice` dice. With `times` it may be a multiple of its triple, and with `plus` the triple plus an
    amount.
    """

    slot: int
    title: str
    range: Limit | Count | Switch | Choice
    meaning: str = ""
    in_force: Wording | Mapping[Any, Wording] = _UNWORDED
    dice: int = 0
    times: bool = False
    plus: bool = False

    def check(self, value: Any) -> Any:
        """Return `value`, or raise BadInput if this rule cannot have it."""
        match self.range, value:
            case Limit() as limit, Times(1, extra) if self.plus and extra:
                limit.check(extra)
            case Limit(), Times(factor, 0) if self.times and not 2 <= factor <= MAX_TIMES:
                facts = {"name": self.title, "most": MAX_TIMES, "factor": factor}
                raise BadInput(Phrase("{name} can be from ×2 to ×{most} the triple, not ×{factor}.", **facts))
            case Limit(), Times(_, extra):
                if extra or not self.times:
                    raise self.unreadable()
            case Limit() as limit, _:
                limit.check(value)
            case Count(most), _ if not 0 <= value <= most:
                facts = {"name": self.title, "most": most, "count": value}
                raise BadInput(Phrase("{name} must be from 1 to {most}, or off, not {count}.", **facts))
            case Choice(labels), _ if value not in labels:
                raise self.unreadable()
        return value

    def allowed(self) -> str:
        """Return a description of what may be typed for this rule."""
        match self.range:
            case Limit(_, low, high) if self.times:
                facts = {"most": MAX_TIMES, "step": STEP, "low": low, "high": high}
                return Phrase(
                    "a multiple of {step} from {low} to {high}; x2 to x{most} or +N on the triple; off", **facts
                )
            case Limit(_, low, high) if self.plus:
                return Phrase(
                    "a multiple of {step} from {low} to {high}; +N on the triple; off", step=STEP, low=low, high=high
                )
            case Limit() as limit:
                return limit.describe()
            case Count(most):
                return Phrase("from 1 to {most}, or off", most=most)
            case Choice(labels):
                return " | ".join(map(str, labels))
        return "on | off"

    def wording(self, value: Any) -> Wording:
        return self.in_force[value] if isinstance(self.in_force, Mapping) else self.in_force

    def unreadable(self) -> BadInput:
        """Return the refusal for a text that is no value of this rule."""
        if isinstance(self.range, Limit) and not self.plus:
            return self.range.unreadable()
        return BadInput(Phrase("{name} must be {range}.", name=self.title, range=self.allowed()))


def _combination(slot: int, title: str, high: int, dice: int, *, times: bool = False, plus: bool = False) -> Field:
    return Field(slot, title, Limit(title, STEP, high), dice=dice, times=times, plus=plus or times)


def _amount(slot: int, limit: Limit, meaning: str, in_force: Wording = _UNWORDED) -> Field:
    return Field(slot, limit.name, limit, meaning, in_force)


SCORING_FIELDS = {
    "single_one": _combination(0, Phrase("Single 1"), 500, 1),
    "single_five": _combination(1, Phrase("Single 5"), 500, 1),
    "three_ones": _combination(2, Phrase("Three 1s"), 2_000, 3),
    "three_twos": _combination(3, Phrase("Three 2s"), 2_000, 3),
    "three_threes": _combination(4, Phrase("Three 3s"), 2_000, 3),
    "three_fours": _combination(5, Phrase("Three 4s"), 2_000, 3),
    "three_fives": _combination(6, Phrase("Three 5s"), 2_000, 3),
    "three_sixes": _combination(7, Phrase("Three 6s"), 2_000, 3),
    "four_of_a_kind": _combination(8, Phrase("Four of a kind"), 10_000, 4, times=True),
    "five_of_a_kind": _combination(9, Phrase("Five of a kind"), 10_000, 5, times=True),
    "six_of_a_kind": _combination(10, Phrase("Six of a kind"), 10_000, 6, times=True),
    "straight": _combination(11, Phrase("Straight 1-6"), 5_000, 6),
    "three_pairs": _combination(12, Phrase("Three pairs"), 5_000, 6),
    "four_and_pair": _combination(13, Phrase("Four of a kind and a pair"), 5_000, 6),
    "two_triplets": _combination(14, Phrase("Two triplets"), 5_000, 6),
    "low_straight": _combination(15, Phrase("Straight 1-5"), 5_000, 5),
    "high_straight": _combination(16, Phrase("Straight 2-6"), 5_000, 5),
    "nothing": _combination(17, Phrase("Six dice with no other score"), 2_000, 6),
    "full_house": _combination(26, Phrase("Full house"), 5_000, 5, plus=True),
}

_FORCED_ROLL_MEANING = Phrase("No banking straight after all the dice have scored.")
_EXACT_FINISH_MEANING = Phrase("Landing on the target wins at once. Dice that would pass it do not score.")
_OPEN_ROUND_MEANING = Phrase("In the final round, passing the leader gives everyone else another turn.")

RULE_FIELDS = {
    "target": _amount(18, Limit(Phrase("Target"), 1_000, 20_000, can_be_off=False), Phrase("The score to reach.")),
    "opening": _amount(
        19,
        Limit(Phrase("Opening"), 50, 5_000),
        Phrase("The points needed in one turn to get on the board."),
        Wording(Phrase("opening {points}"), Phrase("Your first bank must be at least {points}.")),
    ),
    "least_bank": _amount(
        20,
        Limit(Phrase("Least bank"), 50, 2_000),
        Phrase("The points needed in every turn before a player may stop."),
        Wording(Phrase("least bank {points}"), Phrase("Every bank must be at least {points}.")),
    ),
    "final_round": Field(
        22,
        Phrase("Final round"),
        Switch(Phrase("Add final round"), Phrase("No final round")),
        Phrase("When someone reaches the target, the others get one more turn."),
        Wording(Phrase("no final round"), Phrase("Banking to the target wins at once.")),
    ),
    "farkle_penalty": _amount(
        21,
        Limit(Phrase("Three-farkle penalty"), 50, 5_000),
        Phrase("The points lost for scoring nothing three turns in a row."),
        Wording(
            Phrase("three farkles −{points}"), Phrase("A third farkle in a row costs {points}, but never goes below 0.")
        ),
    ),
    "must_roll_hot_dice": Field(
        23,
        Phrase("Hot dice must be rolled"),
        Switch(Phrase("Force the roll"), Phrase("Allow banking")),
        _FORCED_ROLL_MEANING,
        Wording(Phrase("hot dice must be rolled"), _FORCED_ROLL_MEANING),
    ),
    "piggyback": Field(
        24,
        Phrase("Piggyback"),
        Switch(Phrase("Allow piggyback"), Phrase("No piggyback")),
        Phrase("When a player stops, the next may carry on with that turn's points and the dice left."),
        Wording(
            Phrase("piggyback"),
            Phrase("After a bank, the next player may start from that total by rolling the dice that were left."),
            Phrase(
                "After a bank, the next player, once opened, may start from that total "
                "by rolling the dice that were left."
            ),
        ),
    ),
    "rounds": Field(
        25,
        Phrase("Fixed rounds"),
        Count(MAX_ROUNDS),
        Phrase("Everyone gets this many turns, and the highest score wins."),
    ),
    "dice": Field(
        27,
        Phrase("Dice"),
        Choice({6: "6", 5: "5"}),
        Phrase("How many dice a turn starts with."),
        in_force=Wording(
            Phrase("five dice"), Phrase("All five scoring are hot dice, and six-dice combinations cannot come up.")
        ),
    ),
    "confirm": Field(
        29,
        Phrase("Confirm combinations"),
        Switch(Phrase("Require a roll"), Phrase("No extra roll")),
        Phrase("After keeping a combination, such as three of a kind, a player must roll again before banking."),
        Wording(
            Phrase("confirm combinations"),
            Phrase("A keep with three alike, or any die but a 1 or a 5, cannot be banked: roll on."),
        ),
    ),
    "exact_finish": Field(
        28,
        Phrase("Exact finish"),
        Switch(Phrase("Finish exactly"), Phrase("Allow going past")),
        _EXACT_FINISH_MEANING,
        Wording(Phrase("exact finish"), _EXACT_FINISH_MEANING),
    ),
    "open_final_round": Field(
        31,
        Phrase("Open final round"),
        Switch(Phrase("Allow extra turns"), Phrase("No extra turns")),
        _OPEN_ROUND_MEANING,
        Wording(Phrase("open final round"), _OPEN_ROUND_MEANING),
    ),
    "all_alike_wins": Field(
        30,
        Phrase("All alike wins"),
        Choice({AllAlike.OFF: Phrase("off"), AllAlike.ANY: Phrase("any face"), AllAlike.ONES: Phrase("1s only")}),
        Phrase("Rolling the same number on all the dice wins the game at once."),
        in_force={
            AllAlike.ANY: Wording(
                Phrase("all alike wins"), Phrase("Rolling all the dice alike wins the game at once.")
            ),
            AllAlike.ONES: Wording(Phrase("all 1s win"), Phrase("Rolling all the dice as 1s wins the game at once.")),
        },
    ),
}

FIELDS = SCORING_FIELDS | RULE_FIELDS
