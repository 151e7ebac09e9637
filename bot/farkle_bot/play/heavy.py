"""The queue for hints, reviews, charts and files. Servers take turns, and no person can fill it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from farkle_bot.model.actor import Actor
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.worker import Worker
from farkle_bot.store.database import read_file

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

PER_PERSON = 3
PATIENCE = 600  # An interaction can be answered for 15 minutes.


class Asker(NamedTuple):
    """Names the server whose place in the queue a request takes, and the person whose limit it counts against."""

    guild_id: int
    user_id: int

    @classmethod
    def of(cls, actor: Actor) -> "Asker":
        return cls(actor.guild_id or actor.visited_id or actor.channel_id, actor.user_id)


class FairLock:
    """A lock for which each server has one place in the queue, however much it asks for."""

    def __init__(self) -> None:
        self._places = WeakValueDictionary[int, asyncio.Lock]()
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def of(self, guild_id: int) -> AsyncIterator[None]:
        async with self._places.setdefault(guild_id, asyncio.Lock()), self._lock:
            yield


class HeavyWork:
    def __init__(self, database: Path) -> None:
        self._database = database
        self.worker = Worker()
        self._lock = FairLock()
        self._askers: list[int] = []  # A user's id stands here once for each request that is waiting or running.
        self._was_used = False

    @property
    def is_busy(self) -> bool:
        return bool(self._askers)

    @contextmanager
    def counted(self, asker: Asker) -> Iterator[None]:
        """Count a request against its person's limit while it lasts."""
        if self._askers.count(asker.user_id) >= PER_PERSON:
            raise Refused(Why.TOO_MANY_REQUESTS, n=PER_PERSON)
        self._askers.append(asker.user_id)
        try:
            yield
        finally:
            self._askers.remove(asker.user_id)

    @asynccontextmanager
    async def turn(self, asker: Asker) -> AsyncIterator[Worker]:
        try:
            with self.counted(asker):
                async with asyncio.timeout(PATIENCE), self._lock.of(asker.guild_id):
                    self._was_used = True
                    yield self.worker
        except TimeoutError:
            raise Refused(Why.TOO_BUSY) from None

    async def run(self, asker: Asker, job: Callable[[*Ts], T], *args: *Ts) -> T:
        async with self.turn(asker) as worker:
            return await worker.run(job, *args)

    async def read(self, asker: Asker, query: Callable[..., T], *args: object) -> T:
        """Run a long query in the worker, which opens the database for itself."""
        return await self.run(asker, read_file, self._database, query, *args)

    async def rest(self) -> None:
        """Give back the worker's memory if it has done nothing since the last call."""
        if not (self._was_used or self._askers):
            self.worker.stop()
        self._was_used = False
