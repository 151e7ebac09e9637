"""Runs commands in the image as compose.yaml asks, aimed at the stand-in.

A chroot takes the place of Docker's namespaces, so the container shares this machine's loopback and process ids.
"""

import asyncio
import json
import os
import shutil
import signal
import subprocess
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from benchmarks.wire.process import BotProcess
from tests.image.building import ROOT, call
from tests.process.helpers import free_port

_INIT = "/sbin/docker-init"
_PATIENCE = 120
_GUARD_PROOF = """
import discord, socket, sitecustomize
print(sitecustomize.__file__, socket.socket.connect.__name__, discord.http.Route.BASE)
"""


class Container:
    def __init__(self, name, files, service, discord, scratch):
        self.files = files
        self.volume = scratch / "volume"
        self._name = name
        self._discord = discord
        self._scratch = scratch
        config = json.loads(call("buildah", "inspect", name))["OCIv1"]["config"]
        self.entry_point = config["Entrypoint"]
        self._default_arguments = config["Cmd"]
        [volume] = service["volumes"]
        assert list(config["Volumes"]) == [volume["target"]]
        call("buildah", "config", f"--volume={volume['target']}-", name)  # Or buildah mounts a volume of its own there.
        # Docker fills a new volume from the image, with the folder's owner and mode.
        call("cp", "--archive", files / volume["target"].lstrip("/"), self.volume)
        self._mounts = [f"{self.volume}:{volume['target']}", f"{ROOT / 'benchmarks/wire/guard'}:/guard:ro"]
        assert service["init"]
        self._mounts.append(f"{shutil.which('tini-static')}:{_INIT}:ro")  # Docker's init is this program.
        host = service["environment"]["FARKLE_METRICS"].rpartition(":")[0]
        # The usual port may be another program's on this machine.
        self._variables = service["environment"] | {"FARKLE_METRICS": f"{host}:{free_port()}"}

    async def prove_guard(self):
        """Check that the entry point's own Python loads the guard. Nothing else may be run before this."""
        script = self.files / (await self.execute("which", self.entry_point[0]))[1].lstrip("/")
        python = script.read_text().splitlines()[0].removeprefix("#!").split()
        proof = await self.execute(*python, "-c", _GUARD_PROOF)
        assert proof == (0, f"/guard/sitecustomize.py guarded {self._discord.url}/api/v10"), proof

    async def execute(self, *command, options=(), typed=""):
        """Return a command's exit code and all that it printed."""
        done = await asyncio.to_thread(
            subprocess.run,
            self._command(command, options),
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=_PATIENCE,
        )
        return done.returncode, done.stdout.strip()

    async def run(self, *arguments, options=(), typed=""):
        """Do what `docker compose run` does: pass the arguments to the entry point."""
        return await self.execute(*self.entry_point, *arguments, options=options, typed=typed)

    @asynccontextmanager
    async def up(self, variables=None):
        """Do what `docker compose up` does, and yield the bot once it is connected. `variables` replace Compose's."""
        command = self._command([_INIT, "-s", "--", *self.entry_point, *self._default_arguments], variables=variables)
        async with ContainedBot(self._discord, self._scratch, command) as bot:
            await bot.start()
            await bot.until(lambda: "Ready as" in bot.log())
            yield bot

    def _command(self, command, options=(), variables=None):
        guarded = (variables or self._variables) | {"PYTHONPATH": "/guard", "DISCORD_STANDIN": self._discord.url}
        mounts = (f"--volume={mount}" for mount in self._mounts)
        environment = (f"--env={name}={value}" for name, value in guarded.items())
        buildah = (shutil.which("buildah"), "run", "--isolation=chroot")
        return (*buildah, *mounts, *environment, *options, self._name, "--", *command)


class ContainedBot(BotProcess):
    def processes(self):
        """Return the ids of the container's init, the bot and its workers, in that order."""
        family = _descendants(self._process.pid) if self.running else []
        init = next((pid for pid in family if _program(pid) == _INIT), None)
        return [init, *_descendants(init)] if init else []

    async def stop(self, how=signal.SIGTERM):
        """Signal the init alone, as Docker does. A kill takes the whole container."""
        processes = self.processes()
        for pid in processes if how == signal.SIGKILL else processes[:1]:
            with suppress(ProcessLookupError):
                os.kill(pid, how)
        return await self.wait()


def is_alive(pid):
    return bool(_program(pid))


def user_of(pid):
    return Path(f"/proc/{pid}").stat().st_uid


def _descendants(pid):
    listed = subprocess.run(["ps", "-o", "pid=", "--ppid", str(pid)], capture_output=True, text=True).stdout
    return [each for child in map(int, listed.split()) for each in (child, *_descendants(child))]


def _program(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/cmdline").read_text().partition("\0")[0]
    return ""
