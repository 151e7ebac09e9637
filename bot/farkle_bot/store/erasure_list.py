"""The list of erasures: a small SQLite file beside the database, which a restore therefore leaves in place.

Each entry has a random id, and a database notes the ids that it has carried out. So a backup owes exactly the
erasures that were made after it, whatever the clock said, and someone who came back before it was made is left alone.
"""

import hmac
import logging
import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection

from farkle_bot.store import schema

log = logging.getLogger(__name__)

_TABLES = """
    CREATE TABLE IF NOT EXISTS list (id TEXT NOT NULL, key BLOB NOT NULL) STRICT;
    CREATE TABLE IF NOT EXISTS erasures (id TEXT PRIMARY KEY, person BLOB NOT NULL, erased_at REAL NOT NULL) STRICT;
"""


class ErasureList:
    def __init__(self, database: Path) -> None:
        self.path = Path(f"{database.resolve()}.erasures")

    @staticmethod
    def new_id() -> str:
        return secrets.token_hex(16)

    def add(self, db: Connection, entry_id: str, user_id: int, now: float) -> None:
        """Record an erasure. Call this last in the transaction that erases, so that none is missing from the list."""
        with closing(self._open(db)) as entries, entries:
            [(key,)] = entries.execute("SELECT key FROM list")
            entries.execute("INSERT INTO erasures VALUES (?, ?, ?)", (entry_id, _hash(key, user_id), now))
        _note_done(db, [entry_id])

    def take_back(self, entry_id: str) -> None:
        """Remove the entry of an erasure that failed. If this fails too, the next start finishes the erasure."""
        with suppress(sqlite3.Error), closing(schema.connect_to_existing(self.path)) as entries, entries:
            entries.execute("DELETE FROM erasures WHERE id = ?", (entry_id,))

    def take_owed(self, db: Connection, user_ids: Iterable[int]) -> dict[int, float]:
        """Return which of these users the database has yet to erase, and when each asked.

        They are noted as done, so the caller must erase them in this transaction.
        """
        done = _done(db)
        with closing(self._open(db)) as entries:
            [(key,)] = entries.execute("SELECT key FROM list")
            owed = [row for row in entries.execute("SELECT * FROM erasures ORDER BY erased_at") if row[0] not in done]
        if not owed:
            return {}
        _note_done(db, (entry_id for entry_id, _, _ in owed))
        times = {person: erased_at for _, person, erased_at in owed}
        hashes = {user_id: _hash(key, user_id) for user_id in user_ids}
        return {user_id: times[person] for user_id, person in hashes.items() if person in times}

    def is_owed_by(self, db: Connection) -> bool:
        """True if a database of any format lacks one of these erasures. This writes nothing."""
        if self._read_id() is None:
            return False
        with closing(schema.connect_to_existing(self.path)) as entries:
            return bool({entry_id for (entry_id,) in entries.execute("SELECT id FROM erasures")} - _done(db))

    def mark_as_foreign(self, db: Connection) -> None:
        """Note that this is not the list that was kept with the database, though its erasures were carried out."""
        db.execute("DELETE FROM erasures_done WHERE id = ?", (self._read_id(),))

    def belongs_to(self, db: Connection) -> bool:
        """True if this is the list that was kept with the database. One begun on a new machine is not."""
        list_id = self._read_id()
        if list_id is None:
            return False
        done = _done(db)
        return not done or list_id in done

    def _read_id(self) -> str | None:
        """Return the list's id, or None if the list is missing or damaged."""
        with suppress(sqlite3.Error), closing(schema.connect_to_existing(self.path)) as entries:
            if entries.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
                return next((str(list_id) for (list_id,) in entries.execute("SELECT id FROM list")), None)
        return None

    def _open(self, db: Connection) -> Connection:
        """Connect to the list, which is begun if need be. The caller's transaction keeps other processes out."""
        try:
            return self._connect(db)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
        log.warning(
            "%s was damaged, so a new list of erasures is begun. Older backups may hold erased people", self.path
        )
        self.path.unlink()
        return self._connect(db)

    def _connect(self, db: Connection) -> Connection:
        if not self.path.exists():
            self.path.touch(schema.OWNER_ONLY)
        entries = sqlite3.connect(self.path)
        try:
            entries.executescript(f"PRAGMA secure_delete = ON; PRAGMA fullfsync = ON; {_TABLES}")
            with entries:
                begin = "INSERT INTO list SELECT ?, ? WHERE NOT EXISTS (SELECT 1 FROM list)"
                entries.execute(begin, (self.new_id(), secrets.token_bytes(32)))
            entries.execute("SELECT count(erased_at) FROM erasures")  # Reading it all finds any damage now.
            _note_done(db, [list_id for (list_id,) in entries.execute("SELECT id FROM list")])
        except sqlite3.Error:
            entries.close()
            raise
        return entries


def _hash(key: bytes, user_id: int) -> bytes:
    return hmac.digest(key, str(user_id).encode(), "sha256")


def _done(db: Connection) -> set[str]:
    if not schema.has_table(db, "erasures_done"):
        return set()
    return {entry_id for (entry_id,) in db.execute("SELECT id FROM erasures_done")}


def _note_done(db: Connection, ids: Iterable[str]) -> None:
    db.executemany("INSERT OR IGNORE INTO erasures_done VALUES (?)", [(each,) for each in ids])
