"""The solver's speed, size and results, beside the tests' plain solver: `python -m benchmarks.solver`.

Times are CPU seconds on one core. It fails if a result is off by more than 0.00001.
"""

import random
import resource
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from farkle_bot.ai.worker import use_one_core
from farkle_bot.engine.game import new_game
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.scoring import FACES
from farkle_bot.engine.turns import apply, dice_needed

T = TypeVar("T")
TOLERANCE = 1e-5
KNOWN = [  # Preset, target, opening, and the first player's chance as a separate solver found it.
    ("classic", 10_000, 0, 0.532385),
    ("classic", 5_000, 0, 0.544042),
    ("basic", 10_000, 0, 0.536953),
    ("modern", 10_000, 0, 0.532184),
    ("modern", 10_000, 500, 0.531670),
    ("modern", 5_000, 500, 0.542714),
    ("boxed", 10_000, 500, 0.528845),
    ("tavern", 4_000, 0, 0.557117),
]


def timed(work: Callable[[], T]) -> tuple[T, float]:
    began = time.process_time()
    return work(), time.process_time() - began


def main() -> int:
    use_one_core()
    from farkle_bot.ai.advice import best_move
    from farkle_bot.ai.solver import solve
    from farkle_bot.ai.tables import pack
    from tests.ai.plain_solver import PlainSolver

    errors, solutions = [], []
    print("rules    target  opening  first wins     known  seconds  table kB")
    for name, target, opening, known in KNOWN:
        solution, seconds = timed(partial(solve, replace(PRESETS[name], target=target, opening=opening)))
        found, size = solution.first_player_wins, len(pack(solution)) / 1_000
        print(f"{name:<8}{target:>7,}{opening:>9}{found:>12.6f}{known:>10.6f}{seconds:>9.1f}{size:>10.0f}", flush=True)
        errors.append(abs(found - known))
        solutions.append(solution)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Peak memory: {peak:.0f} MB")

    rng, first_of_turn, later = random.Random(1), list[float](), list[float]()
    for _ in range(10):
        game = new_game(CLASSIC, [True, True])
        while not game.over:
            move, seconds = timed(partial(best_move, game, solutions[0]))
            if game.turn.rolls:
                (later if game.turn.rolls > 1 else first_of_turn).append(seconds * 1_000)
            game, _ = apply(game, move, tuple(rng.choices(FACES, k=dice_needed(game, move))))
    print(f"Median decision: {statistics.median(first_of_turn):.1f} ms first in a turn, ", end="")
    print(f"{statistics.median(later):.2f} ms later")

    short = replace(CLASSIC, target=1_000)
    (fast, seconds), (plain, plain_seconds) = timed(partial(solve, short)), timed(PlainSolver(short).solve)
    errors.append(float(abs(fast.starts - plain).max()))
    print(f"Classic to 1,000: {seconds:.2f} s, plain solver {plain_seconds:.1f} s, widest difference {errors[-1]:.1e}")
    return int(max(errors) > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
