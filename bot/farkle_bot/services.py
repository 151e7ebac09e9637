"""Builds what the cogs work with: the play layer, and the parts that show it on Discord."""

from contextlib import AsyncExitStack
from pathlib import Path

import discord

from farkle_bot.delivery.boards import Boards
from farkle_bot.delivery.brackets import Brackets
from farkle_bot.delivery.duties import Duties
from farkle_bot.delivery.once import Poster
from farkle_bot.delivery.traffic import RateBudget
from farkle_bot.model import timing
from farkle_bot.play import heavy, tournaments
from farkle_bot.play.agenda import Agenda
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.layer import PlayLayer
from farkle_bot.store.database import Database
from farkle_bot.store.shards import Shards


class Services(PlayLayer[Boards, Brackets]):
    def __init__(
        self,
        client: discord.Client,
        path: Path,
        db: Database,
        shards: Shards,
        clock: Timekeeper,
        chance: Chance,
        backups: int,
    ) -> None:
        self.client = client
        self.backups = backups
        self._budget = RateBudget(clock, shards)
        self._poster = Poster(client, db, clock, self._budget)
        super().__init__(path, db, shards, clock, chance)
        self.duties = Duties(client, db, clock, chance, self._poster, self.daily, self.tournaments)
        self.agenda = Agenda(db, shards, clock, self.background, self.duties)

    def make_boards(self) -> Boards:
        return Boards(self.client, self.db, self.background, self._budget, self.computers, self.heavy)

    def make_brackets(self) -> Brackets:
        return Brackets(self._poster, self.background, lambda *change: self.tournaments.change(*change))

    async def start(self, opened: AsyncExitStack) -> None:
        await super().start(opened)
        self.background.every(tournaments.SWEEP, self.tournaments.sweep)
        self.background.every(timing.SWEEP, self.agenda.sweep)
        self.background.every(timing.SWEEP, self.boards.forget_idle)
        self.background.every(timing.SWEEP, self.brackets.forget_idle)
        self.background.every(heavy.PATIENCE, self.heavy.rest)
