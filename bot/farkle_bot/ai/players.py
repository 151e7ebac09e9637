"""The computer players. They see what a person sees."""

from __future__ import annotations

import math
import random
from typing import TYPE_CHECKING

from farkle_bot.ai.hard import hard_move, winning_bank
from farkle_bot.ai.levels import Level
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Bank, Move, Piggyback, Roll
from farkle_bot.engine.odds import farkle_chance, odds
from farkle_bot.engine.rules import Scoring

if TYPE_CHECKING:
    from farkle_bot.ai.solution import Solution

_CLASSIC = Scoring()
# Totals to bank at under classic scoring; other tables scale them.
_EASY_BANKS_BETWEEN = (50, 350)
_MEDIUM_BANKS_AT = {1: 300, 2: 300, 3: 400, 4: 1_000, 5: 2_000, 6: 10_000}
_NEAR_AN_EXACT_FINISH = 300


def choose(level: Level, game: Game, rng: random.Random, solution: Solution | None = None) -> Move:
    """Return a legal move for the current seat. Without a `solution`, Perfect plays as Hard."""
    if level is Level.PERFECT and solution:
        from farkle_bot.ai.advice import best_move  # Loads NumPy.

        return best_move(game, solution)
    if level in (Level.HARD, Level.PERFECT):
        return hard_move(game)
    if not game.turn.roll:
        return Piggyback() if _takes_offer(level, game, rng) else Roll()
    if bank := winning_bank(game):
        return bank
    keep = game.keeps[0]
    total = game.turn.total + keep.points
    loses = game.is_last_turn and game.seat.score + total < game.best_rival_score
    if loses or not game.can_bank(keep):
        return Roll(keep.dice)
    penalty_looms = game.rules.farkle_penalty and game.seat.farkles
    may_overshoot = game.room and game.room - keep.points < _NEAR_AN_EXACT_FINISH
    enough = (
        0 if penalty_looms or may_overshoot else _total_to_bank(level, game.rules.scoring, game.dice_after(keep), rng)
    )
    return Bank(keep.dice) if total >= enough else Roll(keep.dice)


def _total_to_bank(level: Level, scoring: Scoring, dice: int, rng: random.Random) -> float:
    """Return the turn total from which this level banks rather than roll `dice`."""
    if level is Level.EASY:
        return rng.uniform(*_EASY_BANKS_BETWEEN) * _break_even(scoring, 2) / _break_even(_CLASSIC, 2)
    return _MEDIUM_BANKS_AT[dice] * _break_even(scoring, dice) / _break_even(_CLASSIC, dice)


def _break_even(scoring: Scoring, dice: int) -> float:
    """Return the total at which one more roll risks as much as it gains."""
    counted = odds(scoring, dice)
    return counted.best_points / counted.farkles if counted.farkles else math.inf


def _takes_offer(level: Level, game: Game, rng: random.Random) -> bool:
    offer, scoring, all_dice = game.turn.offer, game.rules.scoring, game.rules.dice
    if offer is None or (game.rules.farkle_penalty and game.seat.farkles and offer.dice < all_dice):
        return False
    room = None if game.room is None else game.room - offer.total
    safe = 1 - farkle_chance(game.rules, offer.dice, room)
    if level is Level.EASY:
        return rng.random() < safe
    return offer.dice == all_dice or safe * offer.total > odds(scoring, all_dice).mean_points
