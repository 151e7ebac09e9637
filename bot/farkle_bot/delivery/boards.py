"""Each table's board."""

import asyncio
import io
import math
from collections.abc import Callable
from contextlib import suppress

import discord
from discord import ui

from farkle_bot.delivery import tokens
from farkle_bot.delivery.failures import Failure, attempt
from farkle_bot.delivery.live import LiveMessage
from farkle_bot.delivery.nudges import Nudger
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.traffic import ChannelActivity, RateBudget
from farkle_bot.model import actions, channels, timing
from farkle_bot.model.match import Match, Status
from farkle_bot.model.match_parts import Pause
from farkle_bot.model.messages import Messages
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.view import has_a_race_to_picture
from farkle_bot.play.background import Background
from farkle_bot.play.computers import Computers
from farkle_bot.play.heavy import Asker, HeavyWork
from farkle_bot.play.table import Table
from farkle_bot.store import games
from farkle_bot.store.database import Database
from farkle_bot.ui.faces import AS_TEXT
from farkle_bot.ui.game import notices
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.game.race_chart import PICTURE_NAME, draw_race
from farkle_bot.ui.game.screens import draw

_PROMPT = 5
"""Seconds. A board that lands sooner than this adds nothing to the shortest turn."""


class Boards:
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        background: Background,
        budget: RateBudget,
        computers: Computers,
        heavy: HeavyWork,
    ) -> None:
        self.activity = ChannelActivity(client)
        self.db = db
        self.budget = budget
        self.faces = AS_TEXT
        self.client = client
        self.background = background
        self.computers = computers
        self.heavy = heavy
        self._live: dict[Table, Board] = {}

    def of(self, table: Table) -> "Board":
        if (board := self._live.get(table)) is None or board.is_left_behind:
            board = self._live[table] = Board(self, table)
        return board

    def show(self, table: Table, *, again: bool = False) -> None:
        self.of(table).show(again=again)

    def visible_since(self, table: Table) -> float:
        self.show(table)  # In case its retries have run out, or it was forgotten.
        return self.of(table).visible_since if table.is_shown else math.inf

    def can_reach(self, table: Table) -> bool:
        return self.of(table).can_be_reached()

    def drawn_to(self) -> float:
        return min(
            (each.subject.timer.active_at for each in self._live.values() if each.chores.running), default=math.inf
        )

    def forget_choice(self, user_id: int) -> None:
        """This person has changed when they are nudged, or has been erased."""
        for board in self._live.values():
            board.nudger.choices.pop(user_id, None)

    def has_a_result_on_its_way(self, channel_id: int) -> bool:
        return any(
            each.subject.location.channel_id == channel_id and each.is_posting_result() for each in self._live.values()
        )

    def keep_next_game_in_sight(self, ended: Match) -> None:
        """Put the channel's next board under this result. It has either waited, or answered a command at once."""
        self.activity.record(ended.location.channel_id, ended.location.messages.board_id or 0)
        for board in self._live.values():
            if board.subject.location.channel_id == ended.location.channel_id and board.subject.is_open:
                board.bring_into_reach()

    async def race_picture(self, match: Match) -> bytes:
        log = await self.db.read(games.load_log, match)
        # The game asks in its own name, so that no player's hints wait behind their own limit for it.
        return await self.heavy.run(Asker(match.location.community_id, -match.id), draw_race, log)

    async def forget_idle(self) -> None:
        self._live = {table: board for table, board in self._live.items() if not board.is_idle()}


class Board(LiveMessage):
    def __init__(self, boards: Boards, table: Table) -> None:
        self._boards = boards
        self._table = table
        self._wanted_at_position = ""
        self._last_posted_version = -1
        self._lacks_picture = False
        self.nudger = Nudger(table, boards.db, boards.background)
        super().__init__(boards.client, boards.background, boards.budget, "Game")

    @property
    def subject(self) -> Match:
        return self._table.match

    @property
    def private(self) -> bool:
        return self.subject.location.is_private

    @property
    def by_token(self) -> bool:
        return self.subject.location.by_token

    @property
    def is_left_behind(self) -> bool:
        """True once the game has moved to another channel, where another Board draws it."""
        return self.channel.id != self.subject.location.channel_id

    def can_be_shown(self) -> bool:
        """A tournament opens its next table as soon as a game ends, so a first board waits for that game's result."""
        if self.is_left_behind:
            return False
        match = self.subject
        is_new = match.is_open and match.location.messages.board_id is None
        return match.can_be_shown and not (is_new and self._boards.has_a_result_on_its_way(match.location.channel_id))

    def is_posting_result(self) -> bool:
        """False again once a write has failed, so that a result that Discord refuses cannot hold up a game."""
        is_owed = self.subject.status is Status.FINISHED and not (self.private or self._table.is_shown)
        is_under_way = bool(self._posting) or "draw" in self.chores.running
        return is_owed and is_under_way and self.visible_since < math.inf

    def version(self) -> int:
        return self._table.changes

    def view(self, *, with_picture: bool = False) -> ui.LayoutView:
        faces, caveat = AS_TEXT if self.plain else self._boards.faces, self._boards.computers.caveat
        return draw(
            self.subject, RenderContext(self.clock.moment(), faces, caveat, self.nameless), with_picture=with_picture
        )

    async def note(self, change: Callable[[Messages], Messages]) -> None:
        def noted(match: Match) -> Match:
            messages = match.location.messages if self.is_left_behind else change(match.location.messages)
            return match.with_location(messages=messages).with_dice(anchor=match.dice.anchor or messages.board_id)

        await self._table.update_quietly(noted)

    async def adopt(self, message_id: int) -> None:
        is_new = not self._is_live(message_id)
        await super().adopt(message_id)
        if is_new and not self.subject.is_open:
            self._boards.keep_next_game_in_sight(self.subject)

    async def give_up(self, failure: Failure) -> None:
        if failure is Failure.CHANNEL_GONE:
            await self._table.apply(lambda match: channels.lose(match, self.channel.id))
        else:
            why = Pause.NO_TOKEN if self.by_token else Pause.NO_ACCESS
            await self._table.apply(lambda match: match if self.is_left_behind else actions.pause(match, why))

    def landed(self) -> None:
        if has_a_race_to_picture(self.subject):
            self._lacks_picture = True
            self.chores.start("picture", lambda: self._lacks_picture, self._add_picture)
        if not self._table.is_shown:
            self._table.mark_shown()
            self.visible_since = max(self.visible_since, self.clock.steady() - _PROMPT)
            if not (self.subject.is_open or self.private):
                self._boards.keep_next_game_in_sight(self.subject)

    def is_worth_replacing(self) -> bool:
        return self.subject.is_open or self._table.changes > 0

    def kept_for(self) -> float:
        """A token that outlasts the turn timer can show the timeout too."""
        match = self.subject
        if not match.is_open:
            return _PROMPT
        if self.by_token and self.live_token() and (len(match.players) > 1 or match.traits.in_bracket):
            return tokens.LIFE
        return super().kept_for() + (
            match.timer.seconds if timing.is_hurried(match) and match.timer.seconds < tokens.LIFE else 0
        )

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
        if match.timer.paused:
            await self._table.apply(actions.resume)

    async def _require_newest(self, reply: Reply, message_id: int) -> None:
        if here := reply.channel_id == self.subject.location.channel_id and not reply.is_on_private_message:
            await self.adopt(message_id)
        if not here or message_id != self.subject.location.messages.board_id:
            if self.by_token:  # Nothing else could take it down.
                await reply.update(notices.moved(self.subject))
            raise Refused(Why.OLD_BOARD, link=self.subject)

    async def post(self, reply: Reply) -> None:
        await self._table.apply(actions.resume)
        await super().post(reply)

    async def catch_up(self, reply: Reply) -> None:
        """After a change that was not made on the board: post it again if nothing else could show that."""
        if not (self.can_be_reached() or self.would_be_hidden(reply)):
            with suppress(Refused):  # Discord hid it without warning. What the person asked for is done all the same.
                await self.post(reply)

    def is_harmless_twice(self) -> bool:
        return not self.subject.is_open

    def should_move(self) -> bool:
        """A result gets a new message, and a board moves before a turn if anything has been said under it.

        A move that failed is not tried again for the same drawing, which is then made in place. So is a result
        that a restart held up, since by then it could land under the channel's next game.
        """
        match = self.subject
        if self.private or not match.location.messages.board_id or self._last_posted_version == self.version():
            return False
        if not match.is_open:
            return match.status is Status.FINISHED and not self._table.is_shown
        is_wanted = self._wanted_at_position == match.position
        is_a_good_moment = is_wanted or (match.game and not self._table.is_shown)
        if self.by_token or (match.game and match.game.turn.rolls) or not is_a_good_moment:
            return False
        return self._boards.activity.has_buried(match.location.channel_id, match.location.messages.board_id)

    def about_to_post(self) -> None:
        self._last_posted_version = self.version()

    def bring_into_reach(self) -> None:
        """Move it if talk has buried it since the turn was shown, and the player has not begun."""
        self._wanted_at_position, self._last_posted_version = self.subject.position, -1
        super().show()

    async def _add_picture(self) -> bool:
        """Edit the race's picture into a result that is already up. If anything fails, the result goes without."""
        try:
            png = await self._boards.race_picture(self.subject)
        except (Refused, OSError):
            png = b""
        if drawing := self.chores.running.get("draw"):  # The result's id may not be saved yet.
            await asyncio.shield(drawing)
        self._lacks_picture = False
        if png and self.can_be_reached():
            version, files = self.version(), [discord.File(io.BytesIO(png), PICTURE_NAME)]
            await attempt(self._edit_live(self.view(with_picture=True), self.live_token(), files))
            if version != self.version():  # It was voided meanwhile, and this edit may have landed last.
                self.show(again=True)
        return True
