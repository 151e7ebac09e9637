"""A bot's process, aimed at the stand-in and kept on loopback."""

import asyncio
import os
import re
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Self

from benchmarks.wire.payloads import TOKEN
from benchmarks.wire.standin import StandIn

FARKLE_BOT = (sys.executable, "-m", "farkle_bot")
RUN = (*FARKLE_BOT, "run")
BASELINE = (sys.executable, str(Path(__file__).resolve().with_name("baseline.py")))

_GUARD = Path(__file__).resolve().with_name("guard")
_PATIENCE = 60
_NOT_INHERITED = r"(?i)farkle_|discord_|.*_proxy$|PYTHONDONTWRITEBYTECODE"


class BotProcess:
    """Runs in `folder`, which gets its database and log, so that nobody's own .env or games are touched."""

    def __init__(self, discord: StandIn, folder: Path, command: Sequence[str] = RUN, name: str = "bot") -> None:
        _require_guarded(command)
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder.resolve()
        self.database = self.folder / "farkle.db"
        self.variables = {"DISCORD_TOKEN": TOKEN, "FARKLE_DATABASE": str(self.database), "DISCORD_STANDIN": discord.url}
        self._discord = discord
        self._command = command
        self._log = self.folder / f"{name}.log"
        self._log_start = 0
        self._process: asyncio.subprocess.Process | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop(signal.SIGKILL)

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def launch(self) -> None:
        if self.running:
            raise RuntimeError("the bot is already running")
        inherited = {k: v for k, v in os.environ.items() if not re.match(_NOT_INHERITED, k)}
        env = inherited | {"SSL_CERT_FILE": os.devnull} | self.variables  # No TLS here, and loading roots is slow.
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(_GUARD), env.get("PYTHONPATH")]))
        with self._log.open("ab") as log:
            self._log_start = log.tell()
            self._process = await self._spawn(env, log)

    async def _spawn(self, env: dict[str, str], log: BinaryIO) -> asyncio.subprocess.Process:
        return await asyncio.create_subprocess_exec(*self._command, env=env, cwd=self.folder, stdout=log, stderr=log)

    async def start(self, shard: int | None = None) -> float:
        """Launch it, and return the seconds until it connected: from then on it takes clicks."""
        identified = self._discord.gateway.identified
        began, before = time.monotonic(), len(identified)
        await self.launch()
        await self.until(lambda: any(shard in (None, each) for each in identified[before:]), _PATIENCE)
        return time.monotonic() - began

    async def run(self) -> int:
        """Launch it, and wait for its exit code."""
        await self.launch()
        return await self.wait()

    async def wait(self) -> int:
        return await asyncio.wait_for(self._process.wait(), _PATIENCE) if self._process else 0

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        if self._process and self.running:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, how)
        return await self.wait()

    async def until(self, condition: Callable[[], object], seconds: float = 20) -> None:
        """Wait for something that the bot does later."""
        end = time.monotonic() + seconds
        while not condition():
            if not self.running or time.monotonic() > end:
                state = "running" if self.running else "dead"
                raise TimeoutError(f"gave up waiting; the bot is {state} and its log ends:\n{self.log()[-3000:]}")
            await asyncio.sleep(0.01)

    def set_clock(self, wrong_by: int) -> None:
        """Put its clock wrong by so many seconds, now and at its next start. Call it first before a start."""
        self.variables["WRONG_CLOCK"] = str(file := self._log.with_suffix(".clock"))
        file.with_suffix(".new").write_text(str(wrong_by))
        file.with_suffix(".new").replace(file)

    def log(self, *, every_run: bool = False) -> str:
        """Its standard output and error."""
        data = self._log.read_bytes() if self._log.exists() else b""
        return data[0 if every_run else self._log_start :].decode(errors="replace")

    def cpu_seconds(self) -> float:
        """User and system time of all its threads. Linux only."""
        fields = self._stat()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def resident_mib(self) -> float:
        """Linux only."""
        return int(self._stat()[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20

    def _stat(self) -> list[str]:
        assert self._process
        return Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()


def _require_guarded(command: Sequence[str]) -> None:
    with Path(command[0]).open("rb") as launcher:
        first = launcher.readline(300).decode(errors="replace")
    if re.search(r"\s-[a-zA-Z]*[EIS]", " ".join([first if first.startswith("#!") else "", *command])):
        raise ValueError("python -E, -I or -S would skip the guard and aim the bot at the real Discord")
