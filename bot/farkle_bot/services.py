"""Everything that the cogs work with, built once."""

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
from farkle_bot.play.alarms import Alarms
from farkle_bot.play.background import Background
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Clock, Timekeeper
from farkle_bot.play.coach import Coach
from farkle_bot.play.computers import Computers
from farkle_bot.play.daily import Challenge
from farkle_bot.play.drills import Drills
from farkle_bot.play.erasure import Eraser
from farkle_bot.play.judging import Judging
from farkle_bot.play.names import Names
from farkle_bot.play.solutions import Solutions
from farkle_bot.play.tables import Tables
from farkle_bot.store.database import Database
from farkle_bot.store.erasure_list import ErasureList
from farkle_bot.store.shards import Shards


class Services:
    def __init__(
        self,
        client: discord.Client,
        path: Path,
        db: Database,
        shards: Shards,
        host_clock: Clock,
        chance: Chance,
        backups: int,
    ) -> None:
        self.client, self.db, self.shards, self.chance = client, db, shards, chance
        self.path, self.backups = path, backups
        self.names = Names(db)
        self.clock = clock = Timekeeper(host_clock)
        self.background = background = Background(clock)
        self.heavy = heavy.HeavyWork(path)
        self.solutions = Solutions(path.with_name(f"{path.name}.solved"), background)
        self.coach = Coach(db, clock, self.solutions, self.heavy)
        self.drills = Drills(db, chance, self.heavy, self.coach)
        self.computers = Computers(self.solutions, chance)
        budget = RateBudget(clock, shards)
        poster = Poster(client, db, clock, budget)
        self.boards = Boards(client, db, background, budget, self.computers, self.heavy)
        self.brackets = Brackets(poster, background, lambda *change: self.tournaments.change(*change))
        alarms = Alarms(clock, background, self.computers, self.boards)
        self.tables = Tables(db, shards, clock, chance, background, alarms, self.boards, [self.computers.follow])
        self.daily = Challenge(db, clock, chance, self.tables, self.heavy)
        self.tournaments: tournaments.Tournaments = tournaments.Tournaments(
            db, clock, chance, background, self.tables, self.brackets
        )
        self.tables.listeners.append(self.tournaments.follow)
        self.judging = Judging(db, clock, self.tournaments, self.daily)
        self.eraser = Eraser(db, clock, self.tables, self.tournaments, ErasureList(path))
        self.duties = Duties(client, db, clock, chance, poster, self.daily, self.tournaments)
        self.agenda = Agenda(db, shards, clock, background, self.duties)

    async def start(self, opened: AsyncExitStack) -> None:
        opened.callback(self.heavy.worker.stop)
        opened.push_async_callback(self.background.close)
        await self.eraser.catch_up()  # Before any board is drawn with a name that was erased.
        await self.tables.resume()  # Early, so that nothing acts on a deadline before downtime is credited.
        self.background.every(tournaments.SWEEP, self.tournaments.sweep)
        self.background.every(timing.SWEEP, self.agenda.sweep)
        self.background.every(timing.SWEEP, self.boards.forget_idle)
        self.background.every(timing.SWEEP, self.brackets.forget_idle)
        self.background.every(heavy.PATIENCE, self.heavy.rest)
