"""The moments of a finished game that are worth telling, found by playing its log again."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from farkle_bot.engine.log import Change
from farkle_bot.engine.moves import Ending, TurnEnded
from farkle_bot.engine.scoring import Dice
from farkle_bot.model.race import sole_leader
from farkle_bot.model.value import Value


class Highlight(Value, frozen=True, omit_defaults=True):
    """One turn, with the points that it banked or lost."""

    seat: int
    round: int
    points: int
    roll: Dice = ()


class Recap(Value, frozen=True, omit_defaults=True):
    turning_point: Highlight | None = None
    """With this bank the winner passed someone and stayed in front."""
    led_throughout: bool = False
    """True if nobody but the winner ever led."""
    best_turn: Highlight | None = None
    worst_farkle: Highlight | None = None
    series_games: int = 1
    series_wins: tuple[int, ...] = ()
    """Each seat has won so many of the `series_games`, which are this game and those that it is a rematch of."""


class RoundScore(NamedTuple):
    round: int
    score: int


def recap_of(changes: Iterable[Change]) -> Recap:
    steps = list(changes)
    banks, farkles = [], []
    for change, ended in _turns(steps):
        if ended.banked:
            banks.append(_bank(change, ended))
        elif ended.ending is Ending.FARKLE and ended.lost:
            farkles.append(Highlight(ended.seat, change.before.seat.turns + 1, ended.lost, ended.roll))
    turning_point, led_throughout = _how_it_was_won(steps)
    return Recap(
        turning_point,
        led_throughout,
        best_turn=max(banks, key=lambda each: each.points, default=None),
        worst_farkle=max(farkles, key=lambda each: each.points, default=None),
    )


def scores_by_round(changes: Iterable[Change]) -> list[list[RoundScore]]:
    """Return each seat's score at its start and after each of its turns. A late seat starts in a later round."""
    steps = list(changes)
    lines: list[list[RoundScore]] = [[] for _ in steps[-1].after.seats] if steps else []
    for change, ended in _turns(steps):
        line, seat = lines[ended.seat], change.after.seats[ended.seat]
        if not line:
            line.append(RoundScore(seat.turns - 1, 0))
        line.append(RoundScore(seat.turns, seat.score))
    return lines


def _turns(steps: Sequence[Change]) -> Iterator[tuple[Change, TurnEnded]]:
    return ((change, event) for change in steps for event in change.events if isinstance(event, TurnEnded))


def _bank(change: Change, ended: TurnEnded) -> Highlight:
    """Return a bank without its piggybacked points, which are someone else's work."""
    return Highlight(ended.seat, change.before.seat.turns + 1, ended.banked - ended.inherited)


def _how_it_was_won(steps: Sequence[Change]) -> tuple[Highlight | None, bool]:
    """Return the turning point, and whether the winner led throughout. A lead that a rival gave away is neither."""
    scoring_steps = (change for change in steps if change.after.seats != change.before.seats)
    lead_changes = [change for change in scoring_steps if sole_leader(change.after) != sole_leader(change.before)]
    for change, ended in _turns(lead_changes[-1:]):
        took_the_lead = ended.banked and ended.seat == sole_leader(change.after)
        if took_the_lead and steps[-1].after.winners == (ended.seat,):
            return (None, True) if len(lead_changes) == 1 else (_bank(change, ended), False)
    return None, False
