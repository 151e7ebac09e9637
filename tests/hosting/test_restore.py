"""What `farkle-bot restore` carries over from the time after the backup, and how long its copies last."""

import os
import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path, PureWindowsPath

import pytest
from click.testing import CliRunner

from farkle_bot.cli import main
from farkle_bot.play.erasure import erase_again
from farkle_bot.store import backups, privacy, schema
from farkle_bot.store.erasure_list import ErasureList

DAY = 86_400
EVE = 777_000_000_000_000_001
NUMBERED = ("games", "tournaments", "settings_drafts", "nights", "drills")


@contextmanager
def opened(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA secure_delete = ON")
        yield db


def run(*arguments):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    return result.output


def start(database):
    schema.prepare(database)
    with opened(database) as db:
        erase_again(db, ErasureList(database), time.time())


def erase(database, user_id):
    with opened(database) as db:
        privacy.erase(db, user_id, time.time())
        ErasureList(database).add(db, ErasureList.new_id(), user_id, time.time())


def prepare_format(path, version, monkeypatch):
    released = schema.migrations()
    with monkeypatch.context() as patch:
        patch.setattr(schema, "migrations", lambda: {n: sql for n, sql in released.items() if n <= version})
        schema.prepare(path)


def add_eve(path):
    with opened(path) as db:
        db.execute("INSERT INTO servers (guild_id) VALUES (1)")
        db.execute("INSERT INTO people VALUES (1, ?, 'Evelyn', '', 0)", (EVE,))


def last_ids(path):
    with opened(path) as db:
        return dict(db.execute("SELECT * FROM sqlite_sequence"))


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FARKLE_DATABASE", "farkle.db")
    start(path := tmp_path / "farkle.db")
    add_eve(path)
    run("backup", "copy.db")
    return path


def test_an_erased_person_is_in_neither_the_restored_file_nor_the_list(database):
    erase(database, EVE)
    said = run("restore", "copy.db")
    assert ("erased again: 1" in said, "missing" in said) == (True, False)
    for stored in (database.read_bytes(), ErasureList(database).path.read_bytes()):
        assert not any(trace in stored for trace in (b"Evelyn", str(EVE).encode(), EVE.to_bytes(8)))


@pytest.mark.parametrize("fate", ["deleted", "damaged", "begun anew"])
def test_a_missing_list_is_reported_and_can_still_be_put_back(database, fate):
    erase(database, EVE)
    path = ErasureList(database).path
    found_later = path.rename("elsewhere")
    if fate == "damaged":
        path.write_bytes(b"\xff" * 9_000)
    elif fate == "begun anew":
        database.unlink()
        start(database)
    assert "is missing" in run("restore", "copy.db")
    found_later.replace(path)
    start(database)
    assert b"Evelyn" not in database.read_bytes()


def test_an_older_backup_keeps_its_format_and_is_erased_from_when_it_is_upgraded(database, monkeypatch):
    prepare_format(old := Path("old.db"), 6, monkeypatch)
    add_eve(old)
    erase(database, EVE)
    with opened(database) as db:
        db.execute("INSERT INTO nights (id, guild_id, state) VALUES (7, 1, '{}')")

    assert "older format" in run("restore", "old.db")

    assert schema.stored_version(database) == 6
    start(database)
    assert b"Evelyn" not in database.read_bytes()
    with opened(database) as db:
        assert db.execute("INSERT INTO nights (guild_id, state) VALUES (1, '{}')").lastrowid == 8


def test_every_kind_of_id_goes_on_from_where_the_replaced_database_had_got(database):
    with opened(database) as db:
        db.executemany("INSERT INTO sqlite_sequence VALUES (?, 41)", [(table,) for table in NUMBERED])
    assert "leap" not in run("restore", "copy.db")
    assert last_ids(database).items() >= dict.fromkeys(NUMBERED, 41).items()


@pytest.mark.parametrize("fate", ["lost", "damaged", "begun anew"])
def test_ids_leap_if_nothing_says_how_far_they_had_got(database, fate):
    database.unlink()
    if fate == "damaged":
        database.write_bytes(b"\xff" * 9_000)
    elif fate == "begun anew":
        start(database)
    assert "leap" in run("restore", "copy.db")
    assert all(last_ids(database)[table] >= 1_000_000 for table in NUMBERED)


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="Only root can give a file away.")
@pytest.mark.parametrize("is_lost", [False, True])
def test_root_leaves_everything_to_the_databases_owner(database, is_lost):
    for path in (database.parent, *database.parent.iterdir()):
        os.chown(path, 10_001, 10_002)
    if is_lost:
        for path in database.parent.glob("farkle.db*"):
            path.unlink()
    run("restore", "copy.db")
    assert {(path.stat().st_uid, path.stat().st_gid) for path in database.parent.rglob("*")} == {(10_001, 10_002)}


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\nas\share\a #1.db", "file:////nas/share/a%20%231.db"), (r"C:\bot\farkle.db", "file:///C:/bot/farkle.db")],
)
def test_a_windows_path_has_no_host_in_its_uri(path, uri):
    assert schema.uri_of(PureWindowsPath(path)) == uri


def test_only_the_copies_that_the_bot_made_unasked_expire_and_only_after_30_days(database):
    run("restore", "copy.db")
    for name in ("format-5.backup", "incoming", "format-5.backup.mine", "replaced-by-me"):
        Path(f"farkle.db.{name}").touch()
    before = set(Path().iterdir())
    for days in (0, 29):
        backups.expire_copies(database, time.time() + days * DAY)
    assert set(Path().iterdir()) >= before
    backups.expire_copies(database, time.time() + 30 * DAY + 1)
    gone = sorted(path.name[:18] for path in before - set(Path().iterdir()))
    assert gone == ["farkle.db.format-5", "farkle.db.incoming", "farkle.db.replaced"]


def test_a_copy_that_was_made_while_the_clock_was_ahead_expires_all_the_same(database):
    (copy := Path("farkle.db.format-5.backup")).touch()
    os.utime(copy, (time.time() + 999 * DAY,) * 2)
    for days in (0, 31):
        backups.expire_copies(database, time.time() + days * DAY)
    assert not copy.exists()


@pytest.mark.parametrize("version", [6, max(schema.migrations())])
def test_a_daily_backup_of_any_format_is_erased_from_and_can_still_be_restored(database, monkeypatch, version):
    prepare_format(source := Path("source.db"), version, monkeypatch)
    add_eve(source)
    (folder := backups.folder(database)).mkdir()
    (damaged := folder / "000001_2026-01-01.db").write_bytes(b"\xff" * 9_000)
    (folder / ".farkle-0123abcd.partial").touch()
    schema.copy_database(source, backup := folder / "000002_2026-01-02.db")
    before = backup.read_bytes()
    backups.erase_from_daily(database, time.time(), erase_again)
    assert backup.read_bytes() == before

    erase(database, EVE)
    backups.erase_from_daily(database, time.time(), erase_again)

    assert (b"Evelyn" in backup.read_bytes(), schema.is_backup(backup)) == (False, True)
    assert set(folder.iterdir()) == {damaged, backup}
    assert "missing" not in run("restore", str(backup))


def test_erasing_from_a_backup_does_not_hide_that_its_own_list_is_missing(database):
    backups.keep_daily(database, 1, date(2026, 1, 1))
    ErasureList(database).path.unlink()
    erase(database, EVE)
    backups.erase_from_daily(database, time.time(), erase_again)
    [backup] = backups.daily(database)
    assert b"Evelyn" not in backup.read_bytes()
    assert "is missing" in run("restore", str(backup))
