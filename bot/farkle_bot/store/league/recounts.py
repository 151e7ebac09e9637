"""Counts a server's games in order, a few to a transaction.

A rating rests on every game before it. So whatever changes the past (a void, a new time zone, a rebuild)
leaves a mark, and the games from the mark on are counted again. Counting a game twice does no harm.
"""

from collections import deque
from sqlite3 import Connection

from farkle_bot.league import career, periods
from farkle_bot.league.boards import Against
from farkle_bot.league.career import GameContext
from farkle_bot.store import games, servers
from farkle_bot.store.league import entries, rivalries, standings
from farkle_bot.store.league.entries import Entry, Position
from farkle_bot.store.queries import any_row, column, first_value
from farkle_bot.store.shards import IN_SHARDS, Shards

BATCH = 20
"""One transaction counts at most this many games, so that no move waits long for it."""
_REPLAY_EFFORT = 7  # A game that must be read from its log takes as long as this many others.


def is_behind(db: Connection, guild_id: int) -> bool:
    """True if `catch_up` has anything to do for this server."""
    row = db.execute("SELECT time_zone, recount_at FROM leagues WHERE guild_id = ?", (guild_id,)).fetchone()
    if row is None:
        return any_row(db, "SELECT 1 FROM games WHERE guild_id = ? LIMIT 1", (guild_id,))
    counted_in_zone, recount_at = row
    return recount_at is not None or counted_in_zone != servers.load(db, guild_id).time_zone


def marked(db: Connection, shards: Shards) -> list[int]:
    """Return the servers with a recount under way."""
    return column(db, f"SELECT guild_id FROM leagues WHERE recount_at IS NOT NULL AND {IN_SHARDS}", shards._asdict())


def open_league(db: Connection, guild_id: int) -> str:
    """Mark whatever a missing league or a changed time zone calls for, and return the time zone."""
    time_zone = servers.load(db, guild_id).time_zone
    counted_in_zone = first_value(db, "SELECT time_zone FROM leagues WHERE guild_id = ?", (guild_id,))
    if counted_in_zone is None:
        query = "INSERT INTO leagues SELECT guild_id, ?, 0, 0 FROM servers WHERE guild_id = ?"
        db.execute(query, (time_zone, guild_id))
    elif counted_in_zone != time_zone:
        db.execute("UPDATE leagues SET time_zone = ? WHERE guild_id = ?", (time_zone, guild_id))
        # Only the current week and month can be looked at, so older games may stay where they are.
        [(newest,)] = db.execute("SELECT max(ended_at) FROM games WHERE guild_id = ?", (guild_id,))
        mark(db, guild_id, ((newest or 0) - periods.LONGER_THAN_A_MONTH, 0))
    return time_zone


def mark(db: Connection, guild_id: int, position: Position) -> None:
    """Have the games from `position` on counted again."""
    db.execute(
        "UPDATE leagues SET (recount_at, recount_game) = (:at, :game)"
        " WHERE guild_id = :guild AND (recount_at IS NULL OR (recount_at, recount_game) > (:at, :game))",
        {"guild": guild_id, "at": position[0], "game": position[1]},
    )


def catch_up(db: Connection, guild_id: int) -> bool:
    """Count a batch of games from the mark on. True if more are left."""
    time_zone = open_league(db, guild_id)
    start = db.execute("SELECT recount_at, recount_game FROM leagues WHERE guild_id = ?", (guild_id,)).fetchone()
    if start is None or start[0] is None:
        return False
    waiting = db.execute(
        f"SELECT ended_at, id, status = 'finished' AND {games.RANKED} FROM games"
        " WHERE guild_id = ? AND (ended_at, id) >= (?, ?) ORDER BY ended_at, id LIMIT ?",
        (guild_id, *start, BATCH + 1),
    ).fetchall()
    left = deque(waiting)
    effort = 0
    while left and effort < BATCH:
        ended_at, game_id, has_result = left.popleft()
        was_replayed = count(db, (ended_at, game_id), time_zone) if has_result else False
        effort += _REPLAY_EFFORT if was_replayed else 1
    following = left[0][:2] if left else (None, None)
    db.execute("UPDATE leagues SET (recount_at, recount_game) = (?, ?) WHERE guild_id = ?", (*following, guild_id))
    return bool(left)


def count(db: Connection, position: Position, time_zone: str) -> bool:
    """Bring one finished game's entries into step with the games before it. True if it had to be replayed."""
    ended_at, game_id = position
    if stored := entries.of_game(db, game_id):
        week, month = periods.week_and_month(ended_at, time_zone)
        for old, new in zip(stored, _with_careers(db, stored), strict=True):
            if (old.week, old.month) != (week, month):
                entries.delete(db, old)
                standings.remove(db, old)
                _enter(db, new._replace(week=week, month=month))
            elif new != old:
                entries.save(db, new)
                standings.rerate(db, new)
    elif (match := games.load(db, game_id)) and match.is_ranked:
        derived = _with_careers(db, entries.derive(db, match, ended_at, time_zone))
        rivalries.change(db, derived, +1)
        for entry in derived:
            _enter(db, entry)
        return True
    return False


def _enter(db: Connection, entry: Entry) -> None:
    entries.save(db, entry)
    standings.add(db, entry)


def _with_careers(db: Connection, game: list[Entry]) -> list[Entry]:
    before = {entry.member: entries.career_before(db, entry.member, entry.position) for entry in game}
    stood_in = [entry.member for entry in game if entry.stood_in]
    unrated = [entry.member for entry in game if not entry.rated]
    first = game[0]
    context = GameContext(first.ended_at, first.season, first.against == Against.PEOPLE, len(unrated) < len(game))
    after = career.advance(before, {entry.member: entry.tally for entry in game}, context, stood_in, unrated)
    return [entry._replace(career=after[entry.member]) for entry in game]
