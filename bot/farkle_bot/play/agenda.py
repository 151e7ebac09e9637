"""Does each stored duty of this process's servers when it is due."""

import logging
from dataclasses import dataclass, field
from typing import Protocol

from farkle_bot.model.agenda import Duty, Entry
from farkle_bot.model.timing import SWEEP
from farkle_bot.play.background import Background, TryLater
from farkle_bot.play.clock import Timekeeper
from farkle_bot.store import agenda
from farkle_bot.store.database import Database, StorageTrouble
from farkle_bot.store.shards import Shards

log = logging.getLogger(__name__)

_AT_ONCE = 8
"""Of each duty, so that midnight's news holds up no welcome."""
_RETRY = 30
_AFTER_A_FAULT = 3_600


class Doer(Protocol):
    def is_ready(self) -> bool: ...
    async def do(self, entry: Entry) -> float | None:
        """Gives the time to do it again, if there is one. May raise TryLater."""


@dataclass
class Agenda:
    db: Database
    shards: Shards
    clock: Timekeeper
    background: Background
    doer: Doer
    _in_hand: dict[Duty, set[tuple[int, int]]] = field(default_factory=lambda: {duty: set() for duty in Duty})

    async def sweep(self) -> None:
        for duty in Duty if self.doer.is_ready() else ():
            await self._take_up(duty)

    async def tidy(self) -> None:
        await self.db.write(agenda.tidy, self.shards, self.clock.now())

    async def _take_up(self, duty: Duty) -> None:
        in_hand = self._in_hand[duty]
        for entry in await self.db.read(agenda.due_by, self.shards, duty, self.clock.now() + SWEEP, _AT_ONCE):
            if (key := (entry.guild_id, entry.ref)) not in in_hand and len(in_hand) < _AT_ONCE:
                in_hand.add(key)
                self.background.start(self._see_to(entry))

    async def _see_to(self, entry: Entry) -> None:
        try:
            try:
                await self.clock.sleep(min(SWEEP, entry.due - self.clock.now()))
                again_at = await self._do(entry)
                await self.db.submit(lambda db: agenda.settle(db, entry, again_at), synced=False)
            finally:
                self._in_hand[entry.duty].remove((entry.guild_id, entry.ref))
            await self._take_up(entry.duty)
        except StorageTrouble:
            pass  # The next sweep takes it up again.

    async def _do(self, entry: Entry) -> float | None:
        try:
            return await self.doer.do(entry)
        except (TryLater, StorageTrouble):
            return self.clock.now() + _RETRY
        except Exception:  # One server's trouble must not keep its place at the head of the queue.
            log.exception("The duty %s of server %d failed", entry.duty, entry.guild_id)
            return self.clock.now() + _AFTER_A_FAULT
