"""Reads leaderboards. The cost of a page depends on how many people are ranked, and not on how many games."""

from collections.abc import Iterator
from dataclasses import replace
from sqlite3 import Connection
from typing import Any, NamedTuple

from farkle_bot.engine.rules import Rules
from farkle_bot.league import periods
from farkle_bot.league.boards import Against, By, board_key, division, scoring_key
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import ALL_TIME, MONTH, PAGE_SIZE, SEASON, WEEK, Lead, Line, Page, Query, page_count
from farkle_bot.store import games, people, servers
from farkle_bot.store.league import members, recounts, seasons

_MOST_DIVISIONS = 25

_ON_BOARD = "standings.guild_id = :guild AND period = :period AND board = :board AND score IS NOT NULL"
_COUNT = f"SELECT count(*) FROM standings WHERE {_ON_BOARD}"
_LINES = "SELECT user_id, name, score, games, wins, game_id, username FROM standings JOIN named_members ON id = member"


class Scope(NamedTuple):
    """A period as it is stored. `season` is whose ratings it shows, and 0 for those that are never reset."""

    guild_id: int
    period: str
    season: int

    def board(self, key: str) -> dict[str, Any]:
        return {"guild": self.guild_id, "period": self.period, "board": key}


def scope_of(db: Connection, guild_id: int, period: str, now: float) -> Scope:
    season = seasons.current(db, guild_id)
    if period == ALL_TIME:
        return Scope(guild_id, periods.ALL_TIME, 0)
    if period in (WEEK, MONTH):
        week, month = periods.week_and_month(now, servers.load(db, guild_id).time_zone)
        return Scope(guild_id, week if period == WEEK else month, season)
    if period != SEASON and not (period.isdecimal() and 1 <= int(period) <= season):
        raise Refused(Why.NO_SUCH_SEASON, asked=period, season=season)
    number = season if period == SEASON else int(period)
    return Scope(guild_id, periods.season_key(number), number)


def page(db: Connection, guild_id: int, query: Query, user_id: int, now: float) -> Page:
    """Return one page of a board, and this user's line wherever it is."""
    settings = servers.load(db, guild_id)
    scope = scope_of(db, guild_id, query.period, now)
    member = members.find(db, guild_id, user_id)
    against = query.against or _likely_opponents(db, scope, query.by)
    chosen, offered = _choose_division(db, scope, replace(query, against=against), settings.rules)
    board = scope.board(board_key(query.by, against, chosen))
    ranked = size(db, board)
    number = min(max(query.page, 0), page_count(ranked) - 1)
    shown = list(lines(db, board, number * PAGE_SIZE, PAGE_SIZE))
    own = line_of(db, board, member)
    example = games.load(db, shown[0].game_id or 0) if shown and query.by.is_record else None
    return Page(
        query=replace(query, against=against, division=chosen if query.by.is_record else "", page=number),
        lines=shown,
        own=own,
        ranked=ranked,
        divisions=offered,
        scoring=example.rules.scoring if example else None,
        season=seasons.current(db, guild_id),
        span=seasons.span(db, guild_id, scope.season),
        time_zone=settings.time_zone,
        recounting=recounts.is_behind(db, guild_id),
        off_boards=people.is_off_boards(db, guild_id, user_id),
        lead=_lead(db, board),
        next_ahead=next_ahead(db, board, own),
    )


def size(db: Connection, board: dict[str, Any]) -> int:
    return int(db.execute(_COUNT, board).fetchone()[0])


def lines(db: Connection, board: dict[str, Any], skip: int = 0, limit: int = -1) -> Iterator[Line]:
    """Yield a board's lines, the best first."""
    rows = db.execute(
        f"""{_LINES} WHERE period = :period AND board = :board AND member IN (
            SELECT member FROM standings WHERE {_ON_BOARD} ORDER BY score DESC, tie, member LIMIT :limit OFFSET :skip
        ) ORDER BY score DESC, tie, member""",
        board | {"limit": limit, "skip": skip},
    )
    last = None
    for place, row in enumerate(rows, skip + 1):
        line = Line(place, *row)
        if last is None:
            line = line._replace(rank=_rank(db, board, line.score))
        elif line.score == last.score:
            line = line._replace(rank=last.rank)
        yield line
        last = line


def line_of(db: Connection, board: dict[str, Any], member: int | None) -> Line | None:
    query = f"{_LINES} WHERE member = :member AND period = :period AND board = :board AND NOT off_boards"
    row = db.execute(query, board | {"member": member}).fetchone()
    return Line(_rank(db, board, row[2]), *row) if row else None


def next_ahead(db: Connection, board: dict[str, Any], line: Line | None) -> Line | None:
    """Return the nearest line with a better score, or None for someone who leads or has no rank."""
    if line is None or line.rank is None or line.rank == 1:
        return None
    people_ahead = line.rank - 1
    return next(lines(db, board, skip=people_ahead - 1, limit=1))


def divisions(db: Connection, scope: Scope, by: By, against: Against) -> Iterator[str]:
    """Yield the divisions in which someone is ranked. Each takes one seek, however long its board is."""
    prefix = board_key(by, against)
    query = (
        "SELECT board FROM standings WHERE guild_id = :guild AND period = :period AND board {} :board"
        " AND score IS NOT NULL ORDER BY board LIMIT 1"
    )
    row = db.execute(query.format(">="), scope.board(prefix)).fetchone()
    while row and row[0].startswith(prefix):
        yield row[0].removeprefix(prefix)
        row = db.execute(query.format(">"), scope.board(row[0])).fetchone()


def _lead(db: Connection, board: dict[str, Any]) -> Lead | None:
    top = list(lines(db, board, limit=2))
    if not top:
        return None
    [(sharers,)] = db.execute(f"{_COUNT} AND score = :score", board | {"score": top[0].score})
    return Lead(top[0], top[1] if len(top) > 1 else None, sharers)


def _rank(db: Connection, board: dict[str, Any], score: float | None) -> int | None:
    if score is None:
        return None
    [(ahead,)] = db.execute(f"{_COUNT} AND score > :score", board | {"score": score})
    return int(ahead) + 1


def _likely_opponents(db: Connection, scope: Scope, by: By) -> Against:
    """Choose people, unless only computers have been played."""
    if not by.splits_opponents:
        return Against.PEOPLE
    played = (side for side in Against if next(divisions(db, scope, By.WINS, side), None) is not None)
    return next(played, Against.PEOPLE)


def _choose_division(db: Connection, scope: Scope, query: Query, rules: Rules) -> tuple[str, list[str]]:
    """Return the division to show and those to offer. The server's own rules come first, if anyone has played them."""
    usual = division(query.by, scoring_key(rules.scoring), rules.target, scope.season)
    if not query.by.is_record:
        return usual, []
    found = divisions(db, scope, query.by, query.against or Against.PEOPLE)
    offered = sorted(found, key=lambda each: (each not in (usual, query.division), each != usual, len(each)))
    return query.division or next(iter(offered), usual), offered[:_MOST_DIVISIONS]
