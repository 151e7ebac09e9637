"""The demo's own database. It outlives the simulated server, whose messages are gone at each start."""

import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs
from filelock import FileLock

from farkle_bot.model import schedule, sprint
from farkle_bot.model.jobs import JobKind
from farkle_bot.model.match import Match
from farkle_bot.model.tournament import Tournament
from farkle_bot.settings import APP_NAME, SetupError
from farkle_bot.store import places, schema, servers, tournaments
from farkle_bot.store.shards import Shards

_MARGIN = 60


def kept_database() -> Path:
    """Return the demo's database. It is never FARKLE_DATABASE, so that the demo cannot touch real games."""
    return platformdirs.user_data_path(APP_NAME, appauthor=False) / "demo" / "demo.db"


@contextmanager
def claim(path: Path) -> Iterator[Path]:
    """Yield `path`, or a throwaway one if another demo is using it or its folder cannot be written."""
    with ExitStack() as held:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(f"{path}.running", timeout=0))
        except OSError:  # A lock's timeout is an OSError too.
            path = Path(held.enter_context(TemporaryDirectory(prefix="farkle-demo-"))) / path.name
        yield path


def live_messages(db: sqlite3.Connection, channel_id: int) -> list[int | None]:
    """Return the ids of the channel's boards and bracket, where it has them."""
    live: list[Match | Tournament] = [*places.open_to(db, channel_id), *tournaments.all_live_in(db, channel_id)]
    return [each.location.messages.board_id for each in live]


def next_event(db: sqlite3.Connection, now: float) -> float:
    """Return when the bot next does something by the clock, or infinity if it has nothing planned."""
    query = "SELECT due FROM agenda WHERE due > ? AND duty IN (?, ?)"
    job_times = [due for (due,) in db.execute(query, (now, JobKind.NEWS, JobKind.NIGHT))]
    live = (tournaments.load(db, key) for _, key in tournaments.unfinished(db, Shards()))
    return min(filter(None, [*job_times, *(_next_stop(each, now) for each in live if each.is_live), math.inf]))


def _next_stop(tournament: Tournament, now: float) -> float | None:
    """Return when the clock should next stop for this tournament."""
    if tournament.closes_at:
        # A running sprint would be given back the time of a shorter move, and so never end.
        return max(now, tournament.closes_at) + sprint.LONGEST_GAP + 1
    return schedule.next_deadline(tournament, now)


def clear_unfinished(path: Path) -> float:
    """Drop what lived on the last run's messages, and return the seconds that its clock is ahead.

    Results, ratings and rules stay.
    """
    try:
        schema.prepare(path)
    except SetupError:
        raise SetupError(f"Cannot use the demo's database {path}. Delete it to start afresh.") from None
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA foreign_keys = ON")
        sprints = "SELECT id FROM tournaments WHERE NOT wound_up"
        db.execute(f"DELETE FROM games WHERE json_extract(state, '$.tournament_id') IN ({sprints})")
        db.execute("DELETE FROM tournaments WHERE NOT wound_up")
        db.execute("DELETE FROM games WHERE id IN (SELECT game_id FROM open_games WHERE place NOT NULL)")
        [(ahead,)] = db.execute("SELECT coalesce(max(drawn_to) - ?, 0) FROM heartbeats", [time.time()])
        ahead = ahead + _MARGIN if ahead > _MARGIN else 0
        # Without this, the bot would try to redraw the last run's boards.
        db.execute("UPDATE heartbeats SET drawn_to = ?", [time.time() + ahead + _MARGIN])
        for (guild_id,) in db.execute("SELECT guild_id FROM servers").fetchall():
            # With a thread for each game, the demo would not open on its lobby.
            servers.save(db, guild_id, servers.load(db, guild_id).but(threads=False))
    return float(ahead)
