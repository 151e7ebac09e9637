"""The list of a server's standing game nights."""

from functools import partial

from discord import ui

from farkle_bot.delivery import access
from farkle_bot.delivery.replies import Reply
from farkle_bot.model.nights import Night
from farkle_bot.ui.tournament.nights import nights_card
from farkle_cogs.base import FarkleCog, action


class Nights(FarkleCog):
    @action("nights")
    async def show(self, reply: Reply) -> None:
        await reply.private(await self._card(reply))

    @action("night-cancel")
    async def cancel(self, reply: Reply, night_id: int) -> None:
        night = await self.services.organising.cancel_night(reply.actor, night_id)
        await reply.update(await self._card(reply, cancelled=night))

    @action("night-undo")
    async def undo(self, reply: Reply, night_id: int) -> None:
        await self.services.organising.restore_night(reply.actor, night_id)
        await reply.update(await self._card(reply))

    @action("night-resume")
    async def resume(self, reply: Reply, night_id: int) -> None:
        await self.services.organising.resume_night(reply.actor, night_id, partial(access.require_channel, reply.guild))
        await reply.update(await self._card(reply))

    async def _card(self, reply: Reply, cancelled: Night | None = None) -> ui.LayoutView:
        nights, signing_up = await self.services.organising.nights(reply.actor)
        return nights_card(nights, signing_up, self.services.clock.now(), reply.actor.is_admin, cancelled)
