"""Games as a chat plays them, under Discord's rate limits: some players drift off, and some channels talk."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass

from benchmarks.load import crowd
from benchmarks.wire.party import Party
from benchmarks.wire.payloads import Json, text
from benchmarks.wire.process import RUN
from benchmarks.wire.standin import StandIn

CLICK_EVERY = 3.0
_IDLE_TURNS = 0.05
_IDLE_FOR = 25
_TALKING = 0.3
_SAYS_EVERY = 8.0


@dataclass
class Evening:
    counted: Counter[str]
    seconds: float
    cpu_seconds: float


async def evening(games: int, seconds: float) -> Evening:
    counted = Counter[str]()

    def see(message: Json) -> None:
        counted.update(nudges="it is your turn" in text(message), moves="One moment" in text(message))

    async with crowd(RUN, games) as players:
        discord = players.discord
        await players.sit_down()
        await players.play(games, CLICK_EVERY)  # Each game gets a click, as it would have had.
        discord.messages.watchers.append(see)
        discord.limits.enforced, cpu, end = True, players.bot.cpu_seconds(), time.monotonic() + seconds
        discord.limits.counted.clear()
        talking = players.parties[: round(games * _TALKING)]
        await asyncio.gather(
            *(_play(party, end, counted) for party in players.parties),
            *(_talk(discord, party, end) for party in talking),
        )
        return Evening(counted + discord.limits.counted, seconds, players.bot.cpu_seconds() - cpu)


async def _play(party: Party, end: float, counted: Counter[str]) -> None:
    pause, turn = party.random.uniform(0, CLICK_EVERY), party.look().turn
    while time.monotonic() + pause < end:
        await asyncio.sleep(pause)
        if answer := await party.step():
            counted.update(clicks=1, missed=answer.kind == "missed")
        await asyncio.sleep(CLICK_EVERY / 3)  # A board that moves has landed by now.
        pause, is_new_turn = 2 * CLICK_EVERY / 3, turn != (turn := party.look().turn)
        counted["turns"] += is_new_turn
        if is_new_turn and party.random.random() < _IDLE_TURNS:
            pause = _IDLE_FOR


async def _talk(discord: StandIn, party: Party, end: float) -> None:
    while time.monotonic() + (pause := party.random.expovariate(1 / _SAYS_EVERY)) < end:
        await asyncio.sleep(pause)
        discord.say(party.people[0], party.channel)
