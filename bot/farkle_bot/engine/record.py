"""A game as a file that anyone can check. docs/reference/fair-dice.md describes it."""

import json
from dataclasses import dataclass
from typing import Any, TypeVar

from farkle_bot.engine.codes import first_release_reads, read_code, write_code
from farkle_bot.engine.dice import SEED_BYTES, seed_hash, throw
from farkle_bot.engine.errors import BadInput, IllegalMove, Refusal
from farkle_bot.engine.game import Game, new_game
from farkle_bot.engine.log import Log, Step, replay
from farkle_bot.engine.moves import read_move, write_dice, write_move
from farkle_bot.engine.turns import apply

_FIRST_FORMAT = 1
# Late seats and newer rules are marked, so that an older release asks for an upgrade rather than report tampering.
_SECOND_FORMAT = 2
T = TypeVar("T")


class Tampered(Refusal):
    """A record does not follow from its seed and its rules. The text names the first thing that is wrong."""


@dataclass(frozen=True, slots=True)
class Verified:
    """What a sound record shows."""

    seed_hash: str
    anchor: int
    moves: int
    dice: int
    game: Game


def write_record(log: Log) -> str:
    """Return the record as JSON, a move to a line. It reveals the seed, and holds no names."""
    game = log.start
    moves = []
    for played in replay(log):
        moves.append(json.dumps(_entry(played.before, played.step)))
        game = played.after
    fits_first_format = log.seats == len(log.computers) and first_release_reads(log.rules)
    head = {
        "farkle_record": _FIRST_FORMAT if fits_first_format else _SECOND_FORMAT,
        "hash": seed_hash(log.seed),
        "seed": log.seed.hex(),
        "anchor": str(log.anchor),  # Too big for the numbers of some JSON readers.
        "rules": write_code(log.rules),
        "computers": log.computers,
        "first": log.first,
        **_result(game),
    }
    fields = "".join(f'  "{name}": {json.dumps(value)},\n' for name, value in head.items())
    return "{\n" + fields + '  "moves": [\n    ' + ",\n    ".join(moves) + "\n  ]\n}\n"


def verify(text: str) -> Verified:
    """Replay a record. Raise Tampered with its first fault, or BadInput if the text is no record at all."""
    record = _parse(text)
    seed, anchor = _seed(record), _anchor(record)
    game = _start(record)
    entries = _field(record, "moves", list)
    thrown = 0
    for number, entry in enumerate(entries, 1):
        game = _check_move(game, entry, seed, anchor, f"Move {number}")
        thrown += len(entry.get("dice", ""))
    for name, value in _result(game).items():
        if record.get(name, ...) != value:
            raise Tampered(
                f"The {name} are given as {_quote(record.get(name))}, but the moves lead to {_quote(value)}."
            )
    return Verified(seed_hash(seed), anchor, len(entries), thrown, game)


def _entry(game: Game, step: Step) -> dict[str, object]:
    entry: dict[str, object] = {"turn": game.turn_number, "seat": game.current, "move": write_move(step.move)}
    if step.dice:
        entry |= {"roll": game.turn.rolls + 1, "dice": write_dice(step.dice)}
    return entry


def _result(game: Game) -> dict[str, object]:
    winners = None if game.winners is None else list(game.winners)
    return {"scores": [seat.score for seat in game.seats], "winners": winners}


def _parse(text: str) -> dict[str, Any]:
    try:
        record = json.loads(text, parse_float=_number)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict) or "farkle_record" not in record:
        raise BadInput("That is not a whole game record. Download the file that `/farkle verify` gives.")
    if record["farkle_record"] not in (_FIRST_FORMAT, _SECOND_FORMAT):
        raise BadInput("That record is in a format that this release does not know. Upgrade farkle-bot.")
    return record


def _number(text: str) -> int | float:
    """Read 1.0 as 1. JSON has one kind of number, so another program may write either."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _seed(record: dict[str, Any]) -> bytes:
    try:
        seed = bytes.fromhex(_field(record, "seed", str))
    except ValueError:
        seed = b""
    if len(seed) != SEED_BYTES:
        raise Tampered(f"The seed is not {2 * SEED_BYTES} hex digits.")
    if seed_hash(seed) != _field(record, "hash", str).lower():
        raise Tampered(f"The seed does not match the hash: it hashes to {seed_hash(seed)}.")
    return seed


def _anchor(record: dict[str, Any]) -> int:
    anchor = _field(record, "anchor", str)
    if not (anchor.isascii() and anchor.isdigit() and len(anchor) <= 20):
        raise Tampered("The anchor is not a message id.")
    return int(anchor)


def _start(record: dict[str, Any]) -> Game:
    try:
        rules = read_code(_field(record, "rules", str))
    except BadInput:
        raise Tampered("The rules are not a valid rule code.") from None
    if not all(isinstance(seat, bool) for seat in _field(record, "computers", list)):
        raise Tampered('The field "computers" holds something other than true and false.')
    try:
        return new_game(rules, record["computers"], _field(record, "first", int))
    except ValueError as error:
        raise Tampered(f"The seats are wrong: {error}.") from None


def _check_move(game: Game, entry: object, seed: bytes, anchor: int, where: str) -> Game:
    if not isinstance(entry, dict):
        raise Tampered(f"{where} cannot be read.")
    try:
        move = read_move(str(entry.get("move")))
    except ValueError:
        raise Tampered(f"{where} cannot be read: {_quote(entry.get('move'))}.") from None
    where += f" (turn {game.turn_number}, {write_move(move)[:40]})"
    step = Step(move, throw(seed, anchor, game, move))
    try:
        after, _ = apply(game, move, step.dice)
    except IllegalMove as error:
        raise Tampered(f"{where} breaks the rules: {error}") from None
    expected = _entry(game, step)
    for name in ("turn", "seat", "roll", "dice"):
        given = entry.get(name, ...)
        if given != expected.get(name, ...) or isinstance(given, bool):
            if name not in expected:
                raise Tampered(f'{where} throws no dice, and yet has "{name}".')
            source = "the seed and the anchor give" if name == "dice" else "the moves before it give"
            raise Tampered(
                f"{where} has the {name} {_quote(entry.get(name))}, but {source} {_quote(expected.get(name))}."
            )
    return after


def _field(record: dict[str, Any], name: str, kind: type[T]) -> T:
    value = record.get(name)
    if type(value) is not kind:
        raise Tampered(f'The field "{name}" is missing or is of the wrong kind.')
    return value


def _quote(value: object) -> str:
    """Return part of a file, made safe and short enough to print."""
    return json.dumps(value)[:80]
