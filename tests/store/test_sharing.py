"""Processes that share a database never write during each other's checkpoints, and syncs reach the disk."""

import asyncio

import pytest
from filelock import FileLock

from farkle_bot.model.refusals import Why
from farkle_bot.store import servers
from farkle_bot.store.database import Database, StorageTrouble


@pytest.fixture
async def db(tmp_path):
    yield (opened := await Database.open(tmp_path / "farkle.db"))
    await opened.close()


@pytest.fixture
def lock(tmp_path):
    return FileLock(tmp_path / "farkle.db.write-lock", blocking=False)


async def test_a_sync_empties_the_drives_cache_on_macos(db):
    assert await db.write(lambda connection: connection.execute("PRAGMA fullfsync").fetchone()) == (1,)


async def test_commits_and_checkpoints_hold_the_shared_lock(db, lock):
    held = {}

    def look(statement):
        try:
            with lock:
                held[statement] = False
        except TimeoutError:
            held[statement] = True

    await db.write(lambda connection: connection.set_trace_callback(look))
    assert await db.empty_log()
    assert (held["COMMIT"], held["PRAGMA wal_checkpoint(TRUNCATE)"]) == (True, True)


async def test_nothing_is_written_while_another_process_holds_the_lock(db, lock):
    with lock:
        with pytest.raises(StorageTrouble) as refused:
            await db.write(servers.meet, 1)
        assert (refused.value.why, await db.empty_log()) == (Why.DATABASE_BUSY, False)
    assert await db.write(servers.meet, 1)


async def test_two_that_write_and_checkpoint_at_once_lose_nothing_even_through_a_link(db, tmp_path):
    async def work(database, first):
        for guild_id in range(first, first + 50):
            await database.write(servers.meet, guild_id)
            await database.empty_log()

    (link := tmp_path / "link.db").symlink_to(tmp_path / "farkle.db")
    other = await Database.open(link)
    try:
        await asyncio.gather(work(db, 1), work(other, 51))
    finally:
        await other.close()
    assert await db.read(lambda connection: connection.execute("SELECT count(*) FROM servers").fetchone()) == (100,)
    assert [file.name for file in tmp_path.glob("link.db.write-lock")] == []
