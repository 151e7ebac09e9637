"""Keeps each table's message showing its newest state, whatever Discord does.

A click is answered with the board at once, beside any other write in flight, so it never waits behind a
rate-limited edit. Writes can then land out of order. So any write that is out of date by the time it
returns has the board drawn again, and the last to land is always the newest.
"""

import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar
from weakref import WeakKeyDictionary

import discord
from discord import ui

from farkle_bot.play import actions
from farkle_bot.play.background import Background
from farkle_bot.play.computers import Computers
from farkle_bot.play.table import Table
from farkle_bot.play.world import Clock
from farkle_bot.store.database import StorageTrouble
from farkle_bot.store.match import Kind, Match, Reason
from farkle_bot.ui.delivery.canvas import Canvas, is_board
from farkle_bot.ui.delivery.gateway import Gateway
from farkle_bot.ui.delivery.notices import Notices
from farkle_bot.ui.delivery.retries import catch_up
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.failures import DISCORD_ERRORS, Failure, classify, describe
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.game.result import moved
from farkle_bot.ui.game.screens import draw
from farkle_bot.ui.replies import NO_PINGS, Reply

log = logging.getLogger(__name__)
T = TypeVar("T")

_NO_EMOJIS = Faces()
_FINAL = (Failure.NO_ACCESS, Failure.BODY_REFUSED, Failure.NAME_REFUSED)


class Painter:
    def __init__(self, client: discord.Client, clock: Clock, background: Background, computers: Computers) -> None:
        self.faces = _NO_EMOJIS
        self.gateway = Gateway()
        self._client = client
        self._clock = clock
        self._background = background
        self._computers = computers
        self._notices = Notices(client, clock, background)
        self._canvases = WeakKeyDictionary[Table, Canvas]()

    def reachable_since(self, table: Table) -> float:
        canvas = self._canvas(table)
        if canvas.visible_since == math.inf:
            self.show(table)  # In case its retries have run out.
        return max(self.gateway.reachable_since(table.match.guild_id), canvas.visible_since)

    def drawn_to(self) -> float:
        behind = (table for table, canvas in self._canvases.items() if canvas.painting)
        return min((table.match.active_at for table in behind), default=math.inf)

    def view(self, table: Table) -> ui.LayoutView:
        """The table's message as it should be now."""
        canvas = self._canvas(table)
        faces = _NO_EMOJIS if canvas.no_emojis else self.faces
        return draw(table.match, Look(self._clock.now(), faces, self._computers.caveat, canvas.nameless))

    def show(self, table: Table, *, again: bool = False) -> None:
        """Bring the board and the turn notice up to date in the background. `again` draws it in any case."""
        canvas = self._canvas(table)
        if again:
            canvas.sent = -1
        if not canvas.painting and canvas.is_behind(table, self._clock.now()):
            canvas.painting = True
            self._background.start(self._paint(table, canvas))
        self._notices.show(table)

    async def answer(self, table: Table, reply: Reply) -> None:
        """Answer a click on the board with the board itself: one request."""
        canvas, clicked = self._canvas(table), reply.interaction.message.id if reply.interaction.message else None

        def update(view: ui.LayoutView) -> Awaitable[None]:
            return self._edit(table, canvas, clicked, reply.update(view))

        try:
            await self._write(table, canvas, update)
            canvas.keep_token(reply.interaction, clicked, self._clock.now())
            # The task that would mend an outdated write may be stuck in a rate limit.
            while (
                canvas.painting and canvas.sent != table.changes and canvas.live_token(table.match, self._clock.now())
            ):
                await self._write(table, canvas, update)
        except DISCORD_ERRORS as error:
            await self._recover(table, canvas, error)
            if not reply.interaction.response.is_done() and classify(error) is not Failure.TOKEN_DEAD:
                await reply.defer()
        self.show(table)

    async def post(self, table: Table, reply: Reply) -> None:
        """Answer with the board as a new message, which takes the place of any older one."""
        canvas = self._canvas(table)
        canvas.posting += 1
        try:
            message_id = await self._post(table, canvas, reply.public)
            if reply.interaction.response.type is discord.InteractionResponseType.channel_message:
                canvas.keep_token(reply.interaction, message_id, self._clock.now())
        except DISCORD_ERRORS as error:
            canvas.needs_new_message = True
            await self._recover(table, canvas, error)
            if classify(error) is not Failure.TOKEN_DEAD:
                with suppress(*DISCORD_ERRORS):
                    await reply.private("Discord did not take the board at once. It will follow in a moment.")
        finally:
            canvas.posting -= 1
            self.show(table)

    async def adopt(self, table: Table, message_id: int) -> None:
        """Make the newer of this message and the known board the board, and put the other away."""
        before = None

        def newest(match: Match) -> Match:
            nonlocal before
            before = match.board_id
            return match.but(board_id=max(message_id, before or 0), anchor=match.anchor or message_id, reposting=False)

        await table.note(newest)
        if before not in (None, message_id):
            self._background.start(self._put_away(table.match, min(message_id, before or 0)))

    def _canvas(self, table: Table) -> Canvas:
        if (canvas := self._canvases.get(table)) is None:
            canvas = self._canvases[table] = Canvas(needs_new_message=table.match.reposting)
        return canvas

    def _channel(self, match: Match) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(match.channel_id, guild_id=match.guild_id)

    async def _write(self, table: Table, canvas: Canvas, send: Callable[[ui.LayoutView], Awaitable[T]]) -> T:
        changes, position = table.changes, table.match.position
        canvas.sent = changes
        try:
            answer = await send(self.view(table))
        except BaseException:
            canvas.sent, canvas.visible_since = -1, math.inf
            raise
        canvas.visible_since = min(canvas.visible_since, self._clock.now())
        if changes != table.changes:
            canvas.sent = -1
        elif position != canvas.shown_position:
            canvas.shown_position = position
            table.mark_shown(position)
        return answer

    async def _post(self, table: Table, canvas: Canvas, send: Callable[[ui.LayoutView], Awaitable[int]]) -> int:
        message_id = await self._write(table, canvas, send)
        canvas.needs_new_message = False
        canvas.unsaved_board = message_id
        with suppress(StorageTrouble):  # `_paint` tries again, and does not post another.
            await self._save_board(table, canvas)
        return message_id

    async def _edit(self, table: Table, canvas: Canvas, message_id: int | None, request: Awaitable[object]) -> None:
        await request
        if message_id and not is_board(table.match, message_id):  # The board moved while this was on its way.
            canvas.sent = -1
            self._background.start(self._put_away(table.match, message_id))

    async def _save_board(self, table: Table, canvas: Canvas) -> None:
        if message_id := canvas.unsaved_board:
            await self.adopt(table, message_id)
            canvas.unsaved_board = None
            self._notices.show(table)

    async def _paint(self, table: Table, canvas: Canvas) -> None:
        async def step() -> bool:
            try:
                await (self._save_board if canvas.unsaved_board else self._redraw)(table, canvas)
            except DISCORD_ERRORS as error:
                return await self._recover(table, canvas, error)
            return True

        try:
            await catch_up(self._clock, lambda: canvas.is_behind(table, self._clock.now()), step)
        finally:
            canvas.painting = False

    async def _redraw(self, table: Table, canvas: Canvas) -> None:
        match = table.match
        channel = self._channel(match)

        async def send(view: ui.LayoutView) -> int:
            return (await channel.send(view=view, allowed_mentions=NO_PINGS)).id

        def edit(view: ui.LayoutView) -> Awaitable[None]:
            if token := canvas.live_token(table.match, self._clock.now()):
                return self._edit(table, canvas, token.edits, token.interaction.edit_original_response(view=view))
            board = channel.get_partial_message(match.board_id or 0)
            return self._edit(table, canvas, board.id, board.edit(view=view, allowed_mentions=NO_PINGS))

        if match.kind is not Kind.DAILY and (match.board_id is None or canvas.needs_new_message):
            await self._post(table, canvas, send)
        else:
            await self._write(table, canvas, edit)

    async def _recover(self, table: Table, canvas: Canvas, error: Exception) -> bool:
        """React to a failed write. True if something changed, so that the next try need not wait."""
        failure = classify(error)
        log.warning("Game %d: Discord did not take the board: %s", table.match.id, describe(error))
        had_token, canvas.token = canvas.live_token(table.match, self._clock.now()) is not None, None
        if failure is Failure.NEEDS_NEW_MESSAGE and not canvas.needs_new_message:
            canvas.needs_new_message = table.match.is_open or table.changes > 0
            canvas.sent = -1 if canvas.needs_new_message else table.changes
        elif failure is Failure.BODY_REFUSED and not canvas.no_emojis:
            canvas.no_emojis = True
        elif failure is Failure.NAME_REFUSED and not canvas.nameless:
            canvas.nameless = True
        elif failure is Failure.CHANNEL_GONE:
            return await self._give_up(table, canvas, lambda match: actions.call_off(match, Reason.CHANNEL_GONE))
        elif failure in _FINAL and not had_token:
            return await self._give_up(table, canvas, actions.pause)
        else:
            return had_token and failure is not Failure.PASSING
        return True

    async def _give_up(self, table: Table, canvas: Canvas, outcome: Callable[[Match], Match]) -> bool:
        """Stop writing to a channel that will not have it: Discord bans a bot that keeps trying."""
        try:
            await table.change(outcome)
        except StorageTrouble:
            return False
        canvas.sent = table.changes
        return True

    async def _put_away(self, match: Match, message_id: int) -> None:
        message = self._channel(match).get_partial_message(message_id)
        with suppress(*DISCORD_ERRORS):  # A board left behind is harmless: its buttons are refused.
            if message_id == match.anchor:
                await message.edit(view=moved(match), allowed_mentions=NO_PINGS)
            else:
                await message.delete()
