"""Passes on what Discord says of shards, servers and channels."""

import discord
from discord.ext import commands

from farkle_bot.delivery.server_jobs import has_just_joined
from farkle_cogs.base import FarkleCog


class Lifecycle(FarkleCog):
    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def shard_connected(self, shard: int) -> None:
        self.services.clock.connected(shard, self.services.client.shard_count or 1)
        self.services.background.start(self.services.tournaments.wake_all())  # A sprint may be owed the outage.

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.services.clock.disconnected(shard)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # Servers in an outage are listed too, so they are not taken for removals.
        present = {guild.id for guild in self.services.client.guilds}
        self.services.background.start(self.services.presence.roll_call(present))  # There it stops with the bot.
        # A host invites the bot during setup, before its first start, so Discord never says that it joined.
        for guild in self.services.client.guilds:
            if has_just_joined(guild, self.services.clock.now()):
                self.services.background.start(self.services.presence.server_joined(guild.id))

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.services.presence.server_available(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.presence.server_joined(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.presence.server_left(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.presence.channel_deleted(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.services.presence.end_play_in(event.thread_id)
