"""The time, kept so that neither a host's wrong clock nor an outage costs anybody a game."""

import asyncio
import math
import time

from farkle_bot.model.timing import HORIZON, Moment

STALL = HORIZON
"""The sweep reads the time twice in this long, so a longer silence is a laptop asleep or a paused machine."""
_BELIEVED_JUMP = 86_400


class Clock:
    """The host's. Tests pass in their own, which needs `monotonic` only if `now` jumps."""

    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class Timekeeper:
    def __init__(self, host: Clock) -> None:
        self.sleep = host.sleep
        self._host = host
        self._monotonic = getattr(host, "monotonic", host.now)
        self._read_at = self._monotonic()
        self._calendar_offset = self._steady_offset = host.now() - self._read_at
        self._shard_count = 1
        self.connected_at: dict[int, float] = {}

    def now(self) -> float:
        """Unix seconds by the host's clock, unless that has jumped by over a day and Discord has not agreed."""
        elapsed = self._monotonic()
        if abs((offset := self._host.now() - elapsed) - self._calendar_offset) < _BELIEVED_JUMP:
            self._calendar_offset = offset
        return elapsed + self._calendar_offset

    def steady(self) -> float:
        """Seconds for deadlines and durations."""
        last, self._read_at = self._read_at, self._monotonic()
        if self._read_at - last > STALL:
            self._steady_offset -= self._read_at - last
        return self._read_at + self._steady_offset

    def moment(self) -> Moment:
        return Moment(self.now(), self.steady())

    def compare(self, discord_time: float) -> None:
        if abs((host := self._host.now()) - discord_time) < _BELIEVED_JUMP:
            self._calendar_offset = host - self._monotonic()

    def connected(self, shard: int, shard_count: int) -> None:
        self._shard_count, self.connected_at[shard] = shard_count, self.steady()

    def disconnected(self, shard: int) -> None:
        self.connected_at.pop(shard, None)

    def connected_since(self, guild_id: int) -> float:
        """Since when this server's clicks have reached the bot; infinity while they do not."""
        return self.connected_at.get((guild_id >> 22) % self._shard_count, math.inf)
