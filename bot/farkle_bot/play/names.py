"""Keeps players' names up to date. Without the members intent, they are seen only when people act."""

from contextlib import suppress

from farkle_bot.model.match import Player
from farkle_bot.store import people
from farkle_bot.store.database import Database, StorageTrouble

_REMEMBERED = 10_000


class Names:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._seen: dict[int, int] = {}  # Hashes alone, so that there is nobody in it to erase.

    async def see(self, guild_id: int, player: Player) -> None:
        """Store a changed name. Nothing is stored of someone who has never taken a seat here."""
        who = hash((guild_id, player.user_id))
        names = (player.name, player.username)
        if self._seen.get(who) == hash(names):
            return
        with suppress(StorageTrouble):  # A name is not worth refusing a click for.
            known = await self._db.read(people.find, guild_id, player.user_id or 0)
            if known and (known.name, known.username) != names:
                await self._db.submit(lambda db: people.rename(db, guild_id, player), synced=False)
            if len(self._seen) >= _REMEMBERED:
                self._seen.clear()
            self._seen[who] = hash(names)
