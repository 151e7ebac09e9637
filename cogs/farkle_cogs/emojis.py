"""Gives the boards their dice faces: application emojis, uploaded the first time that the bot starts."""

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
        """Boards show digits until every face is there, and for good if Discord will not have them."""
        for pause in (0, *RETRY_PAUSES):
            if pause:
                await self.services.clock.sleep(pause)
            try:
                emojis = await self._fetch_and_upload()
            except DISCORD_ERRORS as error:
                log.warning("Dice are shown as digits, because Discord refused their emojis: %s", describe(error))
                if classify(error) is not Failure.PASSING:
                    return
                continue
            if emojis.keys() >= EMOJI_NAMES.keys():
                self.services.boards.faces = Faces({die: emojis[name] for name, die in EMOJI_NAMES.items()})
                return

    async def _fetch_and_upload(self) -> dict[str, PartialEmoji]:
        client = self.services.client
        emojis = {emoji.name: emoji.id for emoji in await client.fetch_application_emojis()}
        if self.services.shards.first == 0:  # The other processes wait for this one.
            for name in EMOJI_NAMES:
                if name not in emojis:
                    emojis[name] = (await client.create_application_emoji(name=name, image=picture(name))).id
        return {name: PartialEmoji(name=name, id=emoji_id) for name, emoji_id in emojis.items()}
