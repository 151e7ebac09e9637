"""Tries a request again, after longer and longer pauses, while Discord is slow or failing."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from farkle_bot.play.background import Background
from farkle_bot.store.database import StorageTrouble

_PAUSES = (1, 2, 5, 15, 30, *[60] * 30)


class RetryLoop:
    """Repeats a step in one background task for as long as it is needed.

    After a step that returns False it pauses, for longer each time, and it gives up after half an hour.
    """

    def __init__(self, background: Background) -> None:
        self.task: asyncio.Task[None] | None = None
        self._background = background

    def start(self, is_needed: Callable[[], bool], step: Callable[[], Awaitable[bool]]) -> None:
        if not self.task and is_needed():
            self.task = self._background.start(self._repeat(is_needed, step))

    async def wait(self) -> None:
        if self.task:
            await asyncio.shield(self.task)

    async def _repeat(self, is_needed: Callable[[], bool], step: Callable[[], Awaitable[bool]]) -> None:
        failures = 0
        try:
            while is_needed():
                with suppress(StorageTrouble):
                    if await step():
                        failures = 0
                        continue
                if failures == len(_PAUSES):
                    return
                await self._background.clock.sleep(_PAUSES[failures])
                failures += 1
        finally:
            self.task = None
