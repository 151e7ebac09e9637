"""A server's seasons. The first has always been running."""

from sqlite3 import Connection

from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import MAX_SEASONS
from farkle_bot.store import servers
from farkle_bot.store.queries import first_value

_SET_BACK = 2 * 86_400  # A game from further ahead than this ended while the clock was wrong.


def current(db: Connection, guild_id: int) -> int:
    return at(db, guild_id, float("inf"))


def at(db: Connection, guild_id: int, moment: float) -> int:
    query = "SELECT number FROM seasons WHERE guild_id = ? AND began_at < ? ORDER BY number DESC LIMIT 1"
    return first_value(db, query, (guild_id, moment)) or 1


def span(db: Connection, guild_id: int, number: int) -> tuple[float | None, float | None]:
    """Return when a season began and ended. The first has no beginning, and the current one no end."""
    query = "SELECT number, began_at FROM seasons WHERE guild_id = ? AND number IN (?, ?)"
    began = dict(db.execute(query, (guild_id, number, number + 1)))
    return began.get(number), began.get(number + 1)


def begin(db: Connection, guild_id: int, number: int, now: float) -> None:
    """Start season `number`, which must be the next one."""
    running = current(db, guild_id)
    if number != running + 1:
        raise Refused(Why.SEASON_BEGUN, season=running)
    if number > MAX_SEASONS:
        raise Refused(Why.TOO_MANY_SEASONS)
    servers.add(db, guild_id)
    # Even if the clock was set back, no game that has ended may fall into the new season.
    query = "SELECT max(ended_at) FROM games WHERE guild_id = ? AND ended_at < ?"
    [(last_game,)] = db.execute(query, (guild_id, now + _SET_BACK))
    began_at = max(now, last_game or 0, span(db, guild_id, running)[0] or 0)
    db.execute("INSERT INTO seasons VALUES (?, ?, ?)", (guild_id, number, began_at))
