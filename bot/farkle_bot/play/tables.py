"""Finds tables, opens new ones, and sets the alarms of those that are this process's own and are due.

A table is in memory only while a click, an alarm or its message holds it, so neither start-up nor memory
grows with the number of open games. Loading one does nothing else.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from sqlite3 import Connection
from weakref import WeakValueDictionary

from farkle_bot.engine.odds import odds
from farkle_bot.engine.scoring import ALL_DICE
from farkle_bot.model import timing
from farkle_bot.model.location import ChannelPlace
from farkle_bot.model.match import Match, Reason
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.alarms import Alarms, Screen
from farkle_bot.play.background import Background
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.table import Table
from farkle_bot.store import deadlines, games, places
from farkle_bot.store.database import Database, StorageTrouble
from farkle_bot.store.shards import Shards

_CATCH_UP_PAUSE = 0.05  # Keeps the redraws after a restart under Discord's 50 requests a second.


@dataclass
class Tables:
    """Gives out the one table of each game, and tells `listeners` of every match that has just been saved."""

    db: Database
    shards: Shards
    clock: Timekeeper
    chance: Chance
    background: Background
    alarms: Alarms
    screen: Screen
    listeners: list[Callable[[Match], object]] = field(default_factory=list)
    place_listeners: list[Callable[[Match], object]] = field(default_factory=list)
    """These are told of each open match that has come to a new place in its channel."""
    # A table stays findable while anything holds it, so a game never has two.
    loaded: WeakValueDictionary[int, Table] = field(default_factory=WeakValueDictionary)
    _caught_up = False

    async def resume(self) -> None:
        """Give back the time that the bot was down, and redraw the boards that may be behind."""
        self.clock.resume_after(await self.db.read(deadlines.latest_beat))
        behind = await self.db.write(deadlines.credit_downtime, self.shards, self.clock.moment())
        self.background.start(self._catch_up(behind))

    async def get(self, game_id: int, guild_id: int | None = None) -> Table:
        """Return a game's table. With `guild_id`, a game of any other server is refused as missing."""
        table = await self._get_if_kept(game_id)
        if table is None or guild_id not in (None, table.match.location.guild_id):
            raise Refused(Why.NO_SUCH_GAME, game=game_id)
        return table

    async def find(self, channel_id: int) -> Table | None:
        """Return the channel's friends' table, if it has one."""
        game_id = await self.db.read(games.open_in, channel_id)
        return None if game_id is None else await self.get(game_id)

    async def all_in(self, channel_id: int) -> list[Table]:
        """Return every open game that has a place in the channel."""
        found = [await self._get_if_kept(game_id) for game_id in await self.db.read(places.all_in, channel_id)]
        return [table for table in found if table]

    async def open(self, match: Match) -> Table:
        """Store a new match. Raise `ChannelTaken` if the friends' table, or its player's own game, is in its way."""
        table = self._table_for(await self.db.write(places.open_new, timing.started(match, self.clock.moment())))
        self.announce(table)
        self._note_new_place(table.match)
        return table

    async def call_off(self, game_id: int, reason: Reason) -> None:
        await (await self.get(game_id)).apply(lambda match: match.called_off(reason))

    async def reload_those_of(self, user_id: int) -> None:
        """Take in an erasure at once. Other processes do so at their next sweep."""
        for table in list(self.loaded.values()):
            if user_id in table.match.seating.invited or table.match.seat_of(user_id) is not None:
                await table.reload()
        await self._show_changed()

    def announce(self, table: Table) -> None:
        self.alarms.set(table)
        # Not at once: a click that caused this is about to answer with the board, which saves a request.
        asyncio.get_running_loop().call_soon(self.screen.show, table)
        for listener in self.listeners:
            listener(table.match)

    async def _get_if_kept(self, game_id: int) -> Table | None:
        """Return None for a deleted game. One outside servers goes as soon as its last player is erased."""
        if table := self.loaded.get(game_id):
            return table
        match = await self.db.read(_load, game_id)
        return self._table_for(match) if match else None

    def _table_for(self, match: Match) -> Table:
        table = Table(match, self.db, self.clock, self.chance, self.announce, self._note_new_place)
        return self.loaded.setdefault(match.id, table)

    def _note_new_place(self, match: Match) -> None:
        if match.place is ChannelPlace.SOLO:
            self.background.start(self._show_stepped_aside())
        for listener in self.place_listeners:
            listener(match)

    async def _show_stepped_aside(self) -> None:
        with suppress(StorageTrouble):  # The next sweep shows it then.
            await self._show_changed()

    async def _catch_up(self, game_ids: list[int]) -> None:
        for game_id in game_ids:
            if table := await self._get_if_kept(game_id):
                self.screen.show(table)
            await self.clock.sleep(_CATCH_UP_PAUSE)
        self._caught_up = True

    async def _show_changed(self) -> None:
        """Show this process's games that were changed in the database alone, as an erasure changes them."""
        if not await self.db.read(games.has_changed_any, self.shards):
            return
        for game_id in await self.db.write(games.take_changed, self.shards):
            if table := self.loaded.get(game_id):
                await table.reload()
            elif table := await self._get_if_kept(game_id):
                self.announce(table)

    async def sweep(self) -> None:
        """Set the alarms of the games that are due soon, and note that the bot is up."""
        now = self.clock.moment()
        for game_id in await self.db.read(deadlines.due_soon, self.shards, now):
            if table := await self._get_if_kept(game_id):
                self.alarms.set(table)
        drawn_to = min(now.calendar, self.screen.drawn_to()) if self._caught_up else None
        await self.db.submit(lambda db: deadlines.beat(db, self.shards, now, drawn_to), synced=False)
        await self._show_changed()


def _load(db: Connection, game_id: int) -> Match | None:
    if match := games.load(db, game_id):
        odds(match.rules.scoring, ALL_DICE)  # The board needs these counts, and the first is too slow for the loop.
    return match
