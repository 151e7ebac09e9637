"""`farkle-bot arena` plays computers against each other."""

import json
import secrets

import click

from farkle_bot.ai.levels import Level
from farkle_bot.ai.worker import use_one_core
from farkle_bot.cli._progress import progress_bar, solve_with_bar
from farkle_bot.cli._rules import rule_options
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.parsing import choose_rules
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.engine.rules import MAX_SEATS

_MOST_GAMES = 10_000_000


@click.command()
@click.argument("levels", metavar="LEVEL LEVEL...", nargs=-1, type=click.Choice(Level, case_sensitive=False))
@click.option("--games", metavar="N", type=click.IntRange(1, _MOST_GAMES), default=1_000, show_default=True)
@click.option("--seed", metavar="S", type=int, help="The same seed plays the same games.  [default: random]")
@rule_options
@click.option("--target", metavar="N", help="The score to play to, in place of the rules' own.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    levels: tuple[Level, ...],
    games: int,
    seed: int | None,
    rules: str,
    settings: tuple[str, ...],
    target: str | None,
    as_json: bool,
) -> None:
    """Play computers against each other, seats rotated. LEVEL is easy, medium, hard or perfect."""
    if not 2 <= len(levels) <= MAX_SEATS:
        raise BadInput(f"Name 2 to {MAX_SEATS} levels, such as: farkle-bot arena hard medium")
    chosen = choose_rules(CLASSIC, rules, target, settings=settings)
    if seed is None:
        seed = secrets.randbelow(10**6)
    use_one_core()
    from farkle_bot.ai.arena import Rate, play_games

    solution = solve_with_bar(chosen) if Level.PERFECT in levels else None
    wins = [0.0] * len(levels)
    first_wins = 0.0
    with progress_bar("Playing") as show:
        for played, result in enumerate(play_games(levels, chosen, games, seed, solution), 1):
            wins = [so_far + share for so_far, share in zip(wins, result.shares, strict=True)]
            first_wins += result.shares[result.first]
            show(played / games)
    rates = [Rate(won, games) for won in wins]
    first_player_rate = Rate(first_wins, games)
    if as_json:
        report = {
            "levels": levels,
            "rules": write_code(chosen),
            "games": games,
            "seed": seed,
            "win_rates": [rate.share for rate in rates],
            "intervals": [rate.interval for rate in rates],
            "first_player_wins": first_player_rate.share,
        }
        click.echo(json.dumps(report))
        return
    click.echo(f"{games:,} {'game' if games == 1 else 'games'}, seed {seed}. A draw is shared among its winners.\n")
    click.echo(f"{'':<14}{'wins':>7}   95% interval")
    names = [*(level.title() for level in levels), "Whoever began"]
    for name, rate in zip(names, [*rates, first_player_rate], strict=True):
        low, high = rate.interval
        click.echo(f"{name:<14}{rate.share:>7.2%}   {low:.2%} to {high:.2%}")
