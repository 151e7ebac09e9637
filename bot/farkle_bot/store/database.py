"""The connections to SQLite.

A query or a transaction is a plain function of a `sqlite3.Connection`, run whole on the connection's
own thread. So transactions cannot interleave or be cancelled half way, and each costs one thread hop.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

import aiosqlite

from farkle_bot.engine.errors import Refusal
from farkle_bot.store import schema

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

_PATIENT_MS = 1_000
_IMPATIENT_MS = 20
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "the bot's database is busy",
    sqlite3.SQLITE_LOCKED: "the bot's database is busy",
    sqlite3.SQLITE_FULL: "the bot's disk is full",
    sqlite3.SQLITE_IOERR: "the bot cannot use its disk",
    sqlite3.SQLITE_CANTOPEN: "the bot cannot use its disk",
    sqlite3.SQLITE_READONLY: "the bot's database is read-only",
}


class StorageTrouble(Refusal):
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
            raise StorageTrouble(
                f"Nothing changed, because {trouble}. Try again in a moment, or tell whoever hosts the bot."
            ) from error
        return result


class Database:
    """One connection that writes and one that reads, so that a long read never holds up a move."""

    def __init__(self, writer: _Thread, reader: _Thread) -> None:
        self._writer = writer
        self._reader = reader
        self._found_locked = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        await asyncio.to_thread(schema.prepare, path)
        # NORMAL survives any crash of the bot; only a power cut can take the last few moves.
        writer = _Thread(path, "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON")
        reader = _Thread(path, "PRAGMA query_only = ON")
        await writer
        await reader
        return cls(writer, reader)

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()

    async def read(self, job: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `job` on one snapshot of the database."""

        def in_snapshot(db: sqlite3.Connection) -> T:
            db.execute("BEGIN")
            try:
                return job(db, *args, **kwargs)
            finally:
                db.rollback()

        return await self._reader.run(in_snapshot)

    async def write(self, job: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `job` as one transaction: committed if it returns, undone if it raises."""

        def in_transaction(db: sqlite3.Connection) -> T:
            self._begin(db)
            with db:
                return job(db, *args, **kwargs)

        return await self._writer.run(in_transaction)

    def _begin(self, db: sqlite3.Connection) -> None:
        # Once a write has waited in vain, those queued behind it are refused quickly rather than a second each.
        locked = True
        try:
            db.execute("BEGIN IMMEDIATE")
            locked = False
        finally:
            if locked != self._found_locked:
                self._found_locked = locked
                db.execute(f"PRAGMA busy_timeout = {_IMPATIENT_MS if locked else _PATIENT_MS}")
