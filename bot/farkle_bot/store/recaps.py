"""Sums up a game that has just finished, for its result."""

from collections import Counter
from sqlite3 import Connection

from farkle_bot.engine.log import replay
from farkle_bot.model.match import Match
from farkle_bot.model.recap import Recap, recap_of
from farkle_bot.store import games

_EARLIER_IN_SERIES = """SELECT id FROM games WHERE channel_id = :channel AND id >= :first AND id < :last
    AND status = 'finished' AND (id = :first OR json_extract(state, '$.setup.series_id') = :first)"""


def of(db: Connection, match: Match) -> Recap:
    bounds = {"channel": match.location.channel_id, "first": match.setup.series_id, "last": match.id}
    earlier = games.load_all(db, _EARLIER_IN_SERIES, bounds) if match.setup.series_id else []
    series = [each for each in (*earlier, match) if not each.is_uncontested]
    wins = Counter(_identity(each, seat) for each in series for seat in each.tallied_winners)
    # Each total is taken once, because a no-show who came after all has two seats.
    series_wins = tuple(wins.pop(_identity(match, seat), 0) for seat in range(len(match.players)))
    return recap_of(replay(games.load_log(db, match))).but(series_games=len(series), series_wins=series_wins)


def _identity(match: Match, seat: int) -> object:
    """Return who is in a seat, from game to game. A guest is known by their name and by who brought them."""
    player = match.players[seat]
    if player.level:
        return player.name
    if match.is_guest(seat):
        namesakes = [guest for guest in match.guests_of(match.owner(seat)) if match.players[guest].name == player.name]
        return _identity(match, match.owner(seat)), player.name, namesakes.index(seat)  # A release allowed namesakes.
    return player.user_id or (match.id, seat)  # Erased people all have one name, and must not share their wins.
