"""The people on a server's leaderboards. Other tables know them by a number, so that they can be erased here."""

from sqlite3 import Connection

from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.model.match import Match
from farkle_bot.store.games import RANKED


def find(db: Connection, guild_id: int, user_id: int) -> int | None:
    row = db.execute("SELECT id FROM members WHERE guild_id = ? AND user_id = ?", (guild_id, user_id)).fetchone()
    return row[0] if row else None


def enrol(db: Connection, match: Match, seat: int) -> int:
    """The member in this seat."""
    erased = db.execute("SELECT stand_in FROM erased_seats WHERE game_id = ? AND seat = ?", (match.id, seat)).fetchone()
    user_id = erased[0] if erased else match.players[seat].user_id or _stand_in(match.id, seat)
    query = "INSERT INTO members (guild_id, user_id) VALUES (?, ?)"
    return find(db, match.guild_id, user_id) or db.execute(query, (match.guild_id, user_id)).lastrowid or 0


def erase(db: Connection, user_id: int) -> None:
    """Take a person off every board, and leave a nameless stand-in for their opponents' ratings to rest on."""
    stand_ins: dict[int, int] = {}
    for guild_id, game_id, seat in db.execute(
        "SELECT guild_id, game_id, seat FROM seats JOIN games ON id = game_id"
        f" WHERE user_id = ? AND {RANKED} AND status != 'lobby' ORDER BY game_id",
        (user_id,),
    ).fetchall():
        stand_in = stand_ins.setdefault(guild_id, _stand_in(game_id, seat))
        db.execute("INSERT OR REPLACE INTO erased_seats VALUES (?, ?, ?)", (game_id, seat, stand_in))
    db.execute("DELETE FROM standings WHERE member IN (SELECT id FROM members WHERE user_id = ?)", (user_id,))
    db.executemany(
        "UPDATE members SET user_id = ? WHERE guild_id = ? AND user_id = ?",
        [(stand_in, guild_id, user_id) for guild_id, stand_in in stand_ins.items()],
    )
    db.execute("DELETE FROM members WHERE user_id = ?", (user_id,))  # Where a purge has taken all their games.


def _stand_in(game_id: int, seat: int) -> int:
    return -(game_id * MAX_SEATS + seat)
