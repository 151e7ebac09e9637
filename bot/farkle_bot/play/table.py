"""One match, changed by one person, computer or timer at a time, and saved before anyone sees the change."""

import asyncio
from collections.abc import Callable, Sequence
from sqlite3 import Connection

from farkle_bot.engine.log import Step
from farkle_bot.engine.moves import Move
from farkle_bot.model import actions, cards, timing
from farkle_bot.model.match import ANONYMOUS, Decision, Match, Player, Reason, Status
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Timekeeper
from farkle_bot.store import editions, games, places, recaps, tournaments
from farkle_bot.store.database import Database, StorageTrouble
from farkle_bot.store.league import results

Change = tuple[Match, Sequence[Step]]


class Table:
    """A match in memory, through which its changes are made.

    It calls `announce` after each change, and `note_new_place` if the game has a new place in its channel.
    Its lock is held only while a change is decided and saved.
    """

    def __init__(
        self,
        match: Match,
        db: Database,
        clock: Timekeeper,
        chance: Chance,
        announce: Callable[["Table"], None],
        note_new_place: Callable[[Match], None],
    ) -> None:
        self.match = match
        self.changes = 0
        """This counts the changes that alter the board, so that a drawing can tell that it is out of date."""
        self.changed_at = clock.steady()
        self.refused_at = 0.0
        """When the database last would not take a change."""
        self.is_shown = match.dice.anchor is not None
        """True once the roll on the table has reached people's screens."""
        self._db = db
        self._clock = clock
        self._chance = chance
        self._announce = announce
        self._note_new_place = note_new_place
        self._lock = asyncio.Lock()
        self._rolled_at = 0.0

    async def apply(self, decide: Decision) -> Match:
        """Save the match that `decide` gives, or play the moves that it gives."""
        return await self._update(lambda match: actions.carry_out(match, decide(match), self.throw))

    async def press(self, user_id: int, button: actions.MoveButton) -> Match:
        return await self.apply(
            lambda match: actions.press(match, user_id, button, self._clock.moment(), self._rolled_at)
        )

    async def apply_computers_turn(self, position: str, steps: Sequence[Step]) -> None:
        """Save a whole turn that was worked out from `position`, unless the game has moved on since."""

        def work_out(match: Match) -> Change:
            if not match.is_open or match.position != position:
                return match, ()
            return actions.after_computers_turn(match, steps), steps

        await self._update(work_out)

    async def update_quietly(self, decide: Callable[[Match], Match]) -> Match:
        """Save something that alters neither the board nor the clock."""
        return await self._update(lambda match: (decide(match), ()), quietly=True)

    def throw(self, match: Match, move: Move) -> Step:
        if match.dice.anchor is None:  # Only moves without dice can be made before a board is up.
            return Step(move)
        return Step(move, self._chance.throw(match.dice.seed, match.dice.anchor, match.running(), move))

    async def _update(self, work_out: Callable[[Match], Change], *, quietly: bool = False) -> Match:
        async with self._lock:
            try:
                await self._save(*work_out(self.match), quietly)
            except games.Outdated:  # Someone was erased from it, or it has stepped aside for another game.
                if await self._reload():
                    await self._save(*work_out(self.match), quietly)
                elif not quietly:
                    raise Refused(Why.NO_SUCH_GAME, game=self.match.id) from None
            return self.match

    async def reload(self) -> None:
        async with self._lock:
            await self._reload()

    def mark_shown(self) -> None:
        self.is_shown = True
        self._rolled_at = self._clock.steady()

    async def _save(self, new: Match, steps: Sequence[Step], quietly: bool) -> None:
        old, now = self.match, self._clock.moment()
        if new == old:
            return
        # A change to nothing but the selected dice or the messages' ids is not synced to disk, which spares most
        # syncs. A power cut can lose those changes and no others.
        without_minor_changes = new.but(selection=old.selection).with_location(messages=old.location.messages)
        synced = without_minor_changes != old
        new = new.with_timer(active_at=now.calendar) if quietly else timing.stamp(old, new, now)
        try:
            self.match = await self._db.submit(lambda db: commit(db, old, new, steps), synced=synced)
        except StorageTrouble:
            self.refused_at = self._clock.steady()
            raise
        self._tell_of_change(old, quietly=quietly)

    async def _reload(self) -> bool:
        """Return False if the game has been deleted. It is then closed here, with no names, and never drawn again."""
        old, stored = self.match, await self._db.read(games.load, self.match.id)
        nameless = tuple(Player(None, ANONYMOUS, player.level) for player in old.players)
        self.match = stored or old.called_off(Reason.CHANNEL_GONE).but(players=nameless, reason=Reason.CHANNEL_GONE)
        if old.is_open and self.match != old:
            self._tell_of_change(old, quietly=False)
        return stored is not None

    def _tell_of_change(self, old: Match, *, quietly: bool) -> None:
        now = self._clock.steady()
        if not quietly:
            self.changes += 1
            self.changed_at = now
        if self.match.position != old.position or (old.is_open and self.match.status is Status.FINISHED):
            self.is_shown = False
            self._rolled_at = now
        self._announce(self)
        if self.match.place not in (None, old.place):
            self._note_new_place(self.match)


def commit(db: Connection, old: Match, new: Match, steps: Sequence[Step]) -> Match:
    """Write the moves, the state after them and, at the game's end, the leaderboards and the recap."""
    if new.place is not old.place:
        new = places.settle(db, new)
    saved = games.update(db, old, cards.without_lapsed(new))
    for step in steps:
        games.append_step(db, old.id, step)
    if Status.VOID in (old.status, new.status) and old.status is not new.status:
        tournaments.take_in_ruling(db, saved)
        editions.take_in_ruling(db, saved)
    if new.status is Status.FINISHED and old.status is not Status.FINISHED:
        finished = saved.with_highlights(awards=results.record(db, saved), recap=recaps.of(db, saved))
        return games.update(db, saved, finished)
    if new.status is Status.VOID and old.status is Status.FINISHED:
        results.strike(db, saved)
    return saved
