"""Owns the bot's background tasks: each reports its failure, and all stop with the bot."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from farkle_bot.play.clock import Timekeeper
from farkle_bot.store.database import StorageTrouble

log = logging.getLogger(__name__)


class TryLater(Exception):
    """Discord is failing or not yet connected. A later sweep takes the work up again."""


class Background:
    def __init__(self, clock: Timekeeper) -> None:
        self.clock = clock
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        if self._closed:
            task.cancel()
        return task

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        """Do `work` now, and again after each pause of so many seconds, even if it failed."""

        async def repeat() -> None:
            while True:
                try:
                    await work()
                except StorageTrouble:
                    pass  # The database has logged it.
                except Exception:
                    log.exception("%s failed", work.__qualname__)
                await self.clock.sleep(seconds)

        self.start(repeat())

    async def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("%s failed", task.get_coro(), exc_info=error)
