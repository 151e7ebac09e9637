"""The people on a server's leaderboards. Other tables know them by a number, so that they can be erased here."""

from sqlite3 import Connection

from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.model.erasure import UNRATED_DAYS
from farkle_bot.model.location import NO_SERVER
from farkle_bot.model.match import Match, Status
from farkle_bot.store import games, holds
from farkle_bot.store.games import RANKED
from farkle_bot.store.holds import Hold
from farkle_bot.store.queries import column, first_value


def find(db: Connection, guild_id: int, user_id: int) -> int | None:
    return first_value(db, "SELECT id FROM members WHERE guild_id = ? AND user_id = ?", (guild_id, user_id))


def enrol(db: Connection, match: Match, seat: int) -> int:
    """Return the number of the member in this seat, who is added if they are new."""
    erased = first_value(db, "SELECT stand_in FROM erased_seats WHERE game_id = ? AND seat = ?", (match.id, seat))
    who = (match.location.guild_id, erased or match.players[seat].user_id or _stand_in(match.id, seat))
    if member := find(db, *who):
        return member
    [(added,)] = db.execute("INSERT INTO members (guild_id, user_id) VALUES (?, ?) RETURNING id", who)
    return int(added)


def note_unrated(db: Connection, match: Match, now: float) -> None:
    """Note who erased a rating too lately to be rated in this game, so that a rebuild knows after the hold ends."""
    for seat, player in enumerate(match.players):
        if player.user_id and holds.binds(db, player.user_id, match.location.guild_id, Hold.RATING, at=now):
            db.execute("INSERT OR IGNORE INTO unrated_seats VALUES (?, ?)", (match.id, seat))


def unrated_seats(db: Connection, game_id: int) -> set[int]:
    return set(column(db, "SELECT seat FROM unrated_seats WHERE game_id = ?", (game_id,)))


def hold_ratings(db: Connection, user_id: int, now: float) -> None:
    """Keep a person who is being erased from coming straight back with a fresh rating.

    That would wipe out their own losses, and make them a new opponent for a friend to beat again and again.
    """
    seated = db.execute(
        "SELECT id, guild_id, seat, status FROM seats CROSS JOIN games ON id = game_id"
        f" WHERE user_id = ? AND guild_id != {NO_SERVER} AND {RANKED} AND status IN ('playing', 'finished', 'void')"
        " AND (SELECT count(*) FROM seats WHERE game_id = games.id AND level IS NULL) > 1",
        (user_id,),
    )
    rated_in = set()
    for game_id, guild_id, seat, status in seated.fetchall():
        if status == Status.PLAYING and (match := games.load(db, game_id)):  # At its end, the seat will be anonymous.
            note_unrated(db, match, now)
        if seat not in unrated_seats(db, game_id):
            rated_in.add(guild_id)
    for guild_id in rated_in:
        holds.place(db, user_id, guild_id, Hold.RATING, until=now + UNRATED_DAYS * 86_400)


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
    db.execute("DELETE FROM members WHERE user_id = ?", (user_id,))  # These have no games left after a purge.


def _stand_in(game_id: int, seat: int) -> int:
    return -(game_id * MAX_SEATS + seat)
