"""A clock that moves only when told to, and dice that can be scripted."""

import asyncio
from collections import deque
from random import Random

from farkle_bot.engine.moves import read_dice
from farkle_bot.engine.turns import dice_needed
from farkle_bot.play.world import Chance, Clock


class SimulatedClock(Clock):
    """Follows the simulated Discord's time. Sleepers wake only through `wake_due`."""

    def __init__(self):
        self.env = None
        self._sleepers = {}

    def now(self):
        return self.env.now().timestamp()

    async def sleep(self, seconds):
        if seconds <= 0:
            return
        alarm = asyncio.get_running_loop().create_future()
        self._sleepers[alarm] = self.now() + seconds
        try:
            await self.env.external_wait(alarm, reason="the bot's clock")
        finally:
            del self._sleepers[alarm]

    def next_waking(self):
        return min(self._sleepers.values(), default=float("inf"))

    def wake_due(self):
        for alarm, moment in self._sleepers.items():
            if moment <= self.now() + 0.001 and not alarm.done():
                alarm.set_result(None)


class ScriptedChance(Chance):
    """Throws the scripted rolls in order, and then the bot's real dice from repeatable seeds."""

    def __init__(self, seed=1):
        self.whim = Random(seed)
        self.first = 0
        self.rolls = deque()

    def script(self, *rolls):
        self.rolls.extend(map(read_dice, rolls))

    def seed(self):
        return self.whim.randbytes(32)

    def first_seat(self, seats):
        return super().first_seat(seats) if self.first is None else self.first

    def throw(self, seed, anchor, game, move):
        needed = dice_needed(game, move)
        if needed and self.rolls and len(self.rolls[0]) == needed:
            return self.rolls.popleft()
        return super().throw(seed, anchor, game, move)
