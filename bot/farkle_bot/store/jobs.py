"""The scheduler's jobs, each with the time at which it is due."""

from sqlite3 import Connection

from farkle_bot.model.jobs import Job, JobKind
from farkle_bot.model.nights import FURTHEST_DAYS
from farkle_bot.store.shards import IN_SHARDS, Shards

LONGEST_WAIT = (FURTHEST_DAYS + 2) * 86_400
_IS_JOB = "(guild_id, duty, ref) = (?, ?, ?)"


def add(db: Connection, guild_id: int, kind: JobKind, subject: int = 0) -> None:
    """Make a job due at once. Its time always changes, so that `reschedule` can tell if it was added during a run."""
    query = "INSERT INTO agenda VALUES (?, ?, ?, 0) ON CONFLICT DO UPDATE SET due = min(due, 0) - 1"
    db.execute(query, (guild_id, kind, subject))


def replan(db: Connection, guild_id: int) -> None:
    """Make due every job that depends on the server's time zone or its other settings."""
    has_news = "SELECT 1 FROM servers WHERE guild_id = ? AND json_extract(settings, '$.news_channel')"
    if db.execute(has_news, (guild_id,)).fetchone():
        add(db, guild_id, JobKind.NEWS)
    has_role = "SELECT 1 FROM servers WHERE guild_id = :id AND json_extract(settings, '$.champion_role')"
    if db.execute(f"{has_role} UNION SELECT 1 FROM given_roles WHERE guild_id = :id", {"id": guild_id}).fetchone():
        add(db, guild_id, JobKind.CROWN)
    nights = db.execute("SELECT id FROM nights WHERE guild_id = ? AND cancelled_at ISNULL", (guild_id,))
    for (night_id,) in nights.fetchall():
        add(db, guild_id, JobKind.NIGHT, night_id)


def due_by(db: Connection, shards: Shards, kind: JobKind, moment: float, limit: int) -> dict[Job, float]:
    """Return the earliest jobs that are due by `moment`, with their times."""
    rows = db.execute(
        f"SELECT guild_id, ref, due FROM agenda WHERE duty = :kind AND due <= :moment AND {IN_SHARDS}"
        " ORDER BY due LIMIT :limit",
        shards._asdict() | {"kind": kind, "moment": moment, "limit": limit},
    )
    return {Job(guild_id, kind, subject): due for guild_id, subject, due in rows}


def due_at(db: Connection, job: Job) -> float | None:
    row = db.execute(f"SELECT due FROM agenda WHERE {_IS_JOB}", job).fetchone()
    return row[0] if row else None


def reschedule(db: Connection, job: Job, was_due: float | None, again_at: float | None) -> None:
    """Give a job that has run its next time, or delete it. One that was added again meanwhile stays due."""
    if due_at(db, job) != was_due:
        return
    if again_at is None:
        db.execute(f"DELETE FROM agenda WHERE {_IS_JOB}", job)
    else:
        query = "INSERT OR REPLACE INTO agenda SELECT guild_id, ?, ?, ? FROM servers WHERE guild_id = ?"
        db.execute(query, (job.kind, job.subject, again_at, job.guild_id))


def recall_far_off(db: Connection, shards: Shards, now: float) -> None:
    """Make due the jobs that a wrong clock put far ahead."""
    query = f"UPDATE agenda SET due = 0 WHERE due > :now + {LONGEST_WAIT} AND {IN_SHARDS}"
    db.execute(query, shards._asdict() | {"now": now})
