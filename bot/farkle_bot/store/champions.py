"""Each server's reigning champion, and the roles that the bot has given for the title."""

from sqlite3 import Connection
from typing import NamedTuple

from farkle_bot.model.jobs import JobKind
from farkle_bot.store import jobs, remnants

_TRIES_AFTER_ERASURE = 24
"""With a check each hour, an erased person's id is kept for a day at most while Discord refuses to take the role."""
_IS_HOLDER = "(guild_id, user_id, role_id) = (?, ?, ?)"


class Holder(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int


def crown(db: Connection, guild_id: int, user_id: int | None) -> None:
    db.execute(
        "INSERT INTO champions (guild_id, user_id) VALUES (?, ?) ON CONFLICT DO UPDATE SET user_id = excluded.user_id",
        (guild_id, user_id),
    )
    jobs.add(db, guild_id, JobKind.CROWN)


def reigning(db: Connection, guild_id: int) -> int | None:
    """Return the id of the last winner, unless they are off the leaderboards."""
    query = "SELECT user_id FROM champions LEFT JOIN people USING (guild_id, user_id) WHERE guild_id = ?"
    row = db.execute(f"{query} AND off_boards IS NOT 1", (guild_id,)).fetchone()
    return row[0] if row else None


def made_role(db: Connection, guild_id: int) -> int:
    """Return the id of the role that the bot last made for this server's champions, or 0."""
    row = db.execute("SELECT made_role_id FROM champions WHERE guild_id = ? AND made_role_id", (guild_id,)).fetchone()
    return int(row[0]) if row else 0


def note_made_role(db: Connection, guild_id: int, role_id: int) -> None:
    db.execute(
        "INSERT INTO champions (guild_id, made_role_id) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET made_role_id = excluded.made_role_id",
        (guild_id, role_id),
    )


def given(db: Connection, guild_id: int) -> list[Holder]:
    """Return everyone who has a role from the bot in this server."""
    rows = db.execute("SELECT guild_id, user_id, role_id FROM given_roles WHERE guild_id = ?", (guild_id,))
    return list(map(Holder._make, rows))


def note_given(db: Connection, holder: Holder) -> bool:
    """Note a role before it is given, so that no crash leaves one behind. Return False if the title has moved."""
    if reigning(db, holder.guild_id) != holder.user_id:
        return False
    db.execute("INSERT OR REPLACE INTO given_roles VALUES (?, ?, ?, NULL)", holder)
    return True


def forget_given(db: Connection, holder: Holder) -> None:
    rows = db.execute(f"DELETE FROM given_roles WHERE {_IS_HOLDER} RETURNING tries_left", holder).fetchall()
    if any(tries_left is not None for (tries_left,) in rows):  # Its holder has erased their data.
        remnants.note(db)


def note_refusal(db: Connection, holder: Holder) -> bool:
    """Count a refusal to take the role back. Return True if an erased person's id may be kept no longer."""
    query = f"UPDATE given_roles SET tries_left = tries_left - 1 WHERE {_IS_HOLDER} RETURNING tries_left"
    return db.execute(query, holder).fetchall() == [(0,)]


def forget_erased(db: Connection, guild_id: int) -> None:
    """Give up on the roles of erased people."""
    if db.execute("DELETE FROM given_roles WHERE guild_id = ? AND tries_left NOT NULL", (guild_id,)).rowcount:
        remnants.note(db)


def export_user(db: Connection, user_id: int) -> list[str]:
    return [str(guild_id) for (guild_id,) in db.execute("SELECT guild_id FROM champions WHERE user_id = ?", (user_id,))]


def export_roles(db: Connection, user_id: int) -> list[dict[str, str]]:
    rows = db.execute("SELECT guild_id, role_id FROM given_roles WHERE user_id = ?", (user_id,))
    return [{"server": str(guild_id), "role": str(role_id)} for guild_id, role_id in rows]


def erase_user(db: Connection, user_id: int) -> None:
    """Discord takes a role away only by its holder's id, so that stays beside the role until the role is gone."""
    db.execute("UPDATE champions SET user_id = NULL WHERE user_id = ?", (user_id,))
    query = "UPDATE given_roles SET tries_left = coalesce(tries_left, ?) WHERE user_id = ? RETURNING guild_id"
    for (guild_id,) in db.execute(query, (_TRIES_AFTER_ERASURE, user_id)).fetchall():
        jobs.add(db, guild_id, JobKind.CROWN)
