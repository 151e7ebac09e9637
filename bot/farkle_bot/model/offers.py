"""The moves that a board offers, with what each is worth and what it risks.

The moves that take one tap follow a fixed rule and use no solver, so they are no hint.
"""

from enum import Enum, auto
from typing import NamedTuple

from farkle_bot.engine.game import Game
from farkle_bot.engine.odds import farkle_chance
from farkle_bot.engine.scoring import Dice, Keep, score
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY
from farkle_bot.model.refusals import Refused, Why


class RollOffer(NamedTuple):
    """An offer to set `keep` aside and throw so many `dice`, which farkle with the chance `risk`."""

    dice: int
    risk: float
    keep: Keep | None = None


class BankOffer(NamedTuple):
    points: int
    wins: bool = False
    """True if it ends the game with this seat in front."""
    loses: bool = False
    """True if it ends this seat's game too far behind to win."""
    takes_the_lead: bool = False
    draws: bool = False


class PiggybackOffer(NamedTuple):
    points: int
    dice: int
    risk: float


class Obstacle(Enum):
    """Why the selected dice, or with none selected the best keep, cannot be banked."""

    SPARE_DICE = auto()
    """Some of the selected dice do not score."""
    PAST_THE_TARGET = auto()
    OPENING = auto()
    LEAST_BANK = auto()
    HOT_DICE = auto()
    UNCONFIRMED = auto()


class Offers(NamedTuple):
    """A move that is None cannot be made now."""

    roll: RollOffer | None = None
    bank: BankOffer | None = None
    keeps: tuple[RollOffer, ...] = ()
    """Each sets its own dice aside and rolls on, whatever is selected."""
    piggyback: PiggybackOffer | None = None
    obstacle: Obstacle | None = None


def offers(game: Game, selected: Dice) -> Offers:
    if not game.turn.roll:
        return _opening_offers(game)
    keeps = tuple(_rolling_on(game, keep) for keep in quick_keeps(game))
    chosen = game.keep_of(selected)
    if selected and not chosen:
        is_too_much = score(game.rules.scoring, selected) is not None
        return Offers(keeps=keeps, obstacle=Obstacle.PAST_THE_TARGET if is_too_much else Obstacle.SPARE_DICE)
    roll = _rolling_on(game, chosen) if chosen and not game.lands(chosen) else None
    counted = counted_keep(game, selected) or game.keeps[0]
    bank = _banking(game, counted) if game.can_bank(counted) else None
    wanted = chosen or game.keeps[0]
    return Offers(roll, bank, keeps, obstacle=None if game.can_bank(wanted) else _obstacle(game, wanted))


def counted_keep(game: Game, selected: Dice) -> Keep | None:
    """Return the keep that counts towards the stake: the selected dice, or else what Bank takes, or else the best."""
    if selected:
        return game.keep_of(selected)
    return quick_bank(game) or next(iter(game.keeps), None)


def require_as_shown(game: Game, selected: Dice, shown: Dice) -> None:
    """Refuse a Roll or a Bank whose label was drawn for the dice `shown`, if it would now take others."""
    counted = counted_keep(game, selected)
    if shown and not (counted and counted.dice == shown):
        raise Refused(Why.SELECTION_CHANGED)


def quick_keeps(game: Game) -> list[Keep]:
    """Return the keeps that get a button. After 1 4 4 4 5 they are the 1 alone, the three 4s, and all five dice.

    The first has the fewest dice and the last the most points. Between them is the one with the most points a die.
    """
    if not (keeps := [keep for keep in game.keeps if not game.lands(keep)]):
        return []
    most, *others = keeps
    fewer = [keep for keep in others if len(keep.dice) < len(most.dice)]
    fewest = min(fewer, key=lambda keep: len(keep.dice), default=None)
    between = (keep for keep in fewer if fewest and len(keep.dice) > len(fewest.dice))
    richest = max(between, key=lambda keep: keep.points / len(keep.dice), default=None)
    return [keep for keep in (fewest, richest, most) if keep]


def quick_bank(game: Game) -> Keep | None:
    """Return the best keep that may be banked."""
    return next(filter(game.can_bank, game.keeps), None)


def _opening_offers(game: Game) -> Offers:
    roll = RollOffer(game.rules.dice, _risk(game, game.rules.dice, 0))
    if not (offer := game.turn.offer):
        return Offers(roll)
    return Offers(roll, piggyback=PiggybackOffer(offer.total, offer.dice, _risk(game, offer.dice, offer.total)))


def _rolling_on(game: Game, keep: Keep) -> RollOffer:
    dice = game.dice_after(keep)
    return RollOffer(dice, _risk(game, dice, keep.points), keep)


def _risk(game: Game, dice: int, gained: int) -> float:
    """Return the chance of a farkle. With an exact finish, the points `gained` first leave less room for the roll."""
    room = game.room
    return farkle_chance(game.rules, dice, None if room is None else room - gained)


def _banking(game: Game, keep: Keep) -> BankOffer:
    total = game.turn.total + keep.points
    reached = game.seat.score + total
    rules, to_beat = game.rules, game.best_rival_score
    ends_the_race = not rules.rounds and not rules.has_final_round and reached >= rules.target
    has_rivals = len(game.seats) > 1
    wins = has_rivals and (ends_the_race or game.has_last_word) and reached > to_beat
    someone_else_leads = to_beat > 0 and to_beat >= game.seat.score
    passes_the_leader = someone_else_leads and reached > to_beat
    draws = has_rivals and game.has_last_word and reached == to_beat
    return BankOffer(total, wins, _must_lose(game, reached), passes_the_leader, draws)


def _must_lose(game: Game, reached: int) -> bool:
    """True if this score ends the seat's game behind someone whom not even a farkle penalty could bring down."""
    may_reopen = game.rules.open_final_round and game.last_turns != (game.current,)
    if not game.is_last_turn or may_reopen:
        return False
    return any(_lowest_final_score(game, seat) > reached for seat in game.playing if seat != game.current)


def _lowest_final_score(game: Game, seat: int) -> int:
    rival, rules = game.seats[seat], game.rules
    has_a_turn = rival.turns < rules.rounds or seat in (game.last_turns or ())
    may_be_fined = has_a_turn and rival.farkles + 1 == FARKLES_FOR_PENALTY
    return rival.score - rules.farkle_penalty if may_be_fined else rival.score


def _obstacle(game: Game, keep: Keep) -> Obstacle:
    rules = game.rules
    if game.turn.total + keep.points < game.least_to_bank:
        return Obstacle.OPENING if not game.seat.opened and rules.opening >= rules.least_bank else Obstacle.LEAST_BANK
    return Obstacle.HOT_DICE if rules.must_roll_hot_dice and game.is_hot(keep) else Obstacle.UNCONFIRMED
