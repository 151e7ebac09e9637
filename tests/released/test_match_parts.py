"""The migration that groups a match's fields loses none of what a release stored."""

import json
import sqlite3
from contextlib import closing

import msgspec

from farkle_bot.model.match import Match
from farkle_bot.store import schema

GROUPING = 14
PARTS = ("setup", "seating", "dice", "timer", "highlights", "location")
KEPT_ELSEWHERE = {"players", "due"}
NO_LONGER_READ = {"hash_shown", "trail", "lesson", "taught", "reposting"}
FIRST_RELEASES_MESSAGES = ("board_id", "notice_id", "noticed_turn")


def states(db):
    return [json.loads(state) for (state,) in db.execute("SELECT state FROM games ORDER BY id")]


def expected(old):
    fields = {name: value for name, value in old.items() if name not in KEPT_ELSEWHERE | NO_LONGER_READ}
    if "noticed_turn" in fields:
        fields["messages"] = {name: fields.pop(name) for name in FIRST_RELEASES_MESSAGES}
    fields["seconds"] = fields.pop("timer")
    fields["reach"] = "private" if old["kind"] in ("daily", "sprint") else old.get("reach", "channel")
    why = "no access" if fields["reach"] == "channel" else "no token"
    return fields | {"paused": why if old["paused"] else None}


def test_every_field_keeps_its_exact_value(release, tmp_path):
    (path := tmp_path / "farkle.db").write_bytes(release.read("farkle.db.gz"))
    with closing(sqlite3.connect(path)) as db:
        for number in range(schema.stored_version(path) + 1, GROUPING):
            db.executescript(schema.migrations()[number])
        db.execute("UPDATE games SET state = json_set(state, '$.paused', json('true')) WHERE kind = 'game' AND id % 2")
        before = states(db)
        db.executescript(schema.migrations()[GROUPING])
        after = states(db)
    assert len(before) == len(after) > 5
    for old, new in zip(before, after, strict=True):
        msgspec.json.decode(json.dumps(new), type=Match)
        flat = {name: value for part in PARTS for name, value in new.pop(part).items()} | new
        assert flat == expected(old)
