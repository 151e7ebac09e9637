"""These tests run the real process, always aimed at a stand-in Discord on loopback."""

import sys

import pytest

from benchmarks.wire.interactions import TOKEN_PREFIX
from benchmarks.wire.payloads import TOKEN
from benchmarks.wire.process import BotProcess
from benchmarks.wire.standin import StandIn

collect_ignore_glob = ["test_*"] if sys.platform == "win32" else []  # They send POSIX signals.


@pytest.fixture
async def discord(tmp_path):
    """Fails the test if any of its processes logged a token or a traceback, or sent what Discord would refuse."""
    async with StandIn() as standin:
        yield standin
    assert not standin.mistakes
    for file in tmp_path.rglob("*.log"):
        log = file.read_text()
        assert not [word for word in (TOKEN, TOKEN_PREFIX, "Traceback", " ERROR ") if word in log], log


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as process:
        yield process
