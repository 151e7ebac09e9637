"""Games written out move by move."""

from benchmarks.history import store_game
from farkle_bot.engine.log import Log, Step
from farkle_bot.engine.moves import read_dice, read_move
from farkle_bot.engine.rules import Rules
from farkle_bot.model.match import Player
from farkle_bot.store.league import results

SPRINT = Rules(target=1_000, final_round=False)
FARKLE = "roll > 223346"
BANK_100 = "roll > 123346, bank 1"
BANK_1000 = "roll > 111234, bank 111"


def steps(*turns):
    """From moves as the log has them, with what they threw after a `>`."""
    moves = (move.partition(">") for turn in turns for move in turn.split(","))
    return tuple(Step(read_move(move), read_dice(dice.strip())) for move, _, dice in moves)


def log_of(rules, seats, *turns):
    return Log(rules, (False,) * seats, 0, bytes(32), 0, steps(*turns))


def person(user_id):
    return Player(user_id, f"Person {user_id}")


def finish(db, players, at, turns=(BANK_1000,), rules=SPRINT, **fields):
    """Store and record a game, which unless `turns` say otherwise the first player wins at once."""
    players = [person(player) if isinstance(player, int) else player for player in players]
    match = store_game(db, rules, players, steps(*turns), at, **fields)
    return match.with_highlights(awards=results.record(db, match))
