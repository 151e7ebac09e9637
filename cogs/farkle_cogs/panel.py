"""Opens, edits and draws a settings panel, for the cogs that have its controls."""

import asyncio
from collections.abc import Callable

from discord import ui

from farkle_bot.delivery import access
from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.odds import odds
from farkle_bot.engine.playable import check_playable
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import ALL_DICE
from farkle_bot.model.draft import Draft, Page
from farkle_bot.model.nights import Night, Timetable
from farkle_bot.model.refusals import Refused
from farkle_bot.ui.refusals import explain
from farkle_bot.ui.settings.events import switched_off_note
from farkle_bot.ui.settings.panel import panel_card
from farkle_bot.ui.settings.zones import common_zones
from farkle_cogs.base import FarkleCog


class PanelCog(FarkleCog):
    async def open_panel(self, reply: Reply, page: Page) -> None:
        settings = self.services.settings
        lost = access.lost_features(reply.guild, await settings.of(reply.guild_id))
        panel, draft, untold = await settings.open_panel(reply.actor, page, lost)
        await reply.private(await self.draw(reply, panel, draft, switched_off_note(untold)))
        if untold:
            await settings.mark_told(reply.actor, list(untold))

    async def edit(self, reply: Reply, panel: int, change: Callable[[Draft], Draft], note: str = "") -> None:
        async with self.message_lock(reply):
            draft = await self.services.settings.edit(reply.actor, panel, change)
            card = await self.draw(reply, panel, draft, note)
        await reply.update(card)

    async def draw(
        self, reply: Reply, panel: int, draft: Draft, note: str = "", cancelled: Night | None = None
    ) -> ui.LayoutView:
        unplayable = await asyncio.to_thread(_why_unplayable, draft.wanted.rules)
        timetable = Timetable()
        if draft.page is Page.ODDS:
            for settings in (draft.base, draft.wanted):
                await asyncio.to_thread(_count_odds, settings.rules)
        elif draft.page in (Page.NIGHTS, Page.NEW_NIGHT):
            timetable = await self.services.organising.timetable(reply.actor)
        if draft.page is Page.NEW_NIGHT:
            await asyncio.to_thread(common_zones)
        now = self.services.clock.now()
        return panel_card(
            reply.interaction,
            panel,
            draft,
            now,
            unplayable=unplayable,
            note=note,
            timetable=timetable,
            cancelled=cancelled,
        )


def refusal_note(refusal: Refused) -> str:
    return f"⛔ {explain(refusal)}"


def _count_odds(rules: Rules) -> None:
    """Fill the cache that the odds page is drawn from, so that drawing is quick."""
    for dice in range(1, ALL_DICE + 1):
        odds(rules.scoring, dice)


def _why_unplayable(rules: Rules) -> str:
    try:
        check_playable(rules)
    except BadInput as error:
        return explain(error)
    return ""
