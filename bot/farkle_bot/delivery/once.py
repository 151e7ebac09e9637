"""Posts a message once, through restarts and kills, and only while the bot has requests to spare."""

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
from farkle_bot.store import agenda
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
        what: str,
        drafts: Iterable[ui.LayoutView],
        pings: discord.AllowedMentions = _NOBODY,
    ) -> int | None:
        """`what` names it within its server. The next of `drafts` is sent if a filter refuses a name in one.

        Returns the message's id, if it was sent now. May raise TryLater or Lost.
        """
        await self.budget.spend_when_spare()
        now = self.clock.now()
        if not await self.db.submit(lambda db: agenda.claim(db, guild_id, what, now), synced=False):
            return None
        channel = self.client.get_partial_messageable(channel_id, guild_id=guild_id)
        nonce = hashlib.sha256(f"{guild_id} {what}".encode()).hexdigest()[:25]
        message_id = None
        for view in drafts:
            try:
                message_id = (await channel.send(view=view, allowed_mentions=pings, nonce=nonce)).id
                break
            except DISCORD_ERRORS as error:
                log.warning("Server %d: Discord did not take its %s: %s", guild_id, what, describe(error))
                if (failure := classify(error)) is Failure.PASSING or failure in _LOST:
                    await self.db.write(agenda.release, guild_id, what)
                    raise Lost(_LOST[failure], channel=channel_id) if failure in _LOST else TryLater from None
        await self.db.submit(lambda db: agenda.mark_landed(db, guild_id, what, now), synced=False)
        return message_id
