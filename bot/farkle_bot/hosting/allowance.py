"""Keeps the bot within the connections that Discord allows it in a day. Going past them resets the token."""

import asyncio
import logging
import math
from contextlib import suppress
from typing import NamedTuple

import discord

from farkle_bot.client import FarkleBot
from farkle_bot.delivery.failures import DISCORD_ERRORS
from farkle_bot.settings import Unavailable

log = logging.getLogger(__name__)

_KEPT_FOR_RECONNECTING = 20
_SAFETY_MARGIN = 5  # Other processes with the same token may be connecting at the same moment.
_SHORTEST_WAIT = 1


class Allowance(NamedTuple):
    """Says how many of the day's connections are left, and in how many seconds Discord gives them all back."""

    total: int
    remaining: int
    renewed_in: float

    def is_low(self, shards: int) -> bool:
        """True if a start, which takes a connection for each shard, would leave less than a tenth."""
        return self.remaining - shards < self.total / 10 and self.remaining < self.total

    def starts_left(self, shards: int) -> int:
        return max(0, self.remaining - _KEPT_FOR_RECONNECTING) // shards

    def wait_before_start(self, shards: int) -> float:
        """Return the seconds to wait. The last starts are spread evenly: with three for four hours, each waits one."""
        if not self.is_low(shards):
            return 0
        return max(_SHORTEST_WAIT, self.renewed_in / (self.starts_left(shards) + 1))


async def fetch_allowance(client: discord.Client) -> tuple[Allowance, int]:
    """Return the allowance and the number of shards that Discord advises. Asking uses no connection."""
    shards, _, limit = await client.http.get_bot_gateway()
    return Allowance(limit["total"], limit["remaining"], limit["reset_after"] / 1000), shards


class RationedBot(FarkleBot):
    """A bot that waits or stops rather than use up its connections."""

    async def setup_hook(self) -> None:
        await self._wait_for_allowance()  # This comes first, so that the games count the wait as downtime.
        await super().setup_hook()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        if not self.is_ready():
            return
        # discord.py gives this hook a minute, which is too short to wait in. The next start does the waiting.
        with suppress(discord.GatewayNotFound, *DISCORD_ERRORS):
            allowance, _ = await fetch_allowance(self)
            if allowance.remaining <= _SAFETY_MARGIN:
                raise Unavailable(
                    "The bot has used up today's connections, and stopped so that Discord does not reset its token. "
                    "Start it again: it will wait until it may connect."
                )

    async def _wait_for_allowance(self) -> None:
        has_waited = False
        while True:
            allowance, advised = await fetch_allowance(self)
            shards = len(self.shard_ids) if self.shard_ids else advised
            wait = allowance.wait_before_start(shards)
            if not wait or (has_waited and allowance.starts_left(shards)):
                return
            log.warning(
                "The bot may connect only %d more times today, and then Discord resets its token. "
                "It waits %d min before it connects. Find what keeps restarting it.",
                allowance.remaining,
                math.ceil(wait / 60),
            )
            await asyncio.sleep(wait)
            has_waited = True
