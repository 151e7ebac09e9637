"""What each legal move is worth: the chance of winning, or points for a lone seat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from farkle_bot.ai.arrays import Floats
from farkle_bot.ai.choice import Choice
from farkle_bot.ai.hard import hard_move, prospects
from farkle_bot.ai.lone import lone_finish, lone_pass, lone_turn_ends
from farkle_bot.ai.outlook import turn_ends
from farkle_bot.ai.solution import Solution, last_turn, room_of
from farkle_bot.engine.game import Game, Turn
from farkle_bot.engine.moves import Bank, Move, Roll
from farkle_bot.engine.ranges import STEP

_IN_HAND = 80  # One pass serves a turn up to this many steps of 50, and few turns go further.
_TIE = 1e-7  # The stored chances are no finer.


@dataclass(frozen=True, slots=True)
class TurnValues:
    """The worth of banking and of rolling through one turn, as [total, dice], for totals up to `in_hand`."""

    bank: Floats
    rolling: Floats
    in_hand: int


def choices(game: Game, solution: Solution | None, values: TurnValues | None = None) -> list[Choice]:
    """Return every legal move with its worth, best first. Only a lone seat can do without a `solution`."""
    moves = prospects(game)
    in_hand = max(total for _, total, _ in moves) // STEP
    if values is None or in_hand > values.in_hand:
        turn_start = replace(game, turn=Turn(), previous=None, turn_number=1)
        values = _turn_values(turn_start, solution, (in_hand // _IN_HAND + 1) * _IN_HAND)
    found = []
    for move, total, dice in moves:
        if isinstance(move, Bank):
            left = len(game.turn.roll) - len(move.keep) or game.rules.dice
            worth = values.bank[total // STEP, left - 1 if game.rules.piggyback else 0]
        else:
            worth = values.rolling[total // STEP, dice - 1]
        found.append(Choice(move, total, dice, float(worth)))
    found.sort(key=lambda choice: -choice.worth)
    if len(found) > 1 and found[0].worth - found[1].worth < _TIE:
        # Where the game is as good as decided, play on as if it mattered.
        natural = hard_move(game)
        least = found[0].worth - _TIE
        found.sort(key=lambda choice: not (choice.move == natural and choice.worth > least))
    return found


def best_move(game: Game, solution: Solution | None, values: TurnValues | None = None) -> Move:
    """Return the Perfect level's move."""
    if not game.turn.roll and not game.turn.offer:
        return Roll()
    return choices(game, solution, values)[0].move


def most_points_move(game: Game) -> Move:
    """Return the move that gives a lone seat in fixed rounds the highest expected score. Keep it off the event loop."""
    return best_move(game, None)


def values_for_turns(games: Sequence[Game], solution: Solution, in_hand: int = _IN_HAND) -> list[TurnValues]:
    """Return the values of each game's current turn. Many at once cost little more than one."""
    totals = in_hand + solution.last_turn.longest + solution.backward.biggest_keep
    banks, farkles = zip(*(turn_ends(solution, game, totals) for game in games), strict=True)
    shape = (totals, games[0].rules.dice if games[0].rules.piggyback else 1, 1)
    bank = np.concatenate([np.broadcast_to(bank, shape) for bank in banks], axis=2)
    farkle = np.array(farkles)
    depth = solution.depth(bank, farkle, in_hand)
    rolling = solution.backward.run(bank, farkle, depth, room_of(*games))
    kept = slice(in_hand + 1)
    return [TurnValues(bank[kept, :, n].copy(), rolling[kept, :, n].copy(), in_hand) for n in range(len(games))]


@lru_cache(maxsize=256)
def _turn_values(game: Game, solution: Solution | None, in_hand: int) -> TurnValues:
    if len(game.seats) > 1:
        if solution is None:
            raise ValueError("a game with rivals needs its solution")
        return values_for_turns([game], solution, in_hand)[0]
    backward = lone_pass(game.rules)
    depth = in_hand + last_turn(game.rules).longest
    bank, farkle = lone_turn_ends(game, depth + backward.biggest_keep)
    rolling = backward.run(bank, np.array([farkle]), depth, room_of(game), lone_finish(game))
    rolling = rolling[: in_hand + 1, :, 0].copy()
    return TurnValues(np.broadcast_to(bank[: in_hand + 1, :, 0].copy(), rolling.shape), rolling, in_hand)
