"""What people can do with a score pad. A press that is not allowed raises a refusal and changes nothing."""

import asyncio
from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import NamedTuple
from weakref import WeakValueDictionary

from farkle_bot.engine.parsing import choose_rules
from farkle_bot.model.actor import Actor
from farkle_bot.model.channels import require_game_channel
from farkle_bot.model.game_commands import games_of
from farkle_bot.model.match import Player
from farkle_bot.model.pad import Pad, Sheet, at_next_position, blank_sheet
from farkle_bot.model.pad_players import require_different_players
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.games import TypedRules
from farkle_bot.store import pads, places, servers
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
        require_different_players(players)
        settings = await self._db.read(servers.load, actor.guild_id)
        require_game_channel(actor, settings)
        rules = await asyncio.to_thread(choose_rules, settings.rules, *typed)
        language = settings.language_or(language)
        sheet = blank_sheet(rules, len(players))
        pad = Pad(0, actor.guild_id, actor.channel_id, language, actor.player, tuple(players), sheet)
        return await self._db.write(pads.create, pad)

    async def load(self, pad_id: int) -> Pad:
        return await self._db.read(pads.load, pad_id)

    async def to_bring_back(self, actor: Actor) -> Pad | None:
        """Return the actor's newest pad in this channel, unless it is finished or they are in a game here."""
        pad = await self._db.read(pads.newest_in, actor.channel_id, actor.user_id)
        if pad is None or pad.sheet.game.over:
            return None
        here = await self._db.read(places.open_to, actor.channel_id, actor.user_id)
        return None if games_of(actor.user_id, here) else pad

    async def load_for_press(self, actor: Actor, button: PadButton) -> Pad:
        """Return the pad, if the actor may press this button and the button is up to date."""
        pad = await self.load(button.pad_id)
        pad.require_scorekeeper(actor.user_id)
        if button.position != pad.sheet.position or pad.has_moved_from(button.message_id):
            raise Refused(Why.PAD_CHANGED)
        return pad

    async def press(self, actor: Actor, button: PadButton, change: Callable[[Sheet], Sheet]) -> Pad:
        async with self._lock(button.pad_id):
            pad = await self.load_for_press(actor, button)
            sheet = await asyncio.to_thread(change, pad.sheet)  # It may replay the whole pad.
            return await self._db.write(pads.save, pad.id, sheet)

    async def play_again(self, actor: Actor, button: PadButton) -> tuple[Pad, Pad]:
        """Open a blank pad with the same owner, players and rules. Return the old pad and the new one."""
        async with self._lock(button.pad_id):
            pad = await self.load_for_press(actor, button)
            require_game_channel(actor, await self._db.read(servers.load, actor.guild_id))
            return await self._db.write(_play_again, pad.id, at_next_position(pad.sheet))

    async def note_moved(self, pad_id: int, below_id: int) -> Pad:
        """Remember that the pad has been posted again, below the message or command with this id."""
        async with self._lock(pad_id):
            sheet = (await self.load(pad_id)).sheet
            return await self._db.write(pads.save, pad_id, sheet.but(moved_from=max(below_id, sheet.moved_from)))

    def _lock(self, pad_id: int) -> asyncio.Lock:
        return self._locks.setdefault(pad_id, asyncio.Lock())


def _play_again(db: Connection, pad_id: int, sheet: Sheet) -> tuple[Pad, Pad]:
    old = pads.save(db, pad_id, sheet)
    return old, pads.create(db, old._replace(sheet=blank_sheet(sheet.game.rules, len(old.players))))
