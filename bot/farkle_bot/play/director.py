"""Runs tournaments.

Nothing that matters is kept in memory. A pass compares a tournament with its games and does whatever is
still owed, so a click, the end of a game, the periodic sweep and a restart all call for the same thing.
"""

from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection
from typing import Protocol

from farkle_bot.engine.moves import Move, Resign
from farkle_bot.play import actions, knockout, lobby, timing
from farkle_bot.play.table import Room, Table
from farkle_bot.play.tables import Tables
from farkle_bot.store import games, tournaments
from farkle_bot.store.database import StorageTrouble
from farkle_bot.store.match import Kind, Match, Player, Reason
from farkle_bot.store.shards import Shards
from farkle_bot.store.tournament import Cause, Pairing, Phase, Place, Tournament
from farkle_bot.store.tournaments import NoSuchTournament

SWEEP = 30


class TryLater(Exception):
    """Discord is failing or not yet connected. The next sweep takes the work up again."""


class ChannelLost(Exception):
    """The tournament's own channel no longer exists."""


class Stage(Protocol):
    """Where tournaments are shown. Any of these may raise TryLater or ChannelLost."""

    async def draw(self, tournament: Tournament) -> None:
        """Bring the bracket up to date."""

    async def open_thread(self, tournament: Tournament, place: Place) -> int | None:
        """The id of a thread for this table; None if threads are not to be had."""

    async def call(self, tournament: Tournament, place: Place) -> None:
        """Tell a table's players that it is ready."""

    async def explain(self, tournament: Tournament, place: Place) -> None:
        """Say who went through from a decided table, if its game's result does not."""

    async def close(self, tournament: Tournament) -> None:
        """Announce the end."""


class Director:
    def __init__(self, room: Room, tables: Tables, stage: Stage, shards: Shards) -> None:
        self._room = room
        self._tables = tables
        self._stage = stage
        self._shards = shards
        self._needs_another_pass: dict[int, bool] = {}
        """Has an entry for each tournament that is being worked on."""

    def start(self) -> None:
        self._room.on_end.append(self._game_ended)
        self._room.background.every(SWEEP, self.sweep)

    async def sweep(self) -> None:
        for tournament_id in await self._room.db.read(tournaments.to_mind, self._shards):
            self.nudge(tournament_id)

    def nudge(self, tournament_id: int) -> None:
        """Have a pass made in the background, after the one under way if there is one."""
        if tournament_id not in self._needs_another_pass:
            self._room.background.start(self._work_on(tournament_id))
        self._needs_another_pass[tournament_id] = True

    async def change(self, tournament_id: int, decide: Callable[[Tournament], Tournament]) -> Tournament:
        """Save a change. The caller nudges, once it has answered."""
        return await self._room.db.write(tournaments.change, tournament_id, decide)

    async def remove(self, tournament_id: int, remover_id: int, user_id: int) -> Tournament:
        return await self._room.db.write(_remove, tournament_id, remover_id, user_id)

    async def channel_deleted(self, channel_id: int) -> None:
        if tournament := await self._room.db.read(tournaments.live_in, channel_id):
            await self.change(tournament.id, lambda now: knockout.cancel(now, Cause.CHANNEL_LOST))
            self.nudge(tournament.id)

    def _game_ended(self, match: Match) -> None:
        if match.kind is not Kind.DAILY:  # Any game's end may free a channel that a table is waiting for.
            self._room.background.start(self._nudge_server(match.guild_id))

    async def _nudge_server(self, guild_id: int) -> None:
        with suppress(StorageTrouble):
            for tournament_id in await self._room.db.read(tournaments.to_mind_in, guild_id):
                self.nudge(tournament_id)

    async def _work_on(self, tournament_id: int) -> None:
        try:
            while self._needs_another_pass[tournament_id]:
                self._needs_another_pass[tournament_id] = False
                with suppress(TryLater, StorageTrouble, NoSuchTournament):
                    await self._make_pass(tournament_id)
        finally:
            del self._needs_another_pass[tournament_id]

    async def _make_pass(self, tournament_id: int) -> None:
        tournament, decided = await self._room.db.write(_advance, tournament_id, self._room.clock.now())
        if tournament.wound_up:
            return
        for place in decided:
            with suppress(TryLater, ChannelLost):  # The bracket says it too.
                await self._stage.explain(tournament, place)
        if not tournament.is_live:
            await self._wind_up(tournament)
            return
        try:
            for place, _ in list(tournament.undecided()):
                with suppress(TryLater):  # One table's trouble must not hold up the others.
                    await self._mind_table(tournament_id, place)
            await self._stage.draw(await self._room.db.read(tournaments.load, tournament_id))
        except ChannelLost:
            await self.channel_deleted(tournament.channel_id)

    async def _mind_table(self, tournament_id: int, place: Place) -> None:
        tournament = await self._room.db.read(tournaments.load, tournament_id)
        if tournament.phase is Phase.PLAYING and tournament.pairing(place).is_waiting:
            tournament = await self._seat(tournament, place)
        pairing = tournament.pairing(place)
        if tournament.phase is not Phase.PLAYING or pairing.game_id is None:
            return
        table = await self._tables.get(pairing.game_id)
        for seat, number in enumerate(pairing.players):
            if tournament.entrants[number].withdrawn:
                await self._alter(table, _resigning(seat))
        if pairing.thread_id:
            await self._alter(table, self._give_up_if_unreachable)
        try:
            if not pairing.called and table.match.is_open:
                await self._stage.call(tournament, place)
                await self.change(
                    tournament_id, lambda now: now.with_pairing(place, now.pairing(place).but(called=True))
                )
        finally:
            if table.match.board_id is None:
                self._room.screen.show(table)

    async def _seat(self, tournament: Tournament, place: Place) -> Tournament:
        """Open a waiting table's game, if there is somewhere to play it."""
        pairing, thread_id = tournament.pairing(place), None
        if tournament.threads and not pairing.thread_failed:
            thread_id = await self._stage.open_thread(tournament, place)
            if thread_id is None:
                tournament = await self.change(tournament.id, lambda now: now.but(threads=False))
        channel_id = thread_id or tournament.channel_id
        if occupant := await self._tables.find(channel_id):
            await self._alter(occupant, self._make_way_if_idle)
            if occupant.match.is_open:
                return tournament
        draft = Match(
            guild_id=tournament.guild_id,
            channel_id=channel_id,
            kind=Kind.TOURNAMENT,
            rules=tournament.rules,
            seed=self._room.chance.seed(),
            timer=tournament.timer,
            players=tuple(Player(tournament.entrants[n].user_id, tournament.entrants[n].name) for n in pairing.players),
        )
        match = self._tables.ready(lobby.begin(draft, self._room.chance))
        return await self._room.db.write(_open_game, tournament.id, place, pairing.but(thread_id=thread_id), match)

    async def _wind_up(self, tournament: Tournament) -> None:
        reason = Reason.NO_ACCESS if tournament.cause is Cause.CHANNEL_LOST else Reason.TOURNAMENT_CANCELLED
        for match in (await self._room.db.read(_matches, tournament)).values():
            await self._alter(await self._tables.get(match.id), lambda now: actions.call_off(now, reason))
        with suppress(ChannelLost):
            await self._stage.draw(tournament)
            await self._stage.close(tournament)
        await self.change(tournament.id, lambda now: now.but(wound_up=True))

    async def _alter(self, table: Table, decide: Callable[[Match], Match | Move]) -> None:
        changes = table.changes
        await table.change(decide)
        if table.changes != changes:
            self._room.screen.show(table)

    def _give_up_if_unreachable(self, match: Match) -> Match:
        """A paused game would wait a week, and the whole bracket with it."""
        too_long = match.paused and self._room.clock.now() - match.active_at >= max(timing.IDLE, match.timer)
        return actions.call_off(match, Reason.NO_ACCESS) if too_long else match

    def _make_way_if_idle(self, match: Match) -> Match | Move:
        return actions.abandon(match) if timing.gives_way(match, self._room.clock.now()) else match


def _resigning(seat: int) -> Callable[[Match], Match | Move]:
    return lambda match: Resign(seat) if match.is_open and seat in match.people else match


def _matches(db: Connection, tournament: Tournament) -> dict[Place, Match]:
    loaded = ((place, games.load(db, pairing.game_id or 0)) for place, pairing in tournament.undecided())
    return {place: match for place, match in loaded if match}


def _advance(db: Connection, tournament_id: int, now: float) -> tuple[Tournament, list[Place]]:
    """The tournament brought up to date with its games, and the tables that this decided."""
    before = tournaments.load(db, tournament_id)
    if tournaments.is_stranded(db, before):
        after = knockout.cancel(before, Cause.CHANNEL_LOST)
    else:
        after = knockout.advance(before, _matches(db, before), now)
    tournaments.change(db, tournament_id, lambda _: after)
    return after, [place for place, _ in before.undecided() if after.pairing(place).outcome]


def _open_game(db: Connection, tournament_id: int, place: Place, pairing: Pairing, match: Match) -> Tournament:
    """The game and the bracket's note of it are saved together, so that no table is played twice."""

    def seat(tournament: Tournament) -> Tournament:
        all_here = len(tournament.present(pairing.players)) == len(pairing.players)
        wanted = tournament.phase is Phase.PLAYING and tournament.pairing(place).is_waiting and all_here
        if not wanted or games.open_in(db, match.channel_id):
            return tournament
        return tournament.with_pairing(place, pairing.but(game_id=games.insert(db, match).id))

    return tournaments.change(db, tournament_id, seat)


def _remove(db: Connection, tournament_id: int, remover_id: int, user_id: int) -> Tournament:
    def remove(tournament: Tournament) -> Tournament:
        for match in _matches(db, tournament).values():
            if match.is_open:
                knockout.require_fair_removal(match, remover_id, user_id)
        return knockout.withdraw(tournament, user_id)

    return tournaments.change(db, tournament_id, remove)
