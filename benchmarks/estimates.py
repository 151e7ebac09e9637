"""How good the chances are where they are estimates: `python -m benchmarks.estimates`.

Perfect plays itself. The chances given at the start of each turn are put in five bands, and each band's mean
is set beside how often those players went on to win. The first row is exact, so it shows the noise.
"""

import random
from dataclasses import replace

from farkle_bot.ai.worker import use_one_core
from farkle_bot.engine.game import new_game
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import FACES
from farkle_bot.engine.turns import apply, dice_needed

GAMES, AT_ONCE, BANDS = 2_000, 250, 5
SHORT = replace(CLASSIC, target=3_000)
CASES = {
    "two players": (SHORT, 2),
    "four players": (SHORT, 4),
    "zilch, 12 rounds": (replace(PRESETS["zilch"], rounds=12), 2),
    "penalty 5,000": (replace(PRESETS["zilch"], rounds=6, farkle_penalty=5_000), 2),
    "piggyback": (replace(SHORT, piggyback=True), 2),
}


def forecasts(rules: Rules, seats: int) -> list[tuple[float, float]]:
    """The chance given at the start of each turn, with the share of the win that followed."""
    from farkle_bot.ai.advice import best_move, choices, values_for_turns
    from farkle_bot.ai.solver import solve

    solution, rng, found = solve(rules), random.Random(1), []
    for _ in range(GAMES // AT_ONCE):
        games, said = [new_game(rules, [True] * seats)] * AT_ONCE, []
        while running := [number for number, game in enumerate(games) if not game.over]:
            for number, values in zip(running, values_for_turns([games[n] for n in running], solution), strict=True):
                game, turn = games[number], games[number].turn_number
                said.append((number, game.current, choices(game, solution, values)[0].worth))
                while game.turn_number == turn and not game.over:
                    move = best_move(game, solution, values)
                    game, _ = apply(game, move, tuple(rng.choices(FACES, k=dice_needed(game, move))))
                games[number] = game
        for number, seat, chance in said:
            winners = games[number].winners or ()
            found.append((chance, (seat in winners) / len(winners)))
    return found


def main() -> None:
    use_one_core()
    for name, (rules, seats) in CASES.items():
        found, cells, gap = forecasts(rules, seats), [], 0.0
        for band in range(BANDS):
            inside = [pair for pair in found if min(int(pair[0] * BANDS), BANDS - 1) == band]
            said, won = (sum(column) / len(inside) for column in zip(*inside, strict=True))
            cells.append(f"{said:.1%}/{won:.1%}")
            gap += abs(said - won) * len(inside) / len(found)
        print(f"{name:<16} said/won {'  '.join(cells)}  mean gap {gap:.1%}", flush=True)


if __name__ == "__main__":
    main()
