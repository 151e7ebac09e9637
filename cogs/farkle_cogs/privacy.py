"""`/farkle privacy`: read the policy, and download or erase what is kept about you."""

import asyncio

from discord import ui

from farkle_bot.delivery.replies import Reply
from farkle_bot.ui import privacy as messages
from farkle_bot.ui.news import choice_card
from farkle_bot.ui.policy import policy_card
from farkle_cogs.base import FarkleCog, action, command


class Privacy(FarkleCog):
    @command(name="privacy", description="Download or erase what the bot keeps about you")
    async def show(self, reply: Reply) -> None:
        await self.overview(reply)

    @action("privacy")
    async def overview(self, reply: Reply) -> None:
        in_news = await self.services.privacy.is_in_news(reply.actor)
        await _show_privately(reply, messages.overview(self.services.client.application, in_news))

    @action("policy")
    async def read_policy(self, reply: Reply, page: int) -> None:
        application = self.services.client.application
        assert application
        text = await asyncio.to_thread(self.services.policy.text, messages.default_host(application))
        await _show_privately(reply, policy_card(text, page))

    @action("in-news")
    async def choose_news(self, reply: Reply, in_news: int) -> None:
        await self.services.privacy.set_in_news(reply.actor, bool(in_news))
        await _show_privately(reply, choice_card(bool(in_news)))

    @action("download")
    async def download(self, reply: Reply) -> None:
        data, name = await self.services.privacy.download(reply.actor, reply.interaction.filesize_limit)
        await reply.private(*messages.download(data, name))

    @action("erase-ask")
    async def ask(self, reply: Reply) -> None:
        await reply.update(messages.confirmation(await self.services.eraser.open_parts(reply.user_id)))

    @action("erase")
    async def erase(self, reply: Reply) -> None:
        seats = await self.services.eraser.erase(reply.user_id)
        self.services.boards.forget_choice(reply.user_id)
        await reply.update(messages.erased(seats))
        await self.services.scheduler.sweep()  # A champion's role is taken back now rather than at the next sweep.


async def _show_privately(reply: Reply, view: ui.LayoutView) -> None:
    if reply.is_on_private_message:
        await reply.update(view)
    else:
        await reply.private(view)
