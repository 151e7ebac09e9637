"""Runs tournaments.

A tournament is a job of the scheduler, and nothing of it is kept in memory. The job compares the tournament with its
games and does whatever is still owed, so a click, the end of a game, a deadline and a restart all just wake it.
It never waits for Discord: each request is another job, which `delivery.tournament_jobs` runs.
"""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from sqlite3 import Connection
from typing import Protocol

from farkle_bot.engine.moves import Resign
from farkle_bot.model import actions, channels, knockout, lobby, moderating, open_table, schedule, sprint, timing
from farkle_bot.model.jobs import Job, JobKind
from farkle_bot.model.location import Location
from farkle_bot.model.match import Decided, Kind, Match, Player, Reason
from farkle_bot.model.match_parts import DiceSource, Timer
from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import Cause, Entrant, Pairing, Phase, Place, Tournament
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.scheduler import Scheduler
from farkle_bot.play.table import Table
from farkle_bot.play.tables import Tables
from farkle_bot.store import games, posted, servers, tournaments
from farkle_bot.store.database import Database, StorageTrouble

CHECK_EVERY = 30
_PAST_THE_MOMENT = 0.01


class BracketScreen(Protocol):
    def show(self, tournament: Tournament) -> None: ...


@dataclass
class Tournaments:
    db: Database
    clock: Timekeeper
    chance: Chance
    scheduler: Scheduler
    tables: Tables
    screen: BracketScreen

    kinds: tuple[JobKind, ...] = (JobKind.TOURNAMENT,)
    is_urgent = True

    async def change(self, tournament_id: int, decide: Callable[[Tournament], Tournament]) -> Tournament:
        return self.announce(await self.db.write(tournaments.change, tournament_id, decide))

    async def remove(self, tournament_id: int, remover: Entrant, user_id: int) -> Tournament:
        return await self.change(tournament_id, lambda current: knockout.remove(current, remover, user_id))

    async def cancel(self, tournament_id: int, cause: Cause, by_id: int = 0) -> None:
        """Cancel a tournament and call off its games. `by_id` is the user who cancels it, if one does."""

        def cancel(tournament: Tournament) -> Tournament:
            return knockout.cancel_by_hand(tournament, cause, by_id) if by_id else knockout.cancel(tournament, cause)

        await self._call_off_games(await self.change(tournament_id, cancel))

    def announce(self, tournament: Tournament) -> Tournament:
        """Show a tournament that has just been saved, and wake its job."""
        asyncio.get_running_loop().call_soon(self.screen.show, tournament)  # A click can first answer with it.
        self._wake(tournament.guild_id, JobKind.TOURNAMENT, tournament.id)
        return tournament

    def follow(self, match: Match) -> None:
        """Wake the tournaments for which this match may have decided a table or freed a channel."""
        if not match.is_open and match.tournament_id:
            self._wake(match.location.guild_id, JobKind.TOURNAMENT, match.tournament_id)
        if match.setup.open_table_id and not (match.is_open and match.thrown):  # Its card need not follow each move.
            self._wake(match.location.guild_id, JobKind.TOURNAMENT, match.setup.open_table_id)
        if (not match.is_open or match.is_stranded) and match.traits.holds_channel:
            self.scheduler.background.start(self._wake_all_in(match.location.guild_id))

    def follow_place(self, match: Match) -> None:
        """Wake the tournaments that may have waited for this match to leave the friends' table."""
        if not match.traits.in_bracket:
            self.scheduler.background.start(self._wake_all_in(match.location.guild_id))

    async def wake_all(self) -> None:
        for guild_id, tournament_id in await self.db.read(tournaments.unfinished, self.tables.shards):
            self._wake(guild_id, JobKind.TOURNAMENT, tournament_id)

    def is_ready(self) -> bool:
        return True

    async def run(self, job: Job) -> float | None:
        """Bring a tournament up to date, and return when to look at it again."""
        now = self.clock.moment()
        tournament = await self._advance(job, now)
        if tournament is None or tournament.wound_up:
            return None
        if tournament.is_live:
            await self._keep_going(tournament)
        else:
            await self._call_off_games(tournament)
            self._wake(job.guild_id, JobKind.WIND_UP, tournament.id)
        deadline = schedule.next_deadline(tournament, now.calendar) or math.inf
        return min(deadline + _PAST_THE_MOMENT, now.calendar + CHECK_EVERY)

    def _wake(self, guild_id: int, kind: JobKind, subject: int) -> None:
        self.scheduler.wake(Job(guild_id, kind, subject))

    async def _wake_all_in(self, guild_id: int) -> None:
        with suppress(StorageTrouble):
            for tournament_id in await self.db.read(tournaments.unfinished_in, guild_id):
                self._wake(guild_id, JobKind.TOURNAMENT, tournament_id)

    async def _advance(self, job: Job, now: Moment) -> Tournament | None:
        """Take in what has happened at the tables, and start the tournament if its time has come."""
        connection = self.clock.connection(job.guild_id)

        def advance(db: Connection) -> tuple[Tournament | None, list[int]]:
            if (before := tournaments.find(db, job.subject)) is None:
                return None, []
            after = tournaments.change(db, before.id, lambda _: _with_games(db, before, now, connection))
            if connection.since < math.inf:  # It must not start while its players' clicks cannot arrive.
                start = partial(schedule.start_if_due, rng=self.chance.rng, now=now.calendar)
                after = tournaments.change(db, before.id, start)
            decided = [pairing for place, pairing in before.undecided() if after.pairing(place).outcome]
            return after, [pairing.game_id for pairing in decided if pairing.game_id]

        tournament, decided_games = await self.db.write(advance)
        for game_id in decided_games:
            self._wake(job.guild_id, JobKind.OUTCOME, game_id)
        return tournament

    async def _keep_going(self, tournament: Tournament) -> None:
        await self._end_runs(tournament)
        await self._show_time_given_back(tournament)
        done = await self.db.read(posted.done_in, tournament.guild_id)
        for place, pairing in tournament.undecided():
            if pairing.is_waiting and not tournament.needs_thread(place):
                tournament = await self._seat(tournament, place)
            if tournament.needs_thread(place):
                self._wake(tournament.guild_id, JobKind.THREADS, tournament.id)
            if tournament.phase is Phase.PLAYING:
                await self._check_table(tournament, tournament.pairing(place), done)
        if schedule.notices_owed(tournament, done, self.clock.now()):
            self._wake(tournament.guild_id, JobKind.NOTICES, tournament.id)
        self.screen.show(tournament)

    async def _end_runs(self, tournament: Tournament) -> None:
        """End a sprint's runs that can no longer count."""
        for run in tournament.runs:
            if not run.ended and (tournament.entrants[run.entrant].withdrawn or not tournament.is_live):
                table = await self.tables.get(run.game_id)
                await table.apply(partial(_end_run, tournament, run.entrant))

    async def _show_time_given_back(self, tournament: Tournament) -> None:
        """Reload the runs of a sprint whose closing time has moved, since that is written to the database alone."""
        for run in tournament.runs:
            if (table := self.tables.loaded.get(run.game_id)) and table.match.dice.sealed_until != tournament.closes_at:
                await table.reload()

    async def _seat(self, tournament: Tournament, place: Place) -> Tournament:
        """Open a waiting table's game, if there is somewhere to play it."""
        pairing = tournament.pairing(place)
        channel_id = pairing.thread_id or tournament.channel_id
        is_free = await self.tables.find(channel_id) is None
        if not pairing.thread_id:
            tournament = await self._note_other_game(tournament)
        if not is_free:
            return tournament
        match = timing.started(await self._game_for(tournament, pairing, channel_id), self.clock.moment())
        return await self.db.write(_open_game, tournament.id, place, pairing, match)

    async def _game_for(self, tournament: Tournament, pairing: Pairing, channel_id: int) -> Match:
        entrants = (tournament.entrants[number] for number in pairing.players)
        players = tuple(Player(each.user_id, each.name, username=each.username) for each in entrants)
        if not tournament.is_contest:
            settings = await self.db.read(servers.load, tournament.guild_id)
            seated = open_table.lobby_for(tournament, players, channel_id, settings, self.chance.seed())
            return open_table.first_game(seated, self.chance.first_seat)
        draft = Match(
            kind=Kind.TOURNAMENT,
            rules=tournament.rules,
            players=players,
            location=Location(guild_id=tournament.guild_id, channel_id=channel_id, language=tournament.language),
            dice=DiceSource(seed=self.chance.seed()),
            timer=Timer(seconds=tournament.timer),
        )
        return lobby.begin(draft, self.chance.first_seat)

    async def _note_other_game(self, tournament: Tournament) -> Tournament:
        """Record whether another game has the channel's friends' table, so that the bracket can say so."""
        table = await self.tables.find(tournament.channel_id)
        may_be_its_own = table and table.match.traits.in_bracket and tournament.is_contest
        waits_for = table.match.status if table and not may_be_its_own else None
        if waits_for is tournament.waits_for:
            return tournament
        return await self.db.write(tournaments.change, tournament.id, lambda new: new.but(waits_for=waits_for))

    async def _check_table(self, tournament: Tournament, pairing: Pairing, done: set[str]) -> None:
        """Have the players called. A contest also resigns the withdrawn, and moves a game whose thread is lost."""
        if pairing.game_id is None:
            return
        table = await self.tables.get(pairing.game_id)
        for seat, number in enumerate(pairing.players):
            if tournament.is_contest and tournament.entrants[number].withdrawn:
                await table.apply(partial(_resign, seat, number in tournament.removed))
        if tournament.is_contest and pairing.thread_id:
            await table.apply(self._give_up_if_unreachable)
            if table.match.is_stranded:
                await self._move_to_channel(tournament, table)
                return
        if pairing.call_key not in done and table.match.is_open:
            self._wake(tournament.guild_id, JobKind.CALL, pairing.game_id)
        elif table.match.location.messages.board_id is None and (table.match.is_open or tournament.is_contest):
            self.tables.screen.show(table)  # Announcing it would wake this job again, for as long as it has no board.

    async def _move_to_channel(self, tournament: Tournament, table: Table) -> None:
        """Move a game out of its lost thread. The next run notes that in the bracket, and calls the players."""
        if await self.tables.find(tournament.channel_id) is None:
            with suppress(games.ChannelTaken):
                await table.apply(lambda match: channels.move_if_stranded(match, tournament.channel_id))
                self._wake(tournament.guild_id, JobKind.TOURNAMENT, tournament.id)

    async def _call_off_games(self, tournament: Tournament) -> None:
        reason = Reason.NO_ACCESS if tournament.cause is Cause.CHANNEL_LOST else Reason.TOURNAMENT_CANCELLED
        for _, pairing in tournament.undecided():
            if pairing.game_id and (tournament.is_contest or tournament.cause is Cause.CHANNEL_LOST):
                await self.tables.call_off(pairing.game_id, reason)
        await self._end_runs(tournament)

    def _give_up_if_unreachable(self, match: Match) -> Match:
        """Give up on the thread of a game that has long been paused, or the whole bracket would wait a week."""
        patience = max(timing.IDLE, match.timer.seconds)
        if match.timer.paused and timing.idle_for(match, self.clock.moment()) >= patience:
            return channels.lose(match, match.location.channel_id)
        return match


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


def _with_games(db: Connection, before: Tournament, now: Moment, connection: timing.Connection) -> Tournament:
    """Return the tournament brought up to date with its games."""
    if servers.has_removed_the_bot(db, before.guild_id):
        after = knockout.cancel(before, Cause.CHANNEL_LOST)
    elif before.is_sprint and before.phase is Phase.PLAYING:
        after = sprint.advance(before, tournaments.runs_by_game(db, before), now, connection)
    elif not before.is_contest and before.phase is Phase.PLAYING:
        after = open_table.advance(before, tournaments.open_table_games(db, before), now.calendar)
    else:
        matches = {place: games.load(db, pairing.game_id) for place, pairing in before.undecided() if pairing.game_id}
        after = knockout.advance(before, matches, now.steady)
    if after.closes_at and not after.is_live:  # Its dice need be secret no longer.
        after = after.but(closes_at=min(after.closes_at, now.calendar))
    if before.is_live and after.phase is Phase.FINISHED:
        after = after.but(ended_at=now.calendar)
    return after


def _open_game(db: Connection, tournament_id: int, place: Place, pairing: Pairing, match: Match) -> Tournament:
    """Save a game together with the bracket's note of it, so that no table is played twice."""

    def seat(tournament: Tournament) -> Tournament:
        all_here = len(tournament.present(pairing.players)) == len(pairing.players)
        wanted = tournament.phase is Phase.PLAYING and tournament.pairing(place) == pairing and all_here
        if not wanted or games.open_in(db, match.location.channel_id):
            return tournament
        seated = tournament.with_pairing(place, pairing.but(game_id=games.insert(db, match).id))
        return seated if seated.is_contest else open_table.with_games(seated, tournaments.open_table_games(db, seated))

    return tournaments.change(db, tournament_id, seat)
