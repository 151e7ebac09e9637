"""A role that was given, and a night that was announced, before the bot kept its present records of them."""

import json
import sqlite3
from contextlib import closing

from farkle_bot.store import champions, nights, schema

NIGHT = {"guild_id": 7, "channel_id": 1, "repeat": "daily", "format": "sprint", "rules": None, "language": "en"}


def test_an_upgrade_keeps_the_roles_holder_and_the_nights_hour():
    scripts = schema.migrations()
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(";".join(script for number, script in scripts.items() if number <= 10))
        settings = json.dumps({"time_zone": "Europe/Berlin", "champion_role": 9})
        db.execute("INSERT INTO servers (guild_id, settings) VALUES (7, ?)", [settings])
        db.execute("INSERT INTO champions VALUES (7, 8, 8, 9)")
        night = json.dumps(NIGHT | {"first_on": "2026-01-01", "at": "20:00:00"})
        db.execute("INSERT INTO nights VALUES (1, 7, ?)", [night])

        db.executescript(";".join(script for number, script in scripts.items() if number > 10))

        assert (champions.given(db, 7), champions.made_role(db, 7)) == ([(7, 8, 9)], 0)
        assert db.execute("SELECT duty FROM agenda").fetchall() == [("crown",)]
        assert nights.find(db, 7, 1).next_start(0).isoformat() == "2026-01-01T20:00:00+01:00"
