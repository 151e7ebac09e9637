"""What is to be done and when, and which messages have been posted."""

from sqlite3 import Connection

from farkle_bot.model.agenda import Duty, Entry
from farkle_bot.model.nights import FURTHEST_DAYS
from farkle_bot.store.shards import IN_SHARDS, Shards

NONCE_LASTS = 120
"""Discord drops a repeated nonce for "a few minutes"."""
_FURTHEST = (FURTHEST_DAYS + 2) * 86_400
_ALWAYS_KEPT = 16


def add(db: Connection, guild_id: int, duty: Duty, ref: int = 0) -> None:
    """Due at once. One that is in hand is done again, since things have changed."""
    db.execute(
        "INSERT INTO agenda VALUES (?, ?, ?, 0) ON CONFLICT DO UPDATE SET due = min(due, 0) - 1",
        (guild_id, duty.value, ref),
    )


def replan(db: Connection, guild_id: int) -> None:
    """Have all that goes by the server's clock or its settings looked at again."""
    has_news = "SELECT 1 FROM servers WHERE guild_id = ? AND json_extract(settings, '$.news_channel')"
    if db.execute(has_news, (guild_id,)).fetchone():
        add(db, guild_id, Duty.NEWS)
    has_role = "SELECT 1 FROM servers WHERE guild_id = :id AND json_extract(settings, '$.champion_role')"
    if db.execute(f"{has_role} UNION SELECT 1 FROM given_roles WHERE guild_id = :id", {"id": guild_id}).fetchone():
        add(db, guild_id, Duty.CROWN)
    nights = db.execute("SELECT id FROM nights WHERE guild_id = ? AND cancelled_at ISNULL", (guild_id,))
    for (night_id,) in nights.fetchall():
        add(db, guild_id, Duty.NIGHT, night_id)


def due_by(db: Connection, shards: Shards, duty: Duty, moment: float, limit: int) -> list[Entry]:
    rows = db.execute(
        f"SELECT guild_id, ref, due FROM agenda WHERE duty = :duty AND due <= :moment AND {IN_SHARDS}"
        " ORDER BY due LIMIT :limit",
        shards._asdict() | {"duty": duty.value, "moment": moment, "limit": limit},
    )
    return [Entry(guild_id, duty, ref, due) for guild_id, ref, due in rows]


def settle(db: Connection, entry: Entry, again_at: float | None) -> None:
    unchanged = "WHERE (guild_id, duty, ref, due) = (?, ?, ?, ?)"
    if again_at is None:
        db.execute(f"DELETE FROM agenda {unchanged}", entry)
    else:
        db.execute(f"UPDATE agenda SET due = ? {unchanged}", (again_at, *entry))


def tidy(db: Connection, shards: Shards, now: float) -> None:
    """Forget old messages, and bring back what a wrong clock put far ahead. To it every message would look old."""
    values = shards._asdict() | {"now": now}
    newer = "SELECT count(*) FROM posted AS later WHERE guild_id = posted.guild_id AND tried_at > posted.tried_at"
    is_old = f"tried_at < :now - {_FURTHEST} AND ({newer}) >= {_ALWAYS_KEPT}"
    db.execute(f"DELETE FROM posted WHERE {IN_SHARDS} AND {is_old}", values)
    db.execute(f"UPDATE agenda SET due = 0 WHERE due > :now + {_FURTHEST} AND {IN_SHARDS}", values)


def claim(db: Connection, guild_id: int, what: str, now: float) -> bool:
    """Whether to send it. One that a crash left in doubt is sent again only while Discord would drop a copy."""
    db.execute("INSERT OR IGNORE INTO posted VALUES (?, ?, ?, 0)", (guild_id, what, now))
    query = f"SELECT NOT landed AND abs(? - tried_at) < {NONCE_LASTS} FROM posted WHERE (guild_id, what) = (?, ?)"
    return bool(db.execute(query, (now, guild_id, what)).fetchone()[0])


def mark_landed(db: Connection, guild_id: int, what: str, now: float) -> None:
    db.execute("INSERT OR REPLACE INTO posted VALUES (?, ?, ?, 1)", (guild_id, what, now))


def release(db: Connection, guild_id: int, what: str) -> None:
    db.execute("DELETE FROM posted WHERE (guild_id, what) = (?, ?)", (guild_id, what))


def was_posted(db: Connection, guild_id: int, what: str) -> bool:
    return db.execute("SELECT 1 FROM posted WHERE (guild_id, what) = (?, ?)", (guild_id, what)).fetchone() is not None
