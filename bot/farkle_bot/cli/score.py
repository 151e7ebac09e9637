"""`farkle-bot score` prints what dice are worth."""

import click

from farkle_bot.cli._rules import rule_options
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.parsing import parse_dice, parse_rules, parse_settings
from farkle_bot.engine.scoring import score


@click.command()
@rule_options
@click.argument("keeps", metavar="KEEP...", nargs=-1, required=True)
def command(rules: str, settings: tuple[str, ...], keeps: tuple[str, ...]) -> None:
    """Print the points of each keep, such as 11155, or - where it is not legal."""
    chosen = parse_rules(rules).with_values(parse_settings(settings))
    lines = []
    for text in keeps:
        try:
            keep = score(chosen.scoring, parse_dice(text, chosen.dice))
        except BadInput as error:
            raise BadInput(f"{text!r}: {error}") from None
        lines.append(str(keep.points) if keep else "-")
    click.echo("\n".join(lines))
