"""A period's leaderboards side by side, with a row for each person."""

from sqlite3 import Connection

from farkle_bot.league.boards import Against, By, board_key, division, scoring_key
from farkle_bot.model.standings import Line, Row, Sheet
from farkle_bot.store import servers
from farkle_bot.store.league import leaderboards, seasons


def sheet(db: Connection, guild_id: int, period: str, now: float) -> Sheet:
    """Return the rows in order of wins against people. Each kind of record is from one set of rules."""
    scope = leaderboards.scope_of(db, guild_id, period, now)
    rules = servers.load(db, guild_id).rules
    people: dict[int, Row] = {}

    def chosen(by: By) -> str:
        """Return the server's own division, or the most played if nobody has played that or the season is over."""
        usual = division(by, scoring_key(rules.scoring), rules.target, scope.season)
        played = list(leaderboards.divisions(db, scope, by, Against.PEOPLE)) if by.is_record else []
        if usual in played and scope.season in (0, seasons.current(db, guild_id)):
            return usual
        sizes = {each: leaderboards.size(db, scope.board(board_key(by, Against.PEOPLE, each))) for each in played}
        return max(sizes, key=sizes.__getitem__, default=usual)

    def board(by: By, against: Against = Against.PEOPLE) -> list[tuple[Row, Line]]:
        key = board_key(by, against, chosen(by))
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
    return Sheet(list(people.values()), chosen(By.TURN), chosen(By.FASTEST))
