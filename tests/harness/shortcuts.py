"""Spares each test of the whole bot the costs that teach it nothing: new processes, syncs and repeated set-up.

A test that is marked `no_shortcuts` has the real worker and the real disk.
"""

import asyncio
import json
import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from farkle_bot import client
from farkle_bot.ai import tables
from farkle_bot.play import solutions
from farkle_bot.play.worker import Worker
from farkle_bot.store import schema
from farkle_bot.ui.commands import localised
from tests.ai.games import solved
from tests.harness.faults import until


@cache
def empty_database():
    """Return the bytes of a database that has had every migration."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "farkle.db")
        schema.prepare(path)
        return path.read_bytes()


def take(monkeypatch):
    """Take the shortcuts until the test ends, and return the stand-in for the worker."""
    worker = ThreadWorker()
    monkeypatch.setattr(Worker, "run", lambda _, job, *args: worker.run(job, *args))
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=_UnsyncedConnection))
    monkeypatch.setattr(client, "localised", lambda definition: json.loads(_localised_json(json.dumps(definition))))
    return worker


class ThreadWorker:
    """Runs the worker's jobs on a thread. A solve ends only in a test that waits for it, so no test races with one."""

    def __init__(self):
        self._thread = ThreadPoolExecutor(1, "worker")
        self._may_solve = asyncio.Event()

    async def run(self, job, *args):
        if job.__module__ == solutions.__name__:
            await self._may_solve.wait()
            job = packed_table
        # Jobs and results are pickled, as they are between processes.
        job, args = _through_pickle((job, args))
        return _through_pickle(await asyncio.wrap_future(self._thread.submit(job, *args)))

    async def until_solved(self, server, rules):
        self._may_solve.set()
        await until(lambda: server.bot.services.solutions.is_ready(rules))

    def close(self):
        self._thread.shutdown()


class _UnsyncedConnection(sqlite3.Connection):
    def execute(self, sql, *parameters):
        if sql.startswith("PRAGMA synchronous ="):
            sql = "PRAGMA synchronous = OFF"
        return super().execute(sql, *parameters)


@cache
def packed_table(rules):
    return tables.pack(solved(rules))


def _through_pickle(value):
    return pickle.loads(pickle.dumps(value))


@cache
def _localised_json(definition):
    return json.dumps(localised(json.loads(definition)))
