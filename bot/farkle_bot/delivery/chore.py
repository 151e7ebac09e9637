"""Patience with a Discord that is slow or failing."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from farkle_bot.play.background import Background
from farkle_bot.store.database import StorageTrouble

_PAUSES = (1, 2, 5, 15, 30, *[60] * 30)


class Chores:
    """Takes steps in the background while they are owed, one of each sort at a time.

    It pauses, for longer each time, after a step that returns False, and gives up after half an hour.
    """

    def __init__(self, background: Background) -> None:
        self.running: dict[str, asyncio.Task[None]] = {}
        self._background = background

    def start(self, name: str, is_owed: Callable[[], object], step: Callable[[], Awaitable[bool]]) -> None:
        if name not in self.running and is_owed():
            self.running[name] = self._background.start(self._catch_up(name, is_owed, step))

    async def _catch_up(self, name: str, is_owed: Callable[[], object], step: Callable[[], Awaitable[bool]]) -> None:
        pauses = iter(_PAUSES)
        try:
            while is_owed():
                with suppress(StorageTrouble):
                    if await step():
                        pauses = iter(_PAUSES)
                        continue
                if not (pause := next(pauses, 0)):
                    return
                await self._background.clock.sleep(pause)
        finally:
            del self.running[name]
