"""Follows what Discord says of shards, channels and servers, and forgets servers that removed the bot."""

import discord
from discord.ext import commands

from farkle_bot.model import channels
from farkle_bot.model.match import Reason
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Cause
from farkle_bot.store import games, servers, switched_off, tournaments
from farkle_cogs.base import FarkleCog

_PURGE_EVERY = 3_600


class Lifecycle(FarkleCog):
    _here_at_start: set[int] | None = None

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def shard_connected(self, shard: int) -> None:
        self.services.clock.connected(shard, self.services.client.shard_count or 1)
        self.services.background.start(self.services.tournaments.sweep())  # A sprint may be owed the outage.

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.services.clock.disconnected(shard)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.services.background.start(self._call_the_roll())  # So that it stops with the bot.

    async def _call_the_roll(self) -> None:
        services = self.services
        # Servers in an outage are listed too, so they are not taken for removals.
        present = {guild.id for guild in services.client.guilds}
        # Their games are left to pause, not called off: a start with another bot's token must do no harm.
        await services.db.write(servers.roll_call, services.shards, present, services.clock.now())
        await services.tournaments.sweep()  # Threads wait for the gateway.
        await services.agenda.sweep()
        if self._here_at_start is None:  # Only now is it known which servers took the bot back while it was down.
            self._here_at_start = present
            services.background.every(_PURGE_EVERY, self._purge)
            services.background.every(_PURGE_EVERY, services.agenda.tidy)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Being added while the connection was down looks like the end of an outage."""
        if self._here_at_start is not None and guild.id not in self._here_at_start:
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.db.write(servers.join, guild.id)
        await self.services.agenda.sweep()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for game_id in await self.services.db.read(games.open_in_server, guild.id):
            await self.services.tables.call_off(game_id, Reason.BOT_REMOVED)
        await self.services.db.write(servers.leave, guild.id, self.services.clock.now())

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_gone(channel.id)
        await self.services.db.write(switched_off.channel, channel.guild.id, channel.id, Refused(Why.CHANNEL_DELETED))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_gone(event.thread_id)

    async def _channel_gone(self, channel_id: int) -> None:
        if game_id := await self.services.db.read(games.open_in, channel_id):
            table = await self.services.tables.get(game_id)
            await table.apply(lambda match: channels.lose(match, channel_id))
        for tournament in await self.services.db.read(tournaments.all_live_in, channel_id):
            await self.services.tournaments.cancel(tournament.id, Cause.CHANNEL_LOST)

    async def _purge(self) -> None:
        while await self.services.db.write(servers.purge_some, self.services.shards, self.services.clock.now()):
            pass
