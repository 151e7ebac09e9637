"""The time, kept so that neither a host's wrong clock nor an outage costs anybody a game."""

import asyncio
import math
import time

from farkle_bot.model.timing import HORIZON, Connection, Moment

STALL = HORIZON
"""The sweep reads the time twice in this long, so a longer silence is a laptop asleep or a paused machine."""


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
        self._lost_at: dict[int, float] = {}
        self._outages: dict[int, float] = {}

    def now(self) -> float:
        """Unix seconds by the host's clock, less any jump of it that Discord has not confirmed."""
        return self._monotonic() + self._calendar_offset

    def steady(self) -> float:
        """Seconds for deadlines and durations."""
        last, self._read_at = self._read_at, self._monotonic()
        if self._read_at - last > STALL:
            self._steady_offset -= self._read_at - last
        return self._read_at + self._steady_offset

    def moment(self) -> Moment:
        return Moment(self.now(), self.steady())

    def resume_after(self, last_beat: float) -> None:
        """Steady time starts from the calendar, but never before that of an earlier run."""
        self._steady_offset += max(0, last_beat - self.steady())

    def compare(self, discord_time: float) -> None:
        if abs((host := self._host.now()) - discord_time) <= abs(self.now() - discord_time):
            self._calendar_offset = host - self._monotonic()

    def connected(self, shard: int, shard_count: int) -> None:
        self._shard_count, self.connected_at[shard] = shard_count, (now := self.steady())
        self._outages[shard] = now - self._lost_at.pop(shard, now)

    def disconnected(self, shard: int) -> None:
        if (since := self.connected_at.pop(shard, None)) is not None:
            now = self.steady()
            still_owed = max(0, since + self._outages[shard] - now)
            self._lost_at[shard] = now - still_owed

    def connection(self, guild_id: int) -> Connection:
        shard = (guild_id >> 22) % self._shard_count
        return Connection(self.connected_at.get(shard, math.inf), self._outages.get(shard, 0))
