"""Each server's reigning champion, and who has been given the role."""

from sqlite3 import Connection
from typing import NamedTuple

from farkle_bot.model.agenda import Duty
from farkle_bot.store import agenda


class Holder(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int


def crown(db: Connection, guild_id: int, user_id: int | None) -> None:
    db.execute(
        "INSERT INTO champions (guild_id, user_id) VALUES (?, ?) ON CONFLICT DO UPDATE SET user_id = excluded.user_id",
        (guild_id, user_id),
    )
    agenda.add(db, guild_id, Duty.CROWN)


def reigning(db: Connection, guild_id: int) -> int | None:
    """Nobody, while the last winner is off the boards."""
    query = "SELECT user_id FROM champions LEFT JOIN people USING (guild_id, user_id) WHERE guild_id = ?"
    row = db.execute(f"{query} AND off_boards IS NOT 1", (guild_id,)).fetchone()
    return row[0] if row else None


def holder(db: Connection, guild_id: int) -> Holder | None:
    row = db.execute("SELECT holder_id, role_id FROM champions WHERE guild_id = ? AND holder_id", [guild_id]).fetchone()
    return Holder(guild_id, *row) if row else None


def give_role(db: Connection, guild_id: int, role_id: int) -> Holder | None:
    """Noted before it is given, so that no crash leaves a role that is never taken back."""
    given = reigning(db, guild_id), role_id, guild_id
    db.execute("UPDATE champions SET holder_id = ?, role_id = ? WHERE guild_id = ?", given)
    return holder(db, guild_id)


def clear_holder(db: Connection, guild_id: int) -> None:
    db.execute("UPDATE champions SET holder_id = NULL WHERE guild_id = ?", (guild_id,))


def roles_of(db: Connection, user_id: int) -> list[Holder]:
    rows = db.execute("SELECT guild_id, holder_id, role_id FROM champions WHERE holder_id = ?", (user_id,))
    return list(map(Holder._make, rows))


def export_user(db: Connection, user_id: int) -> list[str]:
    return [str(guild_id) for (guild_id,) in db.execute("SELECT guild_id FROM champions WHERE user_id = ?", (user_id,))]


def erase_user(db: Connection, user_id: int) -> None:
    db.execute(
        "UPDATE champions SET user_id = nullif(user_id, :user), holder_id = nullif(holder_id, :user)"
        " WHERE :user IN (user_id, holder_id)",
        {"user": user_id},
    )
