"""Where a game is shown. The rules of play never read it."""

from enum import StrEnum

from farkle_bot.model.messages import Messages
from farkle_bot.model.settings import ENGLISH
from farkle_bot.model.value import Value

NO_SERVER = 0
"""The server id under which games in DMs, and in servers without the bot, are stored."""


class Reach(StrEnum):
    """What the bot can do where a game is played."""

    CHANNEL = "channel"
    """It can post and edit there at any time."""
    TOKENS = "tokens"
    """It can only answer clicks and commands, each of which gives it a token for 15 minutes."""
    PRIVATE = "private"
    """It can only answer, and nobody but the player sees the answers."""


class Location(Value, frozen=True, kw_only=True):
    guild_id: int
    """The server whose records and settings apply, or `NO_SERVER`."""
    channel_id: int
    visited_id: int = 0
    """The server in which the game is played, if the bot is not a member of it."""
    reach: Reach = Reach.CHANNEL
    language: str = ENGLISH
    messages: Messages = Messages()

    @property
    def is_private(self) -> bool:
        return self.reach is Reach.PRIVATE

    @property
    def by_token(self) -> bool:
        """True if only the token of a recent click or command can draw the game."""
        return self.reach is not Reach.CHANNEL

    @property
    def server_id(self) -> int:
        """The server on whose shard the clicks arrive, with or without the bot in it. In a DM this is 0."""
        return self.guild_id or self.visited_id

    @property
    def community_id(self) -> int:
        """The id of the server or of the DM. Each of those gets one place in the queue for slow work."""
        return self.server_id or self.channel_id


def private_claim(channel_id: int, user_id: int) -> int:
    """Return the number that a private game holds in place of its channel. It is never a real channel's id."""
    return -(channel_id ^ user_id)
