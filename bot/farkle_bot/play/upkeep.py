"""Looks after the database: its backups, its recounts, and the rows that are no longer needed."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.erasure import erase_again
from farkle_bot.store import backups, drafts, jobs, posted
from farkle_bot.store.database import Database
from farkle_bot.store.league import recounts
from farkle_bot.store.shards import Shards

_PAUSE_BETWEEN_BATCHES = 0.02


@dataclass
class Upkeep:
    db: Database
    shards: Shards
    clock: Timekeeper
    path: Path
    backups_kept: int

    async def back_up(self) -> None:
        """Erase from the daily backups those who have asked for it, and make today's backup if it is missing."""
        now = self.clock.now()
        await asyncio.to_thread(backups.erase_from_daily, self.path, now, erase_again)
        if self.backups_kept:
            today = datetime.fromtimestamp(now, UTC).date()
            await asyncio.to_thread(backups.keep_daily, self.path, self.backups_kept, today)

    async def expire_copies(self) -> None:
        """Delete the copies that upgrades and restores made, once their time is up."""
        await asyncio.to_thread(backups.expire_copies, self.path, self.clock.now())

    async def recount_leaderboards(self) -> None:
        while behind := await self.db.read(recounts.marked, self.shards):
            for guild_id in behind:  # Each gets one batch, so that a big server does not hold up a small one.
                await self.db.write(recounts.catch_up, guild_id)
                await self.clock.sleep(_PAUSE_BETWEEN_BATCHES)

    async def forget_old_drafts(self) -> None:
        await self.db.write(drafts.forget_old, self.clock.now())

    async def tidy_jobs_and_posts(self) -> None:
        await self.db.write(jobs.recall_far_off, self.shards, self.clock.now())
        await self.db.write(posted.forget_old, self.shards, self.clock.now())
