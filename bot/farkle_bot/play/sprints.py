"""Seats a sprint's runs."""

from sqlite3 import Connection

from farkle_bot.model import lobby, sprint, timing
from farkle_bot.model.match import Player
from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import Entrant, Run, Tournament
from farkle_bot.store import games, tournaments


def enter(db: Connection, tournament_id: int, player: Player, language: str, now: Moment, lot: lobby.Lot) -> Tournament:
    """Start a person's run. It is saved together with the sprint's note of it, so that nobody has two tries."""
    user_id = player.user_id or 0

    def seat(tournament: Tournament) -> Tournament:
        if tournament.run_of(user_id):
            return tournament
        tournament = sprint.admit(tournament, Entrant(user_id, player.name, username=player.username))
        match = games.insert(db, timing.started(lobby.begin(sprint.run_for(tournament, player, language), lot), now))
        return tournament.but(runs=(*tournament.runs, Run(match.id, tournament.number_of(user_id) or 0)))

    return tournaments.change(db, tournament_id, seat)
