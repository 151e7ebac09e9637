"""Writes that arrive together share a commit, and each still stands or falls alone."""

import asyncio
import threading

import pytest

from farkle_bot.store.database import Database, StorageTrouble


@pytest.fixture
async def db(tmp_path):
    yield (opened := await Database.open(tmp_path / "farkle.db"))
    await opened.close()


def add(guild_id):
    return lambda db: db.execute("INSERT INTO servers (guild_id) VALUES (?)", (guild_id,)).rowcount


def stored(db):
    return [guild_id for (guild_id,) in db.execute("SELECT guild_id FROM servers")]


async def together(db, *writes):
    """Queue the writes while the writer is busy. Returns their outcomes and the SQL that was run for them."""
    busy, go, statements = threading.Event(), threading.Event(), []

    def hold(connection):
        busy.set()
        go.wait()
        connection.set_trace_callback(statements.append)

    first = asyncio.create_task(db.write(hold))
    await asyncio.to_thread(busy.wait)
    queued = asyncio.gather(*(db.submit(job, synced=synced) for job, synced in writes), return_exceptions=True)
    await asyncio.sleep(0)
    go.set()
    await first
    return await queued, statements[statements.index("COMMIT") + 1 :]


@pytest.mark.parametrize(("synced", "mode"), [(True, "FULL"), (False, "NORMAL")])
async def test_one_commit_serves_them_all_and_is_synced_if_any_asks(db, synced, mode):
    outcomes, statements = await together(db, (add(1), False), (add(2), synced), (add(3), False))
    assert (outcomes, statements.count("COMMIT"), statements[0]) == ([1, 1, 1], 1, f"PRAGMA synchronous = {mode}")


async def test_one_that_fails_is_undone_alone(db):
    outcomes, _ = await together(db, (add(1), True), (lambda db: add(2)(db) / 0, True), (add(3), True))
    assert (type(outcomes[1]), await db.read(stored)) == (ZeroDivisionError, [1, 3])


async def test_when_sqlite_undoes_them_all_none_is_reported_as_saved(db):
    def fill(connection):
        connection.execute("PRAGMA max_page_count = 1")
        connection.execute("INSERT INTO synced_commands VALUES (1, hex(zeroblob(900000)))")

    outcomes, _ = await together(db, (add(1), True), (fill, True), (add(3), True))
    saved = [guild_id for guild_id, outcome in enumerate(outcomes, 1) if not isinstance(outcome, StorageTrouble)]
    assert await db.read(stored) == saved
    assert 2 not in saved
