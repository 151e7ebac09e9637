"""Each table's board: what it shows, when it moves down the channel, and which clicks it takes."""

import io
import math
from contextlib import suppress

import discord
from discord import ui

from farkle_bot.delivery import tokens
from farkle_bot.delivery.failures import Failure, attempt
from farkle_bot.delivery.live import LiveMessage
from farkle_bot.delivery.nudges import Nudger
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.retries import RetryLoop
from farkle_bot.delivery.sender import Sender
from farkle_bot.delivery.traffic import ChannelActivity, RateBudget
from farkle_bot.model import actions, channels, timing
from farkle_bot.model.match import Match, Status
from farkle_bot.model.match_parts import Pause
from farkle_bot.model.messages import MessagesChange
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
"""A board that lands within this many seconds adds nothing to the shortest turn."""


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
        board = self._live.get(table)
        if board is None or board.sender.is_left_behind:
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
        return min((board.match.timer.active_at for board in self._live.values() if board.is_busy()), default=math.inf)

    def forget_choice(self, user_id: int) -> None:
        """Forget when this person wants to be nudged, because they have changed it or have been erased."""
        for board in self._live.values():
            board.nudger.choices.pop(user_id, None)

    def in_channel(self, channel_id: int) -> list["Board"]:
        return [board for board in self._live.values() if board.match.location.channel_id == channel_id]

    def keep_next_game_in_sight(self, ended: Match) -> None:
        """Have the channel's next board drawn under this result, or moved there if it is already up."""
        self.activity.record(ended.location.channel_id, ended.location.messages.board_id or 0)
        for board in self.in_channel(ended.location.channel_id):
            if board.match.is_open and board.match.id > ended.id:
                board.bring_into_sight()

    async def race_picture(self, match: Match) -> bytes:
        log = await self.db.read(games.load_log, match)
        # The game's negated id stands in for a user's, so that the picture counts against no player's limit.
        return await self.heavy.run(Asker(match.location.community_id, -match.id), draw_race, log)

    async def forget_idle(self) -> None:
        self._live = {table: board for table, board in self._live.items() if not board.is_idle()}


class Board(LiveMessage):
    def __init__(self, boards: Boards, table: Table) -> None:
        super().__init__(Sender(boards.client, boards.budget, lambda: table.match), boards.background, "Game")
        # Nothing that a board holds refers back to it, so a forgotten one is freed without the garbage collector.
        self.nudger = Nudger(table, self.sender, self.drawing, boards.db, boards.background)
        self._boards = boards
        self._table = table
        self._picturing = RetryLoop(boards.background)
        self._lacks_picture = False
        self._wanted_in_sight_at = ""

    @property
    def match(self) -> Match:
        return self._table.match

    @property
    def private(self) -> bool:
        return self.match.location.is_private

    @property
    def by_token(self) -> bool:
        return self.match.location.by_token

    def can_be_reached(self) -> bool:
        return self.sender.can_reach()

    def is_busy(self) -> bool:
        return super().is_busy() or bool(self._picturing.task or self.nudger.sending.task)

    def can_be_shown(self) -> bool:
        match = self.match
        if self.sender.is_left_behind or not match.can_be_shown:
            return False
        # A tournament opens its next table as soon as a game ends, so a first board waits for that game's result.
        if match.is_open and match.location.messages.board_id is None:
            return not any(board.is_posting_result() for board in self._boards.in_channel(match.location.channel_id))
        return True

    def can_be_tidied(self) -> bool:
        """A private game that waits for its player must still have its public board shrunk."""
        return self.can_be_shown() or (self.private and self.match.timer.paused is Pause.NO_TOKEN)

    def is_posting_result(self) -> bool:
        """True until the result is up or a write has failed, so that a refused result cannot hold up a game."""
        is_owed = self.match.status is Status.FINISHED and not (self.private or self._table.is_shown)
        is_under_way = bool(self._answers_under_way or self.drawing.task)
        return is_owed and is_under_way and self.visible_since < math.inf

    def version(self) -> int:
        return self._table.changes

    def view(self, *, with_picture: bool = False) -> ui.LayoutView:
        faces = AS_TEXT if Failure.BODY_REFUSED in self._refusals else self._boards.faces
        nameless = Failure.NAME_REFUSED in self._refusals
        context = RenderContext(self.clock.moment(), faces, self._boards.computers.caveat, nameless)
        return draw(self.match, context, with_picture=with_picture)

    async def save_messages(self, change: MessagesChange) -> None:
        def changed(match: Match) -> Match:
            messages = match.location.messages if self.sender.is_left_behind else change(match.location.messages)
            return match.with_location(messages=messages).anchored_at(messages.board_id)

        await self._table.update_quietly(changed)

    async def adopt(self, message_id: int) -> None:
        is_new = not (self.private or self.sender.is_live(message_id))
        if is_new and self.match.is_open:
            self._boards.activity.record(self.match.location.channel_id, message_id, is_board=True)
        await super().adopt(message_id)
        if is_new and not self.match.is_open:
            self._boards.keep_next_game_in_sight(self.match)

    async def give_up(self, failure: Failure) -> None:
        if failure is Failure.CHANNEL_GONE:
            await self._table.apply(lambda match: channels.lose(match, self.sender.channel.id))
        else:
            why = Pause.NO_TOKEN if self.by_token else Pause.NO_ACCESS
            await self._table.apply(lambda match: match if self.sender.is_left_behind else actions.pause(match, why))

    def landed(self) -> None:
        if has_a_race_to_picture(self.match):
            self._lacks_picture = True
            self._picturing.start(lambda: self._lacks_picture, self._add_picture)
        if not self._table.is_shown:
            self._table.mark_shown()
            self.visible_since = max(self.visible_since, self.clock.steady() - _PROMPT)
            if not (self.match.is_open or self.private):
                self._boards.keep_next_game_in_sight(self.match)

    def is_worth_replacing(self) -> bool:
        return self.match.is_open or self._table.changes > 0

    def kept_for(self) -> float:
        match = self.match
        if not match.is_open:
            return _PROMPT
        if self.by_token and self.sender.live_token() and (len(match.players) > 1 or match.traits.in_bracket):
            return tokens.LIFE
        if timing.is_hurried(match) and match.timer.seconds < tokens.LIFE:  # The token can then show the timeout too.
            return super().kept_for() + match.timer.seconds
        return super().kept_for()

    def show(self, *, again: bool = False) -> None:
        super().show(again=again)
        self.nudger.update(before_nudging=self.bring_into_sight)

    async def admit(self, reply: Reply) -> None:
        """Refuse a click on a message that is no longer the board. Otherwise a paused game resumes."""
        match = self.match
        if reply.message_id is None:
            return
        if not (match.is_shown_to(reply.user_id) or reply.is_on_private_message):
            await reply.update(notices.moved(match))
            raise Refused(Why.PRIVATE_GAME)
        if not match.location.is_private:
            if match.reason:
                raise Refused(Why.CALLED_OFF, reason=match.reason)
            await self._require_newest(reply, reply.message_id)
        elif match.dice.anchor is None:  # A crash came before the first board's id was saved.
            await self._table.update_quietly(lambda latest: latest.anchored_at(reply.message_id))
        if match.timer.paused:
            await self._table.apply(actions.resume)

    async def _require_newest(self, reply: Reply, message_id: int) -> None:
        is_here = reply.channel_id == self.match.location.channel_id and not reply.is_on_private_message
        if is_here:
            await self.adopt(message_id)
        if not is_here or message_id != self.match.location.messages.board_id:
            if self.by_token:  # Nothing else could take it down.
                await reply.update(notices.moved(self.match))
            raise Refused(Why.OLD_BOARD, link=self.match)

    async def answer(self, reply: Reply) -> None:
        """Answer a click with the board. If the game has gone private, a public board gives way to a private one."""
        if not self.private or reply.is_on_private_message:
            await super().answer(reply)
            return
        await reply.update(notices.moved(self.match))
        if self.match.is_shown_to(reply.user_id):
            await self.post(reply)
            await reply.private(notices.why_private(self.match))

    async def post(self, reply: Reply) -> None:
        if not self.match.is_shown_to(reply.user_id):
            raise Refused(Why.PRIVATE_GAME)
        await self._table.apply(actions.resume)
        await super().post(reply)

    async def catch_up(self, reply: Reply) -> None:
        """Post the board again if nothing else could show a change that was made from a card or by a command."""
        if not (self.can_be_reached() or self._would_be_hidden(reply)):
            with suppress(Refused):  # Discord hid it, or it is another's private game. What was asked for is done.
                await self.post(reply)

    def is_harmless_twice(self) -> bool:
        return not self.match.is_open

    def should_move(self) -> bool:
        """True for a new result, and for a board before a turn's first roll if anything has been said under it.

        A result that a restart held up is drawn in place, since by then it could land under the channel's next game.
        """
        match = self.match
        board_id = match.location.messages.board_id
        if match.location.is_private or not board_id:
            return False
        if not match.is_open:
            return match.status is Status.FINISHED and not self._table.is_shown
        if match.location.by_token or (match.game and match.game.turn.rolls):
            return False
        is_new_turn = match.game is not None and not self._table.is_shown
        is_wanted = is_new_turn or self._wanted_in_sight_at == match.position
        return is_wanted and self._boards.activity.has_buried(match.location.channel_id, board_id)

    def bring_into_sight(self) -> None:
        """Move the board if talk has buried it since the turn was shown, and the player has not begun."""
        self._wanted_in_sight_at = self.match.position
        self._last_posted_version = None
        super().show()

    async def _add_picture(self) -> bool:
        """Edit the race's picture into a result that is already up. If anything fails, the result goes without."""
        try:
            png = await self._boards.race_picture(self.match)
        except (Refused, OSError):
            png = b""
        await self.drawing.wait()  # The result's id may not be saved yet.
        self._lacks_picture = False
        if png and self.can_be_reached():
            version = self.version()
            picture = discord.File(io.BytesIO(png), PICTURE_NAME)
            await attempt(self._edit_live(self.view(with_picture=True), [picture]))
            if version != self.version():  # It was voided meanwhile, and this edit may have landed last.
                self.show(again=True)
        return True
