"""Tracks the newest messages in each channel, and the rate of the bot's own requests to Discord."""

from collections import OrderedDict, deque
from typing import NamedTuple

import discord

from farkle_bot.play.clock import Timekeeper
from farkle_bot.store.shards import Shards

_CHANNELS = 20_000
_SPARE_BELOW = 25  # Of Discord's 50 requests a second.


class _Newest(NamedTuple):
    messages: tuple[int, ...] = ()
    """The two newest messages. If one is a board, the other tells whether there was talk before it."""
    board: int = 0


class ChannelActivity:
    """Remembers the ids of the newest messages, and nothing else, for each recently active channel."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._newest = OrderedDict[int, _Newest]()

    def record(self, channel_id: int, message_id: int, *, is_board: bool = False) -> None:
        known = self._newest.pop(channel_id, _Newest())
        messages = tuple(sorted({*known.messages, message_id})[-2:])
        self._newest[channel_id] = _Newest(messages, max(known.board, message_id) if is_board else known.board)
        if len(self._newest) > _CHANNELS:
            self._newest.popitem(last=False)

    def has_buried(self, channel_id: int, message_id: int) -> bool:
        """True if any later message is in the channel, since one picture can fill a phone's screen.

        The board of another running game does not count, or the two would leapfrog each other at every turn.
        """
        newest = self._newest.get(channel_id)
        if newest is None:  # Finding a channel means going through every server, so it is the last resort.
            newest = _Newest((getattr(self._client.get_channel(channel_id), "last_message_id", None) or 0,))
        return any(each > message_id for each in newest.messages if each != newest.board)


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
