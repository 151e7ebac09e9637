"""The bot's computer players, and the solved tables that Perfect and the coach work from."""

from __future__ import annotations

import asyncio
import logging
import random
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from farkle_bot.ai import tables
from farkle_bot.ai.levels import Level
from farkle_bot.ai.modelled import modelled, unmodelled
from farkle_bot.ai.players import choose
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Move
from farkle_bot.engine.rules import Rules
from farkle_bot.play.solving import SolveQueue

if TYPE_CHECKING:
    from farkle_bot.ai.solution import Solution

log = logging.getLogger(__name__)

_IN_MEMORY = 16


class Computers:
    """Chooses moves off the event loop, and never waits for a solve."""

    def __init__(self, cache_folder: Path) -> None:
        self._folder = cache_folder
        self._queue = SolveQueue(self._solved)
        self._lock = threading.Lock()
        # Hard's first move under new rules builds its table. Side by side, each game would build its own.
        self._thinking = asyncio.Lock()
        self._loaded: dict[Rules, Solution] = {}

    async def choose(self, level: Level, game: Game, guild_id: int, rng: random.Random) -> Move:
        """The move of the current seat. Perfect plays as Hard until its table is there."""
        solution = await self.solution(game.rules, guild_id) if level is Level.PERFECT else None
        async with self._thinking:
            return await asyncio.to_thread(choose, level, game, rng, solution)

    async def solution(self, rules: Rules, guild_id: int) -> Solution | None:
        """The solution if it is ready. If not, it is asked for, and a later call will have it."""
        rules = modelled(rules)
        solution = self._loaded.get(rules) or await asyncio.to_thread(tables.load, self._folder, rules)
        if solution := self._loaded.get(rules, solution):
            self._remember(solution)
        else:
            self._queue.ask(rules, guild_id)
        return solution

    def prepare(self, rules: Rules, guild_id: int) -> None:
        """Have these rules solved, if they are not yet."""
        if not self._is_ready(rules := modelled(rules)):
            self._queue.ask(rules, guild_id)

    def cannot_solve(self, rules: Rules) -> bool:
        """Whether the solver has just failed on these rules, so that waiting is no use."""
        return self._queue.has_failed(modelled(rules))

    def caveat(self, level: Level, game: Game) -> str | None:
        """A few words to show beside a computer's name while it plays below its title."""
        if level is not Level.PERFECT:
            return None
        if not self._is_ready(modelled(game.rules)):
            return "playing as Hard" if self.cannot_solve(game.rules) else "still solving"
        return "estimate" if unmodelled(game.rules, max(len(game.playing), 2)) else None

    async def close(self) -> None:
        """Stop solving."""
        await asyncio.to_thread(self._queue.close)

    def _is_ready(self, rules: Rules) -> bool:
        if rules in self._loaded:
            return True
        doubtful = self._queue.is_due(rules) or self._queue.has_failed(rules)
        return not doubtful and tables.is_stored(self._folder, rules)

    def _solved(self, rules: Rules, packed: bytes) -> None:
        if (solution := tables.unpack(rules, packed)) is None:
            raise ValueError("the solver's table is damaged")
        try:
            tables.save(self._folder, solution)
        except OSError as error:
            log.warning("Cannot keep a solved table in %s: %s. It will be solved again.", self._folder, error)
        self._remember(solution)

    def _remember(self, solution: Solution) -> None:
        with self._lock:
            self._loaded.pop(solution.rules, None)
            self._loaded[solution.rules] = solution
            if len(self._loaded) > _IN_MEMORY:
                del self._loaded[next(iter(self._loaded))]
