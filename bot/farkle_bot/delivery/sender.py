"""Reaches a live message by an interaction's token while there is one, and otherwise through the channel."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import discord
from discord import ui
from discord.utils import MISSING

from farkle_bot.delivery import tokens
from farkle_bot.delivery.replies import Reply, pinging
from farkle_bot.delivery.tokens import Token
from farkle_bot.delivery.traffic import RateBudget
from farkle_bot.model.location import Location
from farkle_bot.model.match import Match
from farkle_bot.model.tournament import Tournament


class Sender:
    """Makes the requests for one game or tournament in one channel. `subject` returns its newest state."""

    def __init__(self, client: discord.Client, budget: RateBudget, subject: Callable[[], Match | Tournament]) -> None:
        self.subject = subject
        self.budget = budget
        self.channel = client.get_partial_messageable(self.location.channel_id, guild_id=self.location.guild_id)
        self.previous_token: Token | None = None
        """The token of the message that the live one replaced, with which that message can be taken down."""
        self._token: Token | None = None

    @property
    def location(self) -> Location:
        return self.subject().location

    @property
    def is_left_behind(self) -> bool:
        """True once the game has moved to another channel, where another sender serves it."""
        return self.channel.id != self.location.channel_id

    def is_live(self, message_id: int | None) -> bool:
        """True if this is the live message. In a private game, that is whichever private one was clicked last."""
        location = self.location
        if location.is_private:
            return message_id not in location.messages.old_boards
        return message_id == location.messages.board_id

    def live_token(self) -> Token | None:
        token = self._token
        if token is None or (self.location.is_private and not token.is_private):  # The game has gone private since.
            return None
        return token if self._is_fresh(token) and self.is_live(token.message_id) else None

    def can_reach(self) -> bool:
        return not self.location.by_token or self.live_token() is not None

    def keep_token(self, reply: Reply, message_id: int, *, is_private: bool, is_follow_up: bool = False) -> None:
        reply.interaction.message = None  # It is most of the interaction's memory, and of no further use.
        expires = self.budget.clock.steady() + tokens.LIFE
        self._token = Token(reply.interaction, message_id, expires, is_follow_up, is_private)

    def drop_token(self) -> None:
        self._token = None

    async def edit(self, view: ui.LayoutView, files: Sequence[discord.File] = MISSING) -> None:
        if token := self._token_to_use():
            await token.edit(view, files)
        else:
            self.budget.spend()
            message = self.channel.get_partial_message(self.location.messages.board_id or 0)
            await message.edit(view=view, attachments=files, allowed_mentions=pinging([]))

    async def post(self, view: ui.LayoutView, nonce: str) -> int:
        """Post a new live message, and return its id. Discord drops a copy that repeats a recent `nonce`."""
        if token := self._token_to_use():
            self._token = await token.post(view, [])
            self.previous_token = token
            return self._token.message_id
        self.budget.spend()
        return (await self.channel.send(view=view, nonce=nonce)).id

    async def take_down(self, message_id: int, token: Token | None, stub: ui.LayoutView | None = None) -> None:
        """Shrink a message to `stub`, or else delete it. Without its token, this waits for more urgent requests."""
        token = next((each for each in (token, self._token) if each and each.message_id == message_id), None)
        if token and self._is_fresh(token):
            with suppress(discord.HTTPException):
                await (token.edit(stub) if stub else token.delete())
                return
        if self.location.guild_id:  # A private game there may have left public messages behind.
            await self.budget.spend_when_spare()
            message = self.channel.get_partial_message(message_id)
            await (message.edit(view=stub, allowed_mentions=pinging([])) if stub else message.delete())

    def _token_to_use(self) -> Token | None:
        # Where only tokens reach, the channel is no fallback, so even a token that has just expired is tried.
        return self._token if self.location.by_token else self.live_token()

    def _is_fresh(self, token: Token) -> bool:
        return self.budget.clock.steady() < token.expires
