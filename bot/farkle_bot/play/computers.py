"""The bot's computer players."""

import asyncio
import random
from pathlib import Path

from farkle_bot.ai.levels import Level
from farkle_bot.ai.players import choose
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Move
from farkle_bot.engine.rules import Rules


class Computers:
    """Chooses moves off the event loop, and never waits for a solve."""

    def __init__(self, cache_folder: Path) -> None:
        self._cache_folder = cache_folder

    async def choose(self, level: Level, game: Game, guild_id: int, rng: random.Random) -> Move:
        """The move of the current seat. Perfect plays as Hard until its table is there."""
        return await asyncio.to_thread(choose, level, game, rng)

    def prepare(self, rules: Rules, guild_id: int) -> None:
        """Have these rules solved, if they are not yet."""

    def caveat(self, level: Level, game: Game) -> str | None:
        """A few words to show beside a computer's name while it plays below its title."""
        return "still solving" if level is Level.PERFECT else None

    async def close(self) -> None:
        """Stop solving."""
