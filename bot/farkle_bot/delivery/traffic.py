"""What else is going on: how much people have said in each channel, and how much the bot has asked of Discord."""

from collections import OrderedDict, deque

from farkle_bot.play.clock import Timekeeper
from farkle_bot.store.shards import Shards

BURIED_BY = 4
"""So many messages push a board off a phone's screen."""
_CHANNELS = 20_000
_SPARE_BELOW = 25  # Of Discord's 50 requests a second.


class Talk:
    """Keeps the ids of the newest messages in the channels that spoke last, and nothing else of them."""

    def __init__(self) -> None:
        self._newest = OrderedDict[int, tuple[int, ...]]()

    def hear(self, channel_id: int, message_id: int) -> None:
        self._newest[channel_id] = (*self._newest.pop(channel_id, ()), message_id)[-BURIED_BY:]
        if len(self._newest) > _CHANNELS:
            self._newest.popitem(last=False)

    def has_buried(self, channel_id: int, message_id: int) -> bool:
        newest = self._newest.get(channel_id, ())
        return len(newest) == BURIED_BY and newest[0] > message_id


class Budget:
    """Counts requests under Discord's global limit, so that those that can wait make way for those that cannot."""

    def __init__(self, clock: Timekeeper, shards: Shards) -> None:
        self._clock = clock
        share = (shards.last - shards.first + 1) / shards.total  # The limit is the bot's, over all its processes.
        self._latest = deque[float](maxlen=max(1, round(_SPARE_BELOW * share)))

    def spend(self) -> None:
        self._latest.append(self._clock.steady())

    async def spend_when_spare(self) -> None:
        while len(self._latest) == self._latest.maxlen and (wait := self._latest[0] + 1 - self._clock.steady()) > 0.001:
            await self._clock.sleep(wait)
        self.spend()
