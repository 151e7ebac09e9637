import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from farkle_bot.cli import main
from farkle_bot.store import schema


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
