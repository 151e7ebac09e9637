"""Each table's board."""

import math
from collections.abc import Callable

import discord
from discord import ui

from farkle_bot.delivery import tokens
from farkle_bot.delivery.failures import Failure
from farkle_bot.delivery.live import LiveMessage
from farkle_bot.delivery.nudges import Nudger
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.traffic import Budget, Talk
from farkle_bot.model import actions, timing
from farkle_bot.model.match import Match, Reason
from farkle_bot.model.messages import Messages
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.background import Background
from farkle_bot.play.computers import Computers
from farkle_bot.play.table import Table
from farkle_bot.store.database import Database
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.game import news
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.game.screens import draw

_PROMPT = 5
"""Seconds. A board that lands sooner than this adds nothing to the shortest turn."""


class Boards:
    def __init__(
        self, client: discord.Client, db: Database, background: Background, budget: Budget, computers: Computers
    ) -> None:
        self.talk = Talk()
        self.db = db
        self.budget = budget
        self.faces = Faces()
        self.client = client
        self.background = background
        self.computers = computers
        self._live: dict[Table, Board] = {}

    def of(self, table: Table) -> "Board":
        return self._live.get(table) or self._live.setdefault(table, Board(self, table))

    def show(self, table: Table, *, again: bool = False) -> None:
        self.of(table).show(again=again)

    def visible_since(self, table: Table) -> float:
        self.show(table)  # In case its retries have run out, or it was forgotten.
        return self.of(table).visible_since if table.is_shown else math.inf

    def can_reach(self, table: Table) -> bool:
        return self.of(table).can_be_reached()

    def drawn_to(self) -> float:
        return min((each.subject.active_at for each in self._live.values() if each.chores.running), default=math.inf)

    def forget_choice(self, user_id: int) -> None:
        """This person has changed when they are nudged, or has been erased."""
        for board in self._live.values():
            board.nudger.choices.pop(user_id, None)

    async def forget_idle(self) -> None:
        self._live = {table: board for table, board in self._live.items() if not board.is_idle()}


class Board(LiveMessage):
    def __init__(self, boards: Boards, table: Table) -> None:
        self._boards = boards
        self._table = table
        self._wanted_in, self._moved_at = "", -1
        self.nudger = Nudger(table, boards.db, boards.background)
        super().__init__(boards.client, boards.background, boards.budget, "Game")

    @property
    def subject(self) -> Match:
        return self._table.match

    @property
    def private(self) -> bool:
        return self.subject.traits.private

    @property
    def by_token(self) -> bool:
        return self.subject.traits.by_token

    def can_be_shown(self) -> bool:
        return self.subject.can_be_shown

    def version(self) -> int:
        return self._table.changes

    def view(self) -> ui.LayoutView:
        faces, caveat = Faces() if self.plain else self._boards.faces, self._boards.computers.caveat
        return draw(self.subject, Look(self.clock.moment(), faces, caveat, self.nameless))

    async def note(self, change: Callable[[Messages], Messages]) -> None:
        def noted(match: Match) -> Match:
            messages = change(match.messages)
            return match.but(messages=messages, anchor=match.anchor or messages.board_id)

        await self._table.note(noted)

    async def give_up(self, failure: Failure) -> None:
        gone = failure is Failure.CHANNEL_GONE
        await self._table.change(lambda match: match.called_off(Reason.CHANNEL_GONE) if gone else actions.pause(match))

    def landed(self) -> None:
        if not self._table.is_shown:
            self._table.mark_shown()
            self.visible_since = max(self.visible_since, self.clock.steady() - _PROMPT)

    def is_worth_replacing(self) -> bool:
        return self.subject.is_open or self._table.changes > 0

    def kept_for(self) -> float:
        """A token that outlasts the turn timer can show the timeout too."""
        match = self.subject
        if not match.is_open:
            return _PROMPT
        if self.by_token and self.live_token() and len(match.players) > 1:
            return tokens.LIFE
        return super().kept_for() + (match.timer if timing.is_hurried(match) and match.timer < tokens.LIFE else 0)

    def show(self, *, again: bool = False) -> None:
        super().show(again=again)
        self.nudger.mind(self)

    async def admit(self, reply: Reply) -> None:
        """Refuse a click on a message that is no longer the board. Otherwise a paused game resumes."""
        match = self.subject
        if reply.message_id is None:
            return
        if match.reason and not self.private:
            raise Refused(Why.CALLED_OFF, reason=match.reason)
        if not self.private:
            await self._require_newest(reply, reply.message_id)
        if match.paused:
            await self._table.change(actions.resume)

    async def _require_newest(self, reply: Reply, message_id: int) -> None:
        if here := reply.channel_id == self.subject.channel_id and not reply.is_on_private_message:
            await self.adopt(message_id)
        if not here or message_id != self.subject.messages.board_id:
            if self.by_token:  # Nothing else could take it down.
                await reply.update(news.moved(self.subject))
            raise Refused(Why.OLD_BOARD, link=self.subject)

    async def post(self, reply: Reply) -> None:
        await self._table.change(actions.resume)
        await super().post(reply)

    async def catch_up(self, reply: Reply) -> None:
        """After a change that was not made on the board: post it again if nothing else could show that."""
        if not (self.can_be_reached() or self.would_be_hidden(reply)):
            await self.post(reply)

    def stub(self, message_id: int) -> ui.LayoutView | None:
        """The dice depend on the first board's id, so that one stays, as a line."""
        return news.moved(self.subject) if message_id == self.subject.anchor else None

    def should_move(self) -> bool:
        """Only between turns. A move that failed is not tried again for the same drawing."""
        match = self.subject
        if self.by_token or not (match.game and match.messages.board_id) or match.game.turn.rolls:
            return False
        if match.traits.in_bracket and not match.is_open:  # It would land under the next table's board.
            return False
        is_a_moment = not self._table.is_shown or self._wanted_in == match.position
        is_buried = self._boards.talk.has_buried(match.channel_id, match.messages.board_id)
        return is_a_moment and is_buried and self._moved_at != self.version()

    def moving(self) -> None:
        self._moved_at = self.version()

    def bring_into_reach(self) -> None:
        """Move it if talk has buried it since the turn was shown, and the player has not begun."""
        self._wanted_in = self.subject.position
        super().show()
