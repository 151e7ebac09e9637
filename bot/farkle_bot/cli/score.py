"""`farkle-bot score`: what dice are worth."""

import click

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.scoring import score
from farkle_bot.engine.typed import parse_dice, parse_rules


@click.command()
@click.option("--rules", metavar="NAME", default="classic", show_default=True, help="A preset or a rule code.")
@click.argument("keeps", metavar="KEEP...", nargs=-1, required=True)
def command(rules: str, keeps: tuple[str, ...]) -> None:
    """Print the points of each keep, such as 11155, or - where it is not legal."""
    scoring = parse_rules(rules).scoring
    lines = []
    for text in keeps:
        try:
            keep = score(scoring, parse_dice(text))
        except BadInput as error:
            raise BadInput(f"{text!r}: {error}") from None
        lines.append(str(keep.points) if keep else "-")
    click.echo("\n".join(lines))
