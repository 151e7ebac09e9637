"""The solved tables that Perfect and the coach work from. A solve runs only while somebody wants it."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Hashable
from contextvars import Context
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from farkle_bot.ai import tables
from farkle_bot.ai.modelled import modelled
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.rules import Rules
from farkle_bot.play.background import Background
from farkle_bot.play.heavy import FairLock
from farkle_bot.play.worker import Worker

if TYPE_CHECKING:
    from farkle_bot.ai.solution import Solution

log = logging.getLogger(__name__)

RETRY_AFTER = 600
FAIR_SHARE = 60.0
"""After this many seconds a solve gives way to any new one, and starts again later. Its last attempt does not."""
_MOST_ATTEMPTS = 4
_LONGEST_SOLVE = 3_600
_IN_MEMORY = 16
MOST_HELD = 48 * 2**20
"""At most this many bytes of tables stay in memory. A penalty in fixed rounds makes one 100 times the usual size."""


@dataclass(frozen=True)
class Solved:
    """A solution in the form that passes between processes."""

    rules: Rules
    packed: bytes

    @cached_property
    def solution(self) -> Solution | None:
        return tables.unpack(self.rules, self.packed)

    def __reduce__(self) -> tuple[object, ...]:
        return Solved, (self.rules, self.packed)


def unpacked(solved: Solved | None) -> Solution | None:
    """Return the solution. This loads NumPy, so keep it off the event loop."""
    return solved.solution if solved else None


@dataclass
class _Solve:
    task: asyncio.Task[None]
    wanted_by: set[Hashable] = field(default_factory=set)
    attempts: int = 0


class Solutions:
    def __init__(self, folder: Path, background: Background) -> None:
        self._folder = folder
        self._background = background
        self._lock = FairLock()
        self._worker = Worker()
        self._loaded: dict[Rules, Solved] = {}
        self._solving: dict[Rules, _Solve] = {}
        self._failed_at: dict[Rules, float] = {}

    async def get(self, rules: Rules, guild_id: int, wanted_by: Hashable) -> Solved | None:
        """Return the solution if it is ready. If not, have it solved, unless `wanted_by` is forgotten first."""
        rules = modelled(rules)
        solved = self._loaded.get(rules)
        if not solved and self.is_ready(rules):
            solved = await asyncio.to_thread(self._load, rules)
        if solved:
            return self._remember(solved)
        self.want(rules, guild_id, wanted_by)
        return None

    def want(self, rules: Rules, guild_id: int, wanted_by: Hashable) -> None:
        """Have the rules solved, in place of any others that this game or person wanted."""
        rules = modelled(rules)
        self.forget(wanted_by, but=rules)
        if self.has_failed(rules):
            return
        if rules not in self._solving:  # The solve outlives the click that asked, so it has a context of its own.
            self._solving[rules] = _Solve(Context().run(self._background.start, self._solve(rules, guild_id)))
        self._solving[rules].wanted_by.add(wanted_by)

    def forget(self, wanted_by: Hashable, but: Rules | None = None) -> None:
        for rules, solve in list(self._solving.items()):
            if rules != but:
                solve.wanted_by.discard(wanted_by)
            if not solve.wanted_by:
                self._solving.pop(rules).task.cancel()

    def is_ready(self, rules: Rules) -> bool:
        rules = modelled(rules)
        if rules in self._loaded:
            return True
        return rules not in self._solving and not self.has_failed(rules) and tables.is_stored(self._folder, rules)

    def has_failed(self, rules: Rules) -> bool:
        """True if solving these rules failed too recently to try again."""
        return time.monotonic() - self._failed_at.get(modelled(rules), -RETRY_AFTER) < RETRY_AFTER

    async def _solve(self, rules: Rules, guild_id: int) -> None:
        try:
            while not (packed := await self._attempt(rules, guild_id)):
                pass
            solved = self._remember(Solved(rules, packed))
            await asyncio.to_thread(self._save, solved)
        except Exception as error:
            log.error("Could not solve the rules %s: %r", write_code(rules), error)
            self._failed_at[rules] = time.monotonic()
        del self._solving[rules]

    async def _attempt(self, rules: Rules, guild_id: int) -> bytes | None:
        """Return the packed table, or None if this attempt made way for a new solve."""
        async with self._lock.of(guild_id), asyncio.timeout(_LONGEST_SOLVE):
            solve = self._solving[rules]
            solve.attempts += 1
            job = asyncio.create_task(self._worker.run(_solve_and_pack, rules))
            try:
                if solve.attempts == 1:
                    await asyncio.wait([job], timeout=FAIR_SHARE)
                elif solve.attempts == _MOST_ATTEMPTS:
                    await asyncio.wait([job])
                while not job.done() and not self._has_untried_solve():
                    await asyncio.wait([job], timeout=0.25)
                return job.result() if job.done() else None
            finally:
                job.cancel()
                await asyncio.gather(job, return_exceptions=True)
                self._worker.stop()  # This gives its memory back.

    def _has_untried_solve(self) -> bool:
        return any(solve.attempts == 0 for solve in self._solving.values())

    def _load(self, rules: Rules) -> Solved | None:
        solution = tables.load(self._folder, rules)
        return Solved(rules, tables.pack(solution)) if solution else None

    def _save(self, solved: Solved) -> None:
        try:
            if solution := unpacked(solved):
                tables.save(self._folder, solution)
        except OSError as error:
            log.warning("Cannot keep a solved table in %s: %s. It will be solved again.", self._folder, error)

    def _remember(self, solved: Solved) -> Solved:
        self._loaded[solved.rules] = self._loaded.pop(solved.rules, solved)
        while len(self._loaded) > _IN_MEMORY or sum(len(each.packed) for each in self._loaded.values()) > MOST_HELD:
            del self._loaded[next(iter(self._loaded))]
        return solved


def _solve_and_pack(rules: Rules) -> bytes:
    from farkle_bot.ai.solver import solve

    return tables.pack(solve(rules))
