"""A server's own settings, and whether the bot is still in it."""

from collections.abc import Collection
from sqlite3 import Connection

import msgspec

from farkle_bot.model.jobs import JobKind
from farkle_bot.model.location import NO_SERVER
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import KEPT_AFTER_COMMAND_DAYS, KEPT_AFTER_REMOVAL_DAYS, ServerSettings
from farkle_bot.store import jobs
from farkle_bot.store.queries import any_row
from farkle_bot.store.shards import IN_SHARDS, Shards


def add(db: Connection, guild_id: int) -> None:
    db.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,))


def load(db: Connection, guild_id: int) -> ServerSettings:
    row = db.execute("SELECT settings, revision FROM servers WHERE guild_id = ?", (guild_id,)).fetchone()
    if row is None:
        return ServerSettings()
    return msgspec.json.decode(row[0], type=ServerSettings).but(revision=row[1])


def save(db: Connection, guild_id: int, settings: ServerSettings) -> ServerSettings:
    """Store settings that were read at `settings.revision`, and return them with their next revision."""
    add(db, guild_id)
    written = db.execute(
        "UPDATE servers SET settings = ?, revision = revision + 1 WHERE guild_id = ? AND revision = ?",
        (msgspec.json.encode(settings).decode(), guild_id, settings.revision),
    )
    if not written.rowcount:
        raise Refused(Why.EDITED_MEANWHILE)
    jobs.replan(db, guild_id)
    return settings.but(revision=settings.revision + 1)


def is_empty(db: Connection) -> bool:
    """True if nothing at all is stored, since everything belongs to some server's row."""
    return not any_row(db, "SELECT 1 FROM servers")


def note_command(db: Connection, guild_id: int, now: float) -> None:
    """Note that a server is in use. One that has the commands without the bot would otherwise seem to have left."""
    db.execute("UPDATE servers SET heard_at = ? WHERE guild_id = ?", (now, guild_id))


def mark_removed(db: Connection, guild_id: int, now: float) -> None:
    db.execute("UPDATE servers SET removed_at = coalesce(removed_at, ?) WHERE guild_id = ?", (now, guild_id))


def has_removed_the_bot(db: Connection, guild_id: int) -> bool:
    return any_row(db, "SELECT 1 FROM servers WHERE guild_id = ? AND removed_at IS NOT NULL", (guild_id,))


def meet(db: Connection, guild_id: int) -> bool:
    """Note that the bot is or was in this server, and return True if that was not known before."""
    add(db, guild_id)
    return bool(db.execute("UPDATE servers SET met = 1 WHERE guild_id = ? AND NOT met", (guild_id,)).rowcount)


def join(db: Connection, guild_id: int) -> None:
    mark_present(db, guild_id)
    if meet(db, guild_id):
        jobs.add(db, guild_id, JobKind.WELCOME)


def leave(db: Connection, guild_id: int, now: float) -> None:
    meet(db, guild_id)
    mark_removed(db, guild_id, now)


def mark_present(db: Connection, guild_id: int) -> None:
    db.execute("UPDATE servers SET removed_at = NULL, heard_at = NULL WHERE guild_id = ?", (guild_id,))
    jobs.replan(db, guild_id)


def roll_call(db: Connection, shards: Shards, present: Collection[int], now: float) -> None:
    """Note the servers that removed the bot, or took it back, while it was down."""
    query = f"SELECT guild_id, removed_at FROM servers WHERE guild_id != {NO_SERVER} AND {IN_SHARDS}"
    for guild_id, removed_at in db.execute(query, shards._asdict()).fetchall():
        if removed_at is not None and guild_id in present:
            mark_present(db, guild_id)
        elif removed_at is None and guild_id not in present:
            mark_removed(db, guild_id, now)


def purge_some(db: Connection, shards: Shards, now: float) -> bool:
    """Delete a little of what belongs to a long-removed server, so that no move waits. True if more may be left."""
    row = db.execute(
        f"SELECT guild_id FROM servers WHERE removed_at < :now - {KEPT_AFTER_REMOVAL_DAYS} * 86400"
        f" AND coalesce(heard_at < :now - {KEPT_AFTER_COMMAND_DAYS} * 86400, 1) AND {IN_SHARDS} LIMIT 1",
        shards._asdict() | {"now": now},
    ).fetchone()
    if row is None:
        return False
    some = "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild_id = ? LIMIT 100)"
    if not db.execute(some, row).rowcount:
        db.execute("DELETE FROM servers WHERE guild_id = ?", row)
    return True
