"""Hints, reviews, accuracy and records: what the coach works out, and the wait for its turn and its tables."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, cast
from weakref import WeakValueDictionary

from farkle_bot.engine.game import Game
from farkle_bot.engine.log import Log
from farkle_bot.engine.record import Tampered, Verified, verify, write_record
from farkle_bot.model.match import Match
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import Accuracy, Sample
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.heavy import PATIENCE, Asker, HeavyWork
from farkle_bot.play.solutions import Solutions, Solved, unpacked

if TYPE_CHECKING:
    from farkle_bot.ai.advice import Choice
    from farkle_bot.ai.review import Review

_LOOK_EVERY = 2
_REMEMBERED = 2_000


class Coach:
    def __init__(self, clock: Timekeeper, solutions: Solutions, heavy: HeavyWork) -> None:
        self._clock = clock
        self._solutions = solutions
        self._heavy = heavy
        self._waiting = WeakValueDictionary[tuple[Asker, int], asyncio.Task[None]]()
        self._judged: dict[tuple[int, int], Accuracy] = {}

    async def solution(
        self, asker: Asker, match: Match, tell: Callable[[], Awaitable[None]], check: Callable[[], object]
    ) -> Solved | None:
        """The table for a game with rivals. If there is a wait, `tell` is awaited, and `check` may refuse to go on."""
        if len(match.players) == 1:
            return None
        wanted_by = match.id if match.is_open else object()  # A running game will want more hints.
        try:
            with self._heavy.counted(asker):
                for look in range(PATIENCE // _LOOK_EVERY):
                    if solved := await self._solutions.get(match.rules, asker.guild_id, wanted_by):
                        return solved
                    if self._solutions.has_failed(match.rules):
                        raise Refused(Why.UNSOLVABLE)
                    if not look:
                        await tell()
                        if earlier := self._waiting.get((asker, match.id)):  # Asked twice, it is answered once.
                            earlier.cancel()
                        self._waiting[asker, match.id] = cast("asyncio.Task[None]", asyncio.current_task())
                    await self._clock.sleep(_LOOK_EVERY)
                    check()
            raise Refused(Why.TOO_BUSY)
        finally:
            if not match.is_open:
                self._solutions.forget(wanted_by)

    async def accuracy(self, asker: Asker, samples: Sequence[Sample]) -> Accuracy:
        """Never waits for a solve, but asks for the first that is missing."""
        parts, asked = [], False
        for game_id, seat, log in samples:
            if known := self._judged.get((game_id, seat)):
                parts.append(known)
            elif asked and not self._solutions.is_ready(log.rules):
                parts.append(Accuracy(unsolved=1))
            elif solved := await self._solutions.get(log.rules, asker.guild_id, asker):
                parts.append(await self._heavy.run(asker, _judge, log, seat, solved))
                self._judged[game_id, seat] = parts[-1]
            elif not self._solutions.has_failed(log.rules):
                parts.append(Accuracy(unsolved=1))
                asked = True
        while len(self._judged) > _REMEMBERED:
            del self._judged[next(iter(self._judged))]
        return Accuracy(*map(sum, zip(*parts, strict=True)))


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


def _judge(log: Log, seat: int, solved: Solved) -> Accuracy:
    review = reviewed(log, solved)
    return Accuracy(1, 0, review.seats[seat].decisions, review.seats[seat].best_decisions, bool(review.estimated_for))
