"""What has lately happened in a game, kept with it so that a board can tell it after a restart too."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from farkle_bot.engine.log import Change, Played
from farkle_bot.engine.moves import Abandon, Join, Kept, Resigned, Timeout, TurnEnded
from farkle_bot.engine.scoring import Dice
from farkle_bot.model.race import sole_leader
from farkle_bot.model.value import Value


class KeptRoll(NamedTuple):
    roll: Dice
    kept: Dice


class PastTurn(Value, frozen=True, tag="turn", omit_defaults=True):
    ended: TurnEnded
    rolls: tuple[KeptRoll, ...] = ()
    """A farkle is not among these, since nothing was kept from it."""
    by_computer: bool = False
    took_the_lead: bool = False
    began_final_round: bool = False
    reopened_final_round: bool = False
    """True if it passed the leader in an open final round, which gives everyone else another turn."""

    @property
    def seat(self) -> int:
        return self.ended.seat

    @property
    def was_rolled_by_a_person(self) -> bool:
        return bool(self.ended.roll) and not self.by_computer


class Movement(StrEnum):
    """How a seat came to the table or left it."""

    JOINED = "joined"
    RESIGNED = "resigned"
    REMOVED = "removed"
    TIMED_OUT = "timed out"
    ABANDONED = "abandoned"


class SeatChange(Value, frozen=True, tag="seat"):
    seat: int
    movement: Movement


class Story(Value, frozen=True, omit_defaults=True):
    events: tuple[PastTurn | SeatChange, ...] = ()
    """These have happened since a person last made the first roll of a turn. The oldest comes first."""
    rolls: tuple[KeptRoll, ...] = ()
    """These are the earlier rolls of the turn that is being played."""
    turns_missed: dict[int, int] = {}  # noqa: RUF012 (msgspec copies an empty default)
    """So many turns went by before each late seat joined, by its number."""


def count_hot_dice(rolls: Sequence[KeptRoll]) -> int:
    return sum(len(each.kept) == len(each.roll) for each in rolls)


def continued(story: Story, played: Played, *, by_computer: bool, removed: Sequence[int]) -> Story:
    """Return the story with one more move in it. `removed` are the seats that a moderator took out."""
    person_opens_turn = played.step.dice and not played.before.turn.roll and not by_computer
    story = with_turns(story.but(events=()) if person_opens_turn else story, played, by_computer=by_computer)
    left = (event.seat for event in played.events if isinstance(event, Resigned))
    changes = [SeatChange(seat, _how_they_left(played, seat in removed)) for seat in left]
    if isinstance(played.step.move, Join):
        seat = len(played.before.seats)
        changes.append(SeatChange(seat, Movement.JOINED))
        story = story.but(turns_missed=story.turns_missed | {seat: played.after.seats[seat].turns})
    return story.but(events=(*story.events, *changes))


def with_turns(story: Story, change: Change, *, by_computer: bool = False) -> Story:
    """Return the story with the dice that a move kept, and the turn that it ended."""
    events, rolls = story.events, story.rolls
    for event in change.events:
        match event:
            case Kept():
                rolls = (*rolls, KeptRoll(change.before.turn.roll, event.keep.dice))
            case TurnEnded():
                turn = _past_turn(change, event, rolls, by_computer)
                events = (*(each for each in events if not _is_outdated_by(each, turn)), turn)
    return story.but(events=events, rolls=rolls if change.after.turn.roll else ())


def _is_outdated_by(event: PastTurn | SeatChange, turn: PastTurn) -> bool:
    """True for a seat's older turn that no person rolled. Those would pile up while everyone is away."""
    return isinstance(event, PastTurn) and event.seat == turn.seat and not event.was_rolled_by_a_person


def _past_turn(change: Change, ended: TurnEnded, rolls: tuple[KeptRoll, ...], by_computer: bool) -> PastTurn:
    before, after = change.before, change.after
    # The first points of a game are no news, since there was nobody to pass.
    had_someone_to_pass = before.best_rival_score > 0 and sole_leader(before) != ended.seat
    took_the_lead = bool(ended.banked) and had_someone_to_pass and sole_leader(after) == ended.seat
    was_final_round = before.last_turns is not None
    return PastTurn(
        ended,
        rolls,
        by_computer,
        took_the_lead,
        began_final_round=not was_final_round and bool(after.last_turns),
        reopened_final_round=was_final_round and took_the_lead and before.rules.open_final_round and not after.over,
    )


def _how_they_left(played: Played, was_removed: bool) -> Movement:
    match played.step.move:
        case Timeout():
            return Movement.TIMED_OUT
        case Abandon():
            return Movement.ABANDONED
    return Movement.REMOVED if was_removed else Movement.RESIGNED
