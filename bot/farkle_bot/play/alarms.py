"""Acts on a table when it is due: plays a computer's turn, times a person out, or ends what nobody plays."""

import asyncio
from functools import partial
from typing import NamedTuple, Protocol

from farkle_bot.model import actions, timing
from farkle_bot.model.match import Decision
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.background import Background
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.computers import Computers
from farkle_bot.play.table import Table
from farkle_bot.store.database import StorageTrouble

_RETRY = 5
_CLOSE_ENOUGH = 0.02


class Screen(Protocol):
    """Where tables are shown."""

    def show(self, table: Table, *, again: bool = False) -> None:
        """Draw the table's newest state, without making the caller wait; with `again`, even if it is there."""

    def visible_since(self, table: Table) -> float:
        """Return when the table's present roll became visible, or infinity if it is not yet."""

    def can_reach(self, table: Table) -> bool:
        """False if the board can be drawn only with an interaction's token, and the last one has expired."""

    def drawn_to(self) -> float:
        """Return the time of the oldest change that is still to be drawn, or infinity if there is none."""


class _Alarm(NamedTuple):
    due: float
    task: asyncio.Task[None]


class Alarms:
    def __init__(self, clock: Timekeeper, background: Background, computers: Computers, screen: Screen) -> None:
        self._clock = clock
        self._background = background
        self._computers = computers
        self._screen = screen
        self._by_game: dict[int, _Alarm] = {}

    def set(self, table: Table) -> None:
        """Make sure that the table wakes when it is due, if that is soon, and at no other time."""
        match = table.match
        if match.tournament_id:  # A sprint ends its own runs, since it may be owed time.
            return
        if alarm := self._by_game.get(match.id):
            if match.is_open and alarm.due == match.timer.due:
                return
            del self._by_game[match.id]
            if alarm.task is not asyncio.current_task():
                alarm.task.cancel()
        if match.is_open and self._time_left(table) <= timing.HORIZON:
            task = self._background.start(self._wake(table))
            self._by_game[match.id] = _Alarm(match.timer.due, task)
            task.add_done_callback(partial(self._forget, match.id))

    def _forget(self, game_id: int, ended: asyncio.Task[None]) -> None:
        alarm = self._by_game.get(game_id)
        if alarm and alarm.task is ended:
            del self._by_game[game_id]

    def _time_left(self, table: Table) -> float:
        return timing.time_left(table.match, self._clock.moment())

    async def _wake(self, table: Table) -> None:
        if table.match.player_up and not table.match.computer_up:
            await self._clock.sleep(self._time_left(table) - timing.LAST_LOOK)
            self._screen.show(table, again=True)
        while (left := self._time_left(table)) > _CLOSE_ENOUGH:
            await self._clock.sleep(min(left, timing.HORIZON))
        while not await self._act(table):
            await self._clock.sleep(_RETRY)

    async def _act(self, table: Table) -> bool:
        """Do what the deadline calls for. Return False if that must wait."""
        match = table.match

        async def apply_if_still_due(decide: Decision) -> None:
            # Saving may show that an erasure has passed the turn on, and the next player's time is not up.
            await table.apply(
                lambda latest: decide(latest) if latest.is_open and latest.timer.due == match.timer.due else latest
            )

        try:
            if match.timer.paused or match.traits.shared_seed:
                await apply_if_still_due(actions.abandon)
            elif not self._screen.can_reach(table):
                await apply_if_still_due(actions.out_of_sight)
            elif match.dice.anchor is None and match.game:
                self._screen.show(table)
                return False
            elif match.computer_up:
                await self._computers.play(table)
            elif self._clock.steady() < self._excused_until(table):
                return False
            else:
                await apply_if_still_due(actions.time_out)
        except StorageTrouble:
            return False
        except Refused as refusal:
            if refusal.why is not Why.NO_SUCH_GAME:  # Erasing its last player deletes a game outside servers.
                raise
        return True

    def _excused_until(self, table: Table) -> float:
        """Return the earliest time for a timeout, allowing for any spell in which the player could not move."""
        playable_since = max(self._screen.visible_since(table), table.refused_at)
        return timing.excused_until(table.match, self._clock.connection(table.match.location.server_id), playable_since)
