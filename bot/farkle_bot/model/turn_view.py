"""The turn that is being played, as a board shows it. A drill has one too, with no match around it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from farkle_bot.engine import scoring
from farkle_bot.engine.game import Game
from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Scoring
from farkle_bot.engine.scoring import Dice, Keep, Part
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY
from farkle_bot.model.offers import Offers, counted_keep, offers
from farkle_bot.model.story import KeptRoll, count_hot_dice


class DieState(Enum):
    UNSELECTABLE = auto()
    SCORING = auto()
    SELECTED = auto()
    SET_ASIDE = auto()
    """It was kept from an earlier roll."""


class Die(NamedTuple):
    face: int
    state: DieState


class Scored(NamedTuple):
    keep: Keep
    nth_hot_dice: int = 0
    """This is 1 for the turn's first hot dice, 2 for its second and so on, and 0 if the keep is not hot dice."""


class Chase(NamedTuple):
    """What a last turn has to bank to get ahead."""

    rival: int
    needed: int
    wins: bool
    """True if nobody plays afterwards."""


class TurnView(NamedTuple):
    seat: int
    dice: tuple[Die, ...]
    """The roll comes first, and then the dice that were set aside. There are none until the turn's first roll."""
    offers: Offers
    counted: Dice
    """Roll and Bank would take these dice."""
    in_hand: int
    at_stake: int
    """This is the points `in_hand` from earlier rolls, plus those of the `counted` dice."""
    kept: Scored | None
    """This was kept from the roll before."""
    rolled: Scored | None
    """This is the best keep that the roll holds."""
    picked: Scored | None
    """These are the selected dice, if they are a legal keep and there was a choice."""
    least_to_bank: int
    is_last: bool
    chase: Chase | None
    exactly: int | None
    """With an exact finish, the whole turn has to score this much."""
    holds_too_much: bool
    """True if the roll has dice that score but cannot be kept, because they would pass an exact finish."""
    fine: int
    """A farkle would take this much off the score, because it would be the third in a row."""

    def with_nothing_to_press(self) -> "TurnView":
        """Return the same turn as people see it while a computer plays it."""
        dice = (die if die.state is DieState.SET_ASIDE else Die(die.face, DieState.UNSELECTABLE) for die in self.dice)
        return self._replace(dice=tuple(dice), offers=Offers())


def turn_view(game: Game, selection: Sequence[int] = (), earlier: Sequence[KeptRoll] = ()) -> TurnView:
    """Return a turn's view. `selection` holds indexes into the roll, and `earlier` the turn's earlier rolls."""
    selected = tuple(game.turn.roll[index] for index in selection)
    chosen = game.keep_of(selected)
    counted = counted_keep(game, selected)
    keeps, room = game.keeps, game.room

    def scored(keep: Keep) -> Scored:
        return Scored(keep, count_hot_dice(earlier) + 1 if game.is_hot(keep) else 0)

    is_third_farkle = game.seat.farkles + 1 == FARKLES_FOR_PENALTY
    return TurnView(
        seat=game.current,
        dice=_dice(game, selection),
        offers=offers(game, selected),
        counted=counted.dice if counted else (),
        in_hand=game.turn.total,
        at_stake=game.turn.total + (counted.points if counted else 0),
        kept=last_kept(game.rules.scoring, earlier),
        rolled=scored(keeps[0]) if keeps else None,
        picked=scored(chosen) if chosen and len(keeps) > 1 else None,
        least_to_bank=game.least_to_bank,
        is_last=game.is_last_turn,
        chase=_chase(game),
        exactly=None if room is None else room + game.turn.total,
        holds_too_much=room is not None and keeps != scoring.keeps(game.rules.scoring, game.turn.roll),
        fine=min(game.rules.farkle_penalty, game.seat.score) if is_third_farkle else 0,
    )


def scoring_indexes(game: Game) -> list[int]:
    """Return the places in the roll of the dice that are part of some legal keep."""
    faces = {face for keep in game.keeps for face in keep.dice}
    return [index for index, face in enumerate(game.turn.roll) if face in faces]


def combinations_shown(game: Game) -> dict[str, Part]:
    """Return each combination that can be kept from the roll on the table, by its name in the scoring table."""
    return {part.combination: part for keep in game.keeps for part in keep.parts}


def _dice(game: Game, selection: Sequence[int]) -> tuple[Die, ...]:
    states = dict.fromkeys(scoring_indexes(game), DieState.SCORING) | dict.fromkeys(selection, DieState.SELECTED)
    rolled = [Die(face, states.get(index, DieState.UNSELECTABLE)) for index, face in enumerate(game.turn.roll)]
    return (*rolled, *(Die(face, DieState.SET_ASIDE) for face in game.turn.set_aside))


def last_kept(table: Scoring, rolls: Sequence[KeptRoll]) -> Scored | None:
    if not rolls or not (keep := scoring.score(table, rolls[-1].kept)):
        return None
    was_hot = len(keep.dice) == len(rolls[-1].roll)
    return Scored(keep, count_hot_dice(rolls) if was_hot else 0)


def _chase(game: Game) -> Chase | None:
    rivals = [seat for seat in game.playing if seat != game.current]
    if not (game.is_last_turn and rivals) or game.seat.score > game.best_rival_score:
        return None
    leader = max(rivals, key=lambda seat: game.seats[seat].score)
    to_pass = game.best_rival_score - game.seat.score + STEP
    return Chase(leader, max(to_pass, game.least_to_bank), game.has_last_word)
