"""Where seeds, lots and dice come from. Tests and the demo pass in their own."""

import secrets
from random import Random

from farkle_bot.engine import dice
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Move
from farkle_bot.engine.scoring import Dice


class Chance:
    def __init__(self) -> None:
        self.rng: Random = secrets.SystemRandom()
        """Lots and the computers' choices use this. Dice never do."""

    def seed(self) -> bytes:
        return secrets.token_bytes(dice.SEED_BYTES)

    def first_seat(self, seats: int) -> int:
        return self.rng.randrange(seats)

    def throw(self, seed: bytes, anchor: int, game: Game, move: Move) -> Dice:
        return dice.throw(seed, anchor, game, move)
