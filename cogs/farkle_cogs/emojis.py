"""Gives the boards their dice and bars: application emojis, uploaded the first time that the bot starts."""

import logging

from discord import PartialEmoji

from farkle_bot.delivery.failures import DISCORD_ERRORS, Failure, classify, describe
from farkle_bot.ui.faces import EMOJI_NAMES, Faces, picture
from farkle_cogs.base import FarkleCog

log = logging.getLogger(__name__)

RETRY_PAUSES = (15, 60, 300, 1_800, 3_600)


class Emojis(FarkleCog):
    async def cog_load(self) -> None:
        self.services.background.start(self._find_faces())

    async def _find_faces(self) -> None:
        """Boards show text in place of what is missing, and do so for good if Discord will not have the emojis."""
        for pause in (0, *RETRY_PAUSES):
            if pause:
                await self.services.clock.sleep(pause)
            try:
                await self._fetch_and_upload()
            except DISCORD_ERRORS as error:
                log.warning("Dice and bars are shown as text, since Discord refused an emoji: %s", describe(error))
                if classify(error) is not Failure.PASSING:
                    return
            if self.services.boards.faces.complete:
                return

    async def _fetch_and_upload(self) -> None:
        client = self.services.client
        found = await client.fetch_application_emojis()
        emojis = {emoji.name: PartialEmoji(name=emoji.name, id=emoji.id) for emoji in found}
        self.services.boards.faces = Faces(emojis)
        if self.services.shards.first != 0:  # The other processes wait for the first.
            return
        for name in EMOJI_NAMES:
            if name not in emojis:
                uploaded = await client.create_application_emoji(name=name, image=picture(name))
                emojis[name] = PartialEmoji(name=name, id=uploaded.id)
                self.services.boards.faces = Faces(emojis)
