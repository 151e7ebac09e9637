"""Mentions the player who is up, once, if they have not noticed. An edit notifies nobody, so that takes a message."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import discord

from farkle_bot.delivery.failures import attempt
from farkle_bot.delivery.languages import load_language
from farkle_bot.delivery.replies import pinging
from farkle_bot.delivery.tokens import Token
from farkle_bot.model import timing
from farkle_bot.model.match import Match
from farkle_bot.model.person import Nudges
from farkle_bot.play.background import Background
from farkle_bot.play.table import Table
from farkle_bot.store import people
from farkle_bot.store.database import Database, StorageTrouble
from farkle_bot.ui.game import notices

if TYPE_CHECKING:
    from farkle_bot.delivery.boards import Board


class Nudger:
    """It keeps no hold of its board, so that a forgotten one is freed without the garbage collector."""

    def __init__(self, table: Table, db: Database, background: Background) -> None:
        self.choices: dict[int, Nudges] = {}
        self._table = table
        self._db = db
        self._background = background
        self._waiting: asyncio.Task[None] | None = None
        self._waiting_in = self._due_in = 0
        self._token: Token | None = None

    def mind(self, board: "Board") -> None:
        """Wait for the player who is up, and take down a nudge whose turn is over."""
        match = self._table.match
        if (occasion := _occasion(match)) != self._waiting_in:
            if self._waiting:
                self._waiting.cancel()
            is_owed = occasion not in (0, match.location.messages.noticed_turn)
            self._waiting_in, self._waiting = occasion, self._background.start(self._wait(board)) if is_owed else None
        board.chores.start("nudge", partial(self._is_owed, board), partial(self._step, board))

    async def _wait(self, board: "Board") -> None:
        match, clock, is_offer = self._table.match, self._background.clock, self._waiting_in < 0
        if not (is_offer or match.timer.seconds > timing.SLOW or await self._choice() is Nudges.ALWAYS):
            while (left := self._table.changed_at + timing.NUDGE_AFTER - clock.steady()) > 0.01:
                await clock.sleep(left)
        if await self._choice() is not Nudges.NEVER or is_offer:
            self._due_in = self._waiting_in
            board.bring_into_reach()
            self.mind(board)

    async def _choice(self) -> Nudges:
        if (user_id := _user_up(self._table.match)) not in self.choices:
            with suppress(StorageTrouble):
                self.choices[user_id] = await self._db.read(people.nudges_of, user_id)
        return self.choices.get(user_id, Nudges.IDLE)

    def _is_due(self) -> bool:
        match = self._table.match
        return 0 != self._due_in == _occasion(match) != match.location.messages.noticed_turn

    def _is_owed(self, board: "Board") -> bool:
        messages = self._table.match.location.messages
        is_spent = messages.notice_id and messages.noticed_turn != _occasion(self._table.match)
        return bool((is_spent or self._is_due()) and messages.board_id and board.can_be_shown())

    async def _step(self, board: "Board") -> bool:
        if spent := self._table.match.location.messages.notice_id:
            if not await attempt(board.take_down(spent, self._token)):
                return False
            self._token = None
            await board.note(lambda messages: messages.but(notice_id=None))
            return True
        if drawing := board.chores.running.get("draw"):  # The nudge goes under the board, and links to it.
            await asyncio.shield(drawing)
        occasion, posted = self._due_in, list[int]()
        if not await attempt(self._post(board, posted)):
            return False
        await board.note(lambda messages: messages.but(notice_id=next(iter(posted), None), noticed_turn=occasion))
        return True

    async def _post(self, board: "Board", posted: list[int]) -> None:
        await load_language(self._table.match.location.language)
        if not (token := board.live_token()) and not board.by_token:
            await board.budget.spend_when_spare()
        if not self._is_due():  # They have played meanwhile.
            return
        match = self._table.match
        user_id = _user_up(match)
        view = (notices.away_offer if self._due_in < 0 else notices.your_turn)(match, user_id)
        pings = [] if self.choices.get(user_id) is Nudges.NEVER else [user_id]
        if token:
            with suppress(discord.NotFound, discord.Forbidden):
                self._token = await token.post(view, pings)
                posted.append(self._token.message_id or 0)
                return
        if board.by_token:
            return
        nonce = f"{match.id}.{self._due_in}"
        posted.append((await board.channel.send(view=view, allowed_mentions=pinging(pings), nonce=nonce)).id)


def _user_up(match: Match) -> int:
    return (match.player_up and match.player_up.user_id) or 0


def _occasion(match: Match) -> int:
    """The number of the turn that others are waiting on a person for, or 0. Its negative for the offer of Away."""
    if not (match.game and match.player_up) or match.computer_up or len(match.people) == 1:
        return 0
    if match.has_offered_away:
        return -match.game.turn_number if match.timer.offered_away_at == match.position else 0
    return match.game.turn_number
