"""Rids the database's file of the last copies of what was erased.

`secure_delete` zeroes a row where it stands. But SQLite also moves rows between pages as a table grows, and leaves
copies in the unused space. No query finds those, and only rewriting the file removes them.
"""

from sqlite3 import Connection

from farkle_bot.store.queries import any_row


def note(db: Connection) -> None:
    db.execute("INSERT OR IGNORE INTO remnants VALUES (1)")


def are_noted(db: Connection) -> bool:
    return any_row(db, "SELECT 1 FROM remnants", ())


def wipe(db: Connection) -> None:
    """Rewrite the file. This commits first, since it cannot be part of a transaction."""
    [(temp_store,)] = db.execute("PRAGMA temp_store")
    # The new copy is built on disk, because it may not fit in memory.
    db.executescript("PRAGMA temp_store = FILE")
    try:
        db.executescript("VACUUM; DELETE FROM remnants")
    finally:
        db.execute(f"PRAGMA temp_store = {temp_store}")
