"""The days of the daily challenge, and who ran on them. Scores are read from the games themselves."""

from datetime import date
from sqlite3 import Connection
from typing import Any

import msgspec

from farkle_bot.engine.rules import Rules
from farkle_bot.model.daily import TURNS, Day, Run, latest_date
from farkle_bot.store import holds, servers
from farkle_bot.store.holds import Hold
from farkle_bot.store.queries import column, first_value

_DAYS = "SELECT guild_id, day, closes_at, rules, seed, anchor, best_turns FROM daily_days WHERE guild_id = ?"
_SCORE = "json_extract(state, '$.game.seats[0].score')"
_TURNS_TAKEN = "json_extract(state, '$.game.seats[0].turns')"


def add_day(db: Connection, day: Day) -> None:
    servers.add(db, day.guild_id)
    db.execute(
        "INSERT INTO daily_days (guild_id, day, closes_at, rules, seed) VALUES (?, ?, ?, ?, ?)",
        (*_key(day), day.closes_at, msgspec.json.encode(day.rules).decode(), day.seed),
    )


def load_day(db: Connection, guild_id: int, on: date) -> Day | None:
    return _day(db.execute(f"{_DAYS} AND day = ?", (guild_id, on.isoformat())).fetchone())


def latest_day(db: Connection, guild_id: int, now: float) -> Day | None:
    query = f"{_DAYS} AND day <= ? ORDER BY day DESC LIMIT 1"
    return _day(db.execute(query, (guild_id, latest_date(now).isoformat())).fetchone())


def neighbours(db: Connection, day: Day, now: float) -> tuple[date | None, date | None]:
    """Return the nearest days before and after this one that anybody played."""
    before, after = db.execute(
        "SELECT (SELECT max(day) FROM daily_runs WHERE guild_id = :guild AND day < :day),"
        " (SELECT min(day) FROM daily_runs WHERE guild_id = :guild AND day > :day AND day <= :latest)",
        {"guild": day.guild_id, "day": day.date.isoformat(), "latest": latest_date(now).isoformat()},
    ).fetchone()
    return date.fromisoformat(before) if before else None, date.fromisoformat(after) if after else None


def fix_anchor(db: Connection, day: Day, message_id: int) -> int:
    """Return the day's anchor, which becomes this message if it has none yet."""
    query = "UPDATE daily_days SET anchor = coalesce(anchor, ?) WHERE (guild_id, day) = (?, ?) RETURNING anchor"
    [(anchor,)] = db.execute(query, (message_id, *_key(day)))
    return int(anchor)


def save_best_turns(db: Connection, day: Day, turns: tuple[int, ...]) -> None:
    query = "UPDATE daily_days SET best_turns = ? WHERE (guild_id, day) = (?, ?)"
    db.execute(query, (msgspec.json.encode(turns).decode(), *_key(day)))


def add_run(db: Connection, day: Day, user_id: int, game_id: int) -> None:
    db.execute("INSERT INTO daily_runs VALUES (?, ?, ?, ?, 0)", (game_id, *_key(day), user_id))


def run_of(db: Connection, day: Day, user_id: int) -> int | None:
    """Return the id of this user's game on that day."""
    query = "SELECT game_id FROM daily_runs WHERE (user_id, guild_id, day) = (?, ?, ?)"
    return first_value(db, query, (user_id, *_key(day)))


def date_of(db: Connection, guild_id: int, game_id: int) -> date | None:
    day = first_value(db, "SELECT day FROM daily_runs WHERE game_id = ? AND guild_id = ?", (game_id, guild_id))
    return date.fromisoformat(day) if day else None


def ranking(db: Connection, day: Day) -> list[Run]:
    """Return the runs that have ended, best first. One that was cut short counts for what it had banked."""
    rows = db.execute(
        f"""SELECT rank() OVER (ORDER BY {_SCORE} DESC) AS place, id, runs.user_id,
            coalesce(people.name, seats.name), {_SCORE}, {_TURNS_TAKEN}, coalesce(username, ''), shared
        FROM daily_runs AS runs JOIN games ON id = runs.game_id JOIN seats ON seats.game_id = id
        LEFT JOIN people ON (people.guild_id, people.user_id) = (runs.guild_id, runs.user_id)
        WHERE (runs.guild_id, day) = (?, ?) AND status NOT IN ('playing', 'void') AND {_TURNS_TAKEN} > 0
        AND off_boards IS NOT 1 AND json_extract(state, '$.setup.by_a_judge') IS NOT 1
        AND json_extract(state, '$.dice_known') IS NOT 1
        ORDER BY place, ended_at, id""",
        _key(day),
    )
    return [Run(*row) for row in rows]


def mark_shared(db: Connection, game_id: int, sharing: int) -> bool:
    """Note how a run has been shared, and return False if it had been shared that way already."""
    query = "UPDATE daily_runs SET shared = :shared WHERE game_id = :game AND shared != :shared"
    return bool(db.execute(query, {"game": game_id, "shared": int(sharing)}).rowcount)


def latest_runs(db: Connection, guild_id: int, user_id: int, limit: int) -> list[tuple[date, int]]:
    """Return the date and the game id of this user's finished runs, newest first."""
    rows = db.execute(
        "SELECT day, id FROM daily_runs AS runs JOIN games ON id = game_id"
        " WHERE user_id = ? AND runs.guild_id = ? AND status = 'finished' ORDER BY day DESC LIMIT ?",
        (user_id, guild_id, limit),
    )
    return [(date.fromisoformat(day), game_id) for day, game_id in rows]


def has_lost_run(db: Connection, day: Day, user_id: int) -> bool:
    """True if this user had a run on that day, which an erasure or a restore has since taken from them."""
    return holds.binds(db, user_id, day.guild_id, Hold.DAILY_RUN, day.date.toordinal())


def open_runs(db: Connection, day: Day) -> list[int]:
    query = "SELECT game_id FROM daily_runs AS runs JOIN open_games USING (game_id) WHERE (runs.guild_id, day) = (?, ?)"
    return column(db, query, _key(day))


def export_user(db: Connection, user_id: int) -> list[dict[str, object]]:
    rows = db.execute(
        f"SELECT runs.guild_id, day, id, {_SCORE}, {_TURNS_TAKEN} FROM daily_runs AS runs JOIN games ON id = game_id"
        " WHERE user_id = ? ORDER BY id",
        (user_id,),
    )
    return [
        {"server": str(guild_id), "day": day, "game": game_id, "score": score, "turns": turns}
        for guild_id, day, game_id, score, turns in rows
    ]


def erase_user(db: Connection, user_id: int, now: float) -> None:
    """Make a person's runs anonymous. They get no second run on an open day, since they have seen its dice."""
    open_days = db.execute(
        "SELECT guild_id, day, closes_at FROM daily_runs JOIN daily_days USING (guild_id, day)"
        " WHERE user_id = ? AND closes_at > ?",
        (user_id, now),
    )
    for guild_id, day, closes_at in open_days.fetchall():
        holds.place(db, user_id, guild_id, Hold.DAILY_RUN, date.fromisoformat(day).toordinal(), until=closes_at)
    db.execute("UPDATE daily_runs SET user_id = NULL WHERE user_id = ?", (user_id,))


def days_completed(db: Connection, day: Day, user_id: int, latest: int = -1) -> list[date]:
    rows = db.execute(
        "SELECT day FROM daily_runs AS runs JOIN games ON id = game_id"
        f" WHERE user_id = ? AND runs.guild_id = ? AND day <= ? AND status = 'finished' AND {_TURNS_TAKEN} = ?"
        " ORDER BY day DESC LIMIT ?",
        (user_id, *_key(day), TURNS, latest),
    )
    return [date.fromisoformat(text) for (text,) in reversed(rows.fetchall())]


def _key(day: Day) -> tuple[int, str]:
    return day.guild_id, day.date.isoformat()


def _day(row: Any) -> Day | None:
    if row is None:
        return None
    guild_id, day, closes_at, rules, seed, anchor, best = row
    rules = msgspec.json.decode(rules, type=Rules)
    best_turns = tuple(msgspec.json.decode(best)) if best else None
    return Day(guild_id, date.fromisoformat(day), closes_at, rules, seed, anchor, best_turns)
