"""Runs the stored jobs of this process's servers when they are due, or at once when they are woken."""

import asyncio
import logging
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from farkle_bot.model.jobs import Job, JobKind
from farkle_bot.model.timing import SWEEP
from farkle_bot.play.background import Background, TryLater
from farkle_bot.play.clock import Timekeeper
from farkle_bot.store import jobs
from farkle_bot.store.database import Database, StorageTrouble
from farkle_bot.store.shards import Shards

log = logging.getLogger(__name__)

_AT_ONCE = 8  # Each kind has this many places, so that midnight's news holds up no welcome.
_RETRY_AFTER = 30
_RETRY_AFTER_A_BUG = 3_600


class JobRunner(Protocol):
    kinds: tuple[JobKind, ...]
    is_urgent: bool
    """True if players are waiting for its jobs, which then never queue, nor rest for longer than a retry takes."""

    def is_ready(self) -> bool: ...

    async def run(self, job: Job) -> float | None:
        """Do the job, and return the time to do it again if there is one. It may raise TryLater."""


@dataclass
class Scheduler:
    db: Database
    shards: Shards
    clock: Timekeeper
    background: Background
    _runners: dict[JobKind, JobRunner] = field(default_factory=dict)
    _timers: dict[Job, asyncio.Task[None]] = field(default_factory=dict)
    _running: set[Job] = field(default_factory=set)
    _woken: set[Job] = field(default_factory=set)

    def register(self, runner: JobRunner) -> None:
        self._runners |= dict.fromkeys(runner.kinds, runner)

    async def sweep(self) -> None:
        """Set a timer for each job that is due before the next sweep."""
        for kind, runner in self._runners.items():
            if runner.is_ready():
                await self._set_timers(kind)

    def wake(self, job: Job) -> None:
        """Run a job now, whether it is stored or not. If it is running, it runs once more afterwards."""
        if timer := self._timers.pop(job, None):
            timer.cancel()
        self._woken.add(job)
        if job not in self._running:
            self._running.add(job)
            self.background.start(self._run_while_woken(job))

    async def _set_timers(self, kind: JobKind) -> None:
        places = sys.maxsize if self._runners[kind].is_urgent else _AT_ONCE
        upcoming = await self.db.read(jobs.due_by, self.shards, kind, self.clock.now() + SWEEP, places)
        taken = {job for job in (*self._timers, *self._running) if job.kind is kind}
        for job, due in upcoming.items():
            if job not in taken and len(taken) < places:
                taken.add(job)
                self._set_timer(job, due)

    def _set_timer(self, job: Job, due: float, longest: float = SWEEP) -> None:
        async def wake_when_due() -> None:
            await self.clock.sleep(min(longest, due - self.clock.now()))
            del self._timers[job]
            self.wake(job)

        self._timers[job] = self.background.start(wake_when_due())

    async def _run_while_woken(self, job: Job) -> None:
        with suppress(StorageTrouble):  # The job's row is as it was, so a later sweep finds it.
            try:
                while job in self._woken:
                    self._woken.remove(job)
                    was_due = await self.db.read(jobs.due_at, job)
                    again_at = await self._attempt(job)
                    if again_at != was_due and job not in self._woken:
                        save = partial(jobs.reschedule, job=job, was_due=was_due, again_at=again_at)
                        await self.db.submit(save, synced=False)
            finally:
                self._running.remove(job)
            if not self._runners[job.kind].is_urgent:
                await self._set_timers(job.kind)  # The next in the queue takes its place.
            elif again_at is not None:  # No sweep would find it due if the calendar were set back meanwhile.
                self._set_timer(job, again_at, longest=_RETRY_AFTER)

    async def _attempt(self, job: Job) -> float | None:
        runner = self._runners[job.kind]
        try:
            return await runner.run(job)
        except (TryLater, StorageTrouble):
            return self.clock.now() + _RETRY_AFTER
        except Exception:  # One server's trouble must not keep its place at the head of the queue.
            log.exception("The %s job of server %d failed", job.kind, job.guild_id)
            return self.clock.now() + (_RETRY_AFTER if runner.is_urgent else _RETRY_AFTER_A_BUG)
