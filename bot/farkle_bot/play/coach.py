"""Hints, reviews, accuracy and records: what the coach works out, and the wait for its turn and its tables."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, cast
from weakref import WeakValueDictionary

from farkle_bot.ai.choice import Choice
from farkle_bot.ai.habits import Findings, diagnose
from farkle_bot.engine.game import Game
from farkle_bot.engine.log import Log
from farkle_bot.engine.record import Tampered, Verified, verify, write_record
from farkle_bot.engine.rules import Rules
from farkle_bot.model.match import Match
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import Accuracy, Report, Sample
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.heavy import PATIENCE, Asker, HeavyWork
from farkle_bot.play.solutions import Solutions, Solved, unpacked
from farkle_bot.store import games
from farkle_bot.store.database import Database

if TYPE_CHECKING:
    from farkle_bot.ai.review import Review

COACHED_GAMES = 20
_LOOK_EVERY = 2
_REMEMBERED = 500


Tell = Callable[[], Awaitable[None]]


class Coach:
    def __init__(self, db: Database, clock: Timekeeper, solutions: Solutions, heavy: HeavyWork) -> None:
        self._db = db
        self._clock = clock
        self._solutions = solutions
        self._heavy = heavy
        self._waiting = WeakValueDictionary[tuple[Asker, int], asyncio.Task[None]]()
        self._examined: dict[tuple[int, int], Findings] = {}

    async def solution(self, asker: Asker, match: Match, tell: Tell, check: Callable[[], object]) -> Solved | None:
        """The table for a game with rivals. If there is a wait, `tell` is awaited, and `check` may refuse to go on."""
        if len(match.players) == 1:
            return None
        return await self._wait(asker, match.rules, match.id, tell, check, is_running=match.is_open)

    async def solution_for(self, asker: Asker, sample: Sample, tell: Tell | None = None) -> Solved | None:
        return await self._wait(asker, sample.log.rules, 0, tell, lambda: None) if sample.log.seats > 1 else None

    async def accuracy(self, asker: Asker, samples: Sequence[Sample]) -> Accuracy:
        found, unsolved = await self._examine(asker, samples)
        parts = (Accuracy(1, 0, each.decisions, each.best_decisions, each.estimated) for _, each in found)
        return Accuracy(*map(sum, zip(Accuracy(unsolved=unsolved), *parts, strict=True)))

    async def report(self, asker: Asker, tell: Tell | None = None) -> Report:
        """With someone to `tell`, it waits for the rules of the newest game to be solved."""
        samples = await self._db.read(games.recent_samples, asker.user_id, self._clock.now(), COACHED_GAMES)
        if tell and samples and not self._solutions.has_failed(samples[0].log.rules):
            await self.solution_for(asker, samples[0], tell)
        found, unsolved = await self._examine(asker, samples)
        found = [(sample, findings) for sample, findings in reversed(found) if findings.decisions]
        return Report(found, unsolved, diagnose([findings for _, findings in found]))

    async def _wait(
        self,
        asker: Asker,
        rules: Rules,
        game_id: int,
        tell: Tell | None,
        check: Callable[[], object],
        is_running: bool = False,
    ) -> Solved:
        wanted_by = game_id if is_running else object()  # A running game will want more hints.
        try:
            with self._heavy.counted(asker):
                for look in range(PATIENCE // _LOOK_EVERY):
                    if solved := await self._solutions.get(rules, asker.guild_id, wanted_by):
                        return solved
                    if self._solutions.has_failed(rules):
                        raise Refused(Why.UNSOLVABLE)
                    if tell and not look:
                        await tell()
                        if earlier := self._waiting.get((asker, game_id)):  # Asked twice, it is answered once.
                            earlier.cancel()
                        self._waiting[asker, game_id] = cast("asyncio.Task[None]", asyncio.current_task())
                    await self._clock.sleep(_LOOK_EVERY)
                    check()
            raise Refused(Why.TOO_BUSY)
        finally:
            if not is_running:
                self._solutions.forget(wanted_by)

    async def _examine(self, asker: Asker, samples: Sequence[Sample]) -> tuple[list[tuple[Sample, Findings]], int]:
        """With the number of games left unsolved. Never waits for a solve, but asks for the first that is missing."""
        found, unsolved = [], 0
        for sample in samples:
            key, rules, solved = (sample.game_id, sample.seat), sample.log.rules, None
            if not (findings := self._examined.get(key)):
                if sample.log.seats > 1:
                    may_ask = not unsolved or self._solutions.is_ready(rules)
                    if not (may_ask and (solved := await self._solutions.get(rules, asker.guild_id, asker))):
                        unsolved += not self._solutions.has_failed(rules)
                        continue
                findings = self._examined[key] = await self._heavy.run(asker, _examined, sample, solved)
            found.append((sample, findings))
        while len(self._examined) > _REMEMBERED:
            del self._examined[next(iter(self._examined))]
        return found, unsolved


# These run in the worker, which is where NumPy is loaded.


def choices(game: Game, solved: Solved | None) -> list[Choice]:
    from farkle_bot.ai import advice

    return advice.choices(game, unpacked(solved))


def reviewed(log: Log, solved: Solved | None) -> Review:
    from farkle_bot.ai.review import review

    return review(log, unpacked(solved))


def checked_record(log: Log) -> tuple[bytes, Verified | str]:
    record = write_record(log).encode()
    try:
        return record, verify(record)
    except Tampered as fault:
        return record, str(fault)


def _examined(sample: Sample, solved: Solved | None) -> Findings:
    from farkle_bot.ai.examine import examine

    return examine(sample.log, sample.seat, unpacked(solved))
