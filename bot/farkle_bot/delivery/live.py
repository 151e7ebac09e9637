"""Keeps one message showing the newest state of a game or a tournament, whatever Discord does.

                   ┌────────────── edit ──────────────┐
                   ▼                                  │
                CURRENT ── the subject changes ──▶ BEHIND ◀── save the id ── UNSAVED
                   │                                  │                         ▲
                   │ buried by talk                   │ deleted or worn out     │
                   │                                  ▼                         │
                   └─────────────────────────────▶ MISSING ────── post ─────────┘

A message starts as MISSING, or as BEHIND if its id is stored. A post that carried the whole drawing goes from UNSAVED
straight to CURRENT. Any state becomes WAITING while nothing may be drawn, and carries on afterwards. The subject
changes without asking, so `state` is worked out from the facts each time, and `_advance` makes one transition.

A click is answered with the message at once, beside any other write in flight, so that it never waits behind a
rate-limited edit. Writes can then land out of order. So a write that is out of date when it returns leaves the message
BEHIND, and the last to land is always the newest.
"""

import logging
import math
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import Enum, auto
from functools import partial
from typing import TypeVar

import discord
from discord import ui
from discord.utils import MISSING

from farkle_bot.delivery.cleaner import Cleaner
from farkle_bot.delivery.failures import DISCORD_ERRORS, Failure, classify, describe
from farkle_bot.delivery.languages import load_language
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.retries import RetryLoop
from farkle_bot.delivery.sender import Sender
from farkle_bot.model.location import Reach
from farkle_bot.model.messages import MessagesChange
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.background import Background
from farkle_bot.store.database import StorageTrouble
from farkle_bot.ui.game.notices import placeholder
from farkle_bot.ui.language import say
from farkle_bot.ui.refusals import BOARD_FOLLOWS, DISCORD_FAILED

log = logging.getLogger(__name__)
T = TypeVar("T")

_CONTENT_REFUSED = (Failure.BODY_REFUSED, Failure.NAME_REFUSED)


class State(Enum):
    CURRENT = auto()
    """The newest version has been sent, or Discord has refused it for good."""
    BEHIND = auto()
    """The message may show an older version, or a placeholder."""
    MISSING = auto()
    """A new message is needed: there is none, it is lost, or it should move to the bottom of the channel."""
    UNSAVED = auto()
    """A new message is up, and the database has not yet taken its id."""
    WAITING = auto()
    """An answer is on its way, the subject may not be shown yet, or there is no token where one is needed."""


class LiveMessage(ABC):
    def __init__(self, sender: Sender, background: Background, kind: str) -> None:
        self.sender = sender
        self.clock = background.clock
        self.drawing = RetryLoop(background)
        self.visible_since = 0.0
        """When the message last came back after a failed write, or infinity until it does."""
        self._name = f"{kind} {sender.subject().id}"
        self._cleaner = Cleaner(sender)
        self._cleaning = RetryLoop(background)
        self._used_at = self.clock.steady()
        self._refusals: set[Failure] = set()
        """Discord has refused these in a drawing, so later ones go without emojis or without names."""
        self._last_posted_version: object = None

        # These four facts decide the state.
        self._sent_version: object = None
        self._is_lost = False
        self._unsaved_id: int | None = None
        self._answers_under_way = 0

    # A board and a bracket each say what is drawn, and when.

    @abstractmethod
    def version(self) -> object:
        """Return a value that differs whenever the view would."""

    @abstractmethod
    def view(self) -> ui.LayoutView: ...

    @abstractmethod
    async def save_messages(self, change: MessagesChange) -> None: ...

    @abstractmethod
    async def give_up(self, failure: Failure) -> None:
        """React to a channel that will not take the message. Discord bans a bot that keeps trying."""

    def landed(self) -> None:  # noqa: B027
        """React to the newest version having reached people's screens."""

    def can_be_shown(self) -> bool:
        return True

    def can_be_tidied(self) -> bool:
        return self.can_be_shown()

    def should_move(self) -> bool:
        return False

    def is_worth_replacing(self) -> bool:
        return True

    def is_harmless_twice(self) -> bool:
        """True if a second copy, which a crash can leave, would have no buttons that clash with the first's."""
        return False

    def kept_for(self) -> float:
        """Return how many seconds after its last use the message stays in memory, for the sake of its token."""
        return 60

    # The rest of the bot uses these.

    def state(self) -> State:
        if self._answers_under_way or not self.can_be_shown() or not self.sender.can_reach():
            return State.WAITING
        if self._unsaved_id:
            return State.UNSAVED
        if self._is_due_to_move():
            return State.MISSING
        if self._sent_version == self.version():
            return State.CURRENT
        location = self.sender.location
        is_missing = self._is_lost or location.messages.board_id is None
        return State.MISSING if is_missing and not location.is_private else State.BEHIND

    def is_busy(self) -> bool:
        return bool(self.drawing.task or self._cleaning.task)

    def is_idle(self) -> bool:
        """True if the message can be dropped from memory."""
        is_in_use = self.is_busy() or self._answers_under_way or self._cleaner.being_edited
        return not is_in_use and self.clock.steady() - self._used_at >= self.kept_for()

    def show(self, *, again: bool = False) -> None:
        """Bring the channel up to date in the background. With `again`, draw even a message that is current."""
        self._used_at = self.clock.steady()
        if again:
            self._sent_version = None
        self.drawing.start(self._needs_drawing, self._advance)
        self._cleaning.start(self._needs_cleaning, partial(self._cleaner.take_down_next, self.save_messages))

    async def answer(self, reply: Reply) -> None:
        """Answer a click on the message with the message itself, in one request."""

        def update(view: ui.LayoutView) -> Awaitable[None]:
            return self._edit(reply.message_id, reply.update(view))

        try:
            if self._is_due_to_move():  # The next player must not start on a board that is about to go.
                with self._answering():
                    await reply.defer()
                self._keep_token_of_click(reply)
                return
            await self._write(update)
            self._keep_token_of_click(reply)
            # The task that would mend an outdated write may be stuck in a rate limit.
            while self.drawing.task and self._sent_version != self.version() and self.sender.live_token():
                if not self.sender.is_live(reply.message_id):  # Writing to a replaced message mends nothing.
                    break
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
        try:
            with self._answering():
                await self._post_as_answer(reply)
        finally:
            self.show()

    async def adopt(self, message_id: int) -> None:
        """Make the newer of this message and the known one the live one, and have the other taken down."""
        if not (self.sender.is_live(message_id) and self.sender.location.messages.board_id):
            await self.save_messages(lambda messages: messages.with_board(message_id))

    def _would_be_hidden(self, reply: Reply) -> bool:
        """True if posting the message as this answer would take it away from the others who can see it."""
        location = self.sender.location
        return reply.reach is Reach.PRIVATE and not location.is_private and location.messages.board_id is not None

    def _needs_drawing(self) -> bool:
        return self.state() not in (State.CURRENT, State.WAITING)

    def _needs_cleaning(self) -> bool:
        return bool(self._cleaner.standing()) and self.can_be_tidied()

    def _is_due_to_move(self) -> bool:
        # If a move fails, that version is drawn in place.
        return self.should_move() and self._last_posted_version != self.version()

    @contextmanager
    def _answering(self) -> Iterator[None]:
        self._answers_under_way += 1
        try:
            yield
        finally:
            self._answers_under_way -= 1

    def _keep_token_of_click(self, reply: Reply) -> None:
        # While a click has no answer, the next one, such as a private refusal, would become its token's message.
        if reply.message_id and reply.is_answered_in_place:
            self.sender.keep_token(reply, reply.message_id, is_private=reply.is_on_private_message)

    # These are the transitions.

    async def _advance(self) -> bool:
        """Make one transition towards CURRENT. Return False if the next try should wait."""
        await load_language(self.sender.location.language)
        try:
            match self.state():
                case State.MISSING:
                    await self._post(self._send_new)
                case State.UNSAVED:
                    await self._save_id()
                case State.BEHIND:
                    await self._write(self._edit_live)
        except DISCORD_ERRORS as error:
            return await self._recover(error)
        return True

    async def _post(self, send: Callable[[ui.LayoutView], Awaitable[int]]) -> int:
        location = self.sender.location
        # Where only tokens reach, nothing could fill in a placeholder after a crash.
        if location.messages.board_id is None or location.by_token or self.is_harmless_twice():
            message_id = await self._write(send)
        else:  # It gets its buttons only once its id is saved, so that no crash can leave two that have them.
            self._mark_unseen()
            await load_language(location.language)
            message_id = await send(placeholder(self.sender.subject()))
            self._sent_version = None
        self._is_lost = False
        if self.sender.location.is_private and not location.is_private:  # It went private while this was on its way.
            await self.save_messages(lambda messages: messages.with_old_board(message_id))
            return message_id
        self._unsaved_id = message_id
        with suppress(StorageTrouble):  # It then stays UNSAVED, so no second message is posted.
            await self._save_id()
        return message_id

    async def _save_id(self) -> None:
        if self._unsaved_id:
            await self.adopt(self._unsaved_id)
            self._unsaved_id = None
            if self.sender.location.messages.old_boards:  # A click on the old one may have been answered meanwhile.
                self._sent_version = None

    async def _write(self, send: Callable[[ui.LayoutView], Awaitable[T]]) -> T:
        """Send the newest version. The message is CURRENT afterwards unless that fails or is overtaken."""
        await load_language(self.sender.location.language)
        self._sent_version = version = self.version()
        try:
            answer = await send(self.view())
        except BaseException:
            self._mark_unseen()
            raise
        self.visible_since = min(self.visible_since, self.clock.steady())
        if version == self.version():
            self.landed()
        else:
            self._sent_version = None
        return answer

    def _mark_unseen(self) -> None:
        self._sent_version = None
        self.visible_since = math.inf

    async def _recover(self, error: Exception) -> bool:
        """React to a failed write. Return True if something changed, so that the next try need not wait."""
        failure = classify(error)
        log.warning("%s: Discord did not take its message: %s", self._name, describe(error))
        if failure is Failure.NO_MORE_MESSAGES and not self._is_lost:
            return True  # The token can still edit the message that it has.
        had_token = self.sender.live_token() is not None
        if not self.sender.location.by_token:  # The next try goes to the channel.
            self.sender.drop_token()
        channel_refuses = not had_token and failure in (Failure.NO_ACCESS, *_CONTENT_REFUSED)

        if failure is Failure.PASSING:
            return False
        if failure is Failure.NEEDS_NEW_MESSAGE and not self._is_lost:
            self._is_lost = self.is_worth_replacing()
            self._sent_version = None if self._is_lost else self.version()
        elif failure in _CONTENT_REFUSED and failure not in self._refusals:
            self._refusals.add(failure)
        elif failure is Failure.CHANNEL_GONE or channel_refuses:
            try:
                await self.give_up(failure)
            except StorageTrouble:
                return False
            self._sent_version = self.version()
        else:
            self.sender.drop_token()
            return had_token
        return True

    # The transitions send with these.

    async def _send_new(self, view: ui.LayoutView) -> int:
        self._last_posted_version = self.version()
        replaces = self.sender.location.messages.board_id or self.sender.channel.id
        # A retry has the same nonce, so Discord drops its copy. The id is cut short to fit a nonce's 25 characters.
        nonce = f"{self._name[0]}{self.sender.subject().id}.{replaces % 10**12}"
        return await self.sender.post(view, nonce=nonce)

    async def _post_as_answer(self, reply: Reply) -> None:
        was_private = self.sender.location.is_private

        async def send(view: ui.LayoutView) -> int:
            if not self._would_be_hidden(reply):
                message_id = await reply.public(view, hidden=was_private)
                if not self._would_be_hidden(reply):  # Discord does not always warn that it will hide an answer.
                    return message_id
            raise Refused(Why.ANSWERS_HIDDEN, link=self.sender.subject())

        response = reply.interaction.response
        was_unanswered = not response.is_done()
        self.sender.previous_token = self.sender.live_token()
        try:
            message_id = await self._post(send)
        except DISCORD_ERRORS as error:
            self._is_lost = True
            await self._recover(error)
            if classify(error) not in (Failure.TOKEN_DEAD, Failure.NO_MORE_MESSAGES):
                with suppress(*DISCORD_ERRORS):
                    await reply.private(say(DISCORD_FAILED if self.sender.location.by_token else BOARD_FOLLOWS))
        else:
            is_first_answer = was_unanswered and response.type is discord.InteractionResponseType.channel_message
            is_private = was_private or reply.reach is Reach.PRIVATE
            self.sender.keep_token(reply, message_id, is_private=is_private, is_follow_up=not is_first_answer)

    async def _edit_live(self, view: ui.LayoutView, files: Sequence[discord.File] = MISSING) -> None:
        await self._edit(self.sender.location.messages.board_id, self.sender.edit(view, files))

    async def _edit(self, message_id: int | None, request: Awaitable[None]) -> None:
        """Make a request that edits a message, which may stop being the live one before the edit lands."""
        if message_id is None:
            await request
            return
        self._cleaner.edit_began(message_id)
        try:
            if not self.sender.is_live(message_id):  # It is stored first, in case a crash follows the edit.
                with suppress(StorageTrouble):
                    await self.adopt(message_id)
            await request
        finally:
            self._cleaner.edit_ended(message_id)
            if not self.sender.is_live(message_id):
                self.show(again=True)
