"""`farkle-bot verify`: checks a game's record."""

import sys
from typing import BinaryIO

import click

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.record import Tampered, verify

_MOST_BYTES = 20 * 2**20


@click.command()
@click.argument("file", type=click.File("rb"))
def command(file: BinaryIO) -> None:
    """Replay the record from /farkle verify, checking the hash and every die. Exits with 1 if it was altered."""
    if len(text := file.read(_MOST_BYTES + 1)) > _MOST_BYTES:
        raise BadInput(f"That file is over {_MOST_BYTES // 2**20} MB, so it is not a game record.")
    try:
        verified = verify(text)
    except Tampered as fault:
        click.echo(f"Tampered with. {fault}")
        sys.exit(1)
    game = verified.game
    click.echo(
        f"Verified. The seed matches the hash, and the rules and the seed bear out every move ({verified.moves:,}) "
        f"and every die ({verified.dice:,}).\n"
        f"Scores: {' / '.join(f'{seat.score:,}' for seat in game.seats)}{'' if game.over else ' (called off)'}\n"
        "Now compare these with what Discord showed before the first roll:\n"
        f"  hash        {verified.seed_hash}\n"
        f"  message id  {verified.anchor}"
    )
