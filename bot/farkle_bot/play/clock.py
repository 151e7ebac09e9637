"""The time, kept so that neither a host's wrong clock nor an outage costs anybody a game."""

import asyncio
import math
import time

from farkle_bot.model.timing import HORIZON, Connection, Moment

STALL = HORIZON
"""The sweep reads the time twice in this long, so a longer silence is a laptop asleep or a paused machine."""
_SLACK = 2
"""Two clocks that are this many seconds apart agree."""
_LONGEST_HALT = 60
"""A calendar that is ahead by more seconds than this is set back, rather than made to wait."""


class Clock:
    """The host's clock. Tests and the demo pass in their own."""

    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class Timekeeper:
    """The time that everything reads. The calendar is Discord's, carried on by the host's monotonic clock."""

    def __init__(self, host: Clock) -> None:
        self.sleep = host.sleep
        self._host = host
        self._monotonic = host.monotonic
        self._read_at = self._monotonic()
        self._calendar_offset = self._steady_offset = self._host_offset = host.now() - self._read_at
        self._halted_at = -math.inf
        self._shard_count = 1
        self.connected_at: dict[int, float] = {}
        self._lost_at: dict[int, float] = {}
        self._outages: dict[int, float] = {}

    def now(self) -> float:
        """Return Unix seconds by Discord's clock. After a sleep it may be behind until Discord is heard from."""
        return max(self._halted_at, self._monotonic() + self._calendar_offset)

    def steady(self) -> float:
        """Return the seconds that deadlines use. They never jump, and stand still while the host sleeps."""
        last, self._read_at = self._read_at, self._monotonic()
        if self._read_at - last > STALL:
            self._steady_offset -= self._read_at - last
        return self._read_at + self._steady_offset

    def moment(self) -> Moment:
        return Moment(self.now(), self.steady())

    def start_at(self, discord_time: float) -> None:
        """Set both clocks. This comes before anything is decided or stored by them."""
        self._set_calendar(discord_time)
        self._steady_offset = self._calendar_offset
        self._read_at = self._monotonic()

    def resume_after(self, last_beat: float) -> None:
        """Steady time starts from the calendar, but never before that of an earlier run."""
        self._steady_offset += max(0, last_beat - self.steady())

    def compare(self, discord_time: float, greatest_age: float = math.inf) -> None:
        """Correct the calendar by a time that Discord gave at most `greatest_age` seconds ago.

        A click can arrive minutes late, so with no limit to its age a time can only move the calendar on.
        """
        ahead_by = self._monotonic() + self._calendar_offset - discord_time
        if ahead_by < 0:
            self._set_calendar(discord_time)
        elif ahead_by > greatest_age + _SLACK:
            # A clock that has gained a little waits for Discord's. Going back could reopen a day whose seed is out.
            self._halted_at = self.now() if ahead_by <= _LONGEST_HALT else -math.inf
            self._set_calendar(discord_time)

    def host_error(self) -> float:
        """Return the seconds by which the host's date is ahead."""
        return self._host.now() - self.now()

    def host_has_jumped(self) -> bool:
        """True if the host's date has jumped since the last call."""
        last, self._host_offset = self._host_offset, self._host.now() - self._monotonic()
        return abs(self._host_offset - last) > _SLACK

    def connected(self, shard: int, shard_count: int) -> None:
        now = self.steady()
        self._shard_count = shard_count
        self.connected_at[shard] = now
        self._outages[shard] = now - self._lost_at.pop(shard, now)

    def disconnected(self, shard: int) -> None:
        if (since := self.connected_at.pop(shard, None)) is not None:
            now = self.steady()
            still_owed = max(0, since + self._outages[shard] - now)
            self._lost_at[shard] = now - still_owed

    def connection(self, guild_id: int) -> Connection:
        shard = (guild_id >> 22) % self._shard_count  # This is Discord's formula for a server's shard.
        return Connection(self.connected_at.get(shard, math.inf), self._outages.get(shard, 0))

    def _set_calendar(self, discord_time: float) -> None:
        """Discord's time is rounded down and a little old, so a host that agrees with it is the more exact."""
        host = self._host.now()
        agrees = discord_time <= host <= discord_time + _SLACK
        self._calendar_offset = (host if agrees else discord_time) - self._monotonic()
