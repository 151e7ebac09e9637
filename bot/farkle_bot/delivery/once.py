"""Posts a message once, even if the bot is restarted or killed."""

import hashlib
import logging
from collections.abc import Iterable
from dataclasses import dataclass

import discord
from discord import ui

from farkle_bot.delivery.failures import DISCORD_ERRORS, Failure, classify, describe
from farkle_bot.delivery.traffic import RateBudget
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.background import TryLater
from farkle_bot.play.clock import Timekeeper
from farkle_bot.store import posted
from farkle_bot.store.database import Database

log = logging.getLogger(__name__)

_NOBODY = discord.AllowedMentions.none()
_LOST = {Failure.CHANNEL_GONE: Why.CHANNEL_DELETED, Failure.NO_ACCESS: Why.CANNOT_POST}


class Lost(Refused):
    """A channel or a role can no longer be used."""


@dataclass
class Poster:
    client: discord.Client
    db: Database
    clock: Timekeeper
    budget: RateBudget

    async def post(
        self,
        guild_id: int,
        channel_id: int,
        key: str,
        drafts: Iterable[ui.LayoutView],
        pings: discord.AllowedMentions = _NOBODY,
        *,
        urgent: bool = False,
    ) -> int | None:
        """Send the message that `key` names, and return its id if it was sent now. May raise TryLater or Lost.

        The next of `drafts` is tried if a filter refuses a name in one. An ordinary message waits until the bot has
        requests to spare, and is dropped if a crash leaves it in doubt. An urgent one goes at once, and is sent again
        after such a crash, because a copy does less harm than silence.
        """
        if urgent:
            if await self.db.read(posted.is_done, guild_id, key):
                return None
            self.budget.spend()
        else:
            await self.budget.spend_when_spare()
            now = self.clock.now()
            if not await self.db.submit(lambda db: posted.claim(db, guild_id, key, now), synced=False):
                return None
        channel = self.client.get_partial_messageable(channel_id, guild_id=guild_id)
        nonce = hashlib.sha256(f"{guild_id} {key}".encode()).hexdigest()[:25]
        message_id = None
        for view in drafts:
            try:
                message_id = (await channel.send(view=view, allowed_mentions=pings, nonce=nonce)).id
                break
            except DISCORD_ERRORS as error:
                log.warning("Server %d: Discord did not take its %s: %s", guild_id, key, describe(error))
                failure = classify(error)
                if failure is Failure.PASSING:
                    await self.db.write(posted.release, guild_id, key)
                    raise TryLater from None
                if failure in _LOST:
                    await self.db.write(posted.release, guild_id, key)
                    raise Lost(_LOST[failure], channel=channel_id) from None
        await self.mark_done(guild_id, key)
        return message_id

    async def mark_done(self, guild_id: int, key: str) -> None:
        now = self.clock.now()
        await self.db.submit(lambda db: posted.mark_done(db, guild_id, key, now), synced=False)
