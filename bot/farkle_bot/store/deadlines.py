"""The open games' deadlines, and the heartbeat that tells how long the bot was down."""

from sqlite3 import Connection

from farkle_bot.store.shards import MINDED, Shards

# Heartbeats of any layout of shards count, because a host may change the layout between two runs.
_LAST_BEAT = """coalesce((
    SELECT max({column}) FROM heartbeats WHERE (guild_id >> 22) % shard_count BETWEEN first_shard AND last_shard
), active_at)"""
_LAST_ALIVE, _LAST_DRAWN = (_LAST_BEAT.format(column=column) for column in ("alive_at", "drawn_to"))
_OWN_DRAWN = """coalesce(
    (SELECT drawn_to FROM heartbeats WHERE (shard_count, first_shard, last_shard) = (:total, :first, :last)),
    (SELECT max(drawn_to) FROM heartbeats),
    :now
)"""
_SOON = 300
_IN_FLIGHT = 30  # discord.py can spend this long retrying one request.


def beat(db: Connection, shards: Shards, now: float, drawn_to: float | None = None) -> None:
    """Note that the bot is running and, if it is known, up to when all changes are on their boards."""
    db.execute(
        f"INSERT OR REPLACE INTO heartbeats VALUES (:total, :first, :last, :now, coalesce(:drawn_to, {_OWN_DRAWN}))",
        shards._asdict() | {"now": now, "drawn_to": drawn_to},
    )


def due_by(db: Connection, shards: Shards, moment: float) -> list[int]:
    """The ids of the games that are due by `moment`, the earliest first."""
    query = f"SELECT game_id FROM open_games WHERE due <= :moment AND {MINDED} ORDER BY due"
    return [game_id for (game_id,) in db.execute(query, shards._asdict() | {"moment": moment})]


def credit_downtime(db: Connection, shards: Shards, now: float) -> list[int]:
    """Push deadlines back by the time that the bot was down, and return the games whose boards may be wrong.

    Those are the games that changed after the boards were last known to be right, and those counting down
    to a moment that is near or past.
    """
    values = shards._asdict() | {"now": now}
    behind = db.execute(
        f"""SELECT game_id FROM (
            SELECT game_id, guild_id, active_at, due FROM open_games WHERE channel_id IS NOT NULL
            UNION ALL
            SELECT id, guild_id, ended_at, NULL FROM games
            WHERE kind != 'daily' AND ended_at >= {_OWN_DRAWN} - {_IN_FLIGHT}
        ) WHERE {MINDED} AND (due <= :now + {_SOON} OR active_at >= {_LAST_DRAWN} - {_IN_FLIGHT})
        ORDER BY active_at DESC""",
        values,
    ).fetchall()
    db.execute(
        f"UPDATE open_games SET due = due + max(0, :now - max(active_at, {_LAST_ALIVE}))"
        f" WHERE {MINDED} AND channel_id IS NOT NULL",
        values,
    )
    beat(db, shards, now)
    return [game_id for (game_id,) in behind]
