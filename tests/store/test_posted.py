import sqlite3
from contextlib import closing

from farkle_bot.store import posted, schema


def test_a_message_is_claimed_again_only_while_it_is_in_doubt_and_discord_would_drop_a_copy(tmp_path):
    schema.prepare(path := tmp_path / "farkle.db")
    with closing(sqlite3.connect(path)) as db:
        assert [posted.claim(db, 1, "news", now) for now in (0, 60, 600)] == [True, True, False]
        posted.mark_done(db, 1, "welcome", 0)
        assert not posted.claim(db, 1, "welcome", 1)
