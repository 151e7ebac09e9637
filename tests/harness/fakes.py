"""A Discord that waits no longer than it must, a clock that moves only when told to, and dice that can be scripted."""

import asyncio
import sys
from collections import deque
from copy import deepcopy
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import simcord

from farkle_bot.engine.moves import read_dice
from farkle_bot.engine.turns import dice_needed
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Clock
from farkle_bot.ui.faces import EMPTY_BAR, picture


def _copy_json(value):
    """What `deepcopy` makes of a payload, several times sooner. SimCord copies each message many times."""
    if type(value) is dict:
        return {key: _copy_json(each) for key, each in value.items()}
    if type(value) is list:
        return [_copy_json(each) for each in value]
    return value if value is None or isinstance(value, str | int | float) else deepcopy(value)


for _name, _module in list(sys.modules.items()):
    if _name.startswith("simcord") and hasattr(_module, "deepcopy"):
        _module.deepcopy = _copy_json
    if _name.startswith("simcord") and getattr(_module, "copy", None) is sys.modules["copy"]:
        _module.copy = SimpleNamespace(**vars(_module.copy) | {"deepcopy": _copy_json})


async def blank_picture(boards, match):
    """A real picture of the race takes longer to draw than most tests take to run."""
    await asyncio.sleep(0)
    return picture(EMPTY_BAR)


class PromptEnv(simcord.Env):
    """SimCord learns at once of a task that ends, but of one that falls asleep only when it next looks, 50 ms on."""

    _fell_asleep = None

    async def external_wait(self, awaitable, *, reason):
        if self._fell_asleep and not self._fell_asleep.done():
            self._fell_asleep.set_result(None)
        return await super().external_wait(awaitable, reason=reason)

    async def _settle_internal(self, *, timeout=None, **options):  # noqa: ASYNC109
        """SimCord gives a restart 5 seconds whatever `settle_timeout` says, and a busy machine can need more."""

        def wait(work, *, timeout, return_when=asyncio.ALL_COMPLETED):
            self._fell_asleep = asyncio.get_running_loop().create_future()
            also = [self._fell_asleep] * (return_when == asyncio.FIRST_COMPLETED)
            return asyncio.wait([*work, *also], timeout=timeout, return_when=return_when)

        with patch.object(simcord.env, "asyncio", SimpleNamespace(**vars(asyncio) | {"wait": wait})):
            await super()._settle_internal(**options)


class SimulatedClock(Clock):
    """Follows the simulated Discord's time. Sleepers wake only through `wake_due`. `wrong_by` sets it wrong."""

    def __init__(self):
        self.env = None
        self.wrong_by = 0
        self._sleepers = {}

    def now(self):
        return self.monotonic() + self.wrong_by

    def monotonic(self):
        return self.env.now().timestamp()

    async def sleep(self, seconds):
        if seconds <= 0:
            return
        alarm = asyncio.get_running_loop().create_future()
        self._sleepers[alarm] = self.monotonic() + seconds
        try:
            await self.env.external_wait(alarm, reason="the bot's clock")
        finally:
            del self._sleepers[alarm]

    def next_waking(self):
        return min(self._sleepers.values(), default=float("inf"))

    def wake_due(self):
        for alarm, moment in self._sleepers.items():
            if moment <= self.monotonic() + 0.001 and not alarm.done():
                alarm.set_result(None)


class ScriptedChance(Chance):
    """Throws the scripted rolls in order, and then the bot's real dice from repeatable seeds."""

    def __init__(self, seed=1):
        self.rng = Random(seed)
        self.first = 0
        self.rolls = deque()

    def script(self, *rolls):
        self.rolls.extend(map(read_dice, rolls))

    def seed(self):
        return self.rng.randbytes(32)

    def first_seat(self, seats):
        return super().first_seat(seats) if self.first is None else self.first

    def throw(self, seed, anchor, game, move):
        needed = dice_needed(game, move)
        if needed and self.rolls:
            assert len(self.rolls[0]) == needed, f"{move} throws {needed} dice, and the script has {self.rolls[0]}"
            return self.rolls.popleft()
        return super().throw(seed, anchor, game, move)
