"""A copy lasts 30 days from when the bot first saw it, whatever the host's date was."""

import os
from datetime import UTC, datetime

from farkle_bot.store import backups, schema

DAY = 86_400
NOW = datetime(2026, 6, 1, tzinfo=UTC).timestamp()


def test_a_copy_dated_by_a_slow_clock_outlasts_the_clocks_correction_and_then_expires(tmp_path):
    database, behind = tmp_path / "farkle.db", 60 * DAY
    (upgrade := tmp_path / "farkle.db.format-9.backup").touch()
    (restore := tmp_path / "farkle.db.replaced-2026-04-02-abcdefgh").mkdir()
    for copy in (upgrade, restore):
        os.utime(copy, (NOW - behind, NOW - behind))

    def copies_left(days_on):
        backups.expire_copies(database, NOW + days_on * DAY)
        return upgrade.exists() + restore.exists()

    assert [copies_left(0), copies_left(29), copies_left(31)] == [2, 2, 0]
    assert not list(tmp_path.glob("*.seen"))


def test_a_copy_that_is_made_again_gets_its_own_30_days(tmp_path):
    schema.prepare(database := tmp_path / "farkle.db")
    for days_on in (0, 31):
        schema.copy_database(database, copy := tmp_path / "farkle.db.format-9.backup")
        backups.expire_copies(database, NOW + days_on * DAY)
    assert copy.exists()


def test_what_a_killed_copy_left_beside_the_database_expires(tmp_path):
    (tmp_path / ".farkle-0123abcd.partial").touch()
    for days_on in (0, 30):
        backups.expire_copies(tmp_path / "farkle.db", NOW + days_on * DAY)
    assert not list(tmp_path.glob("*.partial*"))
