"""A period's leaderboards side by side, with a row for each person."""

from sqlite3 import Connection

from farkle_bot.league.boards import Against, By, board_key, division, scoring_key
from farkle_bot.model.standings import Line, Row
from farkle_bot.store import servers
from farkle_bot.store.league import leaderboards


def rows(db: Connection, guild_id: int, period: str, now: float) -> list[Row]:
    """In order of wins against people. Records are those under the server's present scoring and target."""
    scope, rules = leaderboards.scope_of(db, guild_id, period, now), servers.load(db, guild_id).rules
    people: dict[int, Row] = {}

    def board(by: By, against: Against = Against.PEOPLE) -> list[tuple[Row, Line]]:
        key = board_key(by, against, division(by, scoring_key(rules.scoring), rules.target, scope.season))
        return [
            (people.setdefault(line.user_id, {"user_id": str(line.user_id), "name": line.name}), line)
            for line in leaderboards.lines(db, scope.board(key))
        ]

    for row, line in board(By.WINS):
        row.update(wins_rank=line.rank, wins=line.wins, games=line.games, win_rate=round(line.wins / line.games, 4))
    for row, line in board(By.RATING):
        provisional = "yes" if line.provisional else "no"
        row.update(rating_rank=line.rank, rating=line.figure, provisional=provisional, rated_games=line.games)
    for row, line in board(By.WINS, Against.COMPUTERS):
        row.update(wins_against_computers=line.wins, games_against_computers=line.games)
    for row, line in board(By.TURN):
        row.update(best_turn=line.figure)
    for row, line in board(By.FASTEST):
        row.update(fastest_win_turns=line.figure)
    return list(people.values())
