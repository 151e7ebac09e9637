"""A move and its worth. No NumPy here: the bot itself marks a drill."""

from collections.abc import Sequence
from dataclasses import dataclass

from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Bank, Move, Roll
from farkle_bot.engine.turns import as_played

_AS_GOOD = 1e-4
_AS_GOOD_IN_POINTS = 1.0


@dataclass(frozen=True, slots=True)
class Choice:
    """A legal move, the turn total after it, the dice that it rolls (0 for a bank) and its worth."""

    move: Move
    total: int
    dice: int
    worth: float


@dataclass(frozen=True, slots=True)
class Mistake:
    """A decision taken in `game`, and the better one."""

    game: Game
    played: Choice
    best: Choice

    @property
    def cost(self) -> float:
        return self.best.worth - self.played.worth


def is_worse(game: Game, choice: Choice, best: Choice) -> bool:
    """A move that is very close to the best counts as a best move."""
    return best.worth - choice.worth > (_AS_GOOD if len(game.seats) > 1 else _AS_GOOD_IN_POINTS)


def choice_of(game: Game, options: Sequence[Choice], move: Move) -> Choice | None:
    """None if the move is not legal."""
    if isinstance(move := as_played(game, move), Roll | Bank):
        move = type(move)(tuple(sorted(move.keep)))
    return next((choice for choice in options if choice.move == move), None)
