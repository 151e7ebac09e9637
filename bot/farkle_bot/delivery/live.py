"""Keeps one message showing the newest state of a game or a tournament, whatever Discord does.

A click is answered with the message at once, beside any other write in flight, so it never waits behind a
rate-limited edit. Writes can then land out of order. So any write that is out of date by the time it
returns has the message drawn again, and the last to land is always the newest.
"""

import logging
import math
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

import discord
from discord import ui
from discord.utils import MISSING

from farkle_bot.delivery import tokens
from farkle_bot.delivery.chore import Chores
from farkle_bot.delivery.failures import DISCORD_ERRORS, Failure, attempt, classify, describe
from farkle_bot.delivery.languages import load_language
from farkle_bot.delivery.replies import Reply, pinging
from farkle_bot.delivery.tokens import Token
from farkle_bot.delivery.traffic import RateBudget
from farkle_bot.model.location import Reach
from farkle_bot.model.match import Match
from farkle_bot.model.messages import Messages
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Tournament
from farkle_bot.play.background import Background
from farkle_bot.store.database import StorageTrouble
from farkle_bot.ui.game.notices import moved, placeholder
from farkle_bot.ui.language import say
from farkle_bot.ui.refusals import BOARD_FOLLOWS, DISCORD_FAILED

log = logging.getLogger(__name__)
T = TypeVar("T")

_FINAL = (Failure.CHANNEL_GONE, Failure.NO_ACCESS, Failure.BODY_REFUSED, Failure.NAME_REFUSED)


class LiveMessage(ABC):
    def __init__(self, client: discord.Client, background: Background, budget: RateBudget, name: str) -> None:
        self.budget = budget
        self.visible_since = 0.0
        """When the message last came back after a failed write; infinity until it does."""
        self.plain = self.nameless = False
        """Discord has refused its emojis; a server's filter has refused a name."""
        self.chores = Chores(background)
        self.channel = client.get_partial_messageable(
            self.subject.location.channel_id, guild_id=self.subject.location.guild_id
        )
        self._name = f"{name} {self.subject.id}"
        self.clock = background.clock
        self._used_at = self.clock.steady()
        self._sent: object = None
        """The version last sent, or None if the message may be behind."""
        self._token: Token | None = None
        self._token_left_behind: Token | None = None
        self._is_lost = False
        self._unsaved_id: int | None = None
        self._posting = 0
        self._being_edited: list[int | None] = []
        self._taken_down: set[int] = set()

    @property
    @abstractmethod
    def subject(self) -> Match | Tournament: ...

    @property
    def private(self) -> bool:
        """Then it is whichever message was last clicked."""
        return False

    @property
    def by_token(self) -> bool:
        """Then no request may go to its channel."""
        return False

    @abstractmethod
    def version(self) -> object:
        """Differs whenever the view would."""

    @abstractmethod
    def view(self) -> ui.LayoutView: ...

    @abstractmethod
    async def note(self, change: Callable[[Messages], Messages]) -> None:
        """Save a change to the subject's messages."""

    @abstractmethod
    async def give_up(self, failure: Failure) -> None:
        """The channel will not have the message, and Discord bans a bot that keeps trying."""

    def landed(self) -> None:  # noqa: B027
        """The newest version has reached people's screens."""

    def can_be_shown(self) -> bool:
        return True

    def is_worth_replacing(self) -> bool:
        return True

    def is_harmless_twice(self) -> bool:
        """Whether a second copy, which a crash can leave, would have no buttons that clash with the first's."""
        return False

    def should_move(self) -> bool:
        """Whether it is to be posted again, at the bottom."""
        return False

    def about_to_post(self) -> None:  # noqa: B027
        """A new message is about to be posted."""

    def kept_for(self) -> float:
        """Seconds after its last use, in which it holds an interaction for its token."""
        return 60

    def is_idle(self) -> bool:
        """Whether it can be forgotten."""
        return not (self.chores.running or self._posting or self.clock.steady() - self._used_at < self.kept_for())

    def show(self, *, again: bool = False) -> None:
        """Bring the channel up to date in the background. `again` draws the message in any case."""
        self._used_at = self.clock.steady()
        if again:
            self._sent = None
        self.chores.start("draw", self._is_behind, self._draw)
        self.chores.start("tidy", lambda: self._standing() and self.can_be_shown(), self._tidy)

    async def answer(self, reply: Reply) -> None:
        """Answer a click on the message with the message itself: one request."""
        clicked = reply.message_id

        def update(view: ui.LayoutView) -> Awaitable[None]:
            return self._edit(clicked, reply.update(view))

        try:
            if self.should_move():  # The next player must not start on a board that is about to go.
                with self._not_drawing():
                    await reply.defer()
                self._keep_token_of_click(reply)
                return
            await self._write(update)
            self._keep_token_of_click(reply)
            # The task that would mend an outdated write may be stuck in a rate limit.
            while "draw" in self.chores.running and self._sent != self.version() and self.live_token():
                await self._write(update)
        except DISCORD_ERRORS as error:
            await self._recover(error)
            if not reply.interaction.response.is_done() and classify(error) is not Failure.TOKEN_DEAD:
                await reply.defer()
                self._keep_token_of_click(reply)
        finally:
            self.show()

    async def post(self, reply: Reply) -> None:
        """Answer with a new message, which takes the place of any older one."""
        self._posting += 1
        try:
            response, self._token_left_behind = reply.interaction.response, self.live_token()
            was_free = not response.is_done()
            message_id = await self._post(partial(self._answer_anew, reply))
            is_first_answer = was_free and response.type is discord.InteractionResponseType.channel_message
            self._keep_token(reply, message_id, is_follow_up=not is_first_answer)
        except DISCORD_ERRORS as error:
            self._is_lost = True
            await self._recover(error)
            if classify(error) not in (Failure.TOKEN_DEAD, Failure.NO_MORE_MESSAGES):
                with suppress(*DISCORD_ERRORS):
                    await reply.private(say(DISCORD_FAILED if self.by_token else BOARD_FOLLOWS))
        finally:
            self._posting -= 1
            self.show()

    async def adopt(self, message_id: int) -> None:
        """Make the newer of this message and the known one the live one, and have the other taken down."""
        if not (self._is_live(message_id) and self.subject.location.messages.board_id):
            await self.note(lambda messages: messages.with_board(message_id))

    def would_be_hidden(self, reply: Reply) -> bool:
        """Whether an answer to this would take from the others a message that they can see."""
        return reply.reach is Reach.PRIVATE and not self.private and self.subject.location.messages.board_id is not None

    async def _answer_anew(self, reply: Reply, view: ui.LayoutView) -> int:
        message_id = 0 if self.would_be_hidden(reply) else await reply.public(view, hidden=self.private)
        if self.would_be_hidden(reply):  # Discord does not always warn of it.
            raise Refused(Why.ANSWERS_HIDDEN, link=self.subject)
        return message_id

    @contextmanager
    def _not_drawing(self) -> Iterator[None]:
        self._posting += 1
        try:
            yield
        finally:
            self._posting -= 1

    def _is_live(self, message_id: int | None) -> bool:
        return self.private or message_id == self.subject.location.messages.board_id

    def _is_behind(self) -> bool:
        """Whether there is something to draw, and a way to draw it."""
        if self._posting or not (self.can_be_shown() and self.can_be_reached()):
            return False
        return self._sent != self.version() or bool(self._unsaved_id) or self.should_move()

    def can_be_reached(self) -> bool:
        return not self.by_token or self.live_token() is not None

    def _keep_token_of_click(self, reply: Reply) -> None:
        # While a click has no answer, the next one, such as a private refusal, would become its token's message.
        if reply.is_answered_in_place:
            self._keep_token(reply, reply.message_id)

    def _keep_token(self, reply: Reply, message_id: int | None, *, is_follow_up: bool = False) -> None:
        reply.interaction.message = None  # Much of its weight, and of no further use.
        self._token = Token(reply.interaction, message_id, self.clock.steady() + tokens.LIFE, is_follow_up)

    def live_token(self) -> Token | None:
        token = self._token
        return token if token and self.clock.steady() < token.expires and self._is_live(token.message_id) else None

    async def _write(self, send: Callable[[ui.LayoutView], Awaitable[T]]) -> T:
        await load_language(self.subject.location.language)
        self._sent = version = self.version()
        try:
            answer = await send(self.view())
        except BaseException:
            self._sent, self.visible_since = None, math.inf
            raise
        self.visible_since = min(self.visible_since, self.clock.steady())
        if version == self.version():
            self.landed()
        else:
            self._sent = None
        return answer

    async def _post(self, send: Callable[[ui.LayoutView], Awaitable[int]]) -> int:
        # After a crash, no token could bring a blank to life.
        if self.subject.location.messages.board_id is None or self.by_token or self.is_harmless_twice():
            message_id = await self._write(send)
        else:  # It comes alive only once its id is saved, so that no crash can leave two that are.
            self._sent, self.visible_since = None, math.inf
            await load_language(self.subject.location.language)
            message_id, self._sent = await send(placeholder(self.subject)), None
        self._is_lost, self._unsaved_id = False, message_id
        with suppress(StorageTrouble):  # `_draw` tries again, and does not post another.
            await self._save_id()
        return message_id

    async def _save_id(self) -> None:
        if message_id := self._unsaved_id:
            await self.adopt(message_id)
            self._unsaved_id = None
            if self.subject.location.messages.old_boards:  # A click on the old one may have been answered meanwhile.
                self._sent = None

    async def _edit(self, message_id: int | None, request: Awaitable[object]) -> None:
        self._being_edited.append(message_id)
        try:
            if message_id and not self._is_live(message_id):  # It is stored first, in case a crash follows the edit.
                with suppress(StorageTrouble):
                    await self.adopt(message_id)
            await request
        finally:
            self._being_edited.remove(message_id)
            if message_id and not self._is_live(message_id):  # The edit may have given an old board its buttons back.
                self._taken_down.discard(message_id)
                self.show(again=True)

    async def _edit_live(
        self, view: ui.LayoutView, token: Token | None, files: Sequence[discord.File] = MISSING
    ) -> None:
        if token:
            await self._edit(token.message_id, token.edit(view, files))
            return
        self.budget.spend()
        message = self.channel.get_partial_message(self.subject.location.messages.board_id or 0)
        await self._edit(message.id, message.edit(view=view, attachments=files, allowed_mentions=pinging([])))

    async def _draw(self) -> bool:
        board_id, only_token = self.subject.location.messages.board_id, self.live_token()

        def token_for_it() -> Token | None:
            return self.live_token() or (only_token if self.by_token else None)  # It may have expired since.

        async def send(view: ui.LayoutView) -> int:
            self.about_to_post()
            if token := token_for_it():
                self._token, self._token_left_behind = await token.post(view, []), token
                return self._token.message_id or 0
            self.budget.spend()
            # Discord drops a copy with the same nonce, should a retry or a restart send one.
            nonce = f"{self._name[0]}{self.subject.id}.{(board_id or self.channel.id) % 10**12}"
            return (await self.channel.send(view=view, nonce=nonce)).id

        try:
            if self._unsaved_id:
                await self._save_id()
            elif not self.private and (board_id is None or self._is_lost or self.should_move()):
                await self._post(send)
            else:
                await self._write(lambda view: self._edit_live(view, token_for_it()))
        except DISCORD_ERRORS as error:
            return await self._recover(error)
        return True

    async def _recover(self, error: Exception) -> bool:
        """React to a failed write. True if something changed, so that the next try need not wait."""
        failure = classify(error)
        log.warning("%s: Discord did not take its message: %s", self._name, describe(error))
        if failure is Failure.NO_MORE_MESSAGES and not self._is_lost:
            return True  # The token can still edit the message that it has.
        token, self._token = self.live_token(), None
        if failure is Failure.NEEDS_NEW_MESSAGE and not self._is_lost:
            self._is_lost = self.is_worth_replacing()
            self._sent = None if self._is_lost else self.version()
        elif failure is Failure.BODY_REFUSED and not self.plain:
            self.plain = True
        elif failure is Failure.NAME_REFUSED and not self.nameless:
            self.nameless = True
        elif failure is Failure.CHANNEL_GONE or (failure in _FINAL and not token):
            try:
                await self.give_up(failure)
            except StorageTrouble:
                return False
            self._sent = self.version()
        elif failure is not Failure.PASSING:
            return token is not None
        self._token = self._token or (
            token if self.by_token else None
        )  # With no channel to turn to, it is tried again.
        return failure is not Failure.PASSING

    async def _tidy(self) -> bool:
        message_id = self._standing()[0]
        self._taken_down.add(message_id)
        if not await attempt(self.take_down(message_id, self._token_left_behind)):
            self._taken_down.discard(message_id)
            return False
        if message_id in self._taken_down and message_id not in self._being_edited:
            self._taken_down.remove(message_id)
            self._token_left_behind = None
            await self.note(lambda messages: messages.tidied(message_id))
        return True

    def _standing(self) -> list[int]:
        return [each for each in self.subject.location.messages.untidy if each not in self._taken_down]

    async def take_down(self, message_id: int, token: Token | None) -> None:
        """Shrink an old board to a line, or delete a card.

        The token is used if it is that message's, and else the channel, once more urgent requests have gone.
        """
        await load_language(self.subject.location.language)
        stub = moved(self.subject) if message_id in self.subject.location.messages.old_boards else None
        if token and token.message_id == message_id and self.clock.steady() < token.expires:
            with suppress(discord.HTTPException):
                await (token.edit(stub) if stub else token.delete())
                return
        if self.by_token:
            return
        await self.budget.spend_when_spare()
        message = self.channel.get_partial_message(message_id)
        await (message.edit(view=stub, allowed_mentions=pinging([])) if stub else message.delete())
