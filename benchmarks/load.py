"""Puts a bot under a crowd of players, and measures what it costs."""

import asyncio
import gc
import resource
import statistics
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.wire.interactions import DEADLINE
from benchmarks.wire.party import Party
from benchmarks.wire.process import RUN, BotProcess
from benchmarks.wire.standin import StandIn

_LOOK = 0.6  # Nobody plays a new roll sooner: the bot would refuse it.
_SEATED_AT_ONCE = 25
_SETTLE = 3.0  # discord.py is ready 2 seconds after its last server arrives.


@dataclass
class Measured:
    latencies: list[float] = field(default_factory=list)
    """One for each click, or command that starts the next game."""
    finished: int = 0
    refused: int = 0
    quiet_clicks: int = 0
    """Clicks after which the same player was still up."""
    quiet_requests: int = 0
    cpu_seconds: float = 0
    resident_mib: float = 0

    @property
    def clicks(self) -> int:
        return len(self.latencies)

    @property
    def cpu_ms(self) -> float:
        return 1_000 * self.cpu_seconds / self.clicks

    @property
    def missed(self) -> int:
        return sum(latency > DEADLINE for latency in self.latencies)

    @property
    def p99_ms(self) -> float:
        return 1_000 * statistics.quantiles([min(latency, DEADLINE) for latency in self.latencies], n=100)[-1]


class Crowd:
    def __init__(self, discord: StandIn, bot: BotProcess, parties: list[Party]) -> None:
        self.discord = discord
        self.bot = bot
        self.parties = parties

    async def sit_down(self) -> None:
        """Start the bot, and a game in every channel."""
        await self.bot.start()
        await asyncio.sleep(_SETTLE)
        for first in range(0, len(self.parties), _SEATED_AT_ONCE):
            await asyncio.gather(*(party.sit_down() for party in self.parties[first : first + _SEATED_AT_ONCE]))
        await asyncio.sleep(_SETTLE)

    async def play(self, clicks: int, every: float = 0) -> Measured:
        """Each channel is clicked every so many seconds, whatever the bot's speed; with 0, as fast as it answers."""
        measured, cpu = Measured(), self.bot.cpu_seconds()
        gc.collect()
        gc.disable()  # This process's pauses would be booked as the bot's latency.
        try:
            rounds = max(1, clicks // len(self.parties))
            await asyncio.gather(*(self._play(party, rounds, every, measured) for party in self.parties))
        finally:
            gc.enable()
        measured.cpu_seconds, measured.resident_mib = self.bot.cpu_seconds() - cpu, self.bot.resident_mib()
        return measured

    async def _play(self, party: Party, rounds: int, every: float, measured: Measured) -> None:
        requests = self.discord.requests
        await asyncio.sleep(party.random.uniform(0, every or _LOOK))
        board = party.look()
        for _ in range(rounds):
            due, before = time.monotonic() + every, requests[party.channel]
            answer = await party.step(board)
            if answer is None:
                raise RuntimeError(f"no button can be pressed in channel {party.channel}")
            measured.latencies.append(answer.latency)
            measured.refused += answer.kind == "message" and board.is_open
            old, board = board, party.look()
            await asyncio.sleep(
                max(due - time.monotonic(), _LOOK if old.position != board.position and board.dice else 0)
            )
            measured.finished += old.is_open and not board.is_open
            if old.turn and old.turn == board.turn:
                measured.quiet_clicks += 1
                measured.quiet_requests += requests[party.channel] - before


@asynccontextmanager
async def crowd(command: Sequence[str], channels: int, people: int = 2, **options: str) -> AsyncIterator[Crowd]:
    """A bot that is not yet started, and a party in each of `channels` servers."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord, BotProcess(discord, Path(folder), command) as bot:
            yield Crowd(discord, bot, [Party(discord, None, people, **options) for _ in range(channels)])
            if discord.mistakes or (command == RUN and "Traceback" in bot.log()):
                raise RuntimeError(f"the bot went wrong: {discord.mistakes[:5]}\n{bot.log()[-3000:]}")
