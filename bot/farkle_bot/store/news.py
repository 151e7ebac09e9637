"""Reads a server's news. Whoever is off the boards, or has asked to be left out, is not in it."""

from datetime import date, timedelta
from itertools import count, islice
from sqlite3 import Connection
from typing import Any

from farkle_bot.league import periods
from farkle_bot.league.boards import Against, By, board_key
from farkle_bot.model.news import PODIUM, TABLE, Item, News, Week, midnight
from farkle_bot.model.settings import ENGLISH
from farkle_bot.store import daily, people
from farkle_bot.store.games import PRIVATE
from farkle_bot.store.league import entries, leaderboards

_IN_SPAN = "games.guild_id = :guild AND games.ended_at >= :start AND games.ended_at < :end AND status = 'finished'"
_PLAYED = f"{_IN_SPAN} AND kind != 'daily' AND json_extract(state, '$.thrown')"
_RAN = """FROM daily_runs AS runs CROSS JOIN games ON id = game_id WHERE (runs.guild_id, day) = (:guild, :day)
    AND status != 'void' AND json_extract(state, '$.game.seats[0].turns')"""
_NAMED = """JOIN seats ON (seats.game_id, seats.seat) = (games.id, {seat})
    JOIN people ON (people.guild_id, people.user_id) = (games.guild_id, seats.user_id) AND NOT off_boards
    AND people.user_id NOT IN (SELECT user_id FROM preferences WHERE user_id = people.user_id AND NOT in_news)"""
_COUNTS = f"({PRIVATE} OR EXISTS (SELECT 1 FROM entries WHERE game_id = games.id))"  # Practice picks its own scoring.


def of_day(db: Connection, guild_id: int, on: date, time_zone: str, monday: date | None) -> News | None:
    """None if nobody played. With `monday`, it has that week too."""
    span = _span(guild_id, on, time_zone)
    last = db.execute(
        f"SELECT json_extract(state, '$.language') FROM games WHERE {_PLAYED}"
        f" UNION ALL SELECT json_extract(state, '$.language') {_RAN} LIMIT 1",
        span,
    ).fetchone()
    if last is None:
        return None
    day = daily.load_day(db, guild_id, on)
    runs, best = daily.ranking(db, day) if day else [], sum(day.best_turns) if day and day.best_turns else None
    named = [
        Item(run.name, run.username, run.score, run.place)
        for run in runs
        if run.user_id and people.is_in_news(db, run.user_id)
    ]
    return News(
        date=on,
        language=last[0] or ENGLISH,
        games=db.execute(f"SELECT count(*) FROM games WHERE {_PLAYED}", span).fetchone()[0],
        runs=len(runs),
        champion=_champion(db, span),
        podium=named[:PODIUM],
        best=best,
        beat_the_best=[each for each in named if best is not None and each.figure > best],
        streak=next(days for days in count(1) if not _was_played(db, _span(guild_id, on - timedelta(days), time_zone))),
        week=_week(db, _span(guild_id, monday, time_zone, 7), time_zone) if monday else None,
    )


def _span(guild_id: int, first: date, time_zone: str, days: int = 1) -> dict[str, Any]:
    start, end = midnight(first, time_zone), midnight(first, time_zone, days)
    return {"guild": guild_id, "day": first.isoformat(), "start": start, "end": end}


def _was_played(db: Connection, span: dict[str, Any]) -> bool:
    return db.execute(f"SELECT 1 {_RAN} UNION ALL SELECT 1 FROM games WHERE {_PLAYED}", span).fetchone() is not None


def _champion(db: Connection, span: dict[str, Any]) -> Item | None:
    """Of the day's last tournament to have one."""
    row = db.execute(
        f"""SELECT user_id, people.name, username FROM tournaments JOIN entrants
        ON (tournament_id, number) = (id, json_extract(state, '$.champion')) JOIN people USING (guild_id, user_id)
        WHERE id IN (SELECT json_extract(state, '$.tournament_id') FROM games WHERE {_PLAYED})
        AND NOT off_boards ORDER BY id DESC""",
        span,
    ).fetchone()
    return Item(row[1], row[2], 0) if row and people.is_in_news(db, row[0]) else None


def _week(db: Connection, span: dict[str, Any], time_zone: str) -> Week | None:
    scope = leaderboards.Scope(span["guild"], periods.week_and_month(span["start"], time_zone)[0], 0)
    boards = (scope.board(board_key(By.WINS, side)) for side in Against)
    board = next((each for each in boards if leaderboards.size(db, each)), None)
    lines = (line for line in leaderboards.lines(db, board) if people.is_in_news(db, line.user_id)) if board else ()
    table = [Item(line.name, line.username, line.wins, line.rank or 0) for line in islice(lines, TABLE) if line.wins]
    tallied = f"""SELECT people.name, username, best_turn FROM games CROSS JOIN entries ON entries.game_id = games.id
        {_NAMED.format(seat="entries.seat")} WHERE {_IN_SPAN}"""
    biggest = _top(db, f"{tallied} UNION ALL {_noted('best_bank')} AND {PRIVATE}", span)
    found = (table, _climber(db, span), biggest, _top(db, f"{_noted('worst_farkle')} AND {_COUNTS}", span))
    return Week(date.fromisoformat(span["day"]), *found) if any(found) else None


def _noted(field: str) -> str:
    """Of a match's field that holds a seat and its points."""
    named = _NAMED.format(seat=f"json_extract(state, '$.{field}[0]')")
    is_public = "coalesce(json_extract(state, '$.sealed_until'), 0) <= :end"  # A sprint may run past midnight.
    return f"""SELECT people.name, username, json_extract(state, '$.{field}[1]') FROM games {named}
        WHERE {_IN_SPAN} AND {is_public}"""


def _top(db: Connection, query: str, span: dict[str, Any]) -> Item | None:
    row = db.execute(f"{query} ORDER BY 3 DESC LIMIT 1", span).fetchone()
    return Item(*row) if row and row[2] else None


def _climber(db: Connection, span: dict[str, Any]) -> Item | None:
    def gain(member: int) -> int:
        before, after = (entries.career_before(db, member, (span[edge], 0)) for edge in ("start", "end"))
        return after.seasonal.points - before.rating_in(after.season).points

    rated = db.execute(
        f"""SELECT DISTINCT people.name, username, member FROM games CROSS JOIN entries ON entries.game_id = games.id
        {_NAMED.format(seat="entries.seat")} WHERE {_IN_SPAN} AND rated""",
        span,
    )
    gains = (Item(name, username, gain(member)) for name, username, member in rated.fetchall())
    return max((each for each in gains if each.figure > 0), key=lambda each: each.figure, default=None)
