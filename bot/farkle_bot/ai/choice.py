"""A move and its worth. The bot's own process marks drills with this, so it must not import NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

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
    """True if `choice` is clearly worse than `best`. One that is very close counts as a best move too."""
    return best.worth - choice.worth > (_AS_GOOD if len(game.seats) > 1 else _AS_GOOD_IN_POINTS)


def choice_of(game: Game, options: Sequence[Choice], move: Move) -> Choice | None:
    """Return the option that stands for this move, or None if the move is not legal."""
    move = as_played(game, move)
    if isinstance(move, Roll | Bank):
        move = replace(move, keep=tuple(sorted(move.keep)))
    return next((choice for choice in options if choice.move == move), None)
