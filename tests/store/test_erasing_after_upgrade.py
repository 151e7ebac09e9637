"""What earlier releases stored can be erased as wholly as what this one stores."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks.history import connect
from farkle_bot.store import privacy, schema

RELEASED = schema.migrations()


@pytest.fixture
def path(tmp_path, monkeypatch):
    """Connections start with `secure_delete` off, as they do in most builds of SQLite."""

    def connect_carelessly(*arguments, connect=sqlite3.connect, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA secure_delete = OFF")
        return db

    monkeypatch.setattr(sqlite3, "connect", connect_carelessly)
    return tmp_path / "farkle.db"


def migrate_as_released(path, versions):
    with closing(sqlite3.connect(path)) as db:
        stamp = f"PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = {versions[-1]}"
        db.executescript(";".join([*(RELEASED[version] for version in versions), stamp]))


@pytest.mark.parametrize("upgraded_before", [False, True])
@pytest.mark.parametrize("people", [30, 300])
def test_no_name_stays_in_the_file(path, upgraded_before, people):
    migrate_as_released(path, range(1, 6))
    users = range(777_000, 777_000 + people)
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("INSERT INTO servers (guild_id) VALUES (1); INSERT INTO leagues VALUES (1, 'UTC', NULL, NULL)")
        for user in users:
            db.execute("INSERT INTO members VALUES (NULL, 1, ?, ?)", (user, f"Quetzalcoatl {user}"))
            db.execute("INSERT INTO games VALUES (?, 1, 1, 'game', 'called off', 1, 1, '{}')", (user,))
            db.execute("INSERT INTO seats VALUES (?, 0, ?, ?, NULL, 0)", (user, user, f"Quetzalcoatl {user}"))
    if upgraded_before:
        migrate_as_released(path, range(6, 11))
    with closing(connect(path)) as db, db:
        for user in users:
            privacy.erase(db, user, 0)
    assert path.read_bytes().count(b"Quetzalcoatl") == 0


def test_the_upgrade_erases_what_earlier_erasures_could_not_reach(path):
    migrate_as_released(path, range(1, 11))
    seats = {1: (1, None, "Granny"), 2: (0, None, "Anonymous"), 3: (0, 7, "Ann")}
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO servers (guild_id) VALUES (0), (1)")
        for game, (guild, user, name) in seats.items():
            db.execute("INSERT INTO games VALUES (?, ?, 1, 'guests', 'called off', 1, 1, '{}')", (game, guild))
            db.execute("INSERT INTO seats VALUES (?, 0, ?, ?, NULL, 0)", (game, user, name))
    with closing(connect(path)) as db:
        assert db.execute("SELECT game_id, name FROM seats").fetchall() == [(1, "Anonymous"), (3, "Ann")]
        assert db.execute("SELECT id FROM games ORDER BY id").fetchall() == [(1,), (3,)]


@pytest.mark.parametrize("host", [7, None])
def test_the_upgrade_gives_guests_to_their_host_even_an_erased_one(path, host):
    migrate_as_released(path, range(1, 12))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO servers (guild_id) VALUES (1)")
        for game, kind in enumerate(("guests", "game")):
            db.execute("INSERT INTO games VALUES (?, 1, 1, ?, 'called off', 1, 1, '{}')", (game, kind))
            for seat, (user, level) in enumerate([(None, "easy"), (host, None), (None, None), (None, "easy")]):
                db.execute("INSERT INTO seats VALUES (?, ?, ?, 'Name', ?, 0)", (game, seat, user, level))
    with closing(connect(path)) as db:
        assert db.execute("SELECT game_id, seat, brought_by FROM seats WHERE brought_by").fetchall() == [(0, 2, 1)]
