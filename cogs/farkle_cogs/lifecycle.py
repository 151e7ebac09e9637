"""Follows what Discord says of shards, channels and servers, and forgets servers that removed the bot."""

import discord
from discord.ext import commands

from farkle_bot.store import servers
from farkle_bot.store.match import Reason
from farkle_cogs.base import FarkleCog

_PURGE_EVERY = 3_600


class Lifecycle(FarkleCog):
    _purging = False

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def shard_connected(self, shard: int) -> None:
        services = self.services
        services.painter.gateway.connected(shard, services.client.shard_count or 1, services.clock.now())

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.services.painter.gateway.disconnected(shard)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        services = self.services
        # Servers in an outage are listed too, so they are not taken for removals.
        present = {guild.id for guild in services.client.guilds}
        # Their games are left to pause, not called off: a start with another bot's token must do no harm.
        await services.db.write(servers.roll_call, services.shards, present, services.clock.now())
        if not self._purging:  # Only now is it known which servers took the bot back while it was down.
            self._purging = True
            services.background.every(_PURGE_EVERY, self._purge)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.db.write(servers.mark_present, guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.tables.call_off_server(guild.id, Reason.BOT_REMOVED)
        await self.services.db.write(servers.mark_removed, guild.id, self.services.clock.now())

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.tables.call_off_channel(channel.id, Reason.CHANNEL_GONE)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.services.tables.call_off_channel(event.thread_id, Reason.CHANNEL_GONE)

    async def _purge(self) -> None:
        removed_before = self.services.clock.now() - servers.KEPT_AFTER_REMOVAL_DAYS * 86_400
        while await self.services.db.write(servers.purge_some, self.services.shards, removed_before):
            pass
