"""How each pair of people have fared against each other."""

from itertools import permutations
from sqlite3 import Connection

from farkle_bot.model.standings import HeadToHead
from farkle_bot.store.league.entries import Entry


def change(db: Connection, game: list[Entry], by: int) -> None:
    """Add a game's entries, or with `by` -1 take them out. A computer's play puts nobody ahead."""
    pairs = (
        (one.member, other.member, other.tally.place - one.tally.place)
        for one, other in permutations(game, 2)
        if not min(one, other, key=lambda entry: (entry.tally.place, not entry.stood_in)).stood_in
    )
    db.executemany(
        "INSERT INTO rivalries VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET ahead = ahead + excluded.ahead, behind = behind + excluded.behind, level = level + excluded.level",
        [(member, rival, by * (lead > 0), by * (lead < 0), by * (lead == 0)) for member, rival, lead in pairs],
    )


def head_to_head(db: Connection, member: int, rival_user_id: int | None) -> HeadToHead | None:
    """Against this user, or else against whoever the member has played most. None if they have not met."""
    row = db.execute(
        """SELECT name, ahead, behind, level, username FROM rivalries JOIN named_members ON id = rival
        WHERE member = ? AND user_id = coalesce(?, user_id) AND NOT off_boards AND ahead + behind + level > 0
        ORDER BY ahead + behind + level DESC, user_id LIMIT 1""",
        (member, rival_user_id),
    ).fetchone()
    return HeadToHead._make(row) if row else None
