"""Notices that the bot stood still without stopping, as on a laptop that slept or a paused virtual machine."""

import math

from farkle_bot.play.timing import SWEEP


class Pulse:
    def __init__(self) -> None:
        self._last_beat = 0.0
        self._awake_since = 0.0

    def beat(self, now: float) -> None:
        """To be called at each sweep."""
        self._awake_since = min(self.awake_since(now), now)
        self._last_beat = now

    def awake_since(self, now: float) -> float:
        """Infinity if it has only just woken, and no sweep has run yet."""
        return math.inf if now - self._last_beat > 2 * SWEEP else self._awake_since
