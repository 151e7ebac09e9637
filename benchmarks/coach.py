"""How often the coach names a planted habit, and how often it accuses Perfect: `python -m benchmarks.coach`.

Each player has classic games against Medium. One with a habit follows it half the time, and makes 3% of all moves
at random. "Kind" is the right fault in a wider or narrower form, such as "pushing" for "pushing when ahead".
"""

from collections import Counter

from farkle_bot.ai.habits import Habit, diagnose
from farkle_bot.ai.worker import use_one_core
from farkle_bot.engine.presets import CLASSIC

PLAYERS, AFTER = 30, (5, 10)
STRENGTH, SLIPS = 0.5, 0.03


def verdict(named: Habit | None, planted: Habit | None) -> str:
    if named is None:
        return "none"
    return "right" if named == planted else "kind" if planted and named.fault is planted.fault else "wrong"


def main() -> None:
    use_one_core()
    from tests.ai.planted import PLANTED, findings

    cases: dict[str, tuple[Habit | None, tuple[object, ...]]] = {
        name: (habit, (script, STRENGTH, SLIPS)) for name, (script, habit) in PLANTED.items()
    }
    cases |= {f"Perfect, {slips:.0%} at random": (None, (None, 0, slips)) for slips in (0, SLIPS, 0.1)}
    print(f"Of {PLAYERS} players: right/kind/wrong/none, after {' and '.join(map(str, AFTER))} games")
    for name, (planted, how) in cases.items():
        tallies = {count: Counter[str]() for count in AFTER}
        for player in range(PLAYERS):
            games = findings(CLASSIC, range(100 * player, 100 * player + max(AFTER)), *how)
            for count, tally in tallies.items():
                found = diagnose(games[:count])
                tally[verdict(found and found.habit, planted)] += 1
        cells = (
            "/".join(str(tally[each]) for each in ("right", "kind", "wrong", "none")) for tally in tallies.values()
        )
        print(f"{name:<28}", *(f"{cell:>12}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
