"""What people can do with a score pad. A press that is not allowed raises a refusal and changes nothing."""

import asyncio
from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import NamedTuple
from weakref import WeakValueDictionary

from farkle_bot.engine.parsing import choose_rules
from farkle_bot.model.actor import Actor
from farkle_bot.model.channels import require_game_channel
from farkle_bot.model.match import Player
from farkle_bot.model.pad import Pad, Sheet, blank_sheet, moved_on
from farkle_bot.model.pad_players import require_a_table
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import AUTO
from farkle_bot.play.games import TypedRules
from farkle_bot.store import pads, servers
from farkle_bot.store.database import Database


class PadButton(NamedTuple):
    """Says on which pad a button was pressed, and how that pad stood when the button was drawn."""

    pad_id: int
    position: int
    message_id: int


class Pads:
    def __init__(self, db: Database) -> None:
        self._db = db
        # A pad's presses all come from one channel, and so to one process.
        self._locks = WeakValueDictionary[int, asyncio.Lock]()

    async def open(self, actor: Actor, players: Sequence[Player], typed: TypedRules, language: str) -> Pad:
        """Open a pad, in `language` unless the server has chosen one. Locked rules do not bind it: it is unranked."""
        require_a_table(players)
        settings = await self._db.read(servers.load, actor.guild_id)
        require_game_channel(actor, settings)
        rules = await asyncio.to_thread(choose_rules, settings.rules, *typed)
        language = language if settings.language == AUTO else settings.language
        pad = Pad(0, actor.guild_id, language, actor.player, tuple(players), blank_sheet(rules, len(players)))
        return await self._db.write(pads.create, pad)

    async def load(self, pad_id: int) -> Pad:
        return await self._db.read(pads.load, pad_id)

    async def pressed(self, actor: Actor, button: PadButton) -> Pad:
        """Return the pad, if the actor may press this button and the button is up to date."""
        pad = await self.load(button.pad_id)
        pad.require_keeper(actor.user_id)
        if button.position != pad.sheet.position or pad.has_left(button.message_id):
            raise Refused(Why.PAD_CHANGED)
        return pad

    async def press(self, actor: Actor, button: PadButton, change: Callable[[Sheet], Sheet]) -> Pad:
        async with self._lock(button.pad_id):
            pad = await self.pressed(actor, button)
            sheet = await asyncio.to_thread(change, pad.sheet)  # It may replay the whole pad.
            return await self._db.write(pads.save, pad.id, sheet)

    async def play_again(self, actor: Actor, button: PadButton) -> tuple[Pad, Pad]:
        """Open a blank pad with the same owner, players and rules. Return the old pad and the new one."""
        async with self._lock(button.pad_id):
            pad = await self.pressed(actor, button)
            require_game_channel(actor, await self._db.read(servers.load, actor.guild_id))
            return await self._db.write(_play_again, pad.id, moved_on(pad.sheet))

    async def note_moved(self, button: PadButton) -> Pad:
        """Remember that the pad has been posted again, below the message that this button is on."""
        async with self._lock(button.pad_id):
            pad = await self.load(button.pad_id)
            return await self._db.write(pads.save, pad.id, pad.sheet.but(moved_from=button.message_id))

    def _lock(self, pad_id: int) -> asyncio.Lock:
        return self._locks.setdefault(pad_id, asyncio.Lock())


def _play_again(db: Connection, pad_id: int, sheet: Sheet) -> tuple[Pad, Pad]:
    old = pads.save(db, pad_id, sheet)
    return old, pads.create(db, old._replace(sheet=blank_sheet(sheet.game.rules, len(old.players))))
