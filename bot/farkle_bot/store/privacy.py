"""All that is kept about one person, in every server: to hand over, or to erase."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from sqlite3 import Connection

from farkle_bot.engine.log import replay
from farkle_bot.engine.moves import Join, Resign, write_dice, write_move
from farkle_bot.store import champions, daily, drills, games, holds, pads, people, remnants, tournaments
from farkle_bot.store.league import members, results
from farkle_bot.store.queries import any_row, column

_KNOWN_USERS = """SELECT user_id FROM people UNION SELECT user_id FROM preferences UNION SELECT user_id FROM seats
    UNION SELECT user_id FROM entrants UNION SELECT organiser_id FROM tournaments
    UNION SELECT user_id FROM members UNION SELECT user_id FROM champions
    UNION SELECT owner_id FROM pads UNION SELECT user_id FROM pad_players
    UNION SELECT user_id FROM given_roles WHERE tries_left IS NULL
    UNION SELECT value FROM open_games CROSS JOIN games ON games.id = game_id, json_each(state, '$.seating.invited')"""
_GUESTS = "SELECT name FROM seats WHERE game_id = ? AND brought_by = ? ORDER BY seat"


def export(db: Connection, user_id: int) -> bytes:
    """Return a JSON file. Ids are strings, because many programs would round them as numbers."""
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
                "guests": column(db, _GUESTS, (game_id, seat)),
                "took_a_hint": bool(hinted),
                "score": score,
                "moves": _moves(db, game_id, seat),
            }
            for game_id, guild_id, channel_id, kind, status, ended_at, seat, name, hinted, score in seats
        ],
        "invitations": games.export_invitations(db, user_id),
        "names": people.export_user(db, user_id),
        "turn_mentions": people.nudges_of(db, user_id),
        "in_the_news": people.is_in_news(db, user_id),
        "champion_of": champions.export_user(db, user_id),
        "roles": champions.export_roles(db, user_id),
        "leaderboards": results.export_user(db, user_id),
        "daily_runs": daily.export_user(db, user_id),
        "drills": drills.export_user(db, user_id),
        "score_pads": pads.export_user(db, user_id),
        "tournaments": tournaments.export_user(db, user_id),
        "after_erasing": holds.export_user(db, user_id),
    }
    return json.dumps(kept, ensure_ascii=False, indent=1).encode()


def erase(db: Connection, user_id: int, now: float) -> int:
    """Turn the person's seats anonymous, and return how many. The moves stay, so that others' records hold.

    They must have left their games and tournaments, which `play.erasure` sees to.
    """
    remnants.note(db)
    own_games = games.outside_servers_of(db, user_id)
    members.hold_ratings(db, user_id, now)
    members.erase(db, user_id)
    people.erase_user(db, user_id)
    champions.erase_user(db, user_id)
    daily.erase_user(db, user_id, now)
    drills.erase_user(db, user_id)
    pads.erase_user(db, user_id)
    tournaments.erase_user(db, user_id)
    seats = games.erase_user(db, user_id)
    for game_id in own_games:  # Outside a server, a game is kept for its players' records alone.
        if not any_row(db, "SELECT 1 FROM seats WHERE game_id = ? AND user_id NOT NULL", (game_id,)):
            results.forget(db, game_id)
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    return seats


def known_users(db: Connection) -> Iterator[int]:
    """Yield everyone of whom anything is stored. The query runs only if the result is iterated."""
    yield from (user_id for (user_id,) in db.execute(_KNOWN_USERS) if user_id)


def _moves(db: Connection, game_id: int, seat: int) -> list[dict[str, object]]:
    """Return one seat's moves, by its own count of turns. The seed stays out, since the game may be running."""
    if (match := games.load(db, game_id)) is None or match.game is None:
        return []
    moves: list[dict[str, object]] = []
    for played in replay(games.load_log(db, match)):
        move, dice = played.step.move, played.step.dice
        mover = move.seat if isinstance(move, Resign) else played.before.current
        if mover == seat and not isinstance(move, Join):
            turn = played.before.seats[seat].turns + 1
            moves.append({"turn": turn, "move": write_move(move), "dice": write_dice(dice)})
    return moves
