"""The person behind a click or a command."""

from typing import NamedTuple

from farkle_bot.model.location import NO_SERVER
from farkle_bot.model.match import Match, Player
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Entrant


class Actor(NamedTuple):
    """Who is acting, and where."""

    player: Player
    guild_id: int
    """The server whose records and settings apply, or `NO_SERVER`."""
    channel_id: int
    parent_id: int | None = None
    """In a thread, the channel that it belongs to."""
    visited_id: int = 0
    """The server that they are in, if the bot is not a member of it."""
    is_moderator: bool = False
    is_admin: bool = False
    application_id: int = 0
    """The bot that they are using. A refusal may offer to add it to a server."""

    @property
    def user_id(self) -> int:
        return self.player.user_id or 0

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.user_id, self.player.name, username=self.player.username)

    def may_see(self, match: Match) -> bool:
        """A server's game is for that server. Any other is for its players, and for those who can see its channel."""
        location = match.location
        if location.guild_id != NO_SERVER:
            return location.guild_id == self.guild_id
        is_known_here = location.channel_id == self.channel_id and not location.is_always_private
        return is_known_here or match.seat_of(self.user_id) is not None

    def require_the_bot(self) -> int:
        """Return the server's id, or refuse where the bot is not a member."""
        if self.guild_id == NO_SERVER:
            raise Refused(Why.NEEDS_A_SERVER, invite=self.application_id)
        return self.guild_id

    def require_moderator(self) -> None:
        self.require_the_bot()
        if not self.is_moderator:
            raise Refused(Why.YOU_LACK, permissions=["manage_messages"])

    def require_admin(self) -> None:
        self.require_the_bot()
        if not self.is_admin:
            raise Refused(Why.YOU_LACK, permissions=["manage_guild"])
