"""Knows since when each shard has been connected, so that an outage costs nobody a turn."""

import math


class Gateway:
    def __init__(self) -> None:
        self._shard_count = 1
        self._connected_since: dict[int, float] = {}

    def connected(self, shard: int, shard_count: int, now: float) -> None:
        self._shard_count = shard_count
        self._connected_since[shard] = now

    def disconnected(self, shard: int) -> None:
        self._connected_since.pop(shard, None)

    def reachable_since(self, guild_id: int) -> float:
        return self._connected_since.get((guild_id >> 22) % self._shard_count, math.inf)
