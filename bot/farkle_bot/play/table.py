"""One match, changed by one person, computer or timer at a time, and saved before anyone sees the change."""

import asyncio
from collections.abc import Callable, Sequence
from sqlite3 import Connection

from farkle_bot.engine.log import Step
from farkle_bot.engine.moves import Bank, Move
from farkle_bot.engine.scoring import Dice
from farkle_bot.model import actions, cards, timing
from farkle_bot.model.match import ANONYMOUS, Decision, Match, Player, Reason, Status
from farkle_bot.model.offers import quick_bank, require_as_shown
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Timekeeper
from farkle_bot.store import editions, games, recaps, tournaments
from farkle_bot.store.database import Database, StorageTrouble
from farkle_bot.store.league import results

Change = tuple[Match, Sequence[Step]]


class Table:
    """Tells `announce` of each change. Its lock is held for the database alone."""

    def __init__(
        self, match: Match, db: Database, clock: Timekeeper, chance: Chance, announce: Callable[["Table"], None]
    ) -> None:
        self.match = match
        self.changes = 0
        """Counts the changes that alter the board, so that a drawing can tell that it is out of date."""
        self.changed_at = clock.steady()
        self.refused_at = 0.0
        """When the database last would not take a change."""
        self.is_shown = match.dice.anchor is not None
        """Whether the roll on the table has reached people's screens."""
        self._db = db
        self._clock = clock
        self._chance = chance
        self._announce = announce
        self._lock = asyncio.Lock()
        self._rolled_at = 0.0

    async def apply(self, decide: Decision) -> Match:
        """Save the match that `decide` gives, or play the move that it gives."""

        def work_out(match: Match) -> Change:
            if isinstance(decided := decide(match), Match):
                return decided, ()
            match, move = decided if isinstance(decided, tuple) else (match, decided)
            return actions.advance(match, step := self.throw(match, move)), [step]

        return await self.save(work_out)

    async def press(
        self, user_id: int, position: str, move: Callable[[Dice], Move], keep: Dice = (), shown: Dice = ()
    ) -> Match:
        """Play a person's move with `keep`, or else the dice that they have selected, or else the best to bank.

        `shown` are the dice that the button's label counted on.
        """

        def decide(match: Match) -> Match | Move:
            game = actions.on_turn(match, user_id, position)
            if timing.has_closed(match, self._clock.moment()):
                return actions.abandon(match)
            require_as_shown(game, match.selected_dice, shown)
            best = quick_bank(game) if move is Bank and not match.selection else None
            is_one_tap = keep or best or len(game.keeps) == 1
            if is_one_tap and self._clock.steady() - self._rolled_at < timing.UNSEEN:
                raise Refused(Why.TOO_FAST)
            return move(keep or (best.dice if best else match.selected_dice))

        return await self.apply(decide)

    async def update_quietly(self, decide: Callable[[Match], Match]) -> Match:
        """Save something that alters neither the board nor the clock."""
        return await self.save(lambda match: (decide(match), ()), quietly=True)

    def throw(self, match: Match, move: Move) -> Step:
        if match.dice.anchor is None:  # Only moves without dice can be made before a board is up.
            return Step(move)
        return Step(move, self._chance.throw(match.dice.seed, match.dice.anchor, match.running(), move))

    async def save(self, work_out: Callable[[Match], Change], *, quietly: bool = False) -> Match:
        async with self._lock:
            try:
                await self._save(*work_out(self.match), quietly)
            except games.Outdated:  # Someone was erased from it, perhaps by another process.
                if await self._reload():
                    await self._save(*work_out(self.match), quietly)
                elif not quietly:
                    raise Refused(Why.NO_SUCH_GAME, game=self.match.id) from None
            return self.match

    async def reload(self) -> None:
        async with self._lock:
            await self._reload()

    def mark_shown(self) -> None:
        self.is_shown, self._rolled_at = True, self._clock.steady()

    async def _save(self, new: Match, steps: Sequence[Step], quietly: bool) -> None:
        old, now = self.match, self._clock.moment()
        if new == old:
            return
        # A power cut may take a toggle or a message's id, which spares most syncs. It takes nothing else.
        synced = new.but(selection=old.selection).with_location(messages=old.location.messages) != old
        new = new.with_timer(active_at=now.calendar) if quietly else timing.stamp(old, new, now)
        try:
            self.match = await self._db.submit(lambda db: commit(db, old, new, steps), synced=synced)
        except StorageTrouble:
            self.refused_at = self._clock.steady()
            raise
        self._tell_of_change(old, quietly=quietly)

    async def _reload(self) -> bool:
        """False if the game has been deleted. It is then closed here, with no names, and never drawn again."""
        old, stored = self.match, await self._db.read(games.load, self.match.id)
        nameless = tuple(Player(None, ANONYMOUS, player.level) for player in old.players)
        self.match = stored or old.called_off(Reason.CHANNEL_GONE).but(players=nameless, reason=Reason.CHANNEL_GONE)
        if old.is_open and self.match != old:
            self._tell_of_change(old, quietly=False)
        return stored is not None

    def _tell_of_change(self, old: Match, *, quietly: bool) -> None:
        now = self._clock.steady()
        if not quietly:
            self.changes, self.changed_at = self.changes + 1, now
        if self.match.position != old.position or (old.is_open and self.match.status is Status.FINISHED):
            self.is_shown, self._rolled_at = False, now
        self._announce(self)


def commit(db: Connection, old: Match, new: Match, steps: Sequence[Step]) -> Match:
    """One transaction: the moves, the state after them and, at the end, the leaderboards and the recap."""
    saved = games.update(db, old, cards.without_lapsed(new))
    for step in steps:
        games.append_step(db, old.id, step)
    if Status.VOID in (old.status, new.status) and old.status is not new.status:
        tournaments.take_in_ruling(db, saved)
        editions.take_in_ruling(db, saved)
    if new.status is Status.FINISHED and old.status is not Status.FINISHED:
        return games.update(
            db, saved, saved.with_highlights(awards=results.record(db, saved), recap=recaps.of(db, saved))
        )
    if new.status is Status.VOID and old.status is Status.FINISHED:
        results.strike(db, saved)
    return saved
