"""Runs tournaments.

Nothing that matters is kept in memory. A pass compares a tournament with its games and does whatever is
still owed, so a click, the end of a game, the periodic sweep and a restart all call for the same thing.
A pass never waits for Discord: each request is an errand of its own, whose result calls for another pass.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from sqlite3 import Connection
from typing import Protocol

from farkle_bot.engine.moves import Resign
from farkle_bot.model import actions, channels, knockout, lobby, moderating, schedule, sprint, timing
from farkle_bot.model.location import Location
from farkle_bot.model.match import Decided, Kind, Match, Player, Reason
from farkle_bot.model.match_parts import DiceSource, Timer
from farkle_bot.model.refusals import Refused
from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import Cause, Entrant, Notice, Pairing, Phase, Place, Tournament
from farkle_bot.play.background import Background, TryLater
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.table import Table
from farkle_bot.play.tables import Tables
from farkle_bot.store import games, servers, tournaments
from farkle_bot.store.database import Database

SWEEP = 30
_PAST_THE_MOMENT = 0.01


class ChannelLost(Exception):
    """The tournament's own channel no longer exists."""


class Announcer(Protocol):
    """Where tournaments are shown. Those that are awaited may raise TryLater or ChannelLost."""

    def show(self, tournament: Tournament) -> None: ...
    async def open_thread(self, tournament: Tournament, place: Place) -> int | None: ...
    async def call(self, tournament: Tournament, place: Place) -> None: ...
    async def explain(self, tournament: Tournament, place: Place) -> None: ...
    async def notify(self, tournament: Tournament, notice: Notice) -> None: ...
    async def close(self, tournament: Tournament) -> None: ...


@dataclass
class Tournaments:
    db: Database
    clock: Timekeeper
    chance: Chance
    background: Background
    tables: Tables
    announcer: Announcer
    _needs_another_pass: dict[int, bool] = field(default_factory=dict)
    _errands: set[Hashable] = field(default_factory=set)

    async def sweep(self) -> None:
        for tournament_id in await self.db.read(tournaments.to_mind, self.tables.shards):
            self._nudge(tournament_id)

    def follow(self, match: Match) -> None:
        """Any game's end may decide a table, or free a channel that one is waiting for, as a stranded game is."""
        if not match.is_open and match.tournament_id:
            self._nudge(match.tournament_id)
        if (not match.is_open or match.is_stranded) and match.traits.holds_channel:
            self.background.start(self._nudge_server(match.location.guild_id))

    async def change(self, tournament_id: int, decide: Callable[[Tournament], Tournament]) -> Tournament:
        return self.announce(await self.db.write(tournaments.change, tournament_id, decide))

    async def remove(self, tournament_id: int, remover: Entrant, user_id: int) -> Tournament:
        return await self.change(tournament_id, lambda now: knockout.remove(now, remover, user_id))

    async def cancel(self, tournament_id: int, cause: Cause, by_id: int = 0) -> None:
        """When this returns, none of its games can be played on. `by_id` is the user who cancels it, if one does."""

        def cancel(tournament: Tournament) -> Tournament:
            knockout.require_neutral(tournament, by_id)
            return knockout.cancel(tournament, cause)

        await self._call_off_games(await self.change(tournament_id, cancel))

    def announce(self, tournament: Tournament) -> Tournament:
        asyncio.get_running_loop().call_soon(self.announcer.show, tournament)  # After any click has answered with it.
        self._nudge(tournament.id)
        return tournament

    def _nudge(self, tournament_id: int) -> None:
        """Have a pass made in the background, after the one under way if there is one."""
        if tournament_id not in self._needs_another_pass:
            self.background.start(self._make_passes(tournament_id))
        self._needs_another_pass[tournament_id] = True

    async def _nudge_server(self, guild_id: int) -> None:
        with suppress(Refused):
            for tournament_id in await self.db.read(tournaments.to_mind_in, guild_id):
                self._nudge(tournament_id)

    async def _make_passes(self, tournament_id: int) -> None:
        try:
            while self._needs_another_pass[tournament_id]:
                self._needs_another_pass[tournament_id] = False
                with suppress(Refused):  # By the database. The next sweep tries again.
                    await self._make_pass(tournament_id)
        finally:
            del self._needs_another_pass[tournament_id]

    async def _make_pass(self, tournament_id: int) -> None:
        tournament, decided = await self.db.write(_advance, tournament_id, self.clock.moment(), self.clock.connection)
        if self._is_due_to_start(tournament):
            start = partial(schedule.start_if_due, lot=self.chance.rng, now=self.clock.now())
            tournament = await self.db.write(tournaments.change, tournament_id, start)
        if tournament.wound_up:
            return
        for place in decided:
            self._errand(self.announcer.explain, tournament, place)
        if not tournament.is_live:
            await self._call_off_games(tournament)
            self._errand(self._wind_up, tournament)
            return
        await self._end_runs(tournament)
        await self._show_time_given_back(tournament)
        self._keep_time(tournament)
        for place, pairing in list(tournament.undecided()):
            if tournament.needs_thread(place):
                self._errand(self._open_threads, tournament)
            elif pairing.is_waiting:
                tournament = await self._seat(tournament, place)
            if tournament.phase is Phase.PLAYING and (game_id := tournament.pairing(place).game_id):
                await self._mind_table(tournament, place, game_id)
        self.announcer.show(tournament)

    def _is_due_to_start(self, tournament: Tournament) -> bool:
        """Not while its players' clicks cannot arrive."""
        is_due = tournament.phase is Phase.SIGN_UP and (tournament.starts_at or math.inf) <= self.clock.now()
        return is_due and self.clock.connection(tournament.guild_id).since < math.inf

    def _keep_time(self, tournament: Tournament) -> None:
        now = self.clock.now()
        for notice in schedule.notices_owed(tournament, now):
            self._errand(self._notify, tournament, notice)
        if (deadline := schedule.next_deadline(tournament, now)) and deadline - now <= SWEEP:
            self._errand(self._wake, tournament, deadline)

    async def _wake(self, tournament: Tournament, moment: float) -> None:
        await self.clock.sleep(moment - self.clock.now() + _PAST_THE_MOMENT)
        self._nudge(tournament.id)

    async def _notify(self, tournament: Tournament, notice: Notice) -> None:
        if notice in schedule.notices_owed(tournament, self.clock.now()):
            await self.announcer.notify(tournament, notice)
            await self.change(tournament.id, partial(schedule.with_notice, notice))

    async def _end_runs(self, tournament: Tournament) -> None:
        """Those of a sprint that can no longer count."""
        for run in tournament.runs:
            if not run.ended and (tournament.entrants[run.entrant].withdrawn or not tournament.is_live):
                table = await self.tables.get(run.game_id)
                await table.apply(partial(_end_run, tournament, run.entrant))

    async def _show_time_given_back(self, tournament: Tournament) -> None:
        """A sprint's new closing time is written to its runs in the database alone."""
        for run in tournament.runs:
            if (table := self.tables.loaded.get(run.game_id)) and table.match.dice.sealed_until != tournament.closes_at:
                await table.reload()

    async def _seat(self, tournament: Tournament, place: Place) -> Tournament:
        """Open a waiting table's game, if there is somewhere to play it."""
        pairing = tournament.pairing(place)
        is_free = await self.tables.clear_channel(channel_id := pairing.thread_id or tournament.channel_id)
        if not pairing.thread_id:
            tournament = await self._note_hold_up(tournament)
        if not is_free:
            return tournament
        entrants = (tournament.entrants[number] for number in pairing.players)
        draft = Match(
            kind=Kind.TOURNAMENT,
            rules=tournament.rules,
            players=tuple(Player(each.user_id, each.name, username=each.username) for each in entrants),
            location=Location(guild_id=tournament.guild_id, channel_id=channel_id, language=tournament.language),
            dice=DiceSource(seed=self.chance.seed()),
            timer=Timer(seconds=tournament.timer),
        )
        match = timing.started(lobby.begin(draft, self.chance.first_seat), self.clock.moment())
        return await self.db.write(_open_game, tournament.id, place, pairing, match)

    async def _note_hold_up(self, tournament: Tournament) -> Tournament:
        table = await self.tables.find(tournament.channel_id)
        waits_for = table.match.status if table and not table.match.traits.in_bracket else None
        if waits_for is tournament.waits_for:
            return tournament
        return await self.db.write(tournaments.change, tournament.id, lambda now: now.but(waits_for=waits_for))

    async def _mind_table(self, tournament: Tournament, place: Place, game_id: int) -> None:
        pairing, table = tournament.pairing(place), await self.tables.get(game_id)
        for seat, number in enumerate(pairing.players):
            if tournament.entrants[number].withdrawn:
                await table.apply(partial(_resign, seat, number in tournament.removed))
        if pairing.thread_id:
            await table.apply(self._give_up_if_unreachable)
            if table.match.is_stranded:
                await self._move_to_channel(tournament, table)
                return
        if not pairing.called and table.match.is_open:
            self._errand(self._call, tournament, place)
        elif table.match.location.messages.board_id is None:
            self.tables.announce(table)

    async def _move_to_channel(self, tournament: Tournament, table: Table) -> None:
        """The next pass notes the move in the bracket, and calls the players."""
        if await self.tables.clear_channel(tournament.channel_id):
            with suppress(games.ChannelTaken):
                await table.apply(lambda match: channels.move_if_stranded(match, tournament.channel_id))
                self._nudge(tournament.id)

    async def _call_off_games(self, tournament: Tournament) -> None:
        reason = Reason.NO_ACCESS if tournament.cause is Cause.CHANNEL_LOST else Reason.TOURNAMENT_CANCELLED
        for game_id in filter(None, (pairing.game_id for _, pairing in tournament.undecided())):
            await self.tables.call_off(game_id, reason)
        await self._end_runs(tournament)

    def _give_up_if_unreachable(self, match: Match) -> Match:
        """A paused game would wait a week, and the whole bracket with it."""
        too_long = match.timer.paused and timing.idle_for(match, self.clock.moment()) >= max(
            timing.IDLE, match.timer.seconds
        )
        return channels.lose(match, match.location.channel_id) if too_long else match

    def _errand(self, work: Callable[..., Awaitable[None]], tournament: Tournament, *more: Hashable) -> None:
        """Start `work` on the tournament as it then stands, unless that is under way."""

        async def run() -> None:
            try:
                with suppress(TryLater, Refused):
                    try:
                        await work(await self.db.read(tournaments.load, tournament.id), *more)
                    except ChannelLost:
                        await self.cancel(tournament.id, Cause.CHANNEL_LOST)
            finally:
                self._errands.remove(key)

        if (key := (work.__name__, tournament.id, more)) not in self._errands:
            self._errands.add(key)
            self.background.start(run())

    async def _open_threads(self, tournament: Tournament) -> None:
        for place, _ in list(tournament.undecided()):
            if tournament.needs_thread(place):
                with suppress(TryLater):  # One table's trouble must not hold up the others.
                    thread_id = await self.announcer.open_thread(tournament, place)
                    tournament = await self.change(tournament.id, partial(knockout.with_thread, place, thread_id))

    async def _call(self, tournament: Tournament, place: Place) -> None:
        """The board follows the call, so that it is the last thing in its channel."""
        pairing = tournament.pairing(place)
        if tournament.is_live and pairing.game_id and not pairing.called:
            table = await self.tables.get(pairing.game_id)
            try:
                await self.announcer.call(tournament, place)
                await self.change(tournament.id, partial(knockout.with_call, place, pairing.thread_id))
            finally:
                self.tables.announce(table)

    async def _wind_up(self, tournament: Tournament) -> None:
        if not tournament.wound_up:
            with suppress(ChannelLost):
                await self.announcer.close(tournament)
            await self.change(tournament.id, lambda now: now.but(wound_up=now.corrections == tournament.corrections))


def _resign(seat: int, was_removed: bool, match: Match) -> Decided:
    if not (match.is_open and seat in match.people):
        return match
    return moderating.take_out(match, seat) if was_removed else Resign(seat)


def _end_run(tournament: Tournament, entrant: int, match: Match) -> Decided:
    """End a run in the way that lets its card tell the true cause."""
    if tournament.entrants[entrant].withdrawn:
        return _resign(0, entrant in tournament.removed, match)
    if tournament.phase is Phase.CANCELLED:
        return match.called_off(Reason.TOURNAMENT_CANCELLED)
    return actions.abandon(match) if match.is_open else match


def _matches(db: Connection, tournament: Tournament) -> dict[Place, Match]:
    loaded = ((place, games.load(db, pairing.game_id or 0)) for place, pairing in tournament.undecided())
    return {place: match for place, match in loaded if match}


def _advance(
    db: Connection, tournament_id: int, now: Moment, connection_of: Callable[[int], timing.Connection]
) -> tuple[Tournament, list[Place]]:
    """The tournament brought up to date with its games, and the tables that this decided."""
    before = tournaments.load(db, tournament_id)
    if servers.has_removed_the_bot(db, before.guild_id):
        after = knockout.cancel(before, Cause.CHANNEL_LOST)
    elif before.is_sprint and before.phase is Phase.PLAYING:
        after = sprint.advance(before, tournaments.runs_by_game(db, before), now, connection_of(before.guild_id))
    else:
        after = knockout.advance(before, _matches(db, before), now.steady)
    if after.closes_at and not after.is_live:  # Its dice need be secret no longer.
        after = after.but(closes_at=min(after.closes_at, now.calendar))
    if before.is_live and after.phase is Phase.FINISHED:
        after = after.but(ended_at=now.calendar)
    after = tournaments.change(db, tournament_id, lambda _: after)
    return after, [place for place, _ in before.undecided() if after.pairing(place).outcome]


def _open_game(db: Connection, tournament_id: int, place: Place, pairing: Pairing, match: Match) -> Tournament:
    """The game and the bracket's note of it are saved together, so that no table is played twice."""

    def seat(tournament: Tournament) -> Tournament:
        all_here = len(tournament.present(pairing.players)) == len(pairing.players)
        wanted = tournament.phase is Phase.PLAYING and tournament.pairing(place).is_waiting and all_here
        if not wanted or games.open_in(db, match.location.channel_id):
            return tournament
        return tournament.with_pairing(place, pairing.but(game_id=games.insert(db, match).id))

    return tournaments.change(db, tournament_id, seat)
