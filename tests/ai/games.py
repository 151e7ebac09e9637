"""Solutions and played games that several tests share."""

import asyncio
import random
from dataclasses import replace
from functools import cache
from hashlib import sha256

from filelock import FileLock

from farkle_bot.ai import tables
from farkle_bot.ai.modelled import modelled
from farkle_bot.ai.players import choose
from farkle_bot.ai.solver import solve
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.dice import throw
from farkle_bot.engine.game import Game, Seat, Turn, new_game
from farkle_bot.engine.log import Log, Step
from farkle_bot.engine.moves import read_dice
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.engine.turns import apply
from farkle_bot.play.solutions import Solutions

SHORT = replace(CLASSIC, target=2_000)
shared_folder = None
"""With several workers, conftest sets this to a folder that belongs to this test run alone."""


def solved(rules):
    """Return the solution of a rule set, which only one of a test run's workers has to work out."""
    return _solved(modelled(rules))


@cache
def _solved(rules):
    if shared_folder is None:
        return solve(rules)
    folder = shared_folder / sha256(write_code(rules).encode()).hexdigest()[:16]
    with FileLock(folder.with_suffix(".lock")):
        if (solution := tables.load(folder, rules)) is None:
            solution = solve(rules)
            tables.save(folder, solution)
    return solution


def play(rules, levels, seed, solution=None, interrupt=lambda game: None):
    """The log of a whole game on fair dice. `interrupt` may give a move in place of the level's."""
    rng, steps = random.Random(seed), []
    log = Log(rules, (False,) * len(levels), seed % len(levels), rng.randbytes(32), 1234, ())
    game = new_game(rules, log.computers, log.first)
    while not game.over:
        assert len(steps) < 20_000, "the game does not end"
        move = interrupt(game) or choose(levels[game.current], game, rng, solution)
        steps.append(Step(move, throw(log.seed, log.anchor, game, move)))
        game, _ = apply(game, move, steps[-1].dice)
    return replace(log, steps=tuple(steps))


def position(roll, total=0, scores=(0, 0), rules=CLASSIC, **more):
    """The first seat has `roll`, such as "115", on the table."""
    seats = tuple(Seat(score=score, opened=score > 0) for score in scores)
    return Game(rules, seats, 0, turn=Turn(tuple(sorted(read_dice(roll))), 1, total), **more)


def hold_solver(monkeypatch):
    """Keep the bot's solves from starting until the returned function is called."""
    released, real = asyncio.Event(), Solutions._attempt

    async def attempt(*args):
        await released.wait()
        return await real(*args)

    monkeypatch.setattr(Solutions, "_attempt", attempt)
    return released.set
