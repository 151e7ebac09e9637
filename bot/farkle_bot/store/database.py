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
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import aiosqlite
from filelock import BaseFileLock, FileLock, Timeout

from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store import remnants, schema

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

_COMMIT_INTERVAL = 0.008
"""Commits are this many seconds apart while writes keep arriving together. On a quiet bot no write waits."""
_BUSY_TIMEOUT_MS = 1_000
_SHORT_BUSY_TIMEOUT_MS = 20
_LOCK_POLL = 0.001
_TROUBLES = {
    sqlite3.SQLITE_BUSY: Why.DATABASE_BUSY,
    sqlite3.SQLITE_LOCKED: Why.DATABASE_BUSY,
    sqlite3.SQLITE_FULL: Why.DISK_FULL,
    sqlite3.SQLITE_IOERR: Why.DISK_BROKEN,
    sqlite3.SQLITE_CANTOPEN: Why.DISK_BROKEN,
    sqlite3.SQLITE_READONLY: Why.READ_ONLY,
}


class StorageTrouble(Refused):
    """The disk or the database refused a request, and nothing was saved."""


class _ConnectionThread(aiosqlite.Connection):
    def __init__(self, path: Path, pragmas: str) -> None:
        def connect() -> sqlite3.Connection:
            db = sqlite3.connect(path, isolation_level=None, timeout=_BUSY_TIMEOUT_MS / 1000)
            db.execute("PRAGMA fullfsync = ON")  # On macOS an ordinary sync leaves the data in the drive's cache.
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
    """Holds one connection that writes and one that reads, so that no read holds up a commit.

    A long read belongs in a worker process, with `read_file`.
    """

    def __init__(self, writer: _ConnectionThread, reader: _ConnectionThread, write_lock: BaseFileLock | None) -> None:
        self._writer = writer
        self._reader = reader
        self._write_lock = write_lock
        self._waiting = deque[_Write]()
        self._next_commit_at = 0.0
        self._found_locked = False

    @classmethod
    async def open(cls, path: Path, *, alone: bool = False) -> Self:
        """Open the database, creating or migrating it first.

        With `alone`, the caller promises that no other process writes to it, which saves a lock at each commit.
        """
        await asyncio.to_thread(schema.prepare, path)
        writer = _ConnectionThread(
            path, "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY"
        )
        reader = _ConnectionThread(path, "PRAGMA query_only = ON")
        real_path = await asyncio.to_thread(path.resolve)  # A link to the database leads to the same lock.
        write_lock = None if alone else FileLock(f"{real_path}.write-lock")
        return cls(await writer, await reader, write_lock)  # type: ignore[arg-type]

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
        """Run `job` as one transaction.

        One that is not `synced` survives a crash. It survives a power cut only once a later one has been synced.
        """
        write = _Write(job, synced)
        self._waiting.append(write)
        result: T = await self._writer.run(lambda db: self._result_of(db, write))
        return result

    async def wipe_remnants(self) -> None:
        """Rewrite the file. Every other write waits meanwhile."""

        def wipe(db: sqlite3.Connection) -> None:
            with self._only_writer(db):
                remnants.wipe(db)

        await self._writer.run(wipe)

    async def empty_log(self) -> bool:
        """Wipe the write-ahead log, which holds old pages. Return False if a reader or a writer is in the way."""

        def checkpoint(db: sqlite3.Connection) -> bool:
            try:
                with self._only_writer(db):
                    self._set_busy_timeout(db, found_locked=True)
                    [(busy, _, _)] = db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                    self._set_busy_timeout(db, found_locked=False)
            except StorageTrouble:
                return False
            return not busy

        return await self._writer.run(checkpoint)

    def _result_of(self, db: sqlite3.Connection, write: _Write) -> Any:
        """Return the write's result. Unless an earlier batch included it, commit all waiting writes first."""
        if not write.done:
            time.sleep(max(0, self._next_commit_at - time.monotonic()))
            batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
            if len(batch) > 1:
                self._next_commit_at = time.monotonic() + _COMMIT_INTERVAL
            try:
                with self._only_writer(db):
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

    @contextmanager
    def _only_writer(self, db: sqlite3.Connection) -> Iterator[None]:
        """Keep other processes from writing during a checkpoint, which any commit may end with.

        SQLite's own locks allow that, and before 3.51.3 it can corrupt the file: see "The WAL-Reset Bug" at
        https://sqlite.org/wal.html.
        """
        with ExitStack() as held:
            if self._write_lock:
                timeout_ms = _SHORT_BUSY_TIMEOUT_MS if self._found_locked else _BUSY_TIMEOUT_MS
                try:
                    held.enter_context(self._write_lock.acquire(timeout_ms / 1000, poll_interval=_LOCK_POLL))
                except OSError as error:
                    self._set_busy_timeout(db, found_locked=True)
                    log.warning("The database refused a request: %s", error)
                    why = Why.DATABASE_BUSY if isinstance(error, Timeout) else Why.DISK_BROKEN
                    raise StorageTrouble(why) from error
            yield

    def _commit(self, db: sqlite3.Connection, batch: list[_Write]) -> None:
        db.execute(f"PRAGMA synchronous = {'FULL' if any(write.synced for write in batch) else 'NORMAL'}")
        try:
            db.execute("BEGIN IMMEDIATE")
        finally:
            self._set_busy_timeout(db, found_locked=not db.in_transaction)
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

    def _set_busy_timeout(self, db: sqlite3.Connection, found_locked: bool) -> None:
        # Once a write has waited in vain, those behind it are refused quickly rather than a second each.
        if found_locked != self._found_locked:
            self._found_locked = found_locked
            db.execute(f"PRAGMA busy_timeout = {_SHORT_BUSY_TIMEOUT_MS if found_locked else _BUSY_TIMEOUT_MS}")


def read_file(path: Path, job: Callable[..., T], *args: object) -> T:
    """Run `job` on one snapshot of the database, from a process that does not have it open."""
    with closing(schema.connect_to_read(path)) as db:
        return _in_snapshot(db, lambda: job(db, *args))


def _in_snapshot(db: sqlite3.Connection, job: Callable[[], T]) -> T:
    db.execute("BEGIN")
    try:
        return job()
    finally:
        db.rollback()
