"""The coach: Hint, Review, `/farkle review` and `/farkle verify`."""

from __future__ import annotations

import asyncio
import io
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from farkle_bot.engine.errors import Refusal
from farkle_bot.engine.game import Game
from farkle_bot.engine.log import Log
from farkle_bot.engine.record import Tampered, Verified, verify, write_record
from farkle_bot.play import actions
from farkle_bot.play.refusals import NoGame, NotAllowed
from farkle_bot.store import games
from farkle_bot.store.match import Match
from farkle_bot.ui.coach.hint import hint_card
from farkle_bot.ui.coach.verify import method_card, record_card, record_name
from farkle_bot.ui.replies import Reply
from farkle_bot.ui.text import countdown
from farkle_cogs.base import FarkleCog, GameNumber, Services, action

if TYPE_CHECKING:
    from farkle_bot.ai.advice import Choice
    from farkle_bot.ai.review import Review
    from farkle_bot.ai.solution import Solution

    Answer = Callable[[Solution | None], Awaitable[None]]

_WHICH_GAME = "The game's number, from the foot of its board. This channel's last game if left out"
_LOOK_EVERY = 2
_GIVE_UP_AFTER = 600  # An interaction can be answered for 15 minutes.


class Coach(FarkleCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._waiting: dict[tuple[int, int, str], asyncio.Task[None]] = {}
        # Reviews queue up, so that a crowd of them cannot take the threads that the computers think on.
        self._reviewing = asyncio.Lock()

    @action("hint")
    async def hint(self, reply: Reply, game_id: int, position: str) -> None:
        table = await self.table_by_id(reply, game_id)
        if table.match.sealed_until is not None:
            raise NotAllowed("There are no hints in a daily run: everyone plays the same dice unaided.")
        actions.note_hint(table.match, reply.user_id, position)  # Refuses before any work is done.

        async def answer(solution: Solution | None) -> None:
            if table.match.position != position or not table.match.is_open:
                await reply.private("💡 The coach is ready, but play has moved on. Hints are instant from now.")
                return
            game = actions.running(table.match)
            choices = await asyncio.to_thread(_choices, game, solution)
            match = await table.note(lambda match: actions.note_hint(match, reply.user_id, position))
            await reply.private(hint_card(game, choices, match.selected_dice, self.services.painter.faces))

        await self._once_solved(reply, table.match, "hint", answer)

    @action("review")
    async def review_button(self, reply: Reply, game_id: int) -> None:
        await self._review(reply, (await self.table_by_id(reply, game_id)).match)

    @app_commands.command(description="Look back on a game: chances, accuracy, mistakes, and luck against play")
    @app_commands.describe(game=_WHICH_GAME)
    async def review(self, interaction: discord.Interaction, game: GameNumber | None = None) -> None:
        reply = Reply.to(interaction)
        await self._review(reply, (await self.finished_table(reply, game)).match)

    @app_commands.command(description="How the dice are proved fair, and a finished game's record to check")
    @app_commands.describe(game=_WHICH_GAME)
    async def verify(self, interaction: discord.Interaction, game: GameNumber | None = None) -> None:
        reply = Reply.to(interaction)
        try:
            match = (await self.finished_table(reply, game)).match
            log = await self._unsealed_log(match, "record")
        except (NoGame, NotAllowed) as why_not:
            await reply.private(method_card(str(why_not)))
            return
        record, outcome = await asyncio.to_thread(_checked_record, log)
        await reply.private(record_card(match, outcome), [discord.File(io.BytesIO(record), record_name(match))])

    async def _review(self, reply: Reply, match: Match) -> None:
        log = await self._unsealed_log(match, "review")
        if not (match.game and match.game.over):
            raise NotAllowed(f"Game {match.id} was called off, so it has no result to review.")

        async def answer(solution: Solution | None) -> None:
            async with self._reviewing:
                reviewed, chart = await asyncio.to_thread(_reviewed, log, solution)
            from farkle_bot.ui.coach.review import CHART_NAME, review_card  # What it needs has just been loaded.

            view = review_card(match, reviewed, self.services.painter.faces)
            await reply.private(view, [discord.File(io.BytesIO(chart), CHART_NAME)])

        await self._once_solved(reply, match, "review", answer)

    async def _unsealed_log(self, match: Match, what: str) -> Log:
        """The one way to a game's log here, since the log holds the seed."""
        now = self.services.clock.now()
        if match.sealed_until is not None and now < match.sealed_until:
            raise NotAllowed(f"Others may still play these dice, so the {what} opens {countdown(match.sealed_until)}.")
        if match.is_sealed(now):
            raise NotAllowed(f"Game {match.id} is not over yet. Its {what} opens when it ends.")
        if not match.thrown:
            raise NotAllowed(f"No dice were thrown in game {match.id}, so it has no {what}.")
        return await self.services.db.read(games.load_log, match)

    async def _once_solved(self, reply: Reply, match: Match, what: str, answer: Answer) -> None:
        """Answer now if the rules are solved; otherwise say so, and answer when they are."""
        computers, key = self.services.computers, (match.id, reply.user_id, what)
        alone = len(match.players) == 1
        solution = None if alone else await computers.solution(match.rules, match.guild_id)
        if earlier := self._waiting.pop(key, None):
            earlier.cancel()
        if solution or alone:
            await answer(solution)
            return
        self._require_solvable(match)
        await reply.private(f"🧮 The coach is still solving these rules, which it does once. Your {what} will follow.")
        if key not in self._waiting:
            self._waiting[key] = task = self.services.background.start(self._catch_up(reply, match, answer))
            task.add_done_callback(lambda _: self._waiting.get(key) is task and self._waiting.pop(key))

    async def _catch_up(self, reply: Reply, match: Match, answer: Answer) -> None:
        clock = self.services.clock
        give_up = clock.now() + _GIVE_UP_AFTER
        try:
            while not (solution := await self.services.computers.solution(match.rules, match.guild_id)):
                self._require_solvable(match)
                if clock.now() > give_up:
                    raise Refusal("The coach has many rule sets to solve just now. Please ask again in a few minutes.")
                await clock.sleep(_LOOK_EVERY)
            await answer(solution)
        except Exception as error:
            await reply.fail(error)

    def _require_solvable(self, match: Match) -> None:
        if self.services.computers.cannot_solve(match.rules):
            raise Refusal("The coach could not solve these rules; the bot's log says why. Try again in ten minutes.")


# These run on a thread, and so does the first import of NumPy and Pillow.


def _choices(game: Game, solution: Solution | None) -> list[Choice]:
    from farkle_bot.ai.advice import choices

    return choices(game, solution)


def _reviewed(log: Log, solution: Solution | None) -> tuple[Review, bytes]:
    from farkle_bot.ai.review import review
    from farkle_bot.ui.coach.chart import draw_chart

    reviewed = review(log, solution)
    return reviewed, draw_chart(reviewed)


def _checked_record(log: Log) -> tuple[bytes, Verified | str]:
    record = write_record(log).encode()
    try:
        return record, verify(record)
    except Tampered as fault:
        return record, str(fault)
