"""A server's standing game nights: their list, and the form that adds one."""

from functools import partial

from farkle_bot.delivery import access
from farkle_bot.delivery.languages import load_language, of_channel
from farkle_bot.delivery.once import Lost
from farkle_bot.delivery.replies import Reply
from farkle_bot.model.draft import Draft, Page
from farkle_bot.model.night_form import NightForm
from farkle_bot.model.nights import Night
from farkle_bot.model.refusals import Refused
from farkle_bot.model.tournament import Format, Tournament
from farkle_bot.play.background import TryLater
from farkle_bot.ui.language import speaking
from farkle_bot.ui.settings.nights import added_note, already_added_note
from farkle_bot.ui.tournament.nights import announcement, nights_card
from farkle_cogs.base import action
from farkle_cogs.panel import PanelCog, refusal_note


class Nights(PanelCog):
    @action("nights")
    async def show(self, reply: Reply) -> None:
        if reply.actor.is_admin:
            await self.open_panel(reply, Page.NIGHTS)
        else:
            timetable = await self.services.organising.timetable(reply.actor)
            await reply.private(nights_card(timetable, self.services.clock.now()))

    @action("night-cancel")
    async def cancel(self, reply: Reply, night_id: int, panel: int = 0) -> None:
        panel, draft = await self._list_page(reply, panel)
        night = await self.services.organising.cancel_night(reply.actor, night_id)
        await reply.update(await self.draw(reply, panel, draft, cancelled=night))

    @action("night-undo")
    async def undo(self, reply: Reply, night_id: int, panel: int = 0) -> None:
        panel, draft = await self._list_page(reply, panel)
        await self.services.organising.restore_night(reply.actor, night_id)
        await reply.update(await self.draw(reply, panel, draft))

    @action("night-resume")
    async def resume(self, reply: Reply, night_id: int, panel: int = 0) -> None:
        panel, draft = await self._list_page(reply, panel)
        await self.services.organising.resume_night(reply.actor, night_id, partial(access.require_channel, reply.guild))
        await reply.update(await self.draw(reply, panel, draft))

    @action("night-add")
    async def open_form(self, reply: Reply, panel: int) -> None:
        """What was picked before is still there, so that an admin can leave the form to cancel a night in the way."""
        suggested = NightForm.suggested(reply.actor, await self.services.settings.of(reply.guild_id))
        await self.edit(reply, panel, lambda draft: draft.but(page=Page.NEW_NIGHT, night=draft.night or suggested))

    @action("night-day")
    async def pick_day(self, reply: Reply, panel: int) -> None:
        await self.edit(reply, panel, lambda draft: draft.pick(day=int(reply.values[0])))

    @action("night-hour")
    async def pick_hour(self, reply: Reply, panel: int) -> None:
        await self.edit(reply, panel, lambda draft: draft.pick(hour=int(reply.values[0])))

    @action("night-minute")
    async def pick_minute(self, reply: Reply, panel: int, minute: int) -> None:
        await self.edit(reply, panel, lambda draft: draft.pick(minute=minute))

    @action("night-channel")
    async def pick_channel(self, reply: Reply, panel: int) -> None:
        await self.edit(reply, panel, lambda draft: draft.pick(channel_id=int(reply.values[0])))

    @action("night-kind")
    async def pick_kind(self, reply: Reply, panel: int) -> None:
        await self.edit(reply, panel, lambda draft: draft.pick(format=Format(reply.values[0])))

    @action("night-save")
    async def add(self, reply: Reply, panel: int, stamp: int) -> None:
        async with self.message_lock(reply):
            draft = await self.services.settings.draft(reply.actor, panel)
            try:
                # The second of two quick taps finds the form gone.
                note = await self._add(reply, draft.night, stamp) if draft.night else already_added_note()
            except Refused as refusal:
                note = refusal_note(refusal)
            else:
                draft = await self.services.settings.edit(reply.actor, panel, Draft.without_night)
            card = await self.draw(reply, panel, draft, note)
        await reply.update(card)

    async def _add(self, reply: Reply, form: NightForm, stamp: int) -> str:
        """Add the night and announce it, and return the note that says so."""
        channel = access.require_shared_channel(reply.member, form.channel_id)
        language = of_channel(reply.interaction, await self.services.settings.of(reply.guild_id))
        threads = access.can_open_threads(channel)
        opened = await self.services.organising.add_night(reply.actor, form, stamp, language, threads)
        if opened is None:
            return already_added_note()
        return added_note(form.channel_id, is_announced=await self._announce(opened))

    async def _announce(self, opened: Tournament | Night) -> bool:
        """Return False if Discord refused the announcement. A sign-up is posted again until it is taken."""
        if isinstance(opened, Tournament):
            self.services.tournaments.announce(opened)
            return True
        with speaking(await load_language(opened.language)):
            card = announcement(opened, self.services.clock.now())
        try:
            await self.services.poster.post(
                opened.guild_id, opened.channel_id, f"night {opened.id}", [card], urgent=True
            )
        except (Lost, TryLater):
            return False
        return True

    async def _list_page(self, reply: Reply, panel: int) -> tuple[int, Draft]:
        """Return the panel that a list belongs to. One that an earlier release posted has none, and is given one."""
        if not panel:
            panel, _, _ = await self.services.settings.open_panel(reply.actor, Page.NIGHTS, lost=())
        return panel, await self.services.settings.edit(reply.actor, panel, lambda draft: draft.but(page=Page.NIGHTS))
