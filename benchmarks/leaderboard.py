"""What a leaderboard page costs in a server with 1,000 finished games, and in one with 1,000,000.

1,000 games are played and recorded for real. The big server has the same games 1,000 times over, copied in SQL
(without their moves, which no page reads) with its running counts multiplied to match. All fall in the current week,
so every period covers all of them. Times are CPU times, and the two servers take turns.
"""

import asyncio
import shutil
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import click

from benchmarks.history import connect, random_steps, store_game, void
from farkle_bot.engine.rules import Rules
from farkle_bot.league.boards import GAMES_FOR_A_RATE, By
from farkle_bot.model.match import Player
from farkle_bot.model.standings import Query
from farkle_bot.store import games
from farkle_bot.store.league import leaderboards, profiles, recounts, results
from farkle_bot.store.league.entries import Entry
from farkle_bot.ui.league.leaderboard import PERIODS, leaderboard

PLAYED = 1_000
ALLOWED_RATIO = 2
SERVER = 1
MONDAY = datetime(2026, 3, 9, tzinfo=UTC).timestamp()
NOW = MONDAY + 6 * 86_400
_ROUNDS, _CALLS = 15, 10


def cpu_ms(job: Callable[[], object], calls: int = 1) -> float:
    began = time.process_time()
    for _ in range(calls):
        job()
    return (time.process_time() - began) * 1_000 / calls


def play(db: sqlite3.Connection, people: int, rng: Random, at: float) -> float:
    """Play and record one game, and return what the recording cost."""
    players = [Player(user, f"Player {user}") for user in rng.sample(range(1, people + 1), 2)]
    with db:
        match = store_game(db, Rules(), players, random_steps(Rules(), players, rng), at)
        return cpu_ms(lambda: results.record(db, match))


def multiply(db: sqlite3.Connection, times: int) -> None:
    """Repeat every game, each copy a moment before the last."""
    copies = f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {times - 1})"
    renumbered, earlier = f"{{}} + n * {PLAYED}", f"ended_at - 60.0 * n / {times}"
    columns = [name for _, name, *_ in db.execute("PRAGMA table_info(entries)")][Entry._fields.index("seat") :]
    db.executescript(
        f"""PRAGMA cache_size = -300000; PRAGMA journal_mode = OFF; BEGIN;
        {copies} INSERT INTO games
            SELECT {renumbered.format("id")}, guild_id, channel_id, kind, status, {earlier}, revision, state
            FROM copies CROSS JOIN games;
        {copies} INSERT INTO seats
            SELECT {renumbered.format("game_id")}, seat, user_id, name, level, hinted, brought_by
            FROM copies CROSS JOIN seats;
        {copies} INSERT INTO entries
            SELECT member, {earlier}, {renumbered.format("game_id")}, {", ".join(columns)}
            FROM entries CROSS JOIN copies;
        UPDATE standings SET games = games * {times}, wins = wins * {times} WHERE game_id IS NULL;
        UPDATE standings SET score = wins, tie = games WHERE board GLOB '{By.WINS}/*';
        UPDATE standings SET score = 1.0 * wins / games, tie = -games
            WHERE board GLOB '{By.RATE}/*' AND games >= {GAMES_FOR_A_RATE};
        COMMIT"""
    )


def show(db: sqlite3.Connection, query: Query) -> None:
    """All that the command does, short of sending the page."""
    recounts.is_behind(db, SERVER)
    page = leaderboards.page(db, SERVER, query, 1, NOW)
    if not page.lines:
        raise ValueError(f"nobody is ranked on {query}")
    leaderboard(page, 1).to_components()  # type: ignore[no-untyped-call]


async def compare(small: sqlite3.Connection, big: sqlite3.Connection, total: int) -> float:
    """Print each board's cost, and return the worst ratio. It is a coroutine because views need a loop."""
    print(f"{'by':<12} {'period':<7} {'page':<5} {PLAYED:>12,} {total:>12,}  ratio")
    worst = 0.0
    for by, period, (which, number) in product(By, PERIODS, {"first": 0, "last": total}.items()):
        jobs = [partial(show, db, Query(by, period, page=number)) for db in (small, big)]
        few, many = map(median, zip(*([cpu_ms(job, _CALLS) for job in jobs] for _ in range(_ROUNDS)), strict=True))
        worst = max(worst, many / few)
        print(f"{by:<12} {period:<7} {which:<5} {few:9.2f} ms {many:9.2f} ms  {many / few:5.2f}")
    return worst


def other_costs(db: sqlite3.Connection, people: int, rng: Random) -> None:
    recording = median(play(db, people, rng, NOW - 100 + n) for n in range(20))
    print(f"Recording a game:            {recording:6.1f} ms")
    print(f"Reading a profile:           {cpu_ms(lambda: profiles.load(db, SERVER, 1, 2, NOW), 5):6.1f} ms")
    record_holder = leaderboards.page(db, SERVER, Query(By.TURN), 1, NOW).lines[0]
    if not (match := games.load(db, record_holder.game_id or 0)):
        raise ValueError("the best turn's game is missing")
    with db:
        print(f"Voiding the best turn's game: {cpu_ms(lambda: void(db, match)):5.1f} ms")
    with db:
        batch = cpu_ms(lambda: recounts.catch_up(db, SERVER), 50)
    print(f"Recounting {recounts.BATCH} later games:   {batch:6.1f} ms")


@click.command(help=__doc__)
@click.option("--games", "total", type=click.IntRange(2 * PLAYED), default=1_000_000, show_default=True)
@click.option("--people", type=click.IntRange(2, 200), default=100, show_default=True)
def main(total: int, people: int) -> None:
    rng, times = Random(1), total // PLAYED
    with TemporaryDirectory() as folder:
        small_path, big_path = Path(folder, "small.db"), Path(folder, "big.db")
        print(f"Storing {times * PLAYED:,} games between {people} people…", flush=True)
        with closing(connect(small_path)) as db:
            for number in range(PLAYED):
                play(db, people, rng, MONDAY + 300 * (number + 1))
        shutil.copy(small_path, big_path)
        with closing(sqlite3.connect(big_path)) as db:
            multiply(db, times)
        with closing(connect(small_path)) as small, closing(connect(big_path)) as big:
            worst = asyncio.run(compare(small, big, times * PLAYED))
            print(f"Worst ratio {worst:.2f}; the limit is {ALLOWED_RATIO}. In the big server:")
            other_costs(big, people, rng)
    sys.exit(worst > ALLOWED_RATIO)


if __name__ == "__main__":
    main()
