"""Remembers which slash commands Discord has, so that they are synced only when they change."""

from sqlite3 import Connection

from farkle_bot.store.queries import first_value


def synced_digest(db: Connection, application_id: int) -> str | None:
    return first_value(db, "SELECT digest FROM synced_commands WHERE application_id = ?", (application_id,))


def note_synced(db: Connection, application_id: int, digest: str) -> None:
    db.execute("INSERT OR REPLACE INTO synced_commands VALUES (?, ?)", (application_id, digest))
