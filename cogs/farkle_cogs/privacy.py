"""`/farkle privacy`: download or erase what is kept about you."""

import gzip

from discord import ui

from farkle_bot.delivery.replies import Reply
from farkle_bot.play import erasure
from farkle_bot.store import people, privacy
from farkle_bot.store.database import read_file
from farkle_bot.ui import privacy as messages
from farkle_bot.ui.news import choice_card
from farkle_cogs.base import FarkleCog, action, command


class Privacy(FarkleCog):
    @command(name="privacy", description="Download or erase what the bot keeps about you")
    async def show(self, reply: Reply) -> None:
        await self.overview(reply)

    @action("privacy")
    async def overview(self, reply: Reply) -> None:
        in_news = await self.services.db.read(people.is_in_news, reply.user_id)
        await _in_place(reply, messages.overview(self.services.client.application, in_news))

    @action("in-news")
    async def choose_news(self, reply: Reply, in_news: int) -> None:
        await self.services.db.write(people.set_in_news, reply.user_id, bool(in_news))
        await _in_place(reply, choice_card(bool(in_news)))

    @action("download")
    async def download(self, reply: Reply) -> None:
        heavy, name = self.services.heavy, "farkle-data.json"
        data = await heavy.run(reply.asker, read_file, heavy.database, privacy.export, reply.user_id)
        if len(data) > reply.interaction.filesize_limit:
            data, name = await heavy.run(reply.asker, gzip.compress, data), f"{name}.gz"
        await reply.private(*messages.download(data, name))

    @action("erase-ask")
    async def ask(self, reply: Reply) -> None:
        parts = await self.services.db.read(erasure.open_parts, reply.user_id)
        await reply.update(messages.confirmation(parts))

    @action("erase")
    async def erase(self, reply: Reply) -> None:
        seats = await self.services.eraser.erase(reply.user_id)
        self.services.boards.forget_choice(reply.user_id)
        await reply.update(messages.erased(seats))
        await self.services.scheduler.sweep()  # A champion's role is taken back now rather than at the next sweep.


async def _in_place(reply: Reply, view: ui.LayoutView) -> None:
    await (reply.update if reply.is_on_private_message else reply.private)(view)
