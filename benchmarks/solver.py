"""The solver's speed, size and results, beside the first release's: `python -m benchmarks.solver`.

Each solve has a process of its own, and is timed in CPU seconds on one core. It needs the git history, and fails if a
result is off by more than 0.00001 or a goal is missed.
"""

import io
import json
import random
import statistics
import subprocess
import sys
import tarfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from farkle_bot.ai.worker import use_one_core
from farkle_bot.engine.codes import read_code, write_code
from farkle_bot.engine.game import new_game
from farkle_bot.engine.playable import check_playable
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.rules import COMBINATIONS, Rules, Scoring
from farkle_bot.engine.scoring import FACES
from farkle_bot.engine.turns import apply, dice_needed

T = TypeVar("T")
PROJECT, RELEASE = Path(__file__).parents[1], "061d169"
TOLERANCE, CLASSIC_GOAL, GOAL, MOST_MB = 1e-5, 1 / 3, 10, 500
BASIC, MODERN = PRESETS["basic"], PRESETS["modern"]
GENEROUS = Rules(Scoring(**{name: limit.high for name, limit in COMBINATIONS.items()}), target=20_000)
STRICT = replace(GENEROUS, opening=5_000, least_bank=2_000, confirm=True, must_roll_hot_dice=True)
# The slowest found: as strict, with a generous table in which few keeps are worth the same.
COSTLIEST = read_code("FK-000910A2183174155126187108ZJ9ZHAZJB34C32D30E34F34G2ZH18K34Q01S0YTJRX01HB")
RACE = {"rounds": 0, "target": 20_000}
CASES = {  # With the first player's chance, where a separate solver has found it.
    "classic to 5,000": (replace(CLASSIC, target=5_000), 0.544042),
    "basic": (BASIC, 0.536953),
    "modern": (MODERN, 0.532184),
    "modern, opening 500": (replace(MODERN, opening=500), 0.531670),
    "boxed": (PRESETS["boxed"], 0.528845),
    "tavern": (PRESETS["tavern"], 0.557117),
    "tavern to 2,000, five dice": (replace(PRESETS["tavern"], target=2_000, dice=5), 0.553099),
    "basic to 2,000, exact finish": (replace(BASIC, target=2_000, exact_finish=True), 0.573688),
    "basic to 2,000, confirm": (replace(BASIC, target=2_000, confirm=True), 0.558556),
    "basic to 1,500, penalty 500": (replace(BASIC, target=1_500, farkle_penalty=500), 0.587753),
    "generous": (GENEROUS, None),
    "generous, exact finish": (replace(GENEROUS, exact_finish=True), None),
    "generous, strict, open final": (replace(STRICT, open_final_round=True), None),
    "generous, 30 rounds": (replace(GENEROUS, rounds=30), None),
    "generous, strict, 30 rounds": (replace(STRICT, rounds=30), None),
    "costliest, exact finish": (COSTLIEST.with_values(RACE | {"exact_finish": True, "single_five": 50}), None),
    "costliest, open final": (COSTLIEST.with_values(RACE | {"final_round": True, "open_final_round": True}), None),
    "costliest, 30 rounds": (COSTLIEST, None),
    "zilch": (PRESETS["zilch"], None),
    "zilch, 10 rounds": (replace(PRESETS["zilch"], rounds=10), None),
}
_SOLVE = """
import json, resource, sys, time
sys.path.insert(0, sys.argv[1])
from farkle_bot.ai import solver, tables
from farkle_bot.engine.codes import read_code
began = time.process_time()
solution = solver.solve(read_code(sys.argv[2]))
seconds, peak = time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(json.dumps([solution.first_player_wins, seconds, peak, len(tables.pack(solution)) / 1000]))
"""


class Solve(NamedTuple):
    first_wins: float
    seconds: float
    megabytes: float
    table_kb: float


def solved_by(checkout: Path, rules: Rules) -> Solve:
    command = [sys.executable, "-c", _SOLVE, str(checkout / "bot"), write_code(check_playable(rules))]
    return Solve(*json.loads(subprocess.check_output(command)))


@contextmanager
def first_release() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "bot"], cwd=PROJECT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)


def classic_then_and_now(release: Path) -> tuple[Solve, Solve]:
    """The quickest of five each, taken in turn."""
    pairs = [(solved_by(release, CLASSIC), solved_by(PROJECT, CLASSIC)) for _ in range(5)]
    then, now = (min(each, key=lambda solve: solve.seconds) for each in zip(*pairs, strict=True))
    return then, now


def timed(work: Callable[[], T]) -> tuple[T, float]:
    began = time.process_time()
    return work(), time.process_time() - began


def report(name: str, solve: Solve, yardstick: float, known: float | None, goal: float | None) -> bool:
    """Whether it is wrong or misses its goal."""
    ratio = solve.seconds / yardstick
    is_wrong = known is not None and abs(solve.first_wins - known) > TOLERANCE
    is_missed = goal is not None and (ratio > goal or solve.megabytes > MOST_MB)
    figures = (
        f"{solve.first_wins:>10.6f}{solve.seconds:>9.2f}{ratio:>7.2f}{solve.megabytes:>6.0f}{solve.table_kb:>10.0f}"
    )
    print(f"{name:<30}{figures}{' wrong' * is_wrong}{' missed' * is_missed}", flush=True)
    return is_wrong or is_missed


def main() -> int:
    use_one_core()
    print(f"{'rules':<30}first wins  seconds  ratio    MB  table kB")
    with first_release() as release:
        then, now = classic_then_and_now(release)
        faults = [
            report("classic, first release", then, then.seconds, 0.532385, None),
            report("classic", now, then.seconds, 0.532385, CLASSIC_GOAL),
        ]
        # A shared machine's speed drifts, so each case is set beside the release just before it and just after.
        after = solved_by(release, CLASSIC).seconds
        for name, (rules, known) in CASES.items():
            before, solve, after = after, solved_by(PROJECT, rules), solved_by(release, CLASSIC).seconds
            faults.append(report(name, solve, (before + after) / 2, known, None if rules.farkle_penalty else GOAL))
    return int(beside_the_plain_solver() > TOLERANCE or any(faults))


def beside_the_plain_solver() -> float:
    """Also times Perfect's decisions. Returns the widest difference."""
    from farkle_bot.ai.advice import best_move
    from farkle_bot.ai.solver import solve
    from tests.ai.plain_solver import PlainSolver

    solution = solve(CLASSIC)
    rng, first_of_turn, later = random.Random(1), list[float](), list[float]()
    for _ in range(10):
        game = new_game(CLASSIC, [True, True])
        while not game.over:
            move, seconds = timed(partial(best_move, game, solution))
            if game.turn.rolls:
                (later if game.turn.rolls > 1 else first_of_turn).append(seconds * 1_000)
            game, _ = apply(game, move, tuple(rng.choices(FACES, k=dice_needed(game, move))))
    print(f"Median decision: {statistics.median(first_of_turn):.1f} ms first in a turn, ", end="")
    print(f"{statistics.median(later):.2f} ms later")

    short = replace(CLASSIC, target=1_000)
    (fast, seconds), (plain, plain_seconds) = timed(partial(solve, short)), timed(PlainSolver(short).solve)
    error = float(abs(fast.starts - plain).max())
    print(f"Classic to 1,000: {seconds:.2f} s, plain solver {plain_seconds:.1f} s, widest difference {error:.1e}")
    return error


if __name__ == "__main__":
    sys.exit(main())
