"""`/farkle coach`, and its drills."""

import asyncio
import io
from collections.abc import Callable

import discord

from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.moves import Bank, Move, Piggyback, Roll, read_dice
from farkle_bot.engine.scoring import Dice
from farkle_bot.model.drills import Drill
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.ui.coach.drill import answer_card, drill_board, none_left, scoring_card
from farkle_bot.ui.coach.hint import SOLVING
from farkle_bot.ui.coach.report import CHART_NAME, accuracies, draw_accuracy, report_card
from farkle_bot.ui.language import say
from farkle_cogs.base import FarkleCog, action, command


class Drills(FarkleCog):
    @command(description="Your accuracy over recent games, your costliest habit, and drills for it")
    async def coach(self, reply: Reply) -> None:
        await self.show_report(reply)

    @action("coach")
    async def show_report(self, reply: Reply) -> None:
        report = await self.services.coach.report(reply.asker, lambda: reply.private(say(SOLVING)))
        charts = []
        if len(report.games) > 1:
            png = await self.services.heavy.run(reply.asker, draw_accuracy, accuracies(report))
            charts.append(discord.File(io.BytesIO(png), CHART_NAME))
        await reply.private(report_card(report), charts)

    @action("drills")
    async def begin(self, reply: Reply) -> None:
        await reply.private(await self._next_board(reply))

    @action("drill-next")
    async def go_on(self, reply: Reply) -> None:
        await reply.update(await self._next_board(reply))

    @action("drill-skip")
    async def skip(self, reply: Reply, drill_id: int, tries: int) -> None:
        await self.services.drills.skip(reply.user_id, drill_id, tries)
        await self.go_on(reply)

    @action("drill-scoring")
    async def scoring(self, reply: Reply, drill_id: int) -> None:
        drill = await self.services.drills.load(reply.user_id, drill_id)
        await reply.private(scoring_card(drill, self.services.boards.faces))

    @action("drill-die")
    async def toggle(self, reply: Reply, drill_id: int, tries: int, index: int) -> None:
        async with self.message_lock(reply):
            drill = await self.services.drills.toggle(reply.user_id, drill_id, tries, index)
            board = await self._board(reply, drill)
        await reply.update(board)

    @action("drill-keep")
    async def keep_and_roll(self, reply: Reply, drill_id: int, tries: int, dice: str) -> None:
        await self._answer(reply, drill_id, tries, Roll, read_dice(dice))

    @action("drill-roll")
    async def roll(self, reply: Reply, drill_id: int, tries: int, shown: str = "") -> None:
        await self._answer(reply, drill_id, tries, Roll, shown=read_dice(shown))

    @action("drill-bank")
    async def bank(self, reply: Reply, drill_id: int, tries: int, shown: str = "") -> None:
        await self._answer(reply, drill_id, tries, Bank, shown=read_dice(shown))

    @action("drill-piggyback")
    async def piggyback(self, reply: Reply, drill_id: int, tries: int) -> None:
        await self._answer(reply, drill_id, tries, lambda _: Piggyback())

    async def _answer(
        self, reply: Reply, drill_id: int, tries: int, move: Callable[[Dice], Move], keep: Dice = (), shown: Dice = ()
    ) -> None:
        async with self.message_lock(reply):
            try:
                answer = await self.services.drills.answer(reply.user_id, drill_id, tries, move, keep, shown)
            except Refused as refusal:
                if refusal.why is Why.SELECTION_CHANGED:
                    await reply.update(
                        await self._board(reply, await self.services.drills.load(reply.user_id, drill_id))
                    )
                raise
            card = await asyncio.to_thread(answer_card, answer, self.services.boards.faces)
        await reply.update(card)

    async def _next_board(self, reply: Reply) -> discord.ui.LayoutView:
        drill = await self.services.drills.next(reply.asker)
        return await self._board(reply, drill) if drill else none_left()

    async def _board(self, reply: Reply, drill: Drill) -> discord.ui.LayoutView:
        """Draw it in a thread, since the odds of these rules may not have been counted yet."""
        return await asyncio.to_thread(drill_board, drill, reply.player, self.services.boards.faces)
