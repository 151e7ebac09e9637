"""The record of messages that must be posted only once. A key, such as "news 2026-02-01", names one in its server."""

from sqlite3 import Connection

from farkle_bot.store.jobs import LONGEST_WAIT
from farkle_bot.store.queries import any_row
from farkle_bot.store.shards import IN_SHARDS, Shards

_NONCE_LASTS = 120  # Discord drops a repeated nonce for "a few minutes".
_ALWAYS_KEPT = 16  # To a clock that is far ahead, every message would look old.


def claim(db: Connection, guild_id: int, key: str, now: float) -> bool:
    """True if the message is to be sent. One that a crash left in doubt is, while Discord would still drop a copy."""
    db.execute("INSERT OR IGNORE INTO posted VALUES (?, ?, ?, 0)", (guild_id, key, now))
    query = f"SELECT NOT landed AND abs(? - tried_at) < {_NONCE_LASTS} FROM posted WHERE (guild_id, what) = (?, ?)"
    return bool(db.execute(query, (now, guild_id, key)).fetchone()[0])


def release(db: Connection, guild_id: int, key: str) -> None:
    db.execute("DELETE FROM posted WHERE (guild_id, what) = (?, ?)", (guild_id, key))


def mark_done(db: Connection, guild_id: int, key: str, now: float) -> None:
    db.execute("INSERT OR REPLACE INTO posted VALUES (?, ?, ?, 1)", (guild_id, key, now))


def is_done(db: Connection, guild_id: int, key: str) -> bool:
    return any_row(db, "SELECT 1 FROM posted WHERE (guild_id, what) = (?, ?) AND landed", (guild_id, key))


def done_in(db: Connection, guild_id: int) -> set[str]:
    """Return the keys of the messages that this server has been sent, or has refused for good."""
    return {key for (key,) in db.execute("SELECT what FROM posted WHERE guild_id = ? AND landed", (guild_id,))}


def forget_old(db: Connection, shards: Shards, now: float) -> None:
    """Forget old messages, except those that may belong to a tournament that is still going on."""
    db.execute(
        f"""DELETE FROM posted WHERE {IN_SHARDS} AND tried_at < :now - {LONGEST_WAIT}
        AND {_ALWAYS_KEPT} <= (
            SELECT count(*) FROM posted AS later WHERE guild_id = posted.guild_id AND tried_at > posted.tried_at
        )
        AND NOT EXISTS (
            SELECT 1 FROM tournaments WHERE guild_id = posted.guild_id AND NOT wound_up
            AND coalesce(json_extract(state, '$.opened_at'), 0) <= posted.tried_at
        )""",
        shards._asdict() | {"now": now},
    )
