"""Builds the play layer, which runs whole games without Discord."""

from abc import ABC, abstractmethod
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Generic, TypeVar

from farkle_bot.play.alarms import Alarms, Screen
from farkle_bot.play.background import Background
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.coach import Coach
from farkle_bot.play.computers import Computers
from farkle_bot.play.daily import Challenge
from farkle_bot.play.drills import Drills
from farkle_bot.play.erasure import Eraser
from farkle_bot.play.finding import Finder
from farkle_bot.play.games import Games
from farkle_bot.play.heavy import HeavyWork
from farkle_bot.play.judging import Judging
from farkle_bot.play.leagues import Leagues
from farkle_bot.play.names import Names
from farkle_bot.play.open_tables import OpenTables
from farkle_bot.play.organising import Organising
from farkle_bot.play.pads import Pads
from farkle_bot.play.privacy import Privacy
from farkle_bot.play.scheduler import Scheduler
from farkle_bot.play.settings import Settings
from farkle_bot.play.solutions import Solutions
from farkle_bot.play.tables import Tables
from farkle_bot.play.tournament_actions import TournamentActions
from farkle_bot.play.tournaments import BracketScreen, Tournaments
from farkle_bot.store import servers
from farkle_bot.store.database import Database
from farkle_bot.store.erasure_list import ErasureList
from farkle_bot.store.shards import Shards

ScreenT = TypeVar("ScreenT", bound=Screen)
BracketScreenT = TypeVar("BracketScreenT", bound=BracketScreen)


class PlayLayer(ABC, Generic[ScreenT, BracketScreenT]):
    """A subclass says where games and tournaments are shown."""

    def __init__(self, path: Path, db: Database, shards: Shards, clock: Timekeeper, chance: Chance) -> None:
        self.db = db
        self.shards = shards
        self.clock = clock
        self.chance = chance
        self.background = Background(clock)
        self.scheduler = Scheduler(db, shards, clock, self.background)
        self.names = Names(db)
        self.heavy = HeavyWork(path)
        self.solutions = Solutions(path.with_name(f"{path.name}.solved"), self.background)
        self.computers = Computers(self.solutions, chance)

        self.boards = self.make_boards()
        self.brackets = self.make_brackets()

        alarms = Alarms(clock, self.background, self.computers, self.boards)
        self.tables = Tables(db, shards, clock, chance, self.background, alarms, self.boards)
        self.finder = Finder(db, self.tables)
        self.games = Games(db, chance, self.tables, self.finder)
        self.daily = Challenge(db, clock, chance, self.tables, self.heavy)
        self.tournaments = Tournaments(db, clock, chance, self.scheduler, self.tables, self.brackets)
        self.scheduler.register(self.tournaments)
        self.judging = Judging(db, clock, self.finder, self.tournaments, self.daily)
        self.organising = Organising(db, clock, chance, self.tournaments)
        self.tournament_actions = TournamentActions(db, clock, chance, self.tournaments, self.judging)
        self.open_tables = OpenTables(db, chance, self.games, self.tournaments, self.tournament_actions)
        self.settings = Settings(db, clock, self.tables, self.tournaments)
        self.leagues = Leagues(db, clock, self.heavy, self.names)
        self.coach = Coach(db, clock, self.finder, self.solutions, self.heavy)
        self.drills = Drills(db, chance, self.heavy, self.coach)
        self.pads = Pads(db)
        self.privacy = Privacy(db, self.heavy)
        self.eraser = Eraser(db, clock, self.tables, self.tournaments, ErasureList(path))
        self.tables.listeners += [self.computers.follow, self.tournaments.follow]
        self.tables.place_listeners.append(self.tournaments.follow_place)

    @abstractmethod
    def make_boards(self) -> ScreenT: ...

    @abstractmethod
    def make_brackets(self) -> BracketScreenT: ...

    async def start(self, opened: AsyncExitStack) -> None:
        """Carry on from where the last run stopped. Closing `opened` stops everything."""
        opened.callback(self.heavy.worker.stop)
        opened.push_async_callback(self.background.close)
        await self.eraser.catch_up()  # This comes first, or a board could be drawn with a name that was erased.
        await self.tables.resume()  # Nothing may act on a deadline before the downtime is credited.

    async def note_command_in(self, guild_id: int) -> None:
        """Keep the records of a server that still uses the commands, though it lacks the bot."""
        await self.db.write(servers.note_command, guild_id, self.clock.now())
