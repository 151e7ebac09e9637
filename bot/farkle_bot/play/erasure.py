"""Erases a person at once, whatever they are in the middle of.

One transaction takes them out of every game and tournament and then erases them. It works on the database alone,
because their games may be another process's. Each process then shows what became of its own.
"""

import asyncio
import math
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from sqlite3 import Connection

from farkle_bot.model import actions, knockout, timing
from farkle_bot.model.erasure import OpenPart, Part
from farkle_bot.model.match import Match
from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import Cause, Phase, Tournament
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.table import commit
from farkle_bot.play.tables import Tables
from farkle_bot.play.tournaments import Tournaments
from farkle_bot.store import deadlines, games, holds, privacy, remnants, tournaments
from farkle_bot.store.database import Database, StorageTrouble
from farkle_bot.store.erasure_list import ErasureList
from farkle_bot.store.holds import Hold

_REST_PER_REWRITE = 1_000
"""Moves wait while the file is rewritten, so the next rewrite waits this many times as long as the last one took."""


@dataclass
class Eraser:
    db: Database
    clock: Timekeeper
    tables: Tables
    tournaments: Tournaments
    erasures: ErasureList
    _log_is_clean = False  # The last run may have been killed just after erasing someone.
    _rewrite_after = -math.inf

    async def open_parts(self, user_id: int) -> list[OpenPart]:
        """Return the games and tournaments that erasing would take this person out of."""
        return await self.db.read(_open_parts, user_id)

    async def erase(self, user_id: int) -> int:
        """Erase a person from the database, its log and memory, and return how many seats turned anonymous."""
        now = self.clock.moment()
        entry_id = self.erasures.new_id()

        def erase_and_list(db: Connection) -> int:
            seats = erase(db, user_id, now, now.calendar)
            self.erasures.add(db, entry_id, user_id, now.calendar)
            return seats

        try:
            seats = await self.db.write(erase_and_list)
        except StorageTrouble:  # They are told that nothing changed, so no later start may erase them.
            await asyncio.to_thread(self.erasures.take_back, entry_id)
            raise
        self._log_is_clean = False
        await self.tables.reload_those_of(user_id)
        await self.tournaments.wake_all()
        await self.wipe_traces()
        return seats

    async def catch_up(self) -> None:
        """Carry out the erasures that the database lacks, as a backup does that was put in its place by hand."""
        await self.db.write(erase_again, self.erasures, self.clock.now())

    async def forget_spent_holds(self) -> None:
        if await self.db.write(holds.forget_spent, self.clock.now()):
            self._log_is_clean = False

    async def wipe_traces(self) -> None:
        """Wipe the database's file and its write-ahead log, if they may still hold what was erased."""
        with suppress(StorageTrouble):  # The next sweep tries again.
            if await self.db.read(remnants.are_noted) and self.clock.steady() >= self._rewrite_after:
                await self._rewrite_file()
        if not self._log_is_clean:
            self._log_is_clean = await self.db.empty_log()

    async def _rewrite_file(self) -> None:
        began = self.clock.steady()
        self._rewrite_after = math.inf
        try:
            await self.db.wipe_remnants()
        finally:
            self._rewrite_after = began + _REST_PER_REWRITE * (self.clock.steady() - began)
            self._log_is_clean = False


def _open_parts(db: Connection, user_id: int) -> list[OpenPart]:
    parts = [OpenPart(_part_in(match), match.location.channel_id) for match in _seated_at(db, user_id)]
    for tournament in tournaments.live_for(db, user_id):
        if not tournament.is_contest:
            parts.append(OpenPart(Part.OPEN_TABLE, tournament.channel_id))
            continue
        if tournament.number_of(user_id) in tournament.contenders:
            parts.append(OpenPart(Part.ENTRANT, tournament.channel_id))
        if tournament.organiser.user_id == user_id:
            parts.append(OpenPart(Part.ORGANISER, tournament.channel_id))
    return parts


def erase(db: Connection, user_id: int, now: Moment, asked_at: float) -> int:
    """Resign the person's open seats and erase them, and return how many seats turned anonymous."""
    # Another process's steady time may be ahead of this one's, and its next player must still get a whole turn.
    now = now._replace(steady=max(now.steady, deadlines.latest_beat(db)))
    for match in _seated_at(db, user_id):
        # Giving up one seat can move another of their games out of its place, so each is loaded afresh.
        _give_up_seat(db, games.load(db, match.id) or match, user_id, now)
    for tournament in tournaments.live_for(db, user_id):
        _give_up_tournament(db, tournament.id, user_id)
    return privacy.erase(db, user_id, asked_at)


def erase_again(db: Connection, erasures: ErasureList, now: float) -> int:
    """Erase those who asked for it after this database was copied, and return how many they were."""
    owed = erasures.take_owed(db, privacy.known_users(db))
    for user_id, asked_at in owed.items():
        # With no steady time of its own, this counts from the last heartbeat, and the next start adds the downtime.
        erase(db, user_id, Moment(now, steady=0), asked_at)
    return len(owed)


def _seated_at(db: Connection, user_id: int) -> list[Match]:
    return [match for match in games.open_for(db, user_id) if match.seat_of(user_id) is not None]


def _part_in(match: Match) -> Part:
    if match.game is None:
        return Part.LOBBY
    return Part.RUN if match.traits.shared_seed else Part.GAME


def _give_up_seat(db: Connection, match: Match, user_id: int, now: Moment) -> None:
    decided = actions.abandon(match) if match.traits.shared_seed else actions.leave(match, user_id)
    after, steps = actions.carry_out(match, decided)
    commit(db, match, timing.stamp(match, after, now), steps)
    games.note_changed(db, match)


def _give_up_tournament(db: Connection, tournament_id: int, user_id: int) -> None:
    tournament = tournaments.change(db, tournament_id, partial(_without, user_id))
    # Whoever withdrew from a contest, or was removed, may not join it again.
    if tournament.is_contest and tournament.number_of(user_id) is not None:
        holds.place(db, user_id, tournament.guild_id, Hold.TOURNAMENT, tournament.id)
    waits_for_start = tournament.phase is Phase.SIGN_UP and not tournament.starts_at
    if tournament.organiser.user_id != user_id or not waits_for_start:
        return
    if tournament.contenders:  # As in a lobby, the next person takes over.
        tournaments.hand_over(db, tournament.id, tournament.entrants[tournament.contenders[0]])
    else:
        tournaments.change(db, tournament.id, lambda current: knockout.cancel(current, Cause.ORGANISER))


def _without(user_id: int, tournament: Tournament) -> Tournament:
    if tournament.number_of(user_id) not in tournament.contenders:
        return tournament
    if tournament.phase is Phase.SIGN_UP:
        return knockout.leave(tournament, user_id)
    return knockout.withdraw(tournament, user_id)
