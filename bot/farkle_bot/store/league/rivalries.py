"""How each pair of people have fared against each other."""

from itertools import permutations
from sqlite3 import Connection

from farkle_bot.model.standings import HeadToHead
from farkle_bot.store.league.entries import Entry


def change(db: Connection, game: list[Entry], by: int) -> None:
    """Add a game's entries, or with `by` -1 take them out. A computer's play puts nobody ahead."""
    rows = []
    for one, other in permutations(game, 2):
        lead = other.tally.place - one.tally.place
        if (one.stood_in and lead >= 0) or (other.stood_in and lead <= 0):
            continue
        rows.append((one.member, other.member, by if lead > 0 else 0, by if lead < 0 else 0, by if lead == 0 else 0))
    db.executemany(
        "INSERT INTO rivalries VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET ahead = ahead + excluded.ahead, behind = behind + excluded.behind, level = level + excluded.level",
        rows,
    )


def head_to_head(db: Connection, member: int, rival_user_id: int | None) -> HeadToHead | None:
    """Return the record against this user, or else against the usual rival, or None if they have not met."""
    row = db.execute(
        """SELECT name, ahead, behind, level, username FROM rivalries JOIN named_members ON id = rival
        WHERE member = ? AND user_id = coalesce(?, user_id) AND NOT off_boards AND ahead + behind + level > 0
        ORDER BY ahead + behind + level DESC, user_id LIMIT 1""",
        (member, rival_user_id),
    ).fetchone()
    return HeadToHead._make(row) if row else None
