"""Keeps track of which servers have the bot, and clears up after a server or a channel that has gone."""

from dataclasses import dataclass

from farkle_bot.model import channels
from farkle_bot.model.match import Reason
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Cause
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.scheduler import Scheduler
from farkle_bot.play.tables import Tables
from farkle_bot.play.tournaments import Tournaments
from farkle_bot.store import games, servers, switched_off, tournaments
from farkle_bot.store.database import Database


@dataclass
class Presence:
    db: Database
    clock: Timekeeper
    scheduler: Scheduler
    tables: Tables
    tournaments: Tournaments
    _here_at_start: set[int] | None = None

    async def roll_call(self, present: set[int]) -> None:
        """Note which servers have the bot, now that the gateway has listed them."""
        # The games of the others pause and are not called off, so a start with another bot's token does no harm.
        await self.db.write(servers.roll_call, self.tables.shards, present, self.clock.now())
        await self.tournaments.wake_all()  # Their threads have been waiting for the gateway.
        await self.scheduler.sweep()
        if self._here_at_start is None:
            self._here_at_start = present
            await self.purge_removed()

    async def server_available(self, guild_id: int) -> None:
        """Welcome a server that added the bot while the connection was down, which looks like the end of an outage."""
        if self._here_at_start is not None and guild_id not in self._here_at_start:
            await self.server_joined(guild_id)

    async def server_joined(self, guild_id: int) -> None:
        await self.db.write(servers.join, guild_id)
        await self.scheduler.sweep()

    async def server_left(self, guild_id: int) -> None:
        for game_id in await self.db.read(games.open_in_server, guild_id):
            await self.tables.call_off(game_id, Reason.BOT_REMOVED)
        await self.db.write(servers.leave, guild_id, self.clock.now())

    async def channel_deleted(self, guild_id: int, channel_id: int) -> None:
        await self.end_play_in(channel_id)
        await self.db.write(switched_off.channel, guild_id, channel_id, Refused(Why.CHANNEL_DELETED))

    async def end_play_in(self, channel_id: int) -> None:
        """Tell the games and the tournaments of a channel or a thread that it has been deleted."""
        for table in await self.tables.all_in(channel_id):
            await table.apply(lambda match: channels.lose(match, channel_id))
        for tournament in await self.db.read(tournaments.all_live_in, channel_id):
            await self.tournaments.cancel(tournament.id, Cause.CHANNEL_LOST)

    async def purge_removed(self) -> None:
        """Delete the data of servers that removed the bot long ago."""
        if self._here_at_start is None:  # Some may have taken the bot back while it was down.
            return
        while await self.db.write(servers.purge_some, self.tables.shards, self.clock.now()):
            pass
