"""Keeps every leaderboard's lines up to date as entries come and go. `leaderboards` reads them."""

from collections.abc import Iterator
from sqlite3 import Connection

from farkle_bot.league.boards import GAMES_FOR_A_RATE, By, board_key, division
from farkle_bot.league.periods import ALL_TIME, LONGER_THAN_A_MONTH
from farkle_bot.model.standings import PROVISIONAL
from farkle_bot.store.league import entries
from farkle_bot.store.league.entries import Entry
from farkle_bot.store.queries import first_value

_COUNT = """
    INSERT INTO standings (member, period, board, guild_id, score, tie, games, wins)
    VALUES (:member, :period, :board, :guild_id, {first}, :games, :games, :wins)
    ON CONFLICT DO UPDATE SET games = games + :games, wins = wins + :wins, score = {score}, tie = {tie}"""
_COUNTS = {
    By.WINS: _COUNT.format(first=":wins", score="wins + :wins", tie="games + :games"),
    By.RATE: _COUNT.format(
        first="NULL",
        score=f"iif(games + :games >= {GAMES_FOR_A_RATE}, 1.0 * (wins + :wins) / (games + :games), NULL)",
        tie=f"iif(games + :games >= {GAMES_FOR_A_RATE}, -(games + :games), 1)",
    ),
}
_OFFER = """
    INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?, ?)
    ON CONFLICT DO UPDATE SET (score, tie, games, ended_at, game_id)
        = (excluded.score, excluded.tie, excluded.games, excluded.ended_at, excluded.game_id)
    WHERE """
_IF_BETTER = "(-excluded.score, excluded.ended_at, excluded.game_id) < (-score, ended_at, game_id)"
_IF_NEWER = "(excluded.ended_at, excluded.game_id) >= (ended_at, game_id)"
_NEXT_BEST = {
    By.TURN: "scoring = :scoring AND best_turn IS NOT NULL ORDER BY best_turn DESC, ended_at, game_id",
    By.FASTEST: "scoring = :scoring AND target = :target AND against = :against AND winning_turns IS NOT NULL"
    " ORDER BY winning_turns, ended_at, game_id",
    By.RATING: "rated AND ended_at BETWEEN :since AND :ended_at AND (:period = 'all' OR season = :season)"
    " ORDER BY ended_at DESC, game_id DESC",
}


def add(db: Connection, entry: Entry) -> None:
    if guild_id := _shown_in(db, entry):
        _count(db, guild_id, entry, +1)
        for by, period in _boards_entered(entry):
            _offer(db, guild_id, entry, by, period)


def rerate(db: Connection, entry: Entry) -> None:
    """Show the rating of an entry whose career was worked out again."""
    if entry.rated and (guild_id := _shown_in(db, entry)):
        for period in entry.periods:
            _offer(db, guild_id, entry, By.RATING, period)


def remove(db: Connection, entry: Entry) -> None:
    """Undo `add` for an entry that has been deleted. A line that it held goes to the member's next best."""
    if not (guild_id := _shown_in(db, entry)):
        return
    _count(db, guild_id, entry, -1)
    db.execute("DELETE FROM standings WHERE member = ? AND games = 0 AND game_id IS NULL", (entry.member,))
    for by, period in _boards_entered(entry):
        line = (entry.member, period, _board(entry, by, period), entry.game_id)
        if db.execute("DELETE FROM standings WHERE (member, period, board, game_id) = (?, ?, ?, ?)", line).rowcount:
            for heir in _next_best(db, entry, by, period):
                _offer(db, guild_id, heir, by, period)


def _next_best(db: Connection, entry: Entry, by: By, period: str) -> list[Entry]:
    """Return the entry that takes over the line that `entry` held, in a list that is empty if there is none."""
    within = dict(zip(entry.periods, ("1", "season = :season", "month = :month", "week = :week"), strict=True))
    since = entry.ended_at - LONGER_THAN_A_MONTH if period in (entry.month, entry.week) else 0
    heir = f"SELECT ended_at, game_id FROM entries WHERE member = :member AND {within[period]} AND {_NEXT_BEST[by]}"
    values = entry._asdict() | {"period": period, "since": since}
    return entries.select(db, f"member = :member AND (ended_at, game_id) = ({heir} LIMIT 1)", values)


def _shown_in(db: Connection, entry: Entry) -> int | None:
    """Return the server id for a member's lines. It is negated if they are off the boards, and None if erased."""
    query = "SELECT iif(off_boards, -guild_id, guild_id) FROM named_members WHERE id = ?"
    return first_value(db, query, (entry.member,))


def _count(db: Connection, guild_id: int, entry: Entry, games: int) -> None:
    change = {"member": entry.member, "guild_id": guild_id, "games": games, "wins": games if entry.tally.won else 0}
    for by, statement in _COUNTS.items():
        board = board_key(by, entry.against)
        db.executemany(statement, [change | {"period": period, "board": board} for period in entry.periods])


def _boards_entered(entry: Entry) -> Iterator[tuple[By, str]]:
    figures = {By.TURN: entry.tally.best_turn, By.FASTEST: entry.tally.winning_turns, By.RATING: entry.rated}
    return ((by, period) for by, figure in figures.items() if figure for period in entry.periods)


def _board(entry: Entry, by: By, period: str) -> str:
    season = 0 if period == ALL_TIME else entry.season
    return board_key(by, entry.against, division(by, entry.scoring, entry.target, season))


def _offer(db: Connection, guild_id: int, entry: Entry, by: By, period: str) -> None:
    if by is By.RATING:
        rating = entry.career.lifetime if period == ALL_TIME else entry.career.seasonal
        figures = (rating.points + (PROVISIONAL if rating.provisional else 0), -rating.mu, rating.games)
    else:
        score = (entry.tally.best_turn or 0) if by is By.TURN else -(entry.tally.winning_turns or 0)
        figures = (score, entry.ended_at, 0)
    db.execute(
        _OFFER + (_IF_NEWER if by is By.RATING else _IF_BETTER),
        (entry.member, period, _board(entry, by, period), guild_id, *figures, *entry.position),
    )
