"""An open table: at the hour it seats those who are in, and then it follows their ordinary games.

Its one round is the first seating. Every later game is a rematch, or a lobby that a latecomer opened.
"""

import math
from collections import Counter
from collections.abc import Sequence

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.rules import MAX_SEATS
from farkle_bot.model import knockout, lobby
from farkle_bot.model.location import ChannelPlace, Location
from farkle_bot.model.match import Match, Player, Reason, Status
from farkle_bot.model.match_parts import DiceSource, Setup, Timer
from farkle_bot.model.settings import ServerSettings
from farkle_bot.model.tournament import Cause, Entrant, Evening, OpenGame, Outcome, Pairing, Phase, Tournament

STAYS_OPEN = 30 * 60
"""With no game open, it waits this long for a rematch or a latecomer."""
LONGEST_WAIT = 3_600
"""After waiting this long for a busy channel, its players have gone."""
_LONGEST_LULL = 3 * 3_600
"""A game that nobody has touched for this long carries on by itself."""
_EMPTY_TABLE = Pairing(players=(), outcome=Outcome.NO_SHOW)


def begin(tournament: Tournament, threads: bool, now: float) -> Tournament:
    """Share the players out in the order in which they said that they were in."""
    knockout.require_enough(tournament)
    players = tournament.contenders
    tables = tuple(Pairing(players=tuple(some)) for some in even_tables(players))
    begun = tournament.but(phase=Phase.PLAYING, threads=True, rounds=(tables,), evening=Evening(began_at=now))
    return advance(begun if threads else without_threads(begun), [], now)


def even_tables(players: Sequence[int]) -> list[Sequence[int]]:
    """Return the fewest tables that seat everyone. Seventeen people sit as 6, 6 and 5."""
    tables = math.ceil(len(players) / MAX_SEATS)
    groups = []
    for tables_left in range(tables, 0, -1):
        size = math.ceil(len(players) / tables_left)
        groups.append(players[:size])
        players = players[size:]
    return groups


def without_threads(tournament: Tournament) -> Tournament:
    """Of those who have nowhere to play, give the first eight the channel. The other tables keep their places."""
    unplaced = [(place, each) for place, each in tournament.undecided() if each.is_waiting and not each.thread_id]
    players = tuple(tournament.present(number for _, each in unplaced for number in each.players))
    for index, (place, _) in enumerate(unplaced):
        tournament = tournament.with_pairing(place, _EMPTY_TABLE if index else Pairing(players=players[:MAX_SEATS]))
    return tournament.but(threads=False, evening=tournament.evening.but(left_out=players[MAX_SEATS:]))


def lobby_for(
    tournament: Tournament, players: Sequence[Player], channel_id: int, server: ServerSettings, seed: bytes
) -> Match:
    return Match(
        rules=server.rules if server.locked else tournament.rules,
        players=tuple(players),
        location=Location(guild_id=tournament.guild_id, channel_id=channel_id, language=tournament.language),
        setup=Setup(servers_rules=write_code(server.rules), hints=server.hints, open_table_id=tournament.id),
        dice=DiceSource(seed=seed),
        timer=Timer(seconds=server.timer),
    )


def first_game(seated: Match, lot: lobby.Lot) -> Match:
    """Begin a table's game. Someone who is alone keeps the lobby, where they can wait or add computers."""
    return lobby.begin(seated.with_setup(seated_unasked=True), lot) if len(seated.players) > 1 else seated


def advance(tournament: Tournament, matches: Sequence[Match], now: float) -> Tournament:
    """Take in how its games stand, and end it once people have stopped playing."""
    tournament = with_games(tournament, matches)
    began_at = tournament.evening.began_at
    has_waited_too_long = now >= began_at + LONGEST_WAIT
    for place, pairing in tournament.undecided():
        if pairing.is_waiting:
            if has_waited_too_long and not matches:
                return knockout.cancel(tournament, Cause.CHANNEL_BUSY)
            players = tuple(tournament.present(pairing.players)) if not has_waited_too_long else ()
            tournament = tournament.with_pairing(place, pairing.but(players=players) if players else _EMPTY_TABLE)
    if tournament.waiting:
        return tournament
    active_at = max([began_at, *(match.timer.active_at for match in matches)])
    is_idle = not tournament.evening.open_games
    if now >= active_at + (STAYS_OPEN if is_idle else _LONGEST_LULL):
        tournament = tournament.but(phase=Phase.FINISHED)
    return tournament.but(evening=tournament.evening.but(ends_at=active_at + STAYS_OPEN if is_idle else None))


def with_games(tournament: Tournament, matches: Sequence[Match]) -> Tournament:
    """Note who is playing where, and count the wins as a series of rematches does. Latecomers become entrants."""
    for player in (player for match in matches for player in match.players):
        if player.user_id and tournament.number_of(player.user_id) is None:
            newcomer = Entrant(player.user_id, player.name, username=player.username)
            tournament = tournament.but(entrants=(*tournament.entrants, newcomer))

    def entrants(match: Match, seats: Sequence[int]) -> tuple[int, ...]:
        numbers = (tournament.number_of(match.players[seat].user_id or 0) for seat in seats)
        return tuple(number for number in numbers if number is not None)

    contested = (match for match in matches if len(match.players) > 1 and not match.is_uncontested)
    finished = [match for match in contested if match.status is Status.FINISHED]
    wins = Counter[int]()
    for match in finished:
        wins.update(dict.fromkeys(entrants(match, match.came), 0))
        wins.update(entrants(match, match.tallied_winners))
    seated = {number for match in matches for number in entrants(match, range(len(match.players)))}
    evening = tournament.evening.but(
        open_games=tuple(
            OpenGame(match.location.channel_id, entrants(match, match.people), match.status is Status.LOBBY)
            for match in matches
            if match.is_open
        ),
        left_out=tuple(number for number in tournament.present(tournament.evening.left_out) if number not in seated),
        games=len(finished),
        wins=tuple(wins.most_common()),
        was_played=any(match.thrown for match in matches),
    )
    return tournament.but(evening=evening)


def game_for(user_id: int, matches: Sequence[Match]) -> Match | None:
    """Return the game that a person is in; or else a lobby with a free seat, or the smallest game that has one."""

    def has_seat(match: Match) -> bool:
        if match.game:
            return match.takes_late_seats and not match.location.is_private and match.may_take_a_seat(user_id)
        return user_id in match.seating.invited or lobby.free_seats(match) > 0

    open_games = [match for match in matches if match.is_open]
    own = [match for match in open_games if match.seat_of(user_id) in match.people]
    return min(own or filter(has_seat, open_games), key=_preference, default=None)


def with_latecomer(tournament: Tournament, entrant: Entrant) -> Tournament:
    """Add someone to a table that is still waiting for a place to play, if one has room."""
    if entrant.user_id and tournament.number_of(entrant.user_id) in tournament.waiting:
        return tournament
    for place, pairing in tournament.undecided():
        if pairing.is_waiting and len(pairing.players) < MAX_SEATS:
            if (number := tournament.number_of(entrant.user_id or 0)) is None:
                number, tournament = len(tournament.entrants), tournament.but(entrants=(*tournament.entrants, entrant))
            return tournament.with_pairing(place, pairing.but(players=(*pairing.players, number)))
    return tournament


def between_games(matches: Sequence[Match]) -> Match | None:
    """Return the newest game that has ended at a table where no other has followed it."""
    latest = {match.location.channel_id: match for match in matches}
    ended = (match for match in latest.values() if not match.is_open and match.reason is not Reason.CHANNEL_GONE)
    return max(ended, key=lambda match: match.id, default=None)


def _preference(match: Match) -> tuple[bool, bool, int]:
    """Return a sort key: lobbies, then games of several people, the smallest first."""
    return match.game is not None, match.place is not ChannelPlace.FRIENDS, len(match.people)
