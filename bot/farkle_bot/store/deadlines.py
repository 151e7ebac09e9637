"""Deadlines, and the heartbeat that tells how long the bot was down.

Deadlines and `alive_at` are in steady time, which only ever grows. All other times are the calendar's.
So is the deadline of a run, which is an open game with no place.
"""

from sqlite3 import Connection

from farkle_bot.model.timing import HORIZON, Moment
from farkle_bot.store.games import IS_RUN
from farkle_bot.store.queries import column
from farkle_bot.store.shards import IN_SHARDS, Shards

# Heartbeats of any layout of shards count, because a host may change the layout between two runs.
_LAST_BEAT = """(
    SELECT {} FROM heartbeats WHERE (guild_id >> 22) % shard_count BETWEEN first_shard AND last_shard
    ORDER BY alive_at DESC
)"""
# A `drawn_to` in the future was written by a wrong clock, so the whole last day is taken to be undrawn.
_DRAWN = "iif(drawn_to <= :calendar + 300, drawn_to, :calendar - 86400)"
_LAST_ALIVE = _LAST_BEAT.format("alive_at")
_LAST_DRAWN = _LAST_BEAT.format(_DRAWN)
_OWN_DRAWN = f"""coalesce((
    SELECT {_DRAWN} FROM heartbeats
    ORDER BY (shard_count, first_shard, last_shard) = (:total, :first, :last) DESC, alive_at DESC
), :calendar)"""
_SOON = 300
_IN_FLIGHT = 30  # discord.py can spend this long retrying one request.


def beat(db: Connection, shards: Shards, now: Moment, drawn_to: float | None = None) -> None:
    """Note that the bot is running and, if it is known, up to when all changes are on their boards."""
    db.execute(
        f"INSERT OR REPLACE INTO heartbeats VALUES (:total, :first, :last, :steady, coalesce(:drawn_to, {_OWN_DRAWN}))",
        shards._asdict() | now._asdict() | {"drawn_to": drawn_to},
    )


def due_soon(db: Connection, shards: Shards, now: Moment) -> list[int]:
    """Return the ids of the games that are due within the horizon, the earliest first."""
    query = f"""SELECT game_id FROM open_games WHERE due <= max(:calendar, :steady) + {HORIZON} AND {IN_SHARDS}
        AND due <= iif(place IS NULL, :calendar, :steady) + {HORIZON} ORDER BY due"""
    return column(db, query, shards._asdict() | now._asdict())


def credit_downtime(db: Connection, shards: Shards, now: Moment) -> list[int]:
    """Give every deadline the time that it had left, and return the games whose boards may be wrong.

    Those are the games that changed after the boards were last known to be right, and those counting down
    to a moment that is near or past.
    """
    values = shards._asdict() | now._asdict()
    behind = column(
        db,
        f"""SELECT game_id FROM (
            SELECT game_id, guild_id, active_at, due FROM open_games WHERE place NOT NULL
            UNION ALL
            SELECT id, guild_id, ended_at, NULL FROM games
            WHERE NOT {IS_RUN} AND ended_at >= {_OWN_DRAWN} - {_IN_FLIGHT}
        ) WHERE {IN_SHARDS}
        AND (due <= :steady + {_SOON} OR active_at >= coalesce({_LAST_DRAWN}, active_at) - {_IN_FLIGHT})
        ORDER BY active_at DESC""",
        values,
    )
    # A move just after the last heartbeat shows that the bot was still up.
    stopped = f"iif(active_at - {_LAST_ALIVE} NOT BETWEEN 0 AND {HORIZON}, {_LAST_ALIVE}, active_at)"
    query = f"UPDATE open_games SET due = due + :steady - {stopped} WHERE {IN_SHARDS} AND place NOT NULL"
    db.execute(query, values)
    db.execute(
        f"""UPDATE tournaments SET state = json_set(state, '$.sign_up_until',
        json_extract(state, '$.sign_up_until') + coalesce(:steady - {_LAST_ALIVE}, 0)) WHERE live AND {IN_SHARDS}""",
        values,
    )
    beat(db, shards, now)
    return behind


def count_open(db: Connection, shards: Shards) -> int:
    return int(db.execute(f"SELECT count(*) FROM open_games WHERE {IN_SHARDS}", shards._asdict()).fetchone()[0])


def latest_beat(db: Connection) -> float:
    return float(db.execute("SELECT coalesce(max(alive_at), 0) FROM heartbeats").fetchone()[0])


def latest_beat_of(db: Connection, shards: Shards) -> float:
    query = "SELECT coalesce(max(alive_at), 0) FROM heartbeats WHERE (shard_count, first_shard, last_shard) = (?, ?, ?)"
    return float(db.execute(query, shards).fetchone()[0])
