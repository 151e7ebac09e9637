import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from click.testing import CliRunner

from farkle_bot.cli import main
from farkle_bot.store import backups, schema


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FARKLE_DATABASE", "farkle.db")
    schema.prepare(tmp_path / "farkle.db")


def backup(file):
    return CliRunner().invoke(main, ["backup", file])


def test_a_backup_is_one_file_with_what_was_committed_and_replaces_the_last():
    assert backup("copy.db").exit_code == 0
    with closing(sqlite3.connect("farkle.db", isolation_level=None)) as live:
        live.execute("INSERT INTO servers (guild_id) VALUES (1)")
        live.execute("BEGIN IMMEDIATE")
        live.execute("INSERT INTO servers (guild_id) VALUES (2)")
        assert backup("copy.db").exit_code == 0
    assert list(Path().glob("copy*")) == [Path("copy.db")]
    with closing(sqlite3.connect("copy.db")) as copy:
        assert copy.execute("SELECT guild_id FROM servers").fetchall() == [(1,)]


@pytest.mark.parametrize(
    ("file", "word"),
    [
        ("./farkle.db", "the database itself"),
        ("farkle.db-wal", "the database itself"),
        ("notes.txt", "not a farkle-bot backup"),
        ("another-bot.db", "not a farkle-bot backup"),
        ("missing/copy.db", "no folder"),
        (".", "is a directory"),
    ],
)
def test_nothing_but_a_backup_is_overwritten(file, word):
    Path("notes.txt").write_text("Mine.")
    schema.prepare(Path("another-bot.db"))
    before = {each: each.read_bytes() for each in Path().iterdir()}
    result = backup(file)
    assert (result.exit_code, word in result.output) == (2, True)
    assert {each: each.read_bytes() for each in Path().iterdir()} == before


def test_a_missing_database_does_not_become_an_empty_backup():
    Path("farkle.db").unlink()
    result = backup("copy.db")
    assert (result.exit_code, "no database" in result.output) == (78, True)
    assert not Path("copy.db").exists()


def test_the_next_backup_clears_up_after_one_that_was_killed():
    dies = "import os, pathlib; pathlib.Path.replace = lambda *_: os._exit(9); from farkle_bot.cli import main; main()"
    assert subprocess.run([sys.executable, "-c", dies, "backup", "monday.db"]).returncode == 9
    assert list(Path().glob("*.partial*"))
    assert backup("tuesday.db").exit_code == 0
    assert [path.name for path in Path().iterdir() if not path.name.startswith("farkle.db")] == ["tuesday.db"]


def restore(file):
    return CliRunner().invoke(main, ["restore", file])


def add_server(guild_id):
    with closing(sqlite3.connect("farkle.db")) as db, db:
        db.execute("INSERT INTO servers (guild_id) VALUES (?)", (guild_id,))


def servers_in(file):
    with closing(sqlite3.connect(file)) as db:
        return [guild_id for (guild_id,) in db.execute("SELECT guild_id FROM servers")]


def test_a_restore_keeps_what_it_replaces_with_the_moves_that_a_crash_left_in_its_log():
    add_server(1)
    backup("copy.db")
    crash = "import os, sqlite3; db = sqlite3.connect('farkle.db'); db.execute({!r}); db.commit(); os._exit(0)"
    subprocess.run([sys.executable, "-c", crash.format("INSERT INTO servers (guild_id) VALUES (2)")], check=True)
    assert Path("farkle.db-wal").stat().st_size

    said = restore("copy.db").output

    [kept] = Path().glob("farkle.db.replaced-*")
    assert kept.name in said
    assert (servers_in("farkle.db"), servers_in("copy.db"), servers_in(kept / "farkle.db")) == ([1], [1], [1, 2])
    assert restore(str(kept / "farkle.db")).exit_code == 0
    assert servers_in("farkle.db") == [1, 2]


@pytest.mark.parametrize("spoil", ["damaged", "newer", "gone"])
def test_a_database_that_cannot_be_used_can_be_replaced(spoil):
    add_server(1)
    backup("copy.db")
    with closing(sqlite3.connect("farkle.db")) as db:
        db.execute("PRAGMA user_version = 9999")
    if spoil != "newer":
        Path("farkle.db").write_bytes(b"\xff" * 9_000) if spoil == "damaged" else Path("farkle.db").unlink()
    assert restore("copy.db").exit_code == 0
    assert servers_in("farkle.db") == [1]


@pytest.mark.parametrize(
    ("file", "word"),
    [("farkle.db", "itself"), ("none.db", "no file"), (".", "no file"), ("empty", "no farkle-bot"), ("cut", "damaged")],
)
def test_only_a_sound_backup_is_restored(file, word):
    Path("empty").touch()
    Path("cut").write_bytes(Path("farkle.db").read_bytes()[:20_000])
    before = Path("farkle.db").read_bytes()
    result = restore(file)
    assert (result.exit_code, word in result.output, Path("farkle.db").read_bytes()) == (2, True, before)


def test_a_wrong_date_neither_keeps_a_daily_backup_for_ever_nor_costs_the_newest():
    database = Path("farkle.db").absolute()
    backups.keep_daily(database, 2, date(2026, 1, 1))
    assert not backups.daily(database)  # It is empty.
    add_server(1)
    for today in (date(2099, 1, 1), date(2026, 1, 2), date(2026, 1, 2), date(1970, 1, 1)):
        backups.keep_daily(database, 2, today)
    assert [file.name for file in backups.daily(database)] == ["000002_2026-01-02.db", "000003_1970-01-01.db"]


def test_a_damaged_database_pushes_no_good_backup_out_but_an_emptied_one_does(caplog):
    database = Path("farkle.db").absolute()
    add_server(1)
    backups.keep_daily(database, 1, date(2026, 1, 1))
    [good] = backups.daily(database)
    database.write_bytes(database.read_bytes()[:-4096] + b"\xff" * 4096)
    backups.keep_daily(database, 1, date(2026, 1, 2))
    assert (backups.daily(database), "Could not make" in caplog.text) == ([good], True)

    database.unlink()
    schema.prepare(database)
    backups.keep_daily(database, 1, date(2026, 1, 3))
    assert [servers_in(file) for file in backups.daily(database)] == [[]]
