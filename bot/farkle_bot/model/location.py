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


class ChannelPlace(StrEnum):
    """What an open game takes up in its channel. A person with their guests counts as one person."""

    FRIENDS = "friends"
    """The friends' table is a lobby, a game of several people or a tournament's table. A channel has one at most."""
    SOLO = "solo"
    """The solo board shows a game of one person to everyone. A channel has one at most."""
    PRIVATE = "private"
    """Any further game of one person is shown to them alone."""


class Location(Value, frozen=True, kw_only=True):
    guild_id: int
    """The server whose records and settings apply, or `NO_SERVER`."""
    channel_id: int
    visited_id: int = 0
    """The server in which the game is played, if the bot is not a member of it."""
    reach: Reach = Reach.CHANNEL
    was_crowded_out: bool = False
    """True if the game went private because another had the solo place, and not because the server hides answers."""
    reader: int = 0
    """The seat of the person who sees a private game."""
    language: str = ENGLISH
    messages: Messages = Messages()

    @property
    def is_private(self) -> bool:
        return self.reach is Reach.PRIVATE

    @property
    def is_always_private(self) -> bool:
        return self.is_private and not self.was_crowded_out

    @property
    def can_be_shared(self) -> bool:
        return self.is_private and self.was_crowded_out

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
