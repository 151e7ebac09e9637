"""`farkle-bot verify` checks a game's record."""

import sys
from typing import BinaryIO

import click

from farkle_bot.decoding import decode
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.game import Game, Seat
from farkle_bot.engine.record import Tampered, verify
from farkle_bot.engine.turns import TIMEOUTS_TO_RESIGN

_MOST_BYTES = 20 * 2**20


@click.command()
@click.argument("file", type=click.File("rb"))
def command(file: BinaryIO) -> None:
    """Replay the record from /farkle verify, checking the hash and every die. Exits with 1 if it was altered."""
    data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise BadInput(f"That file is over {_MOST_BYTES // 2**20} MB, so it is not a game record.")
    if (text := decode(data)) is None:
        raise BadInput("That is not a text file, so it is not a game record.")
    try:
        verified = verify(text)
    except Tampered as fault:
        click.echo(f"Tampered with. {fault}")
        sys.exit(1)
    game = verified.game
    scores = " / ".join(f"{seat.score:,}" for seat in game.seats)
    if not game.over:
        scores += " (called off)"
    seats = "\n".join(_seat_line(number, seat) for number, seat in enumerate(game.seats))
    click.echo(
        f"Verified. The seed matches the hash, and the rules and the seed bear out every move ({verified.moves:,}) "
        f"and every die ({verified.dice:,}).\n"
        f"Rules: {write_code(game.rules)}\n"
        f"Scores: {scores}\n"
        f"{seats}\n"
        f"{_result(game)}\n"
        "Now compare these with what Discord showed before the first roll:\n"
        f"  hash        {verified.seed_hash}\n"
        f"  message id  {verified.anchor}"
    )


def _seat_line(number: int, seat: Seat) -> str:
    who = "computer" if seat.computer else "person"
    line = f"  seat {number}  {who:<8} {seat.score:>7,}"
    if not seat.resigned:
        return line
    how_it_left = "timed out" if seat.timeouts >= TIMEOUTS_TO_RESIGN else "resigned or was removed"
    return f"{line}  {how_it_left}"


def _result(game: Game) -> str:
    if not game.winners:
        return "No winner."
    seats = " and ".join(map(str, game.winners))
    return f"Winner: seat {seats}." if len(game.winners) == 1 else f"A draw between seats {seats}."
