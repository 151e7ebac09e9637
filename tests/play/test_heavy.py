"""The queue of heavy work, and its process."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
import time

import pytest

from farkle_bot.model.refusals import Refused
from farkle_bot.play import heavy
from farkle_bot.play.heavy import Asker, HeavyWork
from tests.harness.faults import until


@pytest.fixture
def work(tmp_path):
    yield (made := HeavyWork(tmp_path))
    made.worker.stop()


async def test_servers_take_turns_however_much_one_asks_for(work):
    order = []

    async def ask(guild_id, user_id):
        async with work.turn(Asker(guild_id, user_id)):
            order.append(guild_id)
            await asyncio.sleep(0)

    await asyncio.gather(*(ask(guild_id, user_id) for user_id, guild_id in enumerate([1, 1, 1, 1, 2, 2, 3])))
    assert order == [1, 2, 3, 1, 2, 1, 1]


async def test_a_request_that_waits_too_long_is_refused(work, monkeypatch):
    async with work.turn(Asker(1, 1)):
        monkeypatch.setattr(heavy, "PATIENCE", 0)
        with pytest.raises(Refused, match="TOO_BUSY"):
            await work.run(Asker(2, 2), os.getpid)


async def test_jobs_share_a_process_without_the_token_until_it_rests(work, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    worker = await work.run(Asker(1, 1), os.getpid)
    assert await work.run(Asker(1, 1), os.getenv, "DISCORD_TOKEN") is None
    with pytest.raises(ValueError, match="invalid literal"):
        await work.run(Asker(1, 1), int, "six")
    await work.rest()
    assert os.getpid() != worker == await work.run(Asker(1, 1), os.getpid)
    for _ in range(2):
        await work.rest()
    assert await work.run(Asker(1, 1), os.getpid) != worker


async def test_a_cancelled_job_ends_and_a_dead_worker_is_replaced(work):
    job = asyncio.create_task(work.run(Asker(1, 1), time.sleep, 600))
    process = await until(lambda: work.worker._process)
    job.cancel()
    assert await until(lambda: process.returncode) < 0
    with pytest.raises(ChildProcessError, match="status 3"):
        await work.run(Asker(1, 1), os._exit, 3)
    assert await work.run(Asker(1, 1), int, "6") == 6


def test_a_busy_worker_dies_with_a_bot_that_is_killed():
    script = """if True:
        import asyncio
        from farkle_bot.play.worker import Worker
        asyncio.run(Worker().run(exec, "import sys; print('busy', file=sys.stderr, flush=True)\\nwhile True: pass"))
    """
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as bot:
        assert bot.stderr.readline() == b"busy\n"
        bot.send_signal(signal.SIGKILL)
        assert bot.stderr.read() == b""  # The worker holds this pipe open for as long as it lives.


def test_a_worker_whose_answer_nobody_reads_ends_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "farkle_bot.play.worker"], **pipes) as worker:
        worker.stdout.close()
        worker.stdin.write(pickle.dumps((abs, (1,))))
        worker.stdin.flush()
        assert worker.stderr.read() == b""


async def test_no_read_is_pending_on_the_workers_standard_input(work):
    """On Windows, NumPy would wait for that read for ever as it loads."""
    assert os.path.samestat(await work.worker.run(os.fstat, 0), await work.worker.run(os.stat, os.devnull))
