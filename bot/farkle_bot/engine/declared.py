"""Moves made with real dice, where the players say what they kept and the engine never sees a whole roll.

The dice that nobody has named lie on the table as `UNSEEN`, which never scores. So a declared keep meets the same
checks as any other. These moves are no `Move`, so no game's log or record can hold one.
"""

from collections import Counter
from dataclasses import dataclass, replace

from farkle_bot.engine import turns
from farkle_bot.engine.errors import IllegalMove
from farkle_bot.engine.game import Game, Turn
from farkle_bot.engine.log import Change
from farkle_bot.engine.moves import Bank, Ending, Event, Roll, TurnEnded
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.scoring import UNSEEN, Dice, keeps, score
from farkle_bot.engine.totals import require_bankable


@dataclass(frozen=True, slots=True)
class DeclaredKeep:
    """These dice were kept from one roll. Then the player banks, or else rolls on."""

    dice: Dice
    banks: bool = False


@dataclass(frozen=True, slots=True)
class DeclaredFarkle:
    """Nothing in the roll could be kept."""


@dataclass(frozen=True, slots=True)
class DeclaredTotal:
    """The whole turn came to these points, which are banked. Nobody can piggyback, as the dice left are unknown."""

    points: int


@dataclass(frozen=True, slots=True)
class DeclaredPiggyback:
    """The turn opens on the last bank's total, with the dice that it left."""


Declared = DeclaredKeep | DeclaredFarkle | DeclaredTotal | DeclaredPiggyback


def declare(game: Game, move: Declared) -> Change:
    """Make a declared move, or raise IllegalMove. The change starts from the game with the roll on the table.

    >>> from farkle_bot.engine.game import new_game
    >>> from farkle_bot.engine.presets import CLASSIC
    >>> game = declare(new_game(CLASSIC, [False, False]), DeclaredKeep((4, 4, 4))).after
    >>> declare(game, DeclaredKeep((5,), banks=True)).after.seats[0].score
    450
    """
    if game.over:
        raise IllegalMove(Phrase("This game is over."))
    rolled = with_partial_roll(game, move.dice if isinstance(move, DeclaredKeep) else ())
    turn = rolled.turn
    events: list[Event] = []
    match move:
        case DeclaredKeep() if game.rules.wins_outright(turn.roll):
            after = turns.win_outright(rolled, turn.roll, events)
        case DeclaredKeep(dice, banks):
            _require_all_to_score(game, dice)
            if banks or turns.as_played(rolled, Roll(dice)) != Roll(dice):
                after, events = turns.apply(rolled, Bank(dice))
            else:
                left = len(turn.roll) - len(dice) or game.rules.dice
                after = _rolling(game, turns.set_aside(rolled, dice, events), left)
        case DeclaredFarkle():
            after = turns.farkle(rolled, events)
        case DeclaredTotal(points):
            require_bankable(rolled, points)
            ended = TurnEnded(game.current, Ending.BANK, turn.roll, banked=points, inherited=turn.inherited)
            after = turns.bank_total(rolled, ended, events)
        case DeclaredPiggyback():
            offer = turns.piggyback_offer(game)
            after = _rolling(game, Turn(total=offer.total, inherited=offer.total), offer.dice)
    return Change(rolled, after, events)


def dice_in_hand(game: Game) -> int:
    """Return how many dice the roll that is to be declared has."""
    return len(game.turn.roll) or game.rules.dice


def with_partial_roll(game: Game, dice: Dice) -> Game:
    """Return the game with a roll on the table of which only these dice are known. The unseen ones come first."""
    count = dice_in_hand(game)
    if len(dice) > count:
        raise IllegalMove(
            Phrase(
                "This roll has only {n} die. Press Roll on, Bank or Undo.",
                "This roll has only {n} dice. Press Roll on, Bank or Undo.",
                n=count,
            )
        )
    roll = (UNSEEN,) * (count - len(dice)) + tuple(sorted(dice))
    return replace(game, turn=replace(game.turn, roll=roll, offer=None))


def _rolling(game: Game, turn: Turn, count: int) -> Game:
    return replace(game, turn=replace(turn, roll=(UNSEEN,) * count))


def _require_all_to_score(game: Game, dice: Dice) -> None:
    if not dice:
        raise IllegalMove(Phrase("Tap at least one scoring die first."))
    if not score(game.rules.scoring, dice):
        most = max((keep.dice for keep in keeps(game.rules.scoring, dice)), key=len, default=())
        spare = sorted((Counter(dice) - Counter(most)).elements())
        raise IllegalMove(
            Phrase(
                "Every kept die must score, and these do not: {dice}. Tap the rest of a combination, or press Undo.",
                dice=" ".join(map(str, spare)),
            )
        )
