"""What a crowd's heavy requests cost the people who are only playing."""

import asyncio
import statistics
import time
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from benchmarks.load import Crowd, Measured, crowd
from benchmarks.wire.party import Board, Party
from benchmarks.wire.payloads import EPHEMERAL, Json, text
from benchmarks.wire.process import RUN
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.rules import COMBINATIONS, Rules, Scoring

ASKERS = 50
_SOLVES = 5
_PLAYERS = 100
_WATCHERS = 10
_PHASES = 3


@dataclass
class Phase:
    clicks: Measured = field(default_factory=Measured)
    paces: list[float] = field(default_factory=list)
    """Seconds from each showing of a computer's turn to its next move."""
    hints: int = 0

    @property
    def slow_pace_ms(self) -> float:
        return 1_000 * statistics.quantiles(self.paces, n=100, method="inclusive")[-1]


class _Run:
    def __init__(self, players: Crowd) -> None:
        discord = players.discord
        self.phase = Phase()
        self.players = players
        self.watchers = [Party(discord, computers=3, level="hard") for _ in range(_WATCHERS)]
        self.askers = [Party(discord) for _ in range(ASKERS)]
        self._tables = count()
        self._computer_up: dict[str, tuple[tuple[int, int], float]] = {}
        self._hinted = defaultdict[str, asyncio.Event](asyncio.Event)
        discord.messages.watchers.append(self._see)

    async def watch(self, party: Party) -> None:
        while True:
            await party.step()
            await asyncio.sleep(0.6)

    async def ask(self, party: Party, solve: bool) -> None:
        """Ask for a first hint under a very generous table, over and over: each time under a new one."""
        while True:
            table, number = {name: limit.high for name, limit in COMBINATIONS.items()}, next(self._tables)
            table["straight"] -= 50 * (number % 50)
            table["three_pairs"] -= 50 * (number // 50 % 50)
            rules = Rules(Scoring(**table), target=20_000, rounds=0 if solve else 30)
            await party.slash("start", computers=int(solve), rules=write_code(rules))
            while not (board := party.look()).enabled("hint"):
                await party.step(board)
                await asyncio.sleep(0.1)
            self._hinted[party.channel].clear()
            await party.click(board, board.buttons["hint"][0])
            await self._hinted[party.channel].wait()
            await party.slash("leave")

    def _see(self, message: Json) -> None:
        channel, board, now = message["channel_id"], Board(message), time.monotonic()
        if message["flags"] & EPHEMERAL and "💡" in text(message):
            self.phase.hints += 1
            self._hinted[channel].set()
        position, since = self._computer_up.get(channel, (board.position, 0))
        if board.turn and board.position != position:
            self.phase.paces.append(now - since)
            del self._computer_up[channel]
        if board.turn and "The computer is playing" in text(message):
            self._computer_up.setdefault(channel, (board.position, now))
        elif board.game:
            self._computer_up.pop(channel, None)


async def quiet_and_loaded(seconds: float) -> tuple[Phase, Phase]:
    """The two take turns in one process, so that the machine's moods fall on both."""
    quiet, loaded = Phase(), Phase()
    async with crowd(RUN, _PLAYERS) as players:
        run = _Run(players)
        await players.sit_down()
        watching = [asyncio.create_task(run.watch(party)) for party in run.watchers]
        await players.play(5 * _PLAYERS, 1)  # Warms up.
        for phase in (quiet, loaded) * _PHASES:
            asking = []
            for number, party in enumerate(run.askers if phase is loaded else ()):
                asking.append(asyncio.create_task(run.ask(party, number < _SOLVES)))
                await asyncio.sleep(0.1)
            run.phase = phase
            phase.clicks.latencies += (await players.play(round(_PLAYERS * seconds / _PHASES), 1)).latencies
            run.phase = Phase()
            for task, party in zip(asking, run.askers, strict=False):
                task.cancel()
                await party.slash("leave")
            await asyncio.sleep(4 if asking else 0)  # The hint in hand is finished.
        for task in watching:
            task.cancel()
    return quiet, loaded
