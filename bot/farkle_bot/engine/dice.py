"""Dice that anyone can check once the seed is revealed. docs/reference/fair-dice.md gives the method."""

import hashlib
import hmac
from itertools import count

from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Move
from farkle_bot.engine.scoring import ALL_DICE, Dice
from farkle_bot.engine.turns import dice_needed

SEED_BYTES = 32
_UNBIASED_BYTES = 252  # The largest multiple of 6 that fits in a byte.


def seed_hash(seed: bytes) -> str:
    """Return the commitment that is shown before any die is thrown."""
    return hashlib.sha256(seed).hexdigest()


def six_faces(seed: bytes, anchor: int, turn: int, roll: int) -> Dice:
    """Return the faces fixed for a turn and a roll in it, both counted from 1.

    `anchor` is the id of the message that first showed the seed's hash.

    >>> six_faces(bytes(32), 1234, 1, 1)
    (6, 1, 1, 1, 2, 4)
    """
    faces: list[int] = []
    for block in count():
        digest = hmac.digest(seed, f"farkle:{anchor}:{turn}:{roll}:{block}".encode(), "sha256")
        faces += [byte % 6 + 1 for byte in digest if byte < _UNBIASED_BYTES]
        if len(faces) >= ALL_DICE:
            break
    return tuple(faces[:ALL_DICE])


def throw(seed: bytes, anchor: int, game: Game, move: Move) -> Dice:
    """Return the dice for `move`. A roll of n dice takes the first n faces, and other moves take none."""
    if not (needed := dice_needed(game, move)):
        return ()
    return six_faces(seed, anchor, game.turn_number, game.turn.rolls + 1)[:needed]
