"""`make bench`: the real bot beside a bare one, against each speed goal. Linux only; use a quiet machine."""

import asyncio
import os
import platform
import re
import sqlite3
import statistics
import sys
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.bystanders import ASKERS, quiet_and_loaded
from benchmarks.chat import evening
from benchmarks.load import Measured, crowd
from benchmarks.midnight import pass_midnight
from benchmarks.taps import count_taps
from benchmarks.wire.limits import GLOBAL
from benchmarks.wire.process import BASELINE, RUN
from benchmarks.wire.standin import StandIn
from farkle_bot.ai.levels import Level
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.model import lobby
from farkle_bot.model.location import Location
from farkle_bot.model.match import Match, Player
from farkle_bot.model.match_parts import DiceSource, Timer
from farkle_bot.model.messages import Messages
from farkle_bot.model.timing import Moment
from farkle_bot.play.chance import Chance
from farkle_bot.store import deadlines, games, schema
from farkle_bot.store.shards import Shards

UNCHANGED = 1.1
"""The ratio that still counts as "the same", since two runs of one bot differ by several percent."""

_DAY = 86_400


class Row(NamedTuple):
    """A figure, and the most that it may be as a multiple of `yardstick`; without one, the most that it may be."""

    what: str
    ours: float
    yardstick: float | None = None
    goal: float | None = None

    @property
    def figure(self) -> float:
        return self.ours / self.yardstick if self.yardstick else self.ours

    @property
    def missed(self) -> bool:
        return self.goal is not None and self.figure > self.goal

    def __str__(self) -> str:
        ours = f"{self.ours:,}" if isinstance(self.ours, int) else f"{self.ours:,.2f}"
        beside = f"{self.yardstick:>9,.2f} {self.figure:>6.2f}×" if self.yardstick else ""
        goal = f"≤ {self.goal:g}{'×' if self.yardstick else ''}" if self.goal is not None else ""
        verdict = "MISSED" if self.missed else "met" if goal else ""
        return f"{self.what:<64}{ours:>9} {beside:<17}  {goal:<8}{verdict}".rstrip()


async def _paced(command: Sequence[str], channels: int, every: float, seconds: float, people: int = 2) -> Measured:
    async with crowd(command, channels, people) as players:
        await players.sit_down()
        await players.play(channels, every)  # Warms up.
        return await players.play(round(channels * seconds / every), every)


async def cpu(scale: float) -> AsyncIterator[Row]:
    """200 clicks a second for every bot: an idle processor is slower, so only equal paces compare."""
    base, lean = [await _paced(command, 200, 1, 15 * scale) for command in (BASELINE, (*BASELINE, "--lean"))]
    two, alone = [await _paced(RUN, 200, 1, 15 * scale, people) for people in (2, 1)]
    yield Row("CPU per click, two people (ms) / baseline", two.cpu_ms, base.cpu_ms, 1.2)
    yield Row("CPU per click, one person (ms) / baseline", alone.cpu_ms, base.cpu_ms, 1.2)
    yield Row("CPU per click, two people (ms) / lean baseline", two.cpu_ms, lean.cpu_ms)
    yield Row("Clicks refused, which cost less (%)", 100 * two.refused / two.clicks)
    calm = await _paced(RUN, 10, 1, 10)  # Under load, one turn's notice would be booked to the next turn's click.
    yield Row("Requests for a click that does not end the turn", calm.quiet_requests / calm.quiet_clicks, goal=1)


async def busy(scale: float) -> AsyncIterator[Row]:
    """On a machine where even the baseline cannot keep up, the goal is missed, and half the pace is compared."""
    for every in (3, 6):
        base, ours = [await _paced(command, 1_000, every, 30 * scale) for command in (BASELINE, RUN)]
        yield Row(f"1,000 games, a click every {every} s: missed deadlines", ours.missed, goal=0)
        if not base.missed:
            break
        yield Row("  the baseline missed some too: this machine is too slow or busy", base.missed, goal=0)
    else:
        return
    yield Row("  p99 acknowledgement (ms) / baseline", ours.p99_ms, base.p99_ms, 2)
    yield Row("  CPU per click (ms) / baseline", ours.cpu_ms, base.cpu_ms, 1.5)
    yield Row("  memory (MiB) / baseline", ours.resident_mib, base.resident_mib, 2)


async def taps(scale: float) -> AsyncIterator[Row]:
    plain, perfect = (count_taps(level, round(300 * scale)) for level in (Level.MEDIUM, Level.PERFECT))
    yield Row("Taps a turn, keeping all that scores", plain["taps"] / plain["turns"], goal=3.2)
    yield Row("Taps a turn, playing as Perfect", perfect["taps"] / perfect["turns"])
    yield Row(
        "Perfect's keeps that take more than one tap (%)", 100 - 100 * perfect["quick"] / perfect["keeps"], goal=5
    )


async def chat(scale: float) -> AsyncIterator[Row]:
    games = round(1_000 * scale)
    run = await evening(games, 120)
    counted = run.counted
    if not (counted["nudges"] and counted["moves"]):
        raise RuntimeError("nobody was nudged or no board moved, so the chat was too quiet")
    yield Row(f"{games:,} games in a chat, under rate limits: missed deadlines", counted["missed"], goal=0)
    for what in ("turns", "nudges", "moves", "429"):
        yield Row(f"  {what}", counted[what])
    yield Row("  requests under the global limit, in 100 turns", 100 * counted["global"] / counted["turns"], goal=5)
    # With none seen, the true rate is under 3 in as many turns, 19 times in 20.
    holds = GLOBAL[0] * run.seconds * games / max(counted["global"], 3)
    yield Row("  the goal of 5,000 games / the games that this limit allows", 5_000, holds, 1)
    yield Row("  cores that 5,000 games would take", 5_000 / games * run.cpu_seconds / run.seconds)


async def fair(scale: float) -> AsyncIterator[Row]:
    quiet, loaded = await quiet_and_loaded(60 * scale)
    yield Row(
        f"{ASKERS} asking for hints: p99 acknowledgement (ms) / quiet", loaded.clicks.p99_ms, quiet.clicks.p99_ms, 1.2
    )
    yield Row("  p99 of a computer's pace (ms) / quiet", loaded.slow_pace_ms, quiet.slow_pace_ms, 1.2)
    if not loaded.hints:
        raise RuntimeError("no hint was given, so the bot was under no load")
    yield Row("  hints given meanwhile", loaded.hints)


async def midnight(scale: float) -> AsyncIterator[Row]:
    night = await pass_midnight(count := round(10_000 * scale))
    yield Row(f"Midnight for {count:,} servers: those not sent exactly one", count - night.editions.count(1), goal=0)
    yield Row("  seconds until the last", round(night.seconds))
    yield Row("  429", night.refused, goal=0)
    yield Row("  missed deadlines", night.busy.missed, goal=0)
    yield Row("  p99 acknowledgement (ms) / the minute before", night.busy.p99_ms, night.quiet.p99_ms, 1.2)


async def many_open(scale: float) -> AsyncIterator[Row]:
    (few_start, few), (many_start, many) = [await _with_open_games(count, scale) for count in (0, 10_000)]
    yield Row("10,000 more games open: CPU per click (ms) / without them", many.cpu_ms, few.cpu_ms, UNCHANGED)
    yield Row("  start-up (s) / without them", many_start, few_start, UNCHANGED)


async def _with_open_games(count: int, scale: float) -> tuple[float, Measured]:
    async with crowd(RUN, 200) as players:
        _store_open_games(players.discord, players.bot.database, count)
        starts = []
        for _ in range(1 + max(1, round(5 * scale))):
            starts.append(await players.bot.start())
            await players.bot.stop()
        await players.sit_down()
        await players.play(200, 1)
        return statistics.median(starts[1:]), await players.play(round(3_000 * scale), 1)


def _store_open_games(discord: StandIn, database: Path, count: int) -> None:
    """Games with a day to move, last played an hour ago. Their channels are there in any case."""
    guilds, now, chance = list(discord.gateway.guilds), time.time(), Chance()
    channels = [(guild, discord.gateway.add_channel(guild)) for guild in guilds * (10_000 // len(guilds))]
    schema.prepare(database)
    with closing(sqlite3.connect(database)) as db, db:
        for number, (guild, channel) in enumerate(channels[:count], 1):
            players = (Player(2 * number, "Ann"), Player(2 * number + 1, "Bob"))
            match = Match(
                rules=CLASSIC,
                location=Location(guild_id=int(guild), channel_id=int(channel)),
                dice=DiceSource(seed=chance.seed()),
                timer=Timer(seconds=_DAY),
            )
            match = match.but(players=players).with_dice(anchor=1).with_location(messages=Messages(1))
            match = match.with_timer(active_at=now - 3_600, due=now + _DAY - 3_600)
            games.insert(db, lobby.begin(match, chance.first_seat))
        deadlines.beat(db, Shards(), Moment(now, now))


async def memory(scale: float) -> AsyncIterator[Row]:
    """The baseline gets one fifth of the clicks, which can only flatter it."""
    fifth = round(20_000 * scale)
    async with crowd(BASELINE, 100) as players:
        await players.sit_down()
        base = await players.play(fifth)
    async with crowd(RUN, 100, target="1000") as players:
        await players.sit_down()
        fifths = [await players.play(fifth) for _ in range(5)]
    first, last = fifths[0].resident_mib, fifths[-1].resident_mib
    yield Row(f"Memory after {sum(f.clicks for f in fifths):,} clicks (MiB) / baseline", last, base.resident_mib, 2)
    yield Row(f"  / itself after the first {fifths[0].clicks:,}", last, first, UNCHANGED)
    yield Row("  CPU per click, flat out (ms) / baseline", fifths[-1].cpu_ms, base.cpu_ms, 1.5)
    yield Row("  games finished meanwhile", sum(f.finished for f in fifths))


async def leaderboard(scale: float) -> AsyncIterator[Row]:
    total = max(2_000, round(1_000 * scale) * 1_000)
    command = (sys.executable, "-m", "benchmarks.leaderboard", "--games", str(total))
    output, _ = await (await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)).communicate()
    pages = [(float(many), float(few)) for few, many in re.findall(r"([\d.]+) ms +([\d.]+) ms", output.decode())]
    if not pages:
        raise RuntimeError(f"{' '.join(command)} measured no page")
    many, few = max(pages, key=lambda costs: costs[0] / costs[1])
    yield Row(f"Worst leaderboard page with {total:,} games (ms) / with 1,000", many, few, 2)


SCENARIOS: dict[str, Callable[[float], AsyncIterator[Row]]] = {
    "cpu": cpu,
    "busy": busy,
    "taps": taps,
    "chat": chat,
    "fair": fair,
    "midnight": midnight,
    "open": many_open,
    "memory": memory,
    "leaderboard": leaderboard,
}


async def _report(names: Sequence[str], scale: float) -> int:
    missed = 0
    for name in names:
        async for row in SCENARIOS[name](scale):
            click.echo(row)
            missed += row.missed
    return missed


@click.command(help=__doc__)
@click.option("--only", multiple=True, type=click.Choice(list(SCENARIOS)), help="Run this scenario; may be repeated.")
@click.option("--scale", type=click.FloatRange(0.05, 10), default=1.0, help="Multiplies each scenario's length.")
def main(only: tuple[str, ...], scale: float) -> None:
    if sys.platform != "linux":
        raise click.UsageError("The bot's CPU time and memory are read from /proc, which only Linux has.")
    machine = f"{os.cpu_count()} cores ({platform.machine()}), load {os.getloadavg()[0]:.1f}"
    click.echo(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {machine}, scale {scale:g}")
    click.echo(f"{'':<64}{'ours':>9} {'beside':>9} {'ratio':>7}  goal")
    if missed := asyncio.run(_report(only or list(SCENARIOS), scale)):
        sys.exit(f"Goals missed: {missed}")


if __name__ == "__main__":
    main()
