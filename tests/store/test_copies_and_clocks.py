"""A copy that was made while the host's date was behind still gets its 30 days."""

import os
from datetime import UTC, datetime

from farkle_bot.store import backups

DAY = 86_400
NOW = datetime(2026, 6, 1, tzinfo=UTC).timestamp()


def test_a_copy_dated_by_a_slow_clock_outlasts_the_clocks_correction_and_then_expires(tmp_path):
    database, behind = tmp_path / "farkle.db", 60 * DAY
    (upgrade := tmp_path / "farkle.db.format-9.backup").touch()
    (restore := tmp_path / "farkle.db.replaced-2026-04-02-abcdefgh").mkdir()
    for copy in (upgrade, restore):
        os.utime(copy, (NOW - behind, NOW - behind))

    def copies_left(days_on, host_error=0):
        backups.expire_copies(database, NOW + days_on * DAY, host_error)
        return upgrade.exists() + restore.exists()

    assert [copies_left(0, -behind), copies_left(29), copies_left(31, -behind)] == [2, 2, 0]
    assert not list(tmp_path.glob("*.seen"))
