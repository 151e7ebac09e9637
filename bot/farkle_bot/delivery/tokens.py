"""An interaction's token, which reaches its own messages outside Discord's global limit and the channel's."""

from collections.abc import Sequence
from typing import NamedTuple

import discord
from discord import ui
from discord.utils import MISSING

from farkle_bot.delivery.replies import pinging

LIFE = 14 * 60  # Discord gives 15 minutes.


class Token(NamedTuple):
    """An interaction's token, aimed at the interaction's own message or at a follow-up that it posted."""

    interaction: discord.Interaction
    message_id: int
    expires: float
    is_follow_up: bool
    is_private: bool
    """True if only one person sees the message."""

    async def edit(self, view: ui.LayoutView, files: Sequence[discord.File] = MISSING) -> None:
        if self.is_follow_up:
            await self.interaction.followup.edit_message(self.message_id, view=view, attachments=files)
        else:
            await self.interaction.edit_original_response(view=view, attachments=files)

    async def delete(self) -> None:
        if self.is_follow_up:
            await self.interaction.followup.delete_message(self.message_id)
        else:
            await self.interaction.delete_original_response()

    async def post(self, view: ui.LayoutView, pings: list[int]) -> "Token":
        """Post a follow-up, and return the same token aimed at it."""
        sent = await self.interaction.followup.send(view=view, allowed_mentions=pinging(pings), wait=True)
        return self._replace(message_id=sent.id, is_follow_up=True)
