"""The connections to SQLite.

A query or a transaction is a plain function of a `sqlite3.Connection`, run whole on the connection's
own thread. So transactions cannot interleave or be cancelled half way, and each costs one thread hop.
Writes that arrive together are committed together, so that they share one sync of the disk.
"""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import aiosqlite

from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store import schema

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

_GATHER = 0.025
"""Seconds between commits while writes keep arriving together. On a quiet bot no write waits."""
_PATIENT_MS = 1_000
_IMPATIENT_MS = 20
_TROUBLES = {
    sqlite3.SQLITE_BUSY: Why.DATABASE_BUSY,
    sqlite3.SQLITE_LOCKED: Why.DATABASE_BUSY,
    sqlite3.SQLITE_FULL: Why.DISK_FULL,
    sqlite3.SQLITE_IOERR: Why.DISK_BROKEN,
    sqlite3.SQLITE_CANTOPEN: Why.DISK_BROKEN,
    sqlite3.SQLITE_READONLY: Why.READ_ONLY,
}


class StorageTrouble(Refused):
    """The disk or the database would not take it; nothing was saved."""


class _Thread(aiosqlite.Connection):
    def __init__(self, path: Path, pragmas: str) -> None:
        def connect() -> sqlite3.Connection:
            db = sqlite3.connect(path, isolation_level=None, timeout=_PATIENT_MS / 1000)
            db.executescript(pragmas)
            return db

        super().__init__(connect, iter_chunk_size=64)

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        try:
            result: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        except sqlite3.OperationalError as error:
            if not (trouble := _TROUBLES.get(error.sqlite_errorcode & 0xFF)):
                raise
            log.warning("The database refused a request: %s", error)
            raise StorageTrouble(trouble) from error
        return result


@dataclass(slots=True)
class _Write:
    job: Callable[[sqlite3.Connection], Any]
    synced: bool
    done: bool = False
    result: Any = None
    error: Exception | None = None


class Database:
    """One connection that writes and one that reads, so that no read holds up a commit. Long ones use `read_file`."""

    def __init__(self, writer: _Thread, reader: _Thread) -> None:
        self._writer = writer
        self._reader = reader
        self._waiting = deque[_Write]()
        self._gather_until = 0.0
        self._found_locked = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        await asyncio.to_thread(schema.prepare, path)
        writer = _Thread(path, "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY")
        reader = _Thread(path, "PRAGMA query_only = ON")
        return cls(await writer, await reader)  # type: ignore[arg-type]

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()

    async def read(self, job: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `job` on one snapshot of the database."""
        return await self._reader.run(lambda db: _in_snapshot(db, lambda: job(db, *args, **kwargs)))

    async def write(self, job: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `job` as one transaction: on the disk when this returns, and undone if it raises."""
        return await self.submit(lambda db: job(db, *args, **kwargs), synced=True)

    async def submit(self, job: Callable[[sqlite3.Connection], T], *, synced: bool) -> T:
        """As `write`. One that is not `synced` survives a crash, but a power cut only after a later one that is."""
        self._waiting.append(write := _Write(job, synced))
        result: T = await self._writer.run(lambda db: self._outcome(db, write))
        return result

    async def empty_log(self) -> bool:
        """Wipe the write-ahead log, which holds old pages. False if a reader is in the way."""

        def checkpoint(db: sqlite3.Connection) -> bool:
            self._set_patience(db, found_locked=True)
            [(busy, _, _)] = db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._set_patience(db, found_locked=False)
            return not busy

        return await self._writer.run(checkpoint)

    def _outcome(self, db: sqlite3.Connection, write: _Write) -> Any:
        if not write.done:
            time.sleep(max(0, self._gather_until - time.monotonic()))
            batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
            self._gather_until = time.monotonic() + _GATHER * (len(batch) > 1)
            try:
                self._commit(db, batch)
            except Exception as error:
                db.rollback()
                for each in batch:
                    each.error = error
            for each in batch:
                each.done = True
        if write.error:
            raise write.error
        return write.result

    def _commit(self, db: sqlite3.Connection, batch: list[_Write]) -> None:
        db.execute(f"PRAGMA synchronous = {'FULL' if any(write.synced for write in batch) else 'NORMAL'}")
        try:
            db.execute("BEGIN IMMEDIATE")
        finally:
            self._set_patience(db, found_locked=not db.in_transaction)
        for write in batch:
            db.execute("SAVEPOINT write")
            try:
                write.result = write.job(db)
            except Exception as error:
                if not db.in_transaction:  # SQLite has undone the whole batch, as it may on a full disk.
                    raise
                write.error = error
                db.execute("ROLLBACK TO write")
            db.execute("RELEASE write")
        db.commit()

    def _set_patience(self, db: sqlite3.Connection, found_locked: bool) -> None:
        # Once a write has waited in vain, those behind it are refused quickly rather than a second each.
        if found_locked != self._found_locked:
            self._found_locked = found_locked
            db.execute(f"PRAGMA busy_timeout = {_IMPATIENT_MS if found_locked else _PATIENT_MS}")


def read_file(path: Path, job: Callable[..., T], *args: object) -> T:
    """As `Database.read`, from another process."""
    with closing(schema.connect_to_read(path)) as db:
        return _in_snapshot(db, lambda: job(db, *args))


def _in_snapshot(db: sqlite3.Connection, job: Callable[[], T]) -> T:
    db.execute("BEGIN")
    try:
        return job()
    finally:
        db.rollback()
