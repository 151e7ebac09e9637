"""Finds tables, opens new ones, and wakes those that are due.

Only tables in use are in memory, so neither start-up nor memory grows with the number of open games.
"""

from sqlite3 import Connection
from weakref import WeakValueDictionary

from farkle_bot.engine.moves import Move
from farkle_bot.engine.odds import odds
from farkle_bot.engine.scoring import ALL_DICE
from farkle_bot.play import actions, timing
from farkle_bot.play.refusals import NoGame, NoSuchGame
from farkle_bot.play.table import Room, Table
from farkle_bot.store import deadlines, games
from farkle_bot.store.games import ChannelTaken
from farkle_bot.store.match import Match, Reason
from farkle_bot.store.shards import Shards

_KEEP_IN_MEMORY = 60
_CATCH_UP_PAUSE = 0.05  # Keeps the redraws after a restart under Discord's 50 requests a second.


class Tables:
    def __init__(self, room: Room, shards: Shards) -> None:
        self._room = room
        self._shards = shards
        # A table stays findable while anything still holds it, so a game never has two.
        self._loaded = WeakValueDictionary[int, Table]()
        self._recent: dict[int, Table] = {}
        self._caught_up = False

    def __len__(self) -> int:
        """The number of tables in memory."""
        return len(self._loaded)

    async def resume(self) -> None:
        """Give back the time that the bot was down, redraw boards that may be behind, and start the clock."""
        room = self._room
        behind = await room.db.write(deadlines.credit_downtime, self._shards, room.clock.now())
        room.background.start(self._catch_up(behind))
        room.background.every(timing.SWEEP, self._sweep)

    async def get(self, game_id: int) -> Table:
        if (table := self._loaded.get(game_id)) is None:
            if (match := await self._room.db.read(_load, game_id)) is None:
                raise NoSuchGame(game_id)
            table = self._loaded.get(game_id) or self._seat(match)
        self._recent[game_id] = table
        return table

    async def find(self, channel_id: int) -> Table | None:
        """The channel's lobby or running game, if it has one."""
        game_id = await self._room.db.read(games.open_in, channel_id)
        return None if game_id is None else await self.get(game_id)

    async def in_channel(self, channel_id: int) -> Table:
        if (table := await self.find(channel_id)) is None:
            raise NoGame("No game is running in this channel. Start one with `/farkle start`.")
        return table

    def ready(self, match: Match) -> Match:
        """A new match with its clock started, as `games.insert` needs it."""
        now = self._room.clock.now()
        return match.but(active_at=now, due=timing.next_due(match, now))

    async def open(self, match: Match) -> Table:
        """Store a new match. ChannelTaken unless its channel is free, or held by a lone game gone idle."""
        try:
            stored = await self._room.db.write(games.insert, self.ready(match))
        except ChannelTaken as taken:
            if not await self._evict(await self.get(taken.game_id), match):
                raise
            stored = await self._room.db.write(games.insert, self.ready(match))
        table = self._recent[stored.id] = self._loaded.get(stored.id) or self._seat(stored)
        table.prepare_computers()
        return table

    async def call_off_channel(self, channel_id: int, reason: Reason) -> None:
        if table := await self.find(channel_id):
            await table.change(lambda match: actions.call_off(match, reason))

    async def call_off_server(self, guild_id: int, reason: Reason) -> None:
        for game_id in await self._room.db.read(games.open_in_server, guild_id):
            await (await self.get(game_id)).change(lambda match: actions.call_off(match, reason))

    def _seat(self, match: Match) -> Table:
        table = self._loaded[match.id] = Table(match, self._room)
        table.set_alarm()
        return table

    async def _evict(self, table: Table, newcomer: Match) -> bool:
        starter = newcomer.players[0].user_id

        def make_way(match: Match) -> Match | Move:
            own = any(match.players[seat].user_id == starter for seat in match.people)
            return actions.abandon(match) if timing.gives_way(match, self._room.clock.now()) and not own else match

        if (await table.change(make_way)).is_open:
            return False
        self._room.screen.show(table)
        return True

    async def _catch_up(self, game_ids: list[int]) -> None:
        for game_id in game_ids:
            self._room.screen.show(await self.get(game_id))
            await self._room.clock.sleep(_CATCH_UP_PAUSE)
        self._caught_up = True

    async def _sweep(self) -> None:
        room = self._room
        now = room.clock.now()
        room.pulse.beat(now)
        self._recent = {
            game_id: table
            for game_id, table in self._recent.items()
            if table.match.is_open and now - table.match.active_at < _KEEP_IN_MEMORY
        }
        for game_id in await room.db.read(deadlines.due_by, self._shards, now + timing.HORIZON):
            (await self.get(game_id)).set_alarm()
        drawn_to = min(now, room.screen.drawn_to()) if self._caught_up else None
        await room.db.write(deadlines.beat, self._shards, now, drawn_to)


def _load(db: Connection, game_id: int) -> Match | None:
    if match := games.load(db, game_id):
        odds(match.rules.scoring, ALL_DICE)  # The board needs these counts, and the first is too slow for the loop.
    return match
