"""`/farkle privacy`: download or erase what is kept about you."""

import gzip

from farkle_bot.delivery.replies import Reply
from farkle_bot.store import privacy
from farkle_bot.store.database import read_file
from farkle_bot.ui import privacy as messages
from farkle_cogs.base import FarkleCog, action, command


class Privacy(FarkleCog):
    @command(name="privacy", description="Download or erase what the bot keeps about you")
    async def show(self, reply: Reply) -> None:
        await reply.private(messages.overview(self.services.client.application))

    @action("privacy")
    async def back(self, reply: Reply) -> None:
        await (reply.update if reply.is_on_private_message else reply.private)(
            messages.overview(self.services.client.application)
        )

    @action("download")
    async def download(self, reply: Reply) -> None:
        heavy, name = self.services.heavy, "farkle-data.json"
        data = await heavy.run(reply.asker, read_file, heavy.database, privacy.export, reply.user_id)
        if len(data) > reply.interaction.filesize_limit:
            data, name = await heavy.run(reply.asker, gzip.compress, data), f"{name}.gz"
        await reply.private(*messages.download(data, name))

    @action("erase-ask")
    async def ask(self, reply: Reply) -> None:
        await reply.update(messages.confirmation(self.services.backups))

    @action("erase")
    async def erase(self, reply: Reply) -> None:
        seats = await self.services.tables.erase(reply.user_id)
        self.services.boards.forget_choice(reply.user_id)
        await reply.update(messages.erased(seats))
