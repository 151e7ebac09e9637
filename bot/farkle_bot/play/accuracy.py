"""How well someone has played lately, by the coach's review of their last few games."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from farkle_bot.engine.log import Log
from farkle_bot.play.computers import Computers
from farkle_bot.store.league.profiles import Sample

if TYPE_CHECKING:
    from farkle_bot.ai.solution import Solution

_REMEMBERED_GAMES = 1_000


@dataclass(slots=True)
class Accuracy:
    """Over the `games` that could be reviewed. `unsolved` more are waiting for their rules to be solved."""

    games: int = 0
    unsolved: int = 0
    decisions: int = 0
    best_decisions: int = 0
    estimated: bool = False


class _Marks(NamedTuple):
    """What is kept of one game's review, for each seat."""

    decisions: tuple[int, ...]
    best_decisions: tuple[int, ...]
    estimated: bool


class Judge:
    def __init__(self, computers: Computers) -> None:
        self._computers = computers
        self._marks: dict[int, _Marks] = {}
        # One at a time, so that a crowd cannot take the threads that the computers think on.
        self._reviewing = asyncio.Lock()

    async def accuracy(self, samples: Sequence[Sample], guild_id: int) -> Accuracy:
        """Never waits for a solve, but asks for those that are missing."""
        total = Accuracy()
        for sample in samples:
            if marks := await self._marks_of(sample, guild_id):
                total.games += 1
                total.decisions += marks.decisions[sample.seat]
                total.best_decisions += marks.best_decisions[sample.seat]
                total.estimated |= marks.estimated
            elif not self._computers.cannot_solve(sample.log.rules):
                total.unsolved += 1
        return total

    async def _marks_of(self, sample: Sample, guild_id: int) -> _Marks | None:
        if known := self._marks.get(sample.game_id):
            return known
        if not (solution := await self._computers.solution(sample.log.rules, guild_id)):
            return None
        async with self._reviewing:
            marks = self._marks.get(sample.game_id) or await asyncio.to_thread(_mark, sample.log, solution)
            self._marks[sample.game_id] = marks
        if len(self._marks) > _REMEMBERED_GAMES:
            del self._marks[next(iter(self._marks))]
        return marks


def _mark(log: Log, solution: Solution) -> _Marks:
    from farkle_bot.ai.review import review  # Brings in NumPy.

    reviewed = review(log, solution)
    return _Marks(
        tuple(seat.decisions for seat in reviewed.seats),
        tuple(seat.best_decisions for seat in reviewed.seats),
        bool(reviewed.estimated_for),
    )
