"""Setup as a real process: at a terminal, inside `run`, and stopped with Ctrl-C."""

import os
import re
import signal
from contextlib import suppress

import pytest

from benchmarks.wire.payloads import TOKEN, text
from benchmarks.wire.process import FARKLE_BOT, BotProcess
from benchmarks.wire.standin import Fault
from tests.process.helpers import farkle_bot

CTRL_C = "\x03"
ANSWERS = {"Token:": TOKEN, "Go ahead?": "", "Who runs": "Ann", "write to you?": "ann@example.com"}
# This makes the terminal the process's own, as a shell does, so that Ctrl-C and the hidden prompt work.
_AT_A_TERMINAL = """
import os, sys
os.login_tty(os.open(sys.argv[1], os.O_RDWR))
os.execv(sys.argv[2], sys.argv[2:])
"""


class Terminal(BotProcess):
    """Runs a subcommand in a pseudo-terminal, with no token."""

    def __init__(self, discord, folder, subcommand):
        self._keyboard, self._device = os.openpty()
        os.set_blocking(self._keyboard, False)
        command = (FARKLE_BOT[0], "-c", _AT_A_TERMINAL, os.ttyname(self._device), *FARKLE_BOT, subcommand)
        super().__init__(discord, folder, command)
        del self.variables["DISCORD_TOKEN"]
        self._screen = b""
        self._read_up_to = 0

    async def __aenter__(self):
        await self.launch()
        return self

    async def __aexit__(self, *error):
        await super().__aexit__(*error)
        screen = self.log()
        os.close(self._keyboard)
        os.close(self._device)
        assert (TOKEN in screen, "Traceback" in screen) == (False, False), screen

    def log(self):
        with suppress(BlockingIOError):
            while data := os.read(self._keyboard, 4_096):
                self._screen += data
        return re.sub(r"\x1b\[\d+m|\r", "", self._screen.decode(errors="replace"))

    def shows(self, words):
        """True if the words are on the screen, wherever its lines were broken."""
        return words in " ".join(self.log().split())

    async def answer(self, question, keys):
        await self.until(lambda: question in self.log()[self._read_up_to :], 60)
        self._read_up_to = len(self.log())
        os.write(self._keyboard, keys.encode())


async def test_run_goes_from_nothing_to_a_bot_that_greets_its_server(discord, tmp_path):
    async with Terminal(discord, tmp_path, "run") as terminal:
        await terminal.answer("Token:", "aB3-_xYz" * 4 + "\n")
        for question, answer in ANSWERS.items():
            await terminal.answer(question, f"{answer}\n")
        await terminal.until(lambda: terminal.shows("Waiting for the bot"))
        posted = []
        discord.messages.watchers.append(lambda message: posted.append(text(message)))
        discord.gateway.add_channel(discord.gateway.add_guild(just_joined=True))
        await terminal.until(lambda: terminal.shows("Ready as Farkle"), 60)
        await terminal.until(lambda: any("Roll the dice" in each for each in posted))
        await terminal.answer("", CTRL_C)
        assert await terminal.wait() == 0
        for words in ("online only while", "That is the Client Secret", "has arrived in Server", "Every game is saved"):
            assert terminal.shows(words)


@pytest.mark.parametrize("stop_at", [*ANSWERS, "Waiting for"])
async def test_ctrl_c_at_any_question_loses_nothing(discord, tmp_path, stop_at):
    async with Terminal(discord, tmp_path, "setup") as terminal:
        for question, answer in ANSWERS.items():
            if question == stop_at:
                break
            await terminal.answer(question, f"{answer}\n")
        await terminal.answer(stop_at, CTRL_C)
        code, advice = (0, "Start the bot with") if stop_at == "Waiting for" else (130, "again to finish")
        assert (await terminal.wait(), terminal.shows(advice)) == (code, True)
    token = TOKEN if stop_at == "Token:" else ""
    assert (await farkle_bot(discord, tmp_path, "setup", "--yes", DISCORD_TOKEN=token))[0] == 0
    assert len(discord.portal.edits) == 4


async def test_ctrl_c_during_a_request_loses_nothing(discord, tmp_path):
    discord.inject(Fault("PATCH", times=2))
    slow = discord.inject(Fault("PATCH", delay=30, drop=True))
    async with BotProcess(discord, tmp_path, (*FARKLE_BOT, "setup", "--yes")) as process:
        await process.launch()
        await process.until(lambda: slow.hits)
        assert (await process.stop(signal.SIGINT), "again to finish" in process.log()) == (130, True)
    assert (await farkle_bot(discord, tmp_path, "setup", "--yes", DISCORD_TOKEN=""))[0] == 0
    assert len(discord.portal.edits) == 4


async def test_the_doctor_points_to_setup_until_it_has_run(discord, tmp_path):
    code, report = await farkle_bot(discord, tmp_path, "doctor", DISCORD_TOKEN="")
    assert (code, "setup` in a terminal" in report) == (78, True)
    assert "setup`" in (await farkle_bot(discord, tmp_path, "doctor"))[1]
    await farkle_bot(discord, tmp_path, "setup", "--yes")
    assert "setup`" not in (await farkle_bot(discord, tmp_path, "doctor"))[1]
