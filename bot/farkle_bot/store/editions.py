"""Where each server's latest news was posted, so that a void or its undoing can correct it."""

from datetime import date
from sqlite3 import Connection

from farkle_bot.model.jobs import JobKind
from farkle_bot.model.match import Match
from farkle_bot.model.news import Edition
from farkle_bot.store import jobs

_KEPT = 31


def add(db: Connection, guild_id: int, edition: Edition) -> None:
    on, time_zone, monday, *where = edition
    db.execute(
        "INSERT OR REPLACE INTO editions VALUES (?, ?, ?, ?, ?, ?, ?)",
        (guild_id, on.isoformat(), time_zone, monday and monday.isoformat(), *where),
    )
    latest = f"SELECT day FROM editions WHERE guild_id = :guild ORDER BY day DESC LIMIT {_KEPT}"
    db.execute(f"DELETE FROM editions WHERE guild_id = :guild AND day NOT IN ({latest})", {"guild": guild_id})


def find(db: Connection, guild_id: int, on: date) -> Edition | None:
    query = "SELECT time_zone, monday, language, channel_id, message_id FROM editions WHERE (guild_id, day) = (?, ?)"
    if (row := db.execute(query, (guild_id, on.isoformat())).fetchone()) is None:
        return None
    time_zone, monday, language, channel_id, message_id = row
    return Edition(on, time_zone, monday and date.fromisoformat(monday), language, channel_id, message_id)


def take_in_ruling(db: Connection, match: Match) -> None:
    """Queue a correction of every edition since this game, as a later one may tell of its week or its title."""
    rows = db.execute(
        # One day allows for the time zone, and another for a daily run that was closed after its midnight.
        "SELECT day FROM editions WHERE guild_id = ?"
        " AND day >= (SELECT date(ended_at, 'unixepoch', '-2 days') FROM games WHERE id = ?)",
        (match.location.guild_id, match.id),
    )
    for (day,) in rows.fetchall():
        jobs.add(db, match.location.guild_id, JobKind.CORRECTION, date.fromisoformat(day).toordinal())
