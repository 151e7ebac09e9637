"""Mentions the player who is up, once, if they have not noticed. An edit notifies nobody, so that takes a message."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord

from farkle_bot.delivery.failures import DISCORD_ERRORS, attempt, is_worth_retrying
from farkle_bot.delivery.languages import load_language
from farkle_bot.delivery.replies import pinging
from farkle_bot.delivery.retries import RetryLoop
from farkle_bot.delivery.sender import Sender
from farkle_bot.delivery.tokens import Token
from farkle_bot.engine.moves import Ending
from farkle_bot.model import timing
from farkle_bot.model.match import Match
from farkle_bot.model.person import Nudges
from farkle_bot.play.background import Background
from farkle_bot.play.table import Table
from farkle_bot.store import people
from farkle_bot.store.database import Database, StorageTrouble
from farkle_bot.ui.game import notices


class Nudger:
    def __init__(self, table: Table, sender: Sender, drawing: RetryLoop, db: Database, background: Background) -> None:
        self.choices: dict[int, Nudges] = {}
        self.sending = RetryLoop(background)
        self._table = table
        self._sender = sender
        self._drawing = drawing
        self._db = db
        self._background = background
        self._occasion = 0
        self._has_waited = False
        self._timer: asyncio.Task[None] | None = None
        self._token: Token | None = None

    def update(self, before_nudging: Callable[[], None]) -> None:
        """Start waiting for the player who is up, and take down a nudge whose turn is over."""
        occasion = _occasion(self._table.match)
        if occasion != self._occasion:
            if self._timer:
                self._timer.cancel()
            self._occasion = occasion
            self._has_waited = False
            self._timer = self._background.start(self._wait(before_nudging)) if self._is_owed() else None
        self.sending.start(self._has_work, self._step)

    async def _wait(self, before_nudging: Callable[[], None]) -> None:
        is_away_offer = _is_away_offer(self._occasion)
        is_slow_game = self._table.match.timer.seconds > timing.SLOW
        is_told_at_once = is_slow_game or await self._choice() is Nudges.ALWAYS
        if not is_away_offer and (not is_told_at_once or _holds_the_phone(self._table.match)):
            clock = self._background.clock
            while (left := self._table.changed_at + timing.NUDGE_AFTER - clock.steady()) > 0.01:
                await clock.sleep(left)
        if await self._choice() is not Nudges.NEVER or is_away_offer:
            self._has_waited = True
            before_nudging()
            self.sending.start(self._has_work, self._step)

    async def _choice(self) -> Nudges:
        user_id = _user_up(self._table.match)
        if user_id not in self.choices:
            with suppress(StorageTrouble):
                self.choices[user_id] = await self._db.read(people.nudges_of, user_id)
        return self.choices.get(user_id, Nudges.IDLE)

    def _is_owed(self) -> bool:
        return self._occasion not in (0, self._sender.location.messages.noticed_turn)

    def _is_due(self) -> bool:
        return self._has_waited and self._is_owed() and self._occasion == _occasion(self._table.match)

    def _has_work(self) -> bool:
        match = self._table.match
        messages = match.location.messages
        has_stale_nudge = messages.notice_id is not None and messages.noticed_turn != _occasion(match)
        if not (has_stale_nudge or self._is_due()):
            return False
        return messages.board_id is not None and match.can_be_shown and not self._sender.is_left_behind

    async def _step(self) -> bool:
        if stale_id := self._sender.location.messages.notice_id:
            if not await attempt(self._sender.take_down(stale_id, self._token)):
                return False
            self._token = None
            await self._save(notice_id=None)
            return True
        occasion = self._occasion
        await self._drawing.wait()  # The nudge goes under the board, and links to it.
        try:
            nudge_id = await self._post(occasion)
        except DISCORD_ERRORS as error:
            if is_worth_retrying(error):
                return False
            nudge_id = None
        await self._save(notice_id=nudge_id, noticed_turn=occasion)
        return True

    async def _post(self, occasion: int) -> int | None:
        sender = self._sender
        await load_language(sender.location.language)
        token = sender.live_token()
        if not (token or sender.location.by_token):
            await sender.budget.spend_when_spare()
        match = self._table.match
        if occasion != _occasion(match):  # They have played meanwhile.
            return None
        user_id = _user_up(match)
        view = notices.away_offer(match, user_id) if _is_away_offer(occasion) else notices.your_turn(match, user_id)
        pings = [] if self.choices.get(user_id) is Nudges.NEVER else [user_id]
        if token:
            with suppress(discord.NotFound, discord.Forbidden):
                self._token = await token.post(view, pings)
                return self._token.message_id
        if sender.location.by_token:
            return None
        return (
            await sender.channel.send(view=view, allowed_mentions=pinging(pings), nonce=f"{match.id}.{occasion}")
        ).id

    async def _save(self, **changes: int | None) -> None:
        def changed(match: Match) -> Match:
            if self._sender.is_left_behind:
                return match
            return match.with_location(messages=match.location.messages.but(**changes))

        await self._table.update_quietly(changed)


def _user_up(match: Match) -> int:
    player = match.person_up
    return player.user_id if player and player.user_id else 0


def _holds_the_phone(match: Match) -> bool:
    """True if the last turn was played on the same phone as this one, so that its owner is likely to be looking."""
    if not (match.game and (last := match.game.previous)):
        return False
    return last.seat in match.phone(match.game.current) and last.ending in (Ending.BANK, Ending.FARKLE)


def _occasion(match: Match) -> int:
    """Return a number for what the player who is up could be nudged about, so that each thing gets one nudge.

    It is the turn's number while others wait for them, minus that number while they are offered Away, and 0 if
    there is nothing to nudge about.
    """
    if not (match.game and match.player_up) or match.computer_up or len(match.people) == 1:
        return 0
    if match.has_offered_away:
        return -match.game.turn_number if match.timer.offered_away_at == match.position else 0
    return match.game.turn_number


def _is_away_offer(occasion: int) -> bool:
    return occasion < 0
