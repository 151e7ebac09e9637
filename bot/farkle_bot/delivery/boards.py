"""Each table's board, and the notice that tells the next player that they are up."""

import math
from collections.abc import Callable

import discord
from discord import ui

from farkle_bot.delivery.failures import Failure, attempt
from farkle_bot.delivery.live import LiveMessage
from farkle_bot.delivery.replies import Reply, pinging
from farkle_bot.model import actions
from farkle_bot.model.match import Match, Reason
from farkle_bot.model.messages import Messages
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.background import Background
from farkle_bot.play.computers import Computers
from farkle_bot.play.table import Table
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.game import news
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.game.screens import draw

_PROMPT = 5
"""Seconds. A board that lands sooner than this adds nothing to the shortest turn."""


class Boards:
    def __init__(self, client: discord.Client, background: Background, computers: Computers) -> None:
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

    def drawn_to(self) -> float:
        return min((each.subject.active_at for each in self._live.values() if each.chores.running), default=math.inf)

    async def forget_idle(self) -> None:
        self._live = {table: board for table, board in self._live.items() if not board.is_idle()}


class Board(LiveMessage):
    def __init__(self, boards: Boards, table: Table) -> None:
        self.private = table.match.traits.private
        self._boards = boards
        self._table = table
        self._notice_by_token: discord.WebhookMessage | None = None
        super().__init__(boards.client, boards.background, "Game")

    @property
    def subject(self) -> Match:
        return self._table.match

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
        return super().kept_for() if self.subject.is_open else _PROMPT

    def show(self, *, again: bool = False) -> None:
        super().show(again=again)
        self.chores.start("notice", self._owes_notice, self._notify)

    async def admit(self, reply: Reply) -> None:
        """Refuse a click on a message that is no longer the board. Otherwise a paused game resumes."""
        match = self.subject
        if self.private or reply.message_id is None:
            return
        if match.reason:
            raise Refused(Why.CALLED_OFF, reason=match.reason)
        if here := reply.channel_id == match.channel_id:
            await self.adopt(reply.message_id)
        if not here or reply.message_id != self.subject.messages.board_id:
            raise Refused(Why.OLD_BOARD, link=self.subject)
        if match.paused:
            await self._table.change(actions.resume)

    async def take_down(self, message: discord.PartialMessage) -> None:
        """The dice depend on the first board's id, so that one stays, as a stub."""
        stays = message.id == self.subject.anchor
        await (message.edit(view=news.moved(self.subject), allowed_mentions=pinging([])) if stays else message.delete())

    def _owes_notice(self) -> bool:
        """Whether there is a notice to post, or one to take down."""
        messages, turn = self.subject.messages, _turn_to_notice(self.subject)
        owed = turn != messages.noticed_turn if turn else messages.notice_id
        return bool(owed and messages.board_id and self.can_be_shown())

    async def _notify(self) -> bool:
        """An edit notifies nobody, so each turn takes a message of its own, in place of the last."""
        old, notice_id = self.subject.messages.notice_id, None
        by_token = self._notice_by_token if self._notice_by_token and self._notice_by_token.id == old else None
        if old and not await attempt((by_token or self.channel.get_partial_message(old)).delete()):
            return False
        match, turn = self.subject, _turn_to_notice(self.subject)

        async def post(user_id: int) -> None:
            nonlocal notice_id
            words, pings = news.your_turn(match, user_id), pinging([user_id])
            silent = len(match.people) == 1  # Someone who plays computers alone is watching already.
            try:
                sent = await self.channel.send(words, allowed_mentions=pings, silent=silent, nonce=f"{match.id}.{turn}")
            except discord.Forbidden:  # The game goes on by tokens, as in a private thread that the bot has left.
                if not (token := self._live_token()):
                    raise
                follow_up = token.interaction.followup.send
                sent = self._notice_by_token = await follow_up(words, allowed_mentions=pings, silent=silent, wait=True)
            notice_id = sent.id

        if turn and match.player_up and not await attempt(post(match.player_up.user_id or 0)):
            return False
        await self.note(lambda messages: messages.but(notice_id=notice_id, noticed_turn=turn))
        return True


def _turn_to_notice(match: Match) -> int:
    """The number of the turn that a person should be told of; 0 if none."""
    player, game = match.player_up, match.game
    if not (game and player and player.user_id) or len(game.seats) == 1:
        return 0
    return 0 if game.turn_number == 1 and len(match.people) == 1 else game.turn_number
