"""Tracks the newest message in each channel, and the rate of the bot's own requests to Discord."""

from collections import OrderedDict, deque

import discord

from farkle_bot.play.clock import Timekeeper
from farkle_bot.store.shards import Shards

_CHANNELS = 20_000
_SPARE_BELOW = 25  # Of Discord's 50 requests a second.


class ChannelActivity:
    """Remembers the id of the newest message, and nothing else, for each recently active channel."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._newest = OrderedDict[int, int]()

    def record(self, channel_id: int, message_id: int) -> None:
        self._newest[channel_id] = max(message_id, self._newest.pop(channel_id, 0))
        if len(self._newest) > _CHANNELS:
            self._newest.popitem(last=False)

    def has_buried(self, channel_id: int, message_id: int) -> bool:
        """True if any later message is in the channel, since one picture can fill a phone's screen."""
        newest = self._newest.get(channel_id)
        if newest is None:  # Finding a channel means going through every server, so it is the last resort.
            newest = getattr(self._client.get_channel(channel_id), "last_message_id", None) or 0
        return newest > message_id


class RateBudget:
    """Counts requests under Discord's global limit, so that those that can wait make way for those that cannot."""

    def __init__(self, clock: Timekeeper, shards: Shards) -> None:
        self.clock = clock
        share = (shards.last - shards.first + 1) / shards.total  # The limit is the bot's, over all its processes.
        self._latest = deque[float](maxlen=max(1, round(_SPARE_BELOW * share)))

    def spend(self) -> None:
        self._latest.append(self.clock.steady())

    async def spend_when_spare(self) -> None:
        """Wait until the last second has had few enough requests, and then count one more."""
        while len(self._latest) == self._latest.maxlen:
            wait = self._latest[0] + 1 - self.clock.steady()
            if wait <= 0.001:
                break
            await self.clock.sleep(wait)
        self.spend()
