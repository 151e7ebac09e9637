"""Reads all that is known of one person's play in one server."""

from itertools import islice
from sqlite3 import Connection

from farkle_bot.league.boards import Against, By, board_key, scoring_key
from farkle_bot.league.career import Career
from farkle_bot.league.ratings import START
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import ALL_TIME, SEASON, Line, Profile, Sample
from farkle_bot.store import games, people, servers
from farkle_bot.store.league import entries, leaderboards, members, recounts, rivalries, seasons

CHARTED_GAMES = 100
_REVIEWED_GAMES = 5
_GAMES_READ_FOR_A_CHART = 3 * CHARTED_GAMES  # Rematches past the day's limit add no point to it.
_SCORINGS_SHOWN = 3
_NEWEST_FIRST = "ORDER BY ended_at DESC, game_id DESC"


def load(db: Connection, guild_id: int, user_id: int, viewer_id: int, now: float) -> Profile | None:
    """Return a profile, or None for someone with no ranked game. One's own profile shows one's usual rival."""
    if (person := people.find(db, guild_id, user_id)) and person.off_boards:
        raise Refused(Why.OFF_BOARDS, name=person.name)
    member = members.find(db, guild_id, user_id)
    if member is None or (career := entries.career_before(db, member)) == Career():
        return None
    season = leaderboards.scope_of(db, guild_id, SEASON, now)
    rating_board = season.board(board_key(By.RATING, Against.PEOPLE, str(season.season)))
    standing = leaderboards.line_of(db, rating_board, member)
    return Profile(
        career=career,
        season=season.season,
        standing=standing,
        ratings=_ratings(db, member, season),
        best_turns=_best_turns(db, leaderboards.scope_of(db, guild_id, ALL_TIME, now), member),
        head_to_head=rivalries.head_to_head(db, member, None if viewer_id == user_id else viewer_id),
        samples=_samples(db, member),
        recounting=recounts.is_behind(db, guild_id),
        rated_people=leaderboards.size(db, rating_board),
        next_ahead=leaderboards.next_ahead(db, rating_board, standing),
    )


def feats(db: Connection, guild_id: int, user_id: int) -> int:
    member = members.find(db, guild_id, user_id)
    return 0 if member is None else entries.career_before(db, member).feats


def _ratings(db: Connection, member: int, season: leaderboards.Scope) -> list[tuple[int, int]]:
    began, _ = seasons.span(db, season.guild_id, season.season)
    careers = db.execute(
        f"SELECT career FROM entries WHERE member = ? AND ended_at > ? AND rated {_NEWEST_FIRST} LIMIT ?",
        (member, began or 0, _GAMES_READ_FOR_A_CHART),
    )
    ratings = (entries.read_career(career).seasonal for (career,) in careers)
    points = {rating.games: rating.points for rating in ratings}
    if min(points, default=0) <= 1:
        points[0] = START
    return sorted(points.items())[-CHARTED_GAMES - 1 :]


def _best_turns(db: Connection, scope: leaderboards.Scope, member: int) -> dict[str, Line]:
    """Return the member's best turn under each scoring table, the server's own first."""
    usual = scoring_key(servers.load(db, scope.guild_id).rules.scoring)
    prefix = board_key(By.TURN, Against.PEOPLE)
    boards = db.execute(
        "SELECT board FROM standings WHERE member = ? AND period = ? AND board GLOB ?"
        " ORDER BY board != ?, ended_at DESC",
        (member, scope.period, f"{prefix}*", prefix + usual),
    ).fetchall()
    lines = ((board, leaderboards.line_of(db, scope.board(board), member)) for (board,) in boards)
    return {board.removeprefix(prefix): line for board, line in islice(lines, _SCORINGS_SHOWN) if line}


def _samples(db: Connection, member: int) -> list[Sample]:
    """Return the latest games in which the member rolled and took no hint."""
    recent = db.execute(
        "SELECT game_id, seat FROM entries JOIN seats USING (game_id, seat)"
        f" WHERE member = ? AND rolls AND NOT hinted {_NEWEST_FIRST} LIMIT ?",
        (member, _REVIEWED_GAMES),
    ).fetchall()
    matches = ((games.load(db, game_id), seat) for game_id, seat in recent)
    return [
        Sample(match.id, seat, games.load_log(db, match))
        for match, seat in matches
        if match and seat not in match.seating.stood_in
    ]
