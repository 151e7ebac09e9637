"""Standing game nights."""

from collections.abc import Callable
from datetime import datetime, timedelta
from sqlite3 import Connection

import msgspec

from farkle_bot.model.agenda import Duty
from farkle_bot.model.nights import MOST_NIGHTS, Night
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store import agenda


def insert(db: Connection, night: Night) -> Night:
    others = in_server(db, night.guild_id)
    if any(_clash(night, other) for other in others):
        raise Refused(Why.NIGHT_TAKEN)
    if len(others) >= MOST_NIGHTS:
        raise Refused(Why.TOO_MANY_NIGHTS)
    db.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (night.guild_id,))
    [(night_id,)] = db.execute("INSERT INTO nights VALUES (NULL, ?, ?) RETURNING id", (night.guild_id, _state(night)))
    agenda.add(db, night.guild_id, Duty.NIGHT, night_id)
    return night.but(id=night_id)


def in_server(db: Connection, guild_id: int) -> list[Night]:
    rows = db.execute("SELECT id, state FROM nights WHERE guild_id = ? ORDER BY id", (guild_id,))
    return [msgspec.json.decode(state, type=Night).but(id=night_id) for night_id, state in rows]


def find(db: Connection, guild_id: int, night_id: int) -> Night | None:
    return next((night for night in in_server(db, guild_id) if night.id == night_id), None)


def change(db: Connection, guild_id: int, night_id: int, decide: Callable[[Night], Night]) -> Night | None:
    """None if it has been cancelled."""
    if (old := find(db, guild_id, night_id)) is None:
        return None
    db.execute("UPDATE nights SET state = ? WHERE id = ?", (_state(new := decide(old)), night_id))
    if old.paused and not new.paused:
        agenda.add(db, guild_id, Duty.NIGHT, night_id)
    return new


def delete(db: Connection, guild_id: int, night_id: int) -> None:
    db.execute("DELETE FROM nights WHERE (guild_id, id) = (?, ?)", (guild_id, night_id))


def _clash(one: Night, other: Night) -> bool:
    """A channel holds one tournament at a time."""
    same_days = one.first_on.weekday() == other.first_on.weekday() or "daily" in (one.repeat, other.repeat)
    apart = datetime.combine(one.first_on, one.at) - datetime.combine(one.first_on, other.at)
    return one.channel_id == other.channel_id and same_days and abs(apart) < timedelta(hours=1)


def _state(night: Night) -> str:
    return msgspec.json.encode(night).decode()
