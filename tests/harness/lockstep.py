"""Puts the work of every thread on the event loop, in an order that a seed decides, so that a run can be repeated."""

import asyncio
import contextvars
from collections import deque
from functools import partial
from types import SimpleNamespace

import aiosqlite
import simcord

from farkle_bot.ai.modelled import modelled
from farkle_bot.delivery import replies
from farkle_bot.play.solutions import Solutions, Solved
from farkle_bot.play.worker import Worker
from farkle_bot.store import database
from farkle_bot.ui import language
from tests.harness.shortcuts import packed_table

TURNS = (1, 1, 1, 2, 5, 30)
"""A job takes one of these numbers of turns of the event loop."""


class SteppedThread:
    """Runs jobs one after another, as a thread does. A job that nobody waits for any more is run all the same."""

    def __init__(self, rng):
        self._rng = rng
        self._jobs = deque()

    def run(self, job, *args, **kwargs):
        future = asyncio.get_running_loop().create_future()
        self.put_nowait((future, partial(contextvars.copy_context().run, job, *args, **kwargs)))
        return future

    def put_nowait(self, future_and_job):
        """This is how aiosqlite hands a job to its thread."""
        self._jobs.append(future_and_job)
        if len(self._jobs) == 1:
            self._step(self._rng.choice(TURNS))

    def _step(self, turns_left):
        if turns_left:
            asyncio.get_running_loop().call_soon(self._step, turns_left - 1, context=contextvars.Context())
            return
        future, job = self._jobs.popleft()
        try:
            aiosqlite.core.set_result(future, job())
        except Exception as error:
            aiosqlite.core.set_exception(future, error)
        if self._jobs:
            self._step(self._rng.choice(TURNS))


def keep(monkeypatch, rng):
    """Keep the database, the worker and other threads in step with the event loop until the test ends."""

    async def on(thread, *job, **kwargs):
        return await thread.run(*job, **kwargs)

    language.load(language.ENGLISH)  # Or the bot loads it on a thread, but only if no earlier test has.
    worker = SteppedThread(rng)
    monkeypatch.setattr(aiosqlite.core, "SimpleQueue", lambda: SteppedThread(rng))
    monkeypatch.setattr(aiosqlite.core, "Thread", lambda **_: SimpleNamespace(start=lambda: None))
    monkeypatch.setattr(asyncio, "to_thread", lambda *job, **kwargs: on(SteppedThread(rng), *job, **kwargs))
    monkeypatch.setattr(Worker, "run", lambda _, *job: on(worker, *job))
    # These go by real time, which a seed cannot fix. SimCord would back each of the bot's timers with a real one.
    monkeypatch.setattr(simcord.Env, "_schedule_timer", lambda *_: None)
    monkeypatch.setattr(Solutions, "want", _solve_at_once)
    monkeypatch.setattr(database, "time", SimpleNamespace(monotonic=float, sleep=lambda _: None))
    monkeypatch.setattr(replies, "DEFER_AFTER", 3_600)


def _solve_at_once(solutions, rules, guild_id, wanted_by):
    solutions._remember(Solved(modelled(rules), packed_table(rules)))
