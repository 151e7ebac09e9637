"""What still binds a person who has erased their data, so that erasing gains them nothing.

A restore also places one for each daily run that it loses.
A hold knows its person by a keyed hash alone. The hash differs from hold to hold, so that two cannot be linked.
"""

import hmac
import secrets
from enum import StrEnum
from sqlite3 import Connection

from farkle_bot.store.queries import any_row

_SAME_HOLD = "(guild_id, kind, ref, person) = (?, ?, ?, ?)"


class Hold(StrEnum):
    DAILY_RUN = "daily run"
    """They have had their run on the day whose ordinal is `ref`."""
    TOURNAMENT = "tournament"
    """They are out of the tournament whose id is `ref`."""
    RATING = "rating"
    """Their games are not rated."""
    OFF_BOARDS = "off the boards"
    """A moderator had taken them off the boards, which holds again if they come back."""


def place(db: Connection, user_id: int, guild_id: int, kind: Hold, ref: int = 0, until: float | None = None) -> None:
    db.execute("INSERT INTO hold_key SELECT ? WHERE NOT EXISTS (SELECT 1 FROM hold_key)", (secrets.token_bytes(32),))
    db.execute("INSERT OR REPLACE INTO holds VALUES (?, ?, ?, ?, ?)", (*_row(db, user_id, guild_id, kind, ref), until))


def binds(db: Connection, user_id: int, guild_id: int, kind: Hold, ref: int = 0, at: float = 0) -> bool:
    """True if this user is under such a hold. With `at`, one that has run out by then does not count."""
    query = f"SELECT 1 FROM holds WHERE {_SAME_HOLD} AND coalesce(until > ?, 1)"
    return any_row(db, query, (*_row(db, user_id, guild_id, kind, ref), at))


def lift(db: Connection, user_id: int, guild_id: int, kind: Hold) -> bool:
    """Delete a hold, and return whether there was one."""
    return bool(db.execute(f"DELETE FROM holds WHERE {_SAME_HOLD}", _row(db, user_id, guild_id, kind, 0)).rowcount)


def forget_spent(db: Connection, now: float) -> int:
    """Delete the holds that are no longer needed, and the key with the last of them. Return how many went."""
    spent = db.execute(
        "DELETE FROM holds WHERE until <= ? OR (kind = ? AND ref NOT IN (SELECT id FROM tournaments WHERE live))",
        (now, Hold.TOURNAMENT.value),
    ).rowcount
    db.execute("DELETE FROM hold_key WHERE NOT EXISTS (SELECT 1 FROM holds)")
    return spent


def export_user(db: Connection, user_id: int) -> list[dict[str, object]]:
    return [
        {"server": str(guild_id), "kind": kind, "until": until}
        for guild_id, kind, ref, person, until in db.execute("SELECT * FROM holds").fetchall()
        if _row(db, user_id, guild_id, Hold(kind), ref)[-1] == person
    ]


def _row(db: Connection, user_id: int, guild_id: int, kind: Hold, ref: int) -> tuple[int, str, int, bytes]:
    [(key,)] = db.execute("SELECT coalesce((SELECT key FROM hold_key), x'')")
    return guild_id, kind.value, ref, hmac.digest(key, f"{user_id} {guild_id} {kind} {ref}".encode(), "sha256")
