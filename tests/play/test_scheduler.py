"""The scheduler runs each job when it is due or woken, and never twice at once."""

import asyncio

import pytest

from farkle_bot.model.jobs import Job, JobKind
from farkle_bot.play.background import Background, TryLater
from farkle_bot.play.clock import Clock, Timekeeper
from farkle_bot.play.scheduler import Scheduler
from farkle_bot.store import jobs, servers
from farkle_bot.store.database import Database
from farkle_bot.store.shards import Shards

JOB = Job(7, JobKind.NIGHT, 1)


class Runner:
    """Each run waits until the test gives it an outcome."""

    kinds = (JobKind.NIGHT,)
    is_urgent = False

    def __init__(self):
        self.started = asyncio.Queue()
        self.outcomes = asyncio.Queue()

    def is_ready(self):
        return True

    async def run(self, job):
        self.started.put_nowait(job)
        if (outcome := await self.outcomes.get()) is TryLater:
            raise TryLater
        return outcome


@pytest.fixture
def runner():
    return Runner()


@pytest.fixture
async def scheduler(tmp_path, runner):
    db = await Database.open(tmp_path / "farkle.db")
    await db.write(servers.meet, JOB.guild_id)
    clock = Timekeeper(Clock())
    scheduler = Scheduler(db, Shards(), clock, Background(clock))
    scheduler.register(runner)
    yield scheduler
    await scheduler.background.close()
    await db.close()


async def test_a_job_that_is_woken_while_it_runs_runs_once_more(scheduler, runner):
    scheduler.wake(JOB)
    await runner.started.get()
    scheduler.wake(JOB)
    scheduler.wake(JOB)
    runner.outcomes.put_nowait(None)
    await runner.started.get()
    assert runner.started.empty()


async def test_waking_does_not_wait_for_a_timer(scheduler, runner):
    await scheduler.db.write(jobs.reschedule, JOB, None, scheduler.clock.now() + 14)
    await scheduler.sweep()
    scheduler.wake(JOB)
    assert await asyncio.wait_for(runner.started.get(), 10) == JOB


async def test_a_job_that_is_added_while_it_runs_is_not_lost(scheduler, runner):
    await scheduler.db.write(jobs.add, *JOB)
    await scheduler.sweep()
    await runner.started.get()
    await scheduler.db.write(jobs.add, *JOB)
    runner.outcomes.put_nowait(None)
    assert await runner.started.get() == JOB


async def test_a_woken_job_that_must_try_later_is_stored(scheduler, runner):
    runner.outcomes.put_nowait(TryLater)
    scheduler.wake(JOB)
    due = None
    while due is None:
        due = await scheduler.db.read(jobs.due_at, JOB)
    assert due > scheduler.clock.now()


@pytest.mark.parametrize(("is_urgent", "at_once"), [(False, 8), (True, 20)])
async def test_only_jobs_that_can_wait_queue_behind_one_another(scheduler, runner, is_urgent, at_once):
    runner.is_urgent = is_urgent
    for subject in range(20):
        await scheduler.db.write(jobs.add, JOB.guild_id, JOB.kind, subject)
    await scheduler.sweep()
    for _ in range(at_once):
        await runner.started.get()
    await scheduler.sweep()
    assert runner.started.empty()
