"""Players who are perfect but for one habit. Each is written as a person would have it, without `ai.habits`' tests."""

import random

from farkle_bot.ai.advice import best_move
from farkle_bot.ai.examine import examine
from farkle_bot.ai.habits import Fault, Habit
from farkle_bot.ai.hard import winning_bank
from farkle_bot.ai.levels import Level
from farkle_bot.engine.game import legal_moves
from farkle_bot.engine.moves import Bank, Roll
from tests.ai import games


def lead(game):
    return game.seat.score - game.best_rival_score


def banks(when):
    def habit(game, best):
        keep = game.keeps[0]
        if game.can_bank(keep) and when(game, game.turn.total + keep.points, game.dice_after(keep)):
            return Bank(keep.dice)
        return best

    return habit


def pushes(when):
    def habit(game, best):
        keep = game.keeps[0]
        if isinstance(best, Bank) and when(game, game.turn.total + keep.points, game.dice_after(keep)):
            return Roll(keep.dice)
        return best

    return habit


def keeps_fives(game, best):
    keep = game.keep_of((*(face for face in best.keep if face != 5), *(face for face in game.turn.roll if face == 5)))
    return Roll(keep.dice) if keep and isinstance(best, Roll) else best


def keeps_all(game, best):
    return Roll(game.keeps[0].dice) if isinstance(best, Roll) else best


def keeps_one(game, best):
    return Roll(min(game.keeps, key=lambda keep: len(keep.dice)).dice) if isinstance(best, Roll) else best


PLANTED = {
    "banks from 200": (banks(lambda game, total, dice: total >= 200), Habit(Fault.BANKS_EARLY)),
    "banks with five dice left": (banks(lambda game, total, dice: dice == 5), Habit(Fault.BANKS_EARLY, 5)),
    "banks from 200 when behind": (
        banks(lambda game, total, dice: total >= 200 and lead(game) <= -500),
        Habit(Fault.BANKS_EARLY, behind=True),
    ),
    "rolls on below 1,000": (pushes(lambda game, total, dice: total < 1_000), Habit(Fault.PUSHES)),
    "rolls two dice": (pushes(lambda game, total, dice: dice == 2), Habit(Fault.PUSHES, 2)),
    "rolls on when ahead": (
        pushes(lambda game, total, dice: total < 1_000 and lead(game) >= 500),
        Habit(Fault.PUSHES, ahead=True),
    ),
    "keeps every 5": (keeps_fives, Habit(Fault.KEEPS_TOO_MUCH, fives=True)),
    "keeps all that scores": (keeps_all, Habit(Fault.KEEPS_TOO_MUCH)),
    "keeps the fewest dice": (keeps_one, Habit(Fault.KEEPS_TOO_LITTLE)),
}


def played(rules, seed, habit=None, strength=1.0, slips=0.0):
    """A game against Medium. The habit shows in `strength` of its chances, and `slips` of all moves are at random."""
    rng, solution = random.Random(f"whims {seed}"), games.solved(rules)

    def move(game):
        if game.current or not game.turn.roll:
            return None
        if rng.random() < slips:
            return rng.choice(legal_moves(game))
        best = best_move(game, solution)
        return habit(game, best) if habit and not winning_bank(game) and rng.random() < strength else best

    return games.play(rules, [Level.MEDIUM] * 2, seed, interrupt=move)


def findings(rules, seeds, *args):
    return [examine(played(rules, seed, *args), 0, games.solved(rules)) for seed in seeds]
