"""A game as it is kept: its rules, its seed and its log of moves."""

from collections.abc import Iterator
from dataclasses import dataclass

from farkle_bot.engine.game import Game, new_game
from farkle_bot.engine.moves import Event, Join, Move
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import Dice
from farkle_bot.engine.turns import apply


@dataclass(frozen=True, slots=True)
class Step:
    """A move and the dice that it threw, in the order thrown."""

    move: Move
    dice: Dice = ()


@dataclass(frozen=True, slots=True)
class Log:
    """All that it takes to play a game again."""

    rules: Rules
    computers: tuple[bool, ...]
    first: int
    seed: bytes
    anchor: int
    steps: tuple[Step, ...]

    @property
    def start(self) -> Game:
        return new_game(self.rules, self.computers, self.first)

    @property
    def seats(self) -> int:
        """Return the number of seats, counting those who joined late, whom `computers` leaves out."""
        return len(self.computers) + sum(isinstance(step.move, Join) for step in self.steps)


@dataclass(frozen=True, slots=True)
class Change:
    """What one move did to a game."""

    before: Game
    after: Game
    events: list[Event]


@dataclass(frozen=True, slots=True)
class Played(Change):
    """One step of a replay."""

    step: Step


def replay(log: Log) -> Iterator[Played]:
    """Play the logged moves with the logged dice."""
    game = log.start
    for step in log.steps:
        after, events = apply(game, step.move, step.dice)
        yield Played(game, after, events, step)
        game = after
