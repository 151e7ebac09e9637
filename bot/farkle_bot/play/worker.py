"""A process of low priority that runs functions for the bot, so that heavy work takes no time from a click."""

import asyncio
import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, BinaryIO, TypeVar, TypeVarTuple, cast

from farkle_bot.ai.worker import use_one_core

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

if sys.platform == "win32":  # It ignores `process_group`, and has no `os.nice`.
    _CREATION_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _CREATION_FLAGS = 0


class Worker:
    """Runs one job at a time, and starts with its first. `multiprocessing` would import the host's script again."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1, "worker")

    async def run(self, job: Callable[[*Ts], T], *args: *Ts) -> T:
        """Return what `job` returns, or raise what it raises. Cancelling this call ends the job."""
        if self._process is None:
            self._process = subprocess.Popen(  # noqa: ASYNC220 (it takes a millisecond)
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"},
                process_group=0,  # Ctrl-C must reach the bot alone.
                creationflags=_CREATION_FLAGS,
            )
        try:
            result, error = await asyncio.wrap_future(self._thread.submit(_exchange, self._process, job, args))
        except BaseException:
            self.stop()
            raise
        if error:
            raise error
        return cast(T, result)

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            self._thread.submit(process.communicate)  # This reaps it, and closes its pipes.


def _exchange(process: Any, *request: object) -> Any:
    try:
        pickle.dump(request, process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)
    except (OSError, EOFError):
        raise ChildProcessError(f"the worker ended with status {process.wait()}") from None


def _take_standard_input() -> BinaryIO:
    """Move the bot's pipe off standard input.

    On Windows, a library with compiled code looks at standard input as it loads, and would wait for the read that is
    always pending there.
    """
    pipe = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    return pipe


def _listen(pipe: BinaryIO, requests: "queue.SimpleQueue[Any]") -> None:
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(1)  # The pipe closes with the bot, however that ends.


def _serve() -> None:
    use_one_core()
    if sys.platform != "win32":
        os.nice(10)
    requests = queue.SimpleQueue[Any]()
    threading.Thread(target=_listen, args=(_take_standard_input(), requests), daemon=True).start()
    while True:
        job, args = requests.get()
        try:
            answer = pickle.dumps((job(*args), None))
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = pickle.dumps((None, error))
        try:
            sys.stdout.buffer.write(answer)
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(1)  # The bot has just died, and a traceback in its log would point at the wrong cause.


if __name__ == "__main__":
    _serve()
