"""The list of a server's standing game nights."""

from discord import ui

from farkle_bot.delivery import access
from farkle_bot.delivery.replies import Reply
from farkle_bot.model.nights import Night
from farkle_bot.store import nights, tournaments
from farkle_bot.ui.tournament.nights import nights_card
from farkle_cogs.base import FarkleCog, action, has_permission, require_permission


class Nights(FarkleCog):
    @action("nights")
    async def show(self, reply: Reply) -> None:
        await reply.private(await self._card(reply))

    @action("night-cancel")
    async def cancel(self, reply: Reply, night_id: int) -> None:
        require_permission(reply, "manage_guild")
        night = await self.services.db.write(nights.cancel, reply.guild_id, night_id, self.services.clock.now())
        await reply.update(await self._card(reply, cancelled=night))

    @action("night-undo")
    async def undo(self, reply: Reply, night_id: int) -> None:
        require_permission(reply, "manage_guild")
        await self.services.db.write(nights.restore, reply.guild_id, night_id)
        await reply.update(await self._card(reply))

    @action("night-resume")
    async def resume(self, reply: Reply, night_id: int) -> None:
        require_permission(reply, "manage_guild")
        if night := await self.services.db.read(nights.find, reply.guild_id, night_id):
            access.require_channel(reply.guild, night.channel_id)
        await self.services.db.write(nights.resume, reply.guild_id, night_id)
        await reply.update(await self._card(reply))

    async def _card(self, reply: Reply, cancelled: Night | None = None) -> ui.LayoutView:
        db, guild_id = self.services.db, reply.guild_id
        listed = await db.read(nights.in_server, guild_id)
        signing_up = await db.read(tournaments.nights_signing_up, guild_id)
        is_admin = has_permission(reply, "manage_guild")
        return nights_card(listed, signing_up, self.services.clock.now(), is_admin, cancelled)
