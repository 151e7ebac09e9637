"""Keeps a restore from rewarding players who have seen dice that the restored database has yet to throw.

Like the rest of a restore, this works on a backup of any format.
"""

from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from farkle_bot.store import holds, schema
from farkle_bot.store.holds import Hold

_MOVES_OF_OPEN_GAMES = """SELECT id, (SELECT count(*) FROM moves WHERE game_id = games.id)
    FROM open_games CROSS JOIN games ON id = game_id WHERE json_extract(state, '$.dice_known') IS NOT 1"""
_OPEN_DAYS = "SELECT guild_id, day, closes_at FROM daily_days WHERE closes_at > ?"


class ShownDice(NamedTuple):
    """Says which dice a database had shown. With `NOTHING`, the dice of every open game count as known."""

    moves: dict[int, int]
    """This counts the moves of each open game whose further dice were still secret."""
    runs: list[tuple[int, str, int]]
    """This holds the server, day and user of each run on an open day."""
    hold_key: list[tuple[bytes]]
    run_holds: list[tuple[int, str, int, bytes, float]]


NOTHING = ShownDice({}, [], [], [])


def shown_by(db: Connection, now: float) -> ShownDice:
    seen = NOTHING._replace(moves=dict(db.execute(_MOVES_OF_OPEN_GAMES)))
    if schema.has_table(db, "daily_runs"):
        query = f"SELECT guild_id, day, user_id FROM ({_OPEN_DAYS}) JOIN daily_runs USING (guild_id, day) WHERE user_id"
        seen = seen._replace(runs=db.execute(query, (now,)).fetchall())
    if schema.has_table(db, "holds"):
        run_holds = db.execute("SELECT * FROM holds WHERE kind = ?", (Hold.DAILY_RUN.value,)).fetchall()
        seen = seen._replace(hold_key=db.execute("SELECT key FROM hold_key").fetchall(), run_holds=run_holds)
    return seen


def unrank_games(db: Connection, replaced: ShownDice) -> None:
    """Mark each open game that the replaced database had taken further or ended, or knows nothing of."""
    games = db.execute(f"{_MOVES_OF_OPEN_GAMES} AND kind != 'sprint'").fetchall()  # Its tournament ranks a sprint.
    db.executemany(
        "UPDATE games SET state = json_set(state, '$.dice_known', json('true')) WHERE id = ?",
        [(game_id,) for game_id, moves in games if replaced.moves.get(game_id) != moves],
    )


def hold_lost_runs(db: Connection, replaced: ShownDice, now: float) -> None:
    """Allow no second try at a day whose seed is in the backup. A day that began later gets new dice."""
    if not schema.has_table(db, "holds"):
        return
    closing = {(guild_id, day): closes_at for guild_id, day, closes_at in db.execute(_OPEN_DAYS, (now,))}
    for guild_id, kind, ordinal, person, until in replaced.run_holds:  # From erasures and earlier restores.
        if (guild_id, date.fromordinal(ordinal).isoformat()) in closing:
            db.executemany("INSERT INTO hold_key SELECT ? WHERE NOT EXISTS (SELECT 1 FROM hold_key)", replaced.hold_key)
            db.execute("INSERT OR IGNORE INTO holds VALUES (?, ?, ?, ?, ?)", (guild_id, kind, ordinal, person, until))
    for guild_id, day, user_id in set(replaced.runs) - set(shown_by(db, now).runs):
        if closes_at := closing.get((guild_id, day)):
            holds.place(db, user_id, guild_id, Hold.DAILY_RUN, date.fromisoformat(day).toordinal(), until=closes_at)
