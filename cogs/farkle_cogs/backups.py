"""Makes the daily backup, and deletes the copies of upgrades and restores when their time is up."""

import asyncio
from datetime import UTC, datetime

from farkle_bot.store import backups
from farkle_cogs.base import FarkleCog

_LOOK_EVERY = 600


class Backups(FarkleCog):
    async def cog_load(self) -> None:
        self.services.background.every(_LOOK_EVERY, self._expire_copies)
        if self.services.backups:
            self.services.background.every(_LOOK_EVERY, self._back_up)

    async def _expire_copies(self) -> None:
        await asyncio.to_thread(backups.expire_copies, self.services.path, self.services.clock.now())

    async def _back_up(self) -> None:
        today = datetime.fromtimestamp(self.services.clock.now(), UTC).date()
        await asyncio.to_thread(backups.keep_daily, self.services.path, self.services.backups, today)
