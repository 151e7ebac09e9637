"""Midnight for many servers in one time zone, under Discord's rate limits, while others play on."""

import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.load import Measured, crowd
from benchmarks.wire.process import RUN
from benchmarks.wire.standin import StandIn
from farkle_bot.engine.game import Game, Seat
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.model.daily import TURNS, Day
from farkle_bot.model.location import Location, Reach
from farkle_bot.model.match import Kind, Match, Player, Status
from farkle_bot.model.match_parts import DiceSource
from farkle_bot.model.news import midnight
from farkle_bot.model.settings import ServerSettings
from farkle_bot.store import daily, games, schema, servers

_PLAYERS = 100
_RUNS = 3
_QUIET = 60
_STARTING = 40


@dataclass
class Night:
    quiet: Measured
    busy: Measured
    seconds: float
    editions: list[int]
    """How many each server was sent."""
    refused: int


def store_a_day(discord: StandIn, database: Path, count: int, closes_at: float) -> list[str]:
    """New servers that take the news, each with daily runs and its best strategy still to play. Gives the channels."""
    on, rules = datetime.fromtimestamp(closes_at - 1, UTC).date(), replace(CLASSIC, rounds=TURNS)
    places = [
        (int(key), discord.gateway.add_channel(key)) for key in (discord.gateway.add_guild() for _ in range(count))
    ]
    schema.prepare(database)
    with closing(sqlite3.connect(database)) as db, db:
        for guild, channel in places:
            servers.save(db, guild, ServerSettings(news_channel=int(channel)))
            daily.add_day(db, day := Day(guild, on, closes_at, rules, guild.to_bytes(32)))
            run = Match(
                kind=Kind.DAILY,
                rules=rules,
                location=Location(guild_id=guild, channel_id=int(channel), reach=Reach.PRIVATE),
                dice=DiceSource(seed=day.seed),
            )
            run = run.with_dice(anchor=daily.fix_anchor(db, day, 1)).with_timer(active_at=closes_at - 3_600)
            for user in range(1, _RUNS + 1):
                stored = games.insert(db, run.but(players=(Player(guild + user, f"Player {user}"),)))
                game = Game(rules, (Seat(score=2_000 * user, turns=TURNS),), 0, winners=(0,))
                games.update(db, stored, stored.but(status=Status.FINISHED, game=game))
                daily.add_run(db, day, guild + user, stored.id)
        db.execute("UPDATE agenda SET due = ?", (closes_at,))
    return [channel for _, channel in places]


def next_midnight() -> float:
    return midnight(datetime.now(UTC).date(), "UTC", 1)


async def pass_midnight(count: int) -> Night:
    async with crowd(RUN, _PLAYERS) as players:
        discord, closes_at = players.discord, next_midnight()
        channels = store_a_day(discord, players.bot.database, count, closes_at)
        strikes = time.time() + _STARTING + _QUIET
        discord.set_clock(round(closes_at - strikes))
        await players.sit_down()
        await players.play(_PLAYERS * int(strikes - _QUIET - 3 - time.time()), 1)  # Warms up.
        discord.limits.enforced = True
        quiet, busy = await players.play(_PLAYERS * _QUIET, 1), Measured()
        if any(map(discord.requests.__getitem__, channels)):
            raise RuntimeError("news came during the quiet minute")
        await players.bot.until(lambda: time.time() > strikes)
        while not all(map(discord.requests.__getitem__, channels)) and time.time() < strikes + count:
            busy.latencies += (await players.play(_PLAYERS * 10, 1)).latencies
        editions = [discord.requests[channel] for channel in channels]
        return Night(quiet, busy, time.time() - strikes, editions, discord.limits.counted["429"])
