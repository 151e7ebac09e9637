"""One match, changed by one person, computer or timer at a time, and saved before anyone sees the change."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Protocol

from farkle_bot.ai.levels import Level
from farkle_bot.engine.log import Step
from farkle_bot.engine.moves import Bank, Move, Roll, Timeout
from farkle_bot.engine.scoring import Dice
from farkle_bot.play import actions, timing
from farkle_bot.play.background import Background
from farkle_bot.play.computers import Computers
from farkle_bot.play.pulse import Pulse
from farkle_bot.play.refusals import TooFast
from farkle_bot.play.world import Chance, Clock
from farkle_bot.store import games
from farkle_bot.store.database import Database, StorageTrouble
from farkle_bot.store.league import results
from farkle_bot.store.match import Match, Status

_RETRY = 5


class Screen(Protocol):
    """Where tables are shown."""

    def show(self, table: "Table", *, again: bool = False) -> None:
        """Draw the table's newest state, without making the caller wait; with `again`, even if it is there."""

    def drawn_to(self) -> float:
        """When the oldest change that is still to be drawn was made; infinity if there is none."""

    def reachable_since(self, table: "Table") -> float:
        """Since when people have been able to see this table and click on it; infinity while they are not."""


@dataclass
class Room:
    """What all tables share. Each of `on_end` is told of a match that has just been saved as ended."""

    db: Database
    screen: Screen
    computers: Computers
    background: Background
    clock: Clock
    chance: Chance
    pulse: Pulse = field(default_factory=Pulse)
    on_end: list[Callable[[Match], object]] = field(default_factory=list)


class Table:
    def __init__(self, match: Match, room: Room) -> None:
        self.match = match
        self.changes = 0
        """Counts the changes that alter the board, so that a drawing can tell that it is out of date."""
        self._room = room
        self._lock = asyncio.Lock()
        self._alarm: asyncio.Task[None] | None = None
        self._shown = ("", 0.0)
        self._refused_at = 0.0
        self._plan: tuple[str, Move] | None = None

    async def change(self, decide: Callable[[Match], Match | Move]) -> Match:
        """Save the match that `decide` gives, or play the move that it gives. The caller shows it."""
        async with self._lock:
            await self._carry_out(decide(self.match))
            return self.match

    async def press(self, user_id: int, position: str, move: Callable[[Dice], Move]) -> Match:
        """Play a person's move with the dice that they have selected."""

        def decide(match: Match) -> Move:
            game = actions.on_turn(match, user_id, position)
            shown, since = self._shown
            if len(game.keeps) == 1 and shown == position and self._room.clock.now() - since < timing.UNSEEN:
                raise TooFast("Those dice had only just landed, so that tap did nothing. Look, then press again.")
            return move(match.selected_dice)

        return await self.change(decide)

    async def note(self, decide: Callable[[Match], Match]) -> Match:
        """Save something about the match's messages that does not alter the board."""
        async with self._lock:
            if (noted := decide(self.match)) != self.match:
                self.match = await self._room.db.write(games.update, self.match, noted)
            return self.match

    def mark_shown(self, position: str) -> None:
        """The roll at `position` has just reached people's screens."""
        if position == self.match.position:
            self._shown = (position, self._room.clock.now())

    def set_alarm(self) -> None:
        """Make sure that the table wakes when it is due, if that is soon."""
        if self._alarm is None and self.match.is_open and self.match.due - self._room.clock.now() <= timing.HORIZON:
            self._alarm = self._room.background.start(self._wake())

    async def _carry_out(self, outcome: Match | Move) -> None:
        if isinstance(outcome, Match):
            await self._save(outcome)
        else:
            step = self._throw(outcome)
            await self._save(actions.advance(self.match, step), step)

    def _throw(self, move: Move) -> Step:
        match = self.match
        if match.anchor is None:  # Only moves without dice can be made before a board is up.
            return Step(move)
        return Step(move, self._room.chance.throw(match.seed, match.anchor, actions.running(match), move))

    async def _save(self, new: Match, step: Step | None = None) -> None:
        old, room = self.match, self._room
        if new is old:
            return
        try:
            self.match = await room.db.write(_commit, old, timing.stamp(old, new, room.clock.now()), step)
        except StorageTrouble:
            self._refused_at = room.clock.now()
            raise
        self.changes += 1
        if new.position != old.position:
            self.mark_shown(new.position)
        if self._alarm and (self.match.due != old.due or not new.is_open):
            if self._alarm is not asyncio.current_task():
                self._alarm.cancel()
            self._alarm = None
        self.set_alarm()
        if old.status is Status.LOBBY:
            self.prepare_computers()
        if old.is_open and not new.is_open:
            for listener in room.on_end:
                listener(self.match)

    def prepare_computers(self) -> None:
        match = self.match
        if match.status is Status.PLAYING and any(player.level is Level.PERFECT for player in match.players):
            self._room.computers.prepare(match.rules, match.guild_id)

    async def _wake(self) -> None:
        """Any other task that changes the deadline cancels this one."""
        clock, screen = self._room.clock, self._room.screen
        try:
            if self.match.player_up and not self.match.player_up.level:
                await clock.sleep(self.match.due - timing.LAST_LOOK - clock.now())
                screen.show(self, again=True)
            await clock.sleep(self.match.due - clock.now())
            while not await self._act():
                await clock.sleep(_RETRY)
            screen.show(self)
        finally:
            if self._alarm is asyncio.current_task():
                self._alarm = None

    async def _act(self) -> bool:
        """Do what the deadline calls for; False if that must wait."""
        async with self._lock:
            match, room = self.match, self._room
            try:
                if match.anchor is None and match.status is Status.PLAYING and not match.paused:
                    room.screen.show(self)
                    return False
                if match.player_up and match.player_up.level and not match.paused:
                    await self._play_computer(match.player_up.level)
                elif not timing.is_hurried(match):
                    await self._carry_out(actions.abandon(match))
                elif room.clock.now() >= self._playable_since() + timing.GRACE:
                    await self._carry_out(Timeout())
                else:
                    return False
            except StorageTrouble:
                return False
            return True

    def _playable_since(self) -> float:
        """Since when nothing on the bot's side has kept the player from moving."""
        room = self._room
        return max(room.screen.reachable_since(self), room.pulse.awake_since(room.clock.now()), self._refused_at)

    async def _play_computer(self, level: Level) -> None:
        """Play one move, and select the dice of the next, so that people see the keep before it is played."""
        planned_at, move = self._plan or ("", None)
        if move is None or planned_at != self.match.position:
            move = await self._choose(level, self.match)
        step = self._throw(move)
        after = actions.advance(self.match, step)
        if after.game and after.game.turn.roll:
            self._plan = (after.position, plan := await self._choose(level, after))
            if isinstance(plan, Roll | Bank):
                after = after.but(selection=actions.indexes_of(after.game, plan.keep))
        await self._save(after, step)

    async def _choose(self, level: Level, match: Match) -> Move:
        room = self._room
        return await room.computers.choose(level, actions.running(match), match.guild_id, room.chance.whim)


def _commit(db: Connection, old: Match, new: Match, step: Step | None) -> Match:
    """One transaction: the move, the state after it and, at the end, the leaderboards."""
    if step:
        games.append_step(db, old.id, step)
    saved = games.update(db, old, new)
    if new.status is Status.FINISHED and old.is_open and (awards := results.record(db, saved)):
        return games.update(db, saved, saved.but(awards=awards))
    if new.status is Status.VOID and old.status is Status.FINISHED:
        results.strike(db, saved)
    return saved
