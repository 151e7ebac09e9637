"""Makes Discord slow or the database unwilling."""

import asyncio
import fnmatch
import itertools
import sqlite3
import time
from contextlib import asynccontextmanager, closing, contextmanager

from simcord.http import FakeHTTPClient, FakeWebhookAdapter

CALLBACK = ("POST", "/interactions/*/callback")
TOKEN_EDIT = ("PATCH", "/webhooks/*")
CHANNEL_EDIT = ("PATCH", "/channels/*/messages/*")
CHANNEL_SEND = ("POST", "/channels/*/messages")


async def until(condition):
    """Let the bot run, a step at a time, until `condition()` gives something, which is returned."""
    pauses = itertools.chain([0] * 5_000, itertools.repeat(0.005))  # Past those, it is waiting for another process.
    while not (found := condition()):  # noqa: ASYNC110
        await asyncio.sleep(next(pauses))
    return found


def intercept_requests(monkeypatch, before):
    """Await `before(method, path)` ahead of each request that the bot makes."""
    for transport in (FakeHTTPClient, FakeWebhookAdapter):

        async def request(self, route, *args, _real=transport.request, **kwargs):
            await before(route.method, route.url.partition("/api/v10")[2])
            return await _real(self, route, *args, **kwargs)

        monkeypatch.setattr(transport, "request", request)


def stall_next(server, monkeypatch, route):
    """Hold the next matching request on its way to Discord, until the returned event is set."""
    gate, waiting = asyncio.Event(), [route]

    async def before(method, path):
        if waiting and method == route[0] and fnmatch.fnmatch(path, route[1]):
            waiting.clear()
            await server.env.external_wait(gate.wait(), reason="a stalled request")

    intercept_requests(monkeypatch, before)
    return gate


@contextmanager
def database_locked(server):
    with closing(sqlite3.connect(server.database, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def disk_full(server):
    """SQLite's own SQLITE_FULL, raised part way through a transaction."""

    def fill(db):
        db.execute("CREATE TABLE ballast (weight)")
        for table in ("games", "servers"):
            db.execute(
                f"CREATE TRIGGER fill_{table} AFTER UPDATE ON {table}"
                " BEGIN INSERT INTO ballast VALUES (zeroblob(9000000)); END"
            )
        db.execute("PRAGMA max_page_count = 1")

    def make_room(db):
        db.execute("PRAGMA max_page_count = 1000000000")
        for thing in ("TRIGGER fill_games", "TRIGGER fill_servers", "TABLE ballast"):
            db.execute(f"DROP {thing}")

    await server.bot.services.db.write(fill)
    yield
    await server.bot.services.db.write(make_room)


def slow_once(monkeypatch, module, name):
    """The next call of a function that runs in a thread takes long enough for a later one to overtake it."""
    real, pauses = getattr(module, name), iter([0.2])
    monkeypatch.setattr(module, name, lambda *args: time.sleep(next(pauses, 0)) or real(*args))
