"""Reads a server's news. Whoever is off the boards, or has asked to be left out, is not in it."""

from datetime import date, timedelta
from itertools import count, takewhile
from sqlite3 import Connection
from typing import Any

from farkle_bot.league import periods
from farkle_bot.league.boards import Against, By, board_key
from farkle_bot.model.news import PODIUM, TABLE, Mention, News, Title, Week, midnight
from farkle_bot.model.settings import ENGLISH
from farkle_bot.model.tournament import Format
from farkle_bot.store import daily, people
from farkle_bot.store.games import IS_RUN
from farkle_bot.store.league import entries, leaderboards
from farkle_bot.store.queries import any_row

_IN_SPAN = "games.guild_id = :guild AND games.ended_at >= :start AND games.ended_at < :end AND status = 'finished'"
_PLAYED = f"{_IN_SPAN} AND kind != 'daily' AND json_extract(state, '$.thrown')"
_ENDED = """tournaments.guild_id = :guild
    AND json_extract(state, '$.ended_at') >= :start AND json_extract(state, '$.ended_at') < :end"""
_HAS_CHAMPION = "json_extract(state, '$.champion') NOT NULL"
_SPRINTED = f"""FROM tournaments WHERE {_ENDED}
    AND EXISTS (SELECT 1 FROM json_each(state, '$.runs') WHERE json_extract(value, '$.turns'))"""
_RAN = """FROM daily_runs AS runs CROSS JOIN games ON id = game_id WHERE (runs.guild_id, day) = (:guild, :day)
    AND status != 'void' AND json_extract(state, '$.game.seats[0].turns')"""
_JOIN_NAMES = """JOIN seats ON (seats.game_id, seats.seat) = (games.id, {seat})
    JOIN people ON (people.guild_id, people.user_id) = (games.guild_id, seats.user_id) AND NOT off_boards
    AND people.user_id NOT IN (SELECT user_id FROM preferences WHERE user_id = people.user_id AND NOT in_news)"""
# Practice is left out of records, since its player picks the scoring.
_NOT_PRACTICE = f"({IS_RUN} OR EXISTS (SELECT 1 FROM entries WHERE game_id = games.id))"


def of_day(db: Connection, guild_id: int, on: date, time_zone: str, monday: date | None) -> News | None:
    """Return a day's news, or None if nobody played. With `monday`, it covers that week too."""
    was_played = _was_played(db, _span(guild_id, on, time_zone))
    return as_it_stands(db, guild_id, on, time_zone, monday) if was_played else None


def as_it_stands(db: Connection, guild_id: int, on: date, time_zone: str, monday: date | None) -> News:
    """Return a day's news, even if voids have left nothing of it."""
    span = _span(guild_id, on, time_zone)
    day = daily.load_day(db, guild_id, on)
    runs = daily.ranking(db, day) if day else []
    best = sum(day.best_turns) if day and day.best_turns else None
    named = [
        Mention(run.name, run.username, run.score, run.place)
        for run in runs
        if run.user_id and people.is_in_news(db, run.user_id)
    ]
    return News(
        date=on,
        language=_language_played_in(db, span) or ENGLISH,
        games=db.execute(f"SELECT count(*) FROM games WHERE {_PLAYED} AND NOT {IS_RUN}", span).fetchone()[0],
        runs=len(runs),
        sprints=db.execute(f"SELECT count(*) {_SPRINTED}", span).fetchone()[0],
        titles=_titles(db, span),
        podium=[each for each in named if each.place <= PODIUM],
        best=best,
        beat_the_best=[each for each in named if best is not None and each.figure > best],
        streak=next(days for days in count(1) if not _was_played(db, _span(guild_id, on - timedelta(days), time_zone))),
        week=_week(db, _span(guild_id, monday, time_zone, 7), time_zone) if monday else None,
    )


def is_being_recounted(db: Connection, guild_id: int) -> bool:
    return any_row(db, "SELECT 1 FROM leagues WHERE guild_id = ? AND recount_at NOT NULL", (guild_id,))


def _span(guild_id: int, first: date, time_zone: str, days: int = 1) -> dict[str, Any]:
    start, end = midnight(first, time_zone), midnight(first, time_zone, days)
    return {"guild": guild_id, "day": first.isoformat(), "start": start, "end": end}


def _was_played(db: Connection, span: dict[str, Any]) -> bool:
    return _language_played_in(db, span) is not None


def _language_played_in(db: Connection, span: dict[str, Any]) -> str | None:
    """Return the language of one of the span's games, tournaments or daily runs, or None if it had none."""
    sources = (f"FROM games WHERE {_PLAYED}", _SPRINTED, _RAN, f"FROM tournaments WHERE {_ENDED} AND {_HAS_CHAMPION}")
    language = "coalesce(json_extract(state, '$.location.language'), json_extract(state, '$.language'))"
    query = " UNION ALL ".join(f"SELECT {language} {source}" for source in sources)
    row = db.execute(f"{query} LIMIT 1", span).fetchone()
    return (row[0] or ENGLISH) if row else None


def _titles(db: Connection, span: dict[str, Any]) -> list[Title]:
    rows = db.execute(
        f"""SELECT user_id, people.name, username, json_extract(state, '$.format') FROM tournaments JOIN entrants
        ON (tournament_id, number) = (id, json_extract(state, '$.champion')) JOIN people USING (guild_id, user_id)
        WHERE {_ENDED} AND NOT off_boards ORDER BY json_extract(state, '$.ended_at'), id""",
        span,
    )
    return [
        Title(Mention(name, username, 0), Format(kind or Format.KNOCKOUT))
        for user_id, name, username, kind in rows.fetchall()
        if people.is_in_news(db, user_id)
    ]


def _week(db: Connection, span: dict[str, Any], time_zone: str) -> Week | None:
    scope = leaderboards.Scope(span["guild"], periods.week_and_month(span["start"], time_zone)[0], 0)
    boards = (scope.board(board_key(By.WINS, side)) for side in Against)
    board = next((each for each in boards if leaderboards.size(db, each)), None)
    lines = (line for line in leaderboards.lines(db, board) if people.is_in_news(db, line.user_id)) if board else ()
    placed = takewhile(lambda line: line.wins and (line.rank or 0) <= TABLE, lines)
    table = [Mention(line.name, line.username, line.wins, line.rank or 0) for line in placed]
    tallied = f"""SELECT people.name, username, best_turn FROM games CROSS JOIN entries ON entries.game_id = games.id
        {_JOIN_NAMES.format(seat="entries.seat")} WHERE {_IN_SPAN}"""
    biggest = _top(db, f"{tallied} UNION ALL {_highlight_query('best_bank')} AND {IS_RUN}", span)
    worst = _top(db, f"{_highlight_query('worst_farkle')} AND {_NOT_PRACTICE}", span)
    found = (table, _climbers(db, span), biggest, worst)
    return Week(date.fromisoformat(span["day"]), *found) if any(found) else None


def _highlight_query(field: str) -> str:
    """Return a query for the person and the points in one of a match's highlights."""
    named = _JOIN_NAMES.format(seat=f"json_extract(state, '$.highlights.{field}[0]')")
    is_public = "coalesce(json_extract(state, '$.dice.sealed_until'), 0) <= :end"  # A sprint may run past midnight.
    return f"""SELECT people.name, username, json_extract(state, '$.highlights.{field}[1]') FROM games {named}
        WHERE {_IN_SPAN} AND {is_public} AND json_extract(state, '$.dice_known') IS NOT 1"""


def _top(db: Connection, query: str, span: dict[str, Any]) -> list[Mention]:
    return _best([Mention(name, username, figure or 0) for name, username, figure in db.execute(query, span)])


def _best(items: list[Mention]) -> list[Mention]:
    """Return everyone who has the highest figure, once each, if it is above 0."""
    top = max((each.figure for each in items), default=0)
    return sorted({each for each in items if each.figure == top}) if top > 0 else []


def _climbers(db: Connection, span: dict[str, Any]) -> list[Mention]:
    def gain(member: int) -> int:
        before, after = (entries.career_before(db, member, (span[edge], 0)) for edge in ("start", "end"))
        return after.seasonal.points - before.rating_in(after.season).points

    rated = db.execute(
        f"""SELECT DISTINCT people.name, username, member FROM games CROSS JOIN entries ON entries.game_id = games.id
        {_JOIN_NAMES.format(seat="entries.seat")} WHERE {_IN_SPAN} AND rated""",
        span,
    )
    return _best([Mention(name, username, gain(member)) for name, username, member in rated.fetchall()])
