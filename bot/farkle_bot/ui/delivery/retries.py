"""Patience with a Discord that is slow or failing."""

from collections.abc import Awaitable, Callable

from farkle_bot.play.world import Clock
from farkle_bot.store.database import StorageTrouble

_PAUSES = (1, 2, 5, 15, 30, *[60] * 30)


async def catch_up(clock: Clock, is_behind: Callable[[], bool], step: Callable[[], Awaitable[bool]]) -> None:
    """Take steps while behind. Pause, for longer each time, after one that returns False; stop after half an hour."""
    pauses = iter(_PAUSES)
    while is_behind():
        try:
            progressed = await step()
        except StorageTrouble:
            progressed = False
        if progressed:
            pauses = iter(_PAUSES)
        elif pause := next(pauses, 0):
            await clock.sleep(pause)
        else:
            return
