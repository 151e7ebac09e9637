"""The demo's clock, which can be moved on."""

import asyncio
import time
from contextlib import suppress

from farkle_bot.play.clock import Clock


class MovableClock(Clock):
    """A clock that can be moved on. To the bot that is like a laptop's sleep: the date changes, but no turn ends."""

    def __init__(self, ahead: float) -> None:
        self._ahead = ahead
        self._moved = asyncio.Event()

    def now(self) -> float:
        return time.time() + self._ahead

    def monotonic(self) -> float:
        return time.monotonic() + self._ahead

    async def sleep(self, seconds: float) -> None:
        end = self.monotonic() + seconds
        while (left := end - self.monotonic()) > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._moved.wait(), left)

    def move_to(self, moment: float) -> None:
        self._ahead += max(0, moment - self.now())
        self._moved.set()
        self._moved.clear()
