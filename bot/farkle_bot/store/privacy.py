"""All that is kept about one person, in every server: to hand over, or to erase."""

import json
from datetime import UTC, datetime
from sqlite3 import Connection

from farkle_bot.engine.errors import Refusal
from farkle_bot.store import daily, tournaments
from farkle_bot.store.league import results
from farkle_bot.store.match import ANONYMOUS


class StillInPlay(Refusal):
    """Something that has not ended still needs to know who this person is."""


def export(db: Connection, user_id: int) -> bytes:
    """A JSON file. Ids are strings, because many programs would round them as numbers."""
    seats = db.execute(
        "SELECT id, guild_id, channel_id, kind, status, ended_at, seat, name, hinted,"
        " json_extract(state, '$.game.seats[' || seat || '].score')"
        " FROM seats JOIN games ON id = game_id WHERE user_id = ? ORDER BY id",
        (user_id,),
    )
    kept = {
        "user": str(user_id),
        "games": [
            {
                "game": game_id,
                "server": str(guild_id),
                "channel": str(channel_id),
                "kind": kind,
                "status": status,
                "ended": ended_at and datetime.fromtimestamp(ended_at, UTC).isoformat(timespec="seconds"),
                "seat": seat,
                "name": name,
                "took_a_hint": bool(hinted),
                "score": score,
            }
            for game_id, guild_id, channel_id, kind, status, ended_at, seat, name, hinted, score in seats
        ],
        "leaderboards": results.export_user(db, user_id),
        "daily_runs": daily.export_user(db, user_id),
        "tournaments": tournaments.export_user(db, user_id),
    }
    return json.dumps(kept, ensure_ascii=False, indent=1).encode()


def erase(db: Connection, user_id: int, now: float) -> int:
    """Turn the person's seats anonymous, and return how many. The moves stay, so that others' records hold."""
    _require_out_of_play(db, user_id, now)
    for store in (results, daily, tournaments):
        store.erase_user(db, user_id)
    return db.execute("UPDATE seats SET user_id = NULL, name = ? WHERE user_id = ?", (ANONYMOUS, user_id)).rowcount


def _require_out_of_play(db: Connection, user_id: int, now: float) -> None:
    if daily.has_open_day(db, user_id, now):
        raise StillInPlay("You have seen today's daily dice, so nothing was erased. Try again once the day closes.")
    if tournaments.is_entered(db, user_id):
        raise StillInPlay("You are in a tournament, so nothing was erased. Leave it, or let it end, and try again.")
    query = "SELECT channel_id FROM seats JOIN open_games USING (game_id) WHERE user_id = ?"
    if row := db.execute(query, (user_id,)).fetchone():
        where = f" in <#{row[0]}>" if row[0] else ""
        raise StillInPlay(f"A game of yours{where} has not ended, so nothing was erased. Try again once it has.")
