"""What a person can see and choose about their own data, short of erasing it."""

import gzip
from dataclasses import dataclass

from farkle_bot.model.actor import Actor
from farkle_bot.play.heavy import Asker, HeavyWork
from farkle_bot.store import people, privacy
from farkle_bot.store.database import Database


@dataclass
class Privacy:
    db: Database
    heavy: HeavyWork

    async def is_in_news(self, actor: Actor) -> bool:
        return await self.db.read(people.is_in_news, actor.user_id)

    async def set_in_news(self, actor: Actor, in_news: bool) -> None:
        await self.db.write(people.set_in_news, actor.user_id, in_news)

    async def download(self, actor: Actor, most_bytes: int) -> tuple[bytes, str]:
        """Return all that is kept about the actor, and a name for the file. It is compressed if it is too big."""
        data = await self.heavy.read(Asker.of(actor), privacy.export, actor.user_id)
        if len(data) <= most_bytes:
            return data, "farkle-data.json"
        return await self.heavy.run(Asker.of(actor), gzip.compress, data), "farkle-data.json.gz"
