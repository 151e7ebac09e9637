import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from farkle_bot.settings import SetupError, Unavailable
from farkle_bot.store import schema

RELEASED = schema.migrations()
LATEST = max(RELEASED)


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], sorted(db.iterdump())


def snapshot(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "farkle.db"


@pytest.fixture
def used(path):
    schema.prepare(path)
    sql(path, "INSERT INTO servers (guild_id, met) VALUES (7, 1)")
    return path


@pytest.fixture
def next_release(monkeypatch):
    def release(*scripts):
        monkeypatch.setattr(schema, "migrations", lambda: RELEASED | dict(enumerate(scripts, LATEST + 1)))

    return release


def test_migrations_are_numbered_without_gaps():
    assert list(RELEASED) == list(range(1, LATEST + 1))


def test_a_new_database_is_current_in_wal_mode_and_private(tmp_path):
    path = tmp_path / "a #1 ?folder%20" / "färkle.db" if sys.platform != "win32" else tmp_path / "farkle.db"
    schema.prepare(path)
    assert schema.stored_version(path) == LATEST
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert not list(path.parent.glob("*.backup"))
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("version", range(1, LATEST))
def test_every_older_format_upgrades_to_what_a_new_database_has(used, tmp_path, monkeypatch, version):
    old = tmp_path / "old.db"
    with monkeypatch.context() as patch:
        patch.setattr(schema, "migrations", lambda: {n: script for n, script in RELEASED.items() if n <= version})
        schema.prepare(old)
    sql(old, f"INSERT INTO servers {'(guild_id) VALUES (7)' if version < 8 else '(guild_id, met) VALUES (7, 1)'}")
    schema.prepare(old)
    assert dump(old) == dump(used)


def test_a_migration_backs_up_first(used, next_release):
    before = dump(used)
    next_release("UPDATE servers SET revision = 99")
    schema.prepare(used)
    assert dump(used.with_name(f"farkle.db.format-{LATEST}.backup")) == before
    assert dump(used)[0] == LATEST + 1
    assert dump(used)[1] != before[1]


def test_a_failing_migration_undoes_those_before_it_too(used, next_release):
    before = dump(used)
    next_release("CREATE TABLE fine (a)", "DELETE FROM servers; INSERT INTO missing VALUES (1)")
    with pytest.raises(SetupError, match="no such table: missing"):
        schema.prepare(used)
    assert dump(used) == before


def test_nothing_is_migrated_if_the_backup_cannot_be_written(used, next_release):
    before = dump(used)
    used.with_name(f"farkle.db.format-{LATEST}.backup").mkdir()
    next_release("DELETE FROM servers")
    with pytest.raises(SetupError):
        schema.prepare(used)
    assert dump(used) == before
    assert not list(used.parent.glob("*.partial"))


@pytest.mark.parametrize(
    ("script", "word"),
    [
        ("CREATE TABLE recipes (name)", "another program's"),
        ("PRAGMA journal_mode = WAL; CREATE TABLE games (id); PRAGMA user_version = 1", "another program's"),
        ("PRAGMA application_id = 1234", "another program's"),
        (
            f"PRAGMA journal_mode = WAL; PRAGMA application_id = {schema.APPLICATION_ID};"
            f" PRAGMA user_version = {LATEST + 1}",
            "newer farkle-bot",
        ),
    ],
)
def test_a_foreign_or_newer_database_is_refused_with_nothing_changed_or_left_beside_it(path, script, word):
    sql(path, script)
    before = snapshot(path.parent)
    with pytest.raises(SetupError, match=word):
        schema.prepare(path)
    assert snapshot(path.parent) == before


def test_a_newer_release_that_crashed_is_recognised_by_its_unmerged_log(used):
    crash = "import os, sqlite3, sys; (db := sqlite3.connect(sys.argv[1])).execute(sys.argv[2]); os._exit(0)"
    subprocess.run([sys.executable, "-c", crash, used, f"PRAGMA user_version = {LATEST + 1}"], check=True)
    files = (used, used.with_name("farkle.db-wal"))
    before = [file.read_bytes() for file in files]
    with pytest.raises(SetupError, match="newer farkle-bot"):
        schema.prepare(used)
    assert [file.read_bytes() for file in files] == before


@pytest.mark.parametrize("content", [b"\n", b"short", b"DISCORD_TOKEN=x\n" * 500])
def test_a_file_that_is_no_database_is_refused_untouched(path, content):
    path.write_bytes(content)
    with pytest.raises(SetupError, match="FARKLE_DATABASE"):
        schema.prepare(path)
    assert snapshot(path.parent) == {path.name: content}


def test_a_truncated_database_is_called_damaged(used):
    used.write_bytes(used.read_bytes()[:5_000])
    with pytest.raises(SetupError, match="Restore a backup"):
        schema.prepare(used)


def test_a_locked_database_is_worth_another_try(used, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *args, **kwargs: connect(*args, **kwargs, timeout=0))
    with closing(connect(used, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable, match="is locked"):
            schema.prepare(used)
