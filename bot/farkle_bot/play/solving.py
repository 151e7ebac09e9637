"""Runs the solver in a process of its own, one job at a time, with the servers taking turns."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.rules import Rules

log = logging.getLogger(__name__)

WAITING_PER_SERVER = 3
"""Past this a server's oldest request is dropped. A game that still needs it asks again."""
RETRY_AFTER = 600
FAIR_SHARE = 60.0
"""Seconds. A solve that has run longer gives way to any new request, and starts again when none is waiting."""
_SET_ASIDE = 16
_LOOK_EVERY = 0.25
_LONGEST_SOLVE = 3_600
_WORKER = (sys.executable, "-P", "-m", "farkle_bot.ai.worker")


class SolveQueue:
    """Hands each packed table to `deliver`, on the queue's own thread. Nothing here waits for a solve."""

    def __init__(self, deliver: Callable[[Rules, bytes], None]) -> None:
        self._deliver = deliver
        self._lock = threading.Lock()
        self._waiting: dict[int, deque[Rules]] = {}
        self._slow = deque[Rules](maxlen=_SET_ASIDE)
        self._running: Rules | None = None
        self._failed_at: dict[Rules, float] = {}
        self._thread: threading.Thread | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def ask(self, rules: Rules, guild_id: int) -> None:
        with self._lock:
            waiting = self._waiting.get(guild_id, ())
            if self._closed or rules in (self._running, *waiting, *self._slow) or self.has_failed(rules):
                return
            self._waiting.setdefault(guild_id, deque(maxlen=WAITING_PER_SERVER)).append(rules)
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="solver", daemon=True)
                self._thread.start()

    def is_due(self, rules: Rules) -> bool:
        """Whether these rules are being solved, or are waiting to be."""
        with self._lock:
            return rules == self._running or any(rules in queue for queue in (self._slow, *self._waiting.values()))

    def has_failed(self, rules: Rules) -> bool:
        """Whether solving these rules failed too recently to try again."""
        failed_at = self._failed_at.get(rules)
        return failed_at is not None and time.monotonic() - failed_at < RETRY_AFTER

    def close(self) -> None:
        """End the running solve, and wait the moment that this takes."""
        with self._lock:
            self._closed, thread = True, self._thread
            self._waiting.clear()
            self._slow.clear()
            if self._process:
                self._process.kill()
        if thread:
            thread.join()

    def _work(self) -> None:
        while rules := self._next():
            try:
                if (packed := self._solve(rules)) is not None:
                    self._deliver(rules, packed)
            except Exception as error:
                if not self._closed:
                    log.error("Could not solve the rules %s: %s", write_code(rules), error)
                    self._failed_at[rules] = time.monotonic()

    def _next(self) -> Rules | None:
        """The oldest request of the server that has waited longest, which then goes to the back."""
        with self._lock:
            if not self._waiting:
                self._running = self._slow.popleft() if self._slow else None
                if self._running is None:
                    self._thread = None
                return self._running
            first = next(iter(self._waiting))
            self._running = rules = self._waiting[first][0]
            self._waiting[first] = self._waiting.pop(first)
            for guild_id, waiting in list(self._waiting.items()):
                if rules in waiting:
                    waiting.remove(rules)
                if not waiting:
                    del self._waiting[guild_id]
            return rules

    def _solve(self, rules: Rules) -> bytes | None:
        """The packed table; None if the solve was ended to make way for another, or by `close`."""
        # In its own session, so that Ctrl-C reaches the bot alone, which then ends it.
        with subprocess.Popen(
            [*_WORKER, write_code(rules)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"},
            start_new_session=True,
        ) as process:
            self._process, began = process, time.monotonic()
            try:
                while not self._gives_way(rules, time.monotonic() - began):
                    with suppress(subprocess.TimeoutExpired):
                        return _table(process, *process.communicate(timeout=_LOOK_EVERY))
            finally:
                process.kill()
        return None

    def _gives_way(self, rules: Rules, seconds: float) -> bool:
        if seconds > _LONGEST_SOLVE:
            raise TimeoutError(f"it took over {_LONGEST_SOLVE:,} seconds")
        with self._lock:
            if gives_way := bool(self._waiting) and seconds > FAIR_SHARE:
                self._slow.append(rules)
            return gives_way or self._closed


def _table(process: subprocess.Popen[bytes], packed: bytes, complaint: bytes) -> bytes:
    if process.returncode:
        last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise ChildProcessError(f"the solver ended with status {process.returncode}. {last_line}")
    return packed
