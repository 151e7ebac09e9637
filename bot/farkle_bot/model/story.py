"""What has lately happened in a game, kept with it so that a board can tell it after a restart too."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from farkle_bot.engine.game import Game
from farkle_bot.engine.log import Played
from farkle_bot.engine.moves import Abandon, Join, Kept, Resigned, Timeout, TurnEnded
from farkle_bot.engine.scoring import Dice
from farkle_bot.model.race import sole_leader
from farkle_bot.model.value import Value


class KeptRoll(NamedTuple):
    """A roll, and the dice that were kept from it."""

    roll: Dice
    kept: Dice


class PastTurn(Value, frozen=True, tag="turn", omit_defaults=True):
    ended: TurnEnded
    rolls: tuple[KeptRoll, ...] = ()
    """A farkle is not among these, since nothing was kept from it."""
    by_computer: bool = False
    took_the_lead: bool = False
    began_final_round: bool = False

    @property
    def seat(self) -> int:
        return self.ended.seat

    @property
    def was_rolled_by_a_person(self) -> bool:
        return bool(self.ended.roll) and not self.by_computer


class Change(StrEnum):
    JOINED = "joined"
    RESIGNED = "resigned"
    REMOVED = "removed"
    TIMED_OUT = "timed out"
    ABANDONED = "abandoned"


class SeatChange(Value, frozen=True, tag="seat"):
    seat: int
    change: Change


class Story(Value, frozen=True, omit_defaults=True):
    events: tuple[PastTurn | SeatChange, ...] = ()
    """What has happened since a person last made the first roll of a turn, oldest first."""
    rolls: tuple[KeptRoll, ...] = ()
    """The earlier rolls of the turn that is being played."""


def count_hot_dice(rolls: Sequence[KeptRoll]) -> int:
    return sum(len(each.kept) == len(each.roll) for each in rolls)


def continued(story: Story, played: Played, *, by_computer: bool, removed: Sequence[int]) -> Story:
    """The story with one more move in it. `removed` are the seats that a moderator took out."""
    before, after, move = played.before, played.after, played.step.move
    person_opens_turn = played.step.dice and not before.turn.roll and not by_computer
    events, rolls = () if person_opens_turn else story.events, story.rolls
    for event in played.events:
        match event:
            case Kept():
                rolls = (*rolls, KeptRoll(before.turn.roll, event.keep.dice))
            case TurnEnded():
                turn = PastTurn(event, rolls, by_computer, _took_the_lead(before, after), _began_final(before, after))
                events = (*(each for each in events if not _is_outdated_by(each, turn)), turn)
            case Resigned(seat):
                events = (*events, SeatChange(seat, _how_they_left(played, seat in removed)))
    if isinstance(move, Join):
        events = (*events, SeatChange(len(before.seats), Change.JOINED))
    return Story(events, rolls if after.turn.roll else ())


def _is_outdated_by(event: PastTurn | SeatChange, turn: PastTurn) -> bool:
    """A seat's older turn gives way, or the story would grow without end while everyone is away."""
    return isinstance(event, PastTurn) and event.seat == turn.seat and not event.was_rolled_by_a_person


def _took_the_lead(before: Game, after: Game) -> bool:
    """The first points of a game are no news, since there was nobody to pass."""
    seat = before.current
    has_scored = after.seats[seat].score > before.seat.score
    return has_scored and before.best_rival_score > 0 and sole_leader(before) != seat == sole_leader(after)


def _began_final(before: Game, after: Game) -> bool:
    return before.last_turns is None and bool(after.last_turns)


def _how_they_left(played: Played, was_removed: bool) -> Change:
    match played.step.move:
        case Timeout():
            return Change.TIMED_OUT
        case Abandon():
            return Change.ABANDONED
    return Change.REMOVED if was_removed else Change.RESIGNED
