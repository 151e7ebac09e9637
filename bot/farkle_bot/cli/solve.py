"""`farkle-bot solve` works out perfect play for a rule set."""

import json

import click

from farkle_bot.ai.modelled import unmodelled
from farkle_bot.ai.worker import use_one_core
from farkle_bot.cli._progress import solve_with_bar
from farkle_bot.cli._rules import rule_options
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.parsing import choose_rules
from farkle_bot.engine.presets import CLASSIC


@click.command()
@rule_options
@click.option("--target", metavar="N", help="The score to play to, in place of the rules' own.")
@click.option("--opening", metavar="N", help="The least first bank, or off, in place of the rules' own.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(rules: str, settings: tuple[str, ...], target: str | None, opening: str | None, as_json: bool) -> None:
    """Solve a rule set for two players, and print when to bank."""
    chosen = choose_rules(CLASSIC, rules, target, opening, settings)
    use_one_core()
    from rich.console import Console
    from rich.table import Table

    from farkle_bot.ai.lone import points_per_turn
    from farkle_bot.ai.strategy import strategy

    solution = solve_with_bar(chosen)
    points = points_per_turn(chosen)
    left_out = unmodelled(chosen, seats=2)
    if as_json:
        report = {
            "rules": write_code(chosen),
            "first_player_wins": round(solution.first_player_wins, 6),
            "points_per_turn": round(points, 5),
            "estimate": bool(left_out),
        }
        click.echo(json.dumps(report))
        return
    click.echo(f"Between two perfect players the first wins {solution.first_player_wins:.4%} (a draw counts half).")
    opened = ", once opened" if chosen.opening else ""
    click.echo(f"A turn played for points alone banks {points:,.2f} on average{opened}.")
    if left_out:
        click.echo(f"Chances and strategy are an estimate, because of {' and '.join(left_out)}.")
    when = "Halfway through, bank" if chosen.rounds else "Bank"
    click.echo(f"\n{when} from this turn total, by the dice left to roll (- is never):")
    table = Table(box=None, pad_edge=False)
    for heading in ("You", "Rival", "You win", "1 die", *(f"{count} dice" for count in range(2, chosen.dice + 1))):
        table.add_column(heading, justify="right", no_wrap=True)
    for row in strategy(chosen, solution):
        totals = (f"{total:,}" if total else "-" for total in row.bank_from)
        table.add_row(f"{row.own:,}", f"{row.rival:,}", f"{row.chance:.1%}", *totals)
    Console(width=80).print(table)
