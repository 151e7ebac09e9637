"""A command under Wine, in a console window of its own."""

import asyncio
import os
import pty
import re
import shutil
import signal
import termios
from contextlib import suppress

from benchmarks.wire.process import BotProcess
from tests.windows import wine

LAUNCHER = ("cmd", "/c", "run-on-windows.bat")
ENTER = "\r"

_STEP_RIGHT = re.compile(r"\x1b\[(\d*)C")
_ESCAPE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]|\r")


def plain_text(shown):
    """Return the words without the codes with which Wine moves the cursor."""
    return _ESCAPE.sub("", _STEP_RIGHT.sub(lambda step: " " * int(step[1] or 1), shown))


class Console(BotProcess):
    """It has no token or database in its environment, so the bot finds them as a host's would."""

    def __init__(self, discord, folder, *command, name="command"):
        super().__init__(discord, folder, (shutil.which("wine"), *command), name)
        self.variables = wine.VARIABLES | {"DISCORD_STANDIN": discord.url}
        self._terminal = None

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def running(self):
        """True while any program in the window runs. At Ctrl-C, Wine's cmd ends without waiting for the others."""
        return self._signal_all(0)

    def press_ctrl_c(self):
        self._signal_all(signal.SIGINT)

    async def kill(self):
        """End the command at once, with the programs that it started."""
        self._signal_all(signal.SIGKILL)
        await self.wait()

    async def wait(self):
        code = await super().wait()
        if self._terminal is not None:
            async with asyncio.timeout(30):
                while self.running:  # noqa: ASYNC110 (they are not our children, so there is no event)
                    await asyncio.sleep(0.05)
            self._copy_to_log()
            asyncio.get_running_loop().remove_reader(self._terminal)
            os.close(self._terminal)
            self._terminal = None
        return code

    def type(self, keys):
        os.write(self._terminal, keys.encode())

    async def shows(self, words, seconds=60):
        await self.until(lambda: words in self.log(), seconds)

    def log(self, **options):
        return plain_text(super().log(**options))

    async def _spawn(self, env, log):
        self._terminal, inside = pty.openpty()
        termios.tcsetwinsize(inside, (200, 500))  # Then no line is wrapped.
        os.set_blocking(self._terminal, False)
        asyncio.get_running_loop().add_reader(self._terminal, self._copy_to_log)
        try:
            streams = dict.fromkeys(("stdin", "stdout", "stderr"), inside)
            return await asyncio.create_subprocess_exec(
                *self._command, env=env, cwd=self.folder, start_new_session=True, **streams
            )
        finally:
            os.close(inside)

    def _signal_all(self, number):
        """Signal the group of processes that the command leads, and return False if none is left."""
        if self._terminal is None or self._process is None:
            return False
        try:
            os.killpg(self._process.pid, number)
        except ProcessLookupError:
            return False
        return True

    def _copy_to_log(self):
        with self._log.open("ab") as log, suppress(OSError):  # A read fails when there is no more.
            while written := os.read(self._terminal, 65_536):
                log.write(written)
