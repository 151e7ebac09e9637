"""What a crowd's heavy requests cost the people who are only playing."""

import asyncio
import statistics
import time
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
    """Seconds from each showing of a computer's turn to its end."""
    hints: int = 0

    @property
    def slow_pace_ms(self) -> float:
        return 1_000 * statistics.quantiles(self.paces, n=100, method="inclusive")[-1]


class _Run:
    def __init__(self, players: Crowd) -> None:
        discord = players.discord
        self.phase = Phase()
        self.watchers = [Party(discord, computers=3, level="hard") for _ in range(_WATCHERS)]
        self.askers = [Party(discord) for _ in range(ASKERS)]
        self._tables = count()
        self._computer_up: dict[str, tuple[tuple[int, int], float]] = {}
        discord.messages.watchers.append(self._see)

    async def watch(self, party: Party) -> None:
        while True:
            await party.step()
            await asyncio.sleep(0.6)

    async def seat_askers(self) -> None:
        await asyncio.gather(*(self._sit_down(party, number) for number, party in enumerate(self.askers)))

    async def _sit_down(self, party: Party, place: int) -> None:
        """Roll under a very generous table that the bot has not met: alone in 30 rounds, or in a race to 20,000."""
        await asyncio.sleep(0.1 * place)
        solve = place < _SOLVES
        table, number = {name: limit.high for name, limit in COMBINATIONS.items()}, next(self._tables)
        table["straight"] -= 50 * (number % 50)
        table["three_pairs"] -= 50 * (number // 50)
        rules = Rules(Scoring(**table), target=20_000, rounds=0 if solve else 30)
        while not party.look().enabled("hint"):
            if party.look().is_open:  # The computer drew the first turn, which at this table takes minutes.
                await party.slash("leave")
            await party.slash("start", computers=int(solve), rules=write_code(rules))
            await party.step()

    async def ask(self) -> None:
        async with asyncio.TaskGroup() as asking:
            for party in self.askers:
                asking.create_task(party.click(board := party.look(), board.buttons["hint"][0]))
                await asyncio.sleep(0.02)

    def _see(self, message: Json) -> None:
        channel, board, now = message["channel_id"], Board(message), time.monotonic()
        if message["flags"] & EPHEMERAL and "💡" in text(message):
            self.phase.hints += 1
        position, since = self._computer_up.get(channel, (board.position, 0))
        if board.turn and board.position != position:
            self.phase.paces.append(now - since)
            del self._computer_up[channel]
        if board.turn and " is rolling…" in text(message):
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
        for _ in range(_PHASES):
            await run.seat_askers()
            for run.phase in (quiet, loaded):
                playing = asyncio.create_task(players.play(round(_PLAYERS * seconds / _PHASES), 1))
                if run.phase is loaded:
                    await run.ask()
                run.phase.clicks.latencies += (await playing).latencies
            run.phase = Phase()
            await asyncio.gather(*(party.slash("leave") for party in run.askers))
            await asyncio.sleep(3)  # The hint in hand is finished.
        for task in watching:
            task.cancel()
    return quiet, loaded
