"""Makes the daily backups, erases from them, and deletes the copies of upgrades and restores when their time is up."""

import asyncio
from datetime import UTC, datetime

from farkle_bot.play.erasure import erase_again
from farkle_bot.store import backups
from farkle_cogs.base import FarkleCog

_LOOK_EVERY = 600


class Backups(FarkleCog):
    async def cog_load(self) -> None:
        self.services.background.every(_LOOK_EVERY, self._expire_copies)
        self.services.background.every(_LOOK_EVERY, self._back_up)

    async def _expire_copies(self) -> None:
        await asyncio.to_thread(backups.expire_copies, self.services.path, self.services.clock.now())

    async def _back_up(self) -> None:
        path, now = self.services.path, self.services.clock.now()
        await asyncio.to_thread(backups.erase_from_daily, path, now, erase_again)
        if self.services.backups:
            today = datetime.fromtimestamp(now, UTC).date()
            await asyncio.to_thread(backups.keep_daily, path, self.services.backups, today)
