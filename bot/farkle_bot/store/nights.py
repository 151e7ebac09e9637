"""Standing game nights."""

from collections.abc import Callable
from sqlite3 import Connection

import msgspec

from farkle_bot.model.jobs import JobKind
from farkle_bot.model.nights import MOST_NIGHTS, Night
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store import jobs, servers


def insert(db: Connection, night: Night) -> Night:
    _require_room(db, night)
    night = night.but(time_zone=servers.load(db, night.guild_id).time_zone)
    db.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (night.guild_id,))
    query = "INSERT INTO nights (guild_id, state) VALUES (?, ?) RETURNING id"
    [(night_id,)] = db.execute(query, (night.guild_id, _state(night)))
    jobs.add(db, night.guild_id, JobKind.NIGHT, night_id)
    return night.but(id=night_id)


def in_server(db: Connection, guild_id: int) -> list[Night]:
    rows = db.execute("SELECT id, state FROM nights WHERE guild_id = ? AND cancelled_at ISNULL ORDER BY id", [guild_id])
    return [_night(*row) for row in rows]


def find(db: Connection, guild_id: int, night_id: int) -> Night | None:
    return next((night for night in in_server(db, guild_id) if night.id == night_id), None)


def change(db: Connection, guild_id: int, night_id: int, decide: Callable[[Night], Night]) -> Night | None:
    """Store and return what `decide` makes of a night, or return None if the night has been cancelled."""
    if (old := find(db, guild_id, night_id)) is None:
        return None
    new = decide(old)
    db.execute("UPDATE nights SET state = ? WHERE id = ?", (_state(new), night_id))
    if old.paused and not new.paused:
        jobs.add(db, guild_id, JobKind.NIGHT, night_id)
    return new


def resume(db: Connection, guild_id: int, night_id: int) -> None:
    time_zone = servers.load(db, guild_id).time_zone
    change(db, guild_id, night_id, lambda night: night.resumed(time_zone))


def cancel(db: Connection, guild_id: int, night_id: int, now: float) -> Night | None:
    """Set the night aside, and return it. A server's last few are kept, so that `restore` can bring them back."""
    db.execute(
        "DELETE FROM nights WHERE id IN (SELECT id FROM nights WHERE guild_id = ? AND cancelled_at NOTNULL"
        " ORDER BY cancelled_at DESC LIMIT -1 OFFSET ?)",
        (guild_id, MOST_NIGHTS),
    )
    query = "UPDATE nights SET cancelled_at = ? WHERE (guild_id, id) = (?, ?) RETURNING id, state"
    rows = db.execute(query, (now, guild_id, night_id)).fetchall()
    return _night(*rows[0]) if rows else None


def restore(db: Connection, guild_id: int, night_id: int) -> None:
    """Undo `cancel`, unless another night has taken its place."""
    if find(db, guild_id, night_id):
        return
    row = db.execute("SELECT id, state FROM nights WHERE (guild_id, id) = (?, ?)", (guild_id, night_id)).fetchone()
    if row is None:
        raise Refused(Why.UNKNOWN_BUTTON)
    _require_room(db, _night(*row))
    db.execute("UPDATE nights SET cancelled_at = NULL WHERE id = ?", (night_id,))
    jobs.add(db, guild_id, JobKind.NIGHT, night_id)


def _require_room(db: Connection, night: Night) -> None:
    others = in_server(db, night.guild_id)
    if any(map(night.clashes_with, others)):
        raise Refused(Why.NIGHT_TAKEN)
    if len(others) >= MOST_NIGHTS:
        raise Refused(Why.TOO_MANY_NIGHTS)


def _night(night_id: int, state: str) -> Night:
    return msgspec.json.decode(state, type=Night).but(id=night_id)


def _state(night: Night) -> str:
    return msgspec.json.encode(night).decode()
