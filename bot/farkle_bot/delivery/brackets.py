"""Keeps each tournament's sign-up sheet or bracket up to date."""

from collections.abc import Awaitable, Callable

import discord
from discord import ui

from farkle_bot.delivery.failures import Failure
from farkle_bot.delivery.live import LiveMessage
from farkle_bot.delivery.sender import Sender
from farkle_bot.delivery.traffic import RateBudget
from farkle_bot.model import knockout
from farkle_bot.model.messages import Messages, MessagesChange
from farkle_bot.model.tournament import Cause, Tournament
from farkle_bot.play.background import Background
from farkle_bot.ui.language import speaking
from farkle_bot.ui.tournament.screens import tournament_card

Change = Callable[[int, Callable[[Tournament], Tournament]], Awaitable[Tournament]]


class Brackets:
    def __init__(self, client: discord.Client, background: Background, budget: RateBudget, change: Change) -> None:
        self.client = client
        self.budget = budget
        self.background = background
        self.change = change
        self._live: dict[int, Bracket] = {}

    def of(self, tournament: Tournament) -> "Bracket":
        if tournament.id not in self._live:
            self._live[tournament.id] = Bracket(self, tournament)
        bracket = self._live[tournament.id]
        bracket.tournament = max(tournament, bracket.tournament, key=lambda each: each.revision)
        return bracket

    def show(self, tournament: Tournament) -> None:
        self.of(tournament).show()

    async def forget_idle(self) -> None:
        self._live = {key: bracket for key, bracket in self._live.items() if not bracket.is_idle()}

    async def show_and_wait(self, tournament: Tournament) -> None:
        self.show(tournament)
        await self.of(tournament).drawing.wait()


class Bracket(LiveMessage):
    def __init__(self, brackets: Brackets, tournament: Tournament) -> None:
        self.tournament = tournament
        self._brackets = brackets
        sender = Sender(brackets.client, brackets.budget, lambda: self.tournament)
        super().__init__(sender, brackets.background, "Tournament")

    def version(self) -> Tournament:
        """Return the tournament without the parts that its card does not show, so that they cause no redraw."""
        shown = tuple(run for run in self.tournament.runs if run.ended or not self.tournament.is_live)
        return self.tournament.but(
            revision=0, messages=Messages(), wound_up=False, anchor=None, attended_at=None, runs=shown
        )

    def view(self) -> ui.LayoutView:
        nameless = Failure.NAME_REFUSED in self._refusals
        with speaking(self.tournament.language):
            return tournament_card(self.tournament, self.clock.moment(), nameless=nameless)

    async def save_messages(self, change: MessagesChange) -> None:
        def changed(tournament: Tournament) -> Tournament:
            messages = change(tournament.messages)
            return tournament.but(messages=messages, anchor=tournament.anchor or messages.board_id)

        await self._change(changed)

    async def give_up(self, failure: Failure) -> None:
        if failure is Failure.CHANNEL_GONE:
            await self._change(lambda tournament: knockout.cancel(tournament, Cause.CHANNEL_LOST))

    async def _change(self, decide: Callable[[Tournament], Tournament]) -> None:
        self._brackets.of(await self._brackets.change(self.tournament.id, decide))
