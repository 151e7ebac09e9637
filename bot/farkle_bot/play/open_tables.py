"""Finds a seat for whoever presses an open table's button, before its hour or after it."""

from dataclasses import dataclass
from typing import NamedTuple

from farkle_bot.model import knockout, lobby, open_table
from farkle_bot.model.actor import Actor
from farkle_bot.model.match import Match
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Phase, Tournament
from farkle_bot.play.chance import Chance
from farkle_bot.play.games import Games
from farkle_bot.play.table import Table
from farkle_bot.play.tournament_actions import TournamentActions
from farkle_bot.play.tournaments import Tournaments
from farkle_bot.store import games, tournaments
from farkle_bot.store.database import Database


class Arrival(NamedTuple):
    tournament: Tournament
    table: Table | None = None
    """The game in which the person now has a seat, or has asked for one. With none, they will be called."""
    is_asking: bool = False


@dataclass
class OpenTables:
    db: Database
    chance: Chance
    games: Games
    tournaments: Tournaments
    actions: TournamentActions

    async def arrive(self, actor: Actor, tournament_id: int) -> Arrival:
        def enter(current: Tournament) -> Tournament:
            knockout.require_live(current)
            if current.phase is Phase.SIGN_UP:
                return knockout.join(current, actor.entrant)
            return open_table.with_latecomer(current, actor.entrant) if game is None else current

        matches = await self.db.read(tournaments.open_table_games, await self.actions.load(actor, tournament_id))
        game = open_table.game_for(actor.user_id, matches)
        tournament = await self.tournaments.change(tournament_id, enter)
        if game is None:
            if tournament.phase is Phase.SIGN_UP or tournament.number_of(actor.user_id) in tournament.waiting:
                return Arrival(tournament)
            return Arrival(tournament, await self._open_lobby(actor, tournament, open_table.between_games(matches)))
        if game.seat_of(actor.user_id) in game.people:
            return Arrival(tournament, await self.games.table(actor, game.id))
        if game.game is None:
            return Arrival(tournament, await self.games.join(actor, game.id))
        return Arrival(tournament, await self.games.ask_for_seat(actor, game.id), is_asking=True)

    async def _open_lobby(self, actor: Actor, tournament: Tournament, ended: Match | None) -> Table:
        """Open the rematch of a table that is between games, or else a new table in the channel."""
        if tournament.waiting and not ended:  # The channel is theirs first.
            raise Refused(Why.NO_SEAT_YET)
        channel_id = (ended or tournament).location.channel_id
        settings = await self.games.settings(actor)
        match = open_table.lobby_for(tournament, [actor.player], channel_id, settings, self.chance.seed())
        if ended and ended.game:
            match = lobby.rematch(ended, match, self.chance.first_seat)
        elif ended:  # Its players did not come to that lobby, so only its tally is kept.
            match = match.with_setup(series_id=ended.setup.series_id)
        try:
            return await self.games.tables.open(match)
        except games.ChannelTaken:
            raise Refused(Why.NO_SEAT_YET) from None
