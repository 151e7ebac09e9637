"""An erased name is gone from the file's unused space too."""

from contextlib import closing
from random import Random

from benchmarks.history import connect
from farkle_bot.store import privacy, remnants


def name_of(user):
    return f"Quetzalcoatl {user:04}"


def test_a_rewrite_removes_the_copies_that_moving_rows_left_behind(tmp_path):
    path = tmp_path / "farkle.db"
    users = Random(1).sample(range(1, 2_000), 1_500)  # Rows that arrive out of order are moved between pages.
    with closing(connect(path)) as db, db:
        db.execute("INSERT INTO servers (guild_id) VALUES (1)")
        for user in users:
            db.execute("INSERT INTO games VALUES (?, 1, 1, 'game', 'called off', 1, 1, '{}')", (user,))
            db.execute("INSERT INTO seats VALUES (?, 0, ?, ?, NULL, 0, NULL)", (user, user, name_of(user)))
    stored = path.read_bytes()
    copied = [user for user in users if stored.count(name_of(user).encode()) > 1]

    def still_in_the_file():
        stored = path.read_bytes()
        return [user for user in copied if name_of(user).encode() in stored]

    with closing(connect(path)) as db, db:
        for user in copied:
            privacy.erase(db, user, 0)
    assert still_in_the_file()

    with closing(connect(path)) as db:
        assert remnants.are_noted(db)
        remnants.wipe(db)
        assert not remnants.are_noted(db)
    assert not still_in_the_file()
