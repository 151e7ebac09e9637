"""Runs the play layer with no Discord: a real SQLite file, a clock that moves when told to, and scripted dice."""

import asyncio
import math
import sqlite3
from contextlib import AsyncExitStack
from unittest.mock import patch

from farkle_bot.ai.levels import Level
from farkle_bot.ai.players import choose
from farkle_bot.engine.moves import Bank, Piggyback, Roll, read_dice
from farkle_bot.model import timing
from farkle_bot.model.actions import MoveButton, indexes_of
from farkle_bot.model.actor import Actor
from farkle_bot.model.location import Reach
from farkle_bot.model.match import Player
from farkle_bot.play import clock
from farkle_bot.play.games import StartOptions, TypedRules
from farkle_bot.play.layer import PlayLayer
from farkle_bot.store import games, servers
from farkle_bot.store.database import Database
from farkle_bot.store.shards import Shards
from tests.harness.fakes import ScriptedChance
from tests.harness.shortcuts import empty_database

GUILD, CHANNEL, ANCHOR = 1, 10, 4242
ANN, BOB, CAT, DAN = (
    Actor(Player(user_id, name), GUILD, CHANNEL) for user_id, name in enumerate(["Ann", "Bob", "Cat", "Dan"], 101)
)
MOD = Actor(Player(105, "Mod"), GUILD, CHANNEL, is_moderator=True)
ADMIN = Actor(Player(106, "Admin"), GUILD, CHANNEL, is_admin=True)


class FakeClock(clock.Clock):
    def __init__(self):
        self.time = 1_800_000_000.0
        self.sleepers = {}
        self.fell_asleep = asyncio.Event()

    def now(self):
        return self.time

    def monotonic(self):
        return self.time

    async def sleep(self, seconds):
        if seconds <= 0:
            return
        task, alarm = asyncio.current_task(), asyncio.Event()
        self.sleepers[task] = (self.time + seconds, alarm)
        self.fell_asleep.set()
        try:
            await alarm.wait()
        finally:
            self.sleepers.pop(task, None)

    def next_waking(self):
        return min((moment for moment, _ in self.sleepers.values()), default=math.inf)

    def move_to(self, time):
        self.time = time
        for task, (moment, alarm) in list(self.sleepers.items()):
            if moment <= time:
                del self.sleepers[task]
                alarm.set()


class PlainVenue:
    reach = Reach.CHANNEL
    language = "en"
    longest_timer = math.inf

    async def channel_for(self, match, *, own_thread):
        return match.location.channel_id


class InstantScreen:
    """Shows every change at once, and hands each new table the anchor of its dice."""

    def __init__(self, background):
        self._background = background

    def show(self, table, *, again=False):
        if table.match.dice.anchor is None:
            self._background.start(table.update_quietly(lambda match: match.anchored_at(ANCHOR)))
        if not table.is_shown:
            table.mark_shown()

    def visible_since(self, table):
        return -math.inf

    def can_reach(self, table):
        return True

    def drawn_to(self):
        return math.inf


class PlainLayer(PlayLayer):
    def make_boards(self):
        return InstantScreen(self.background)

    def make_brackets(self):
        return None


class Room:
    """One server's games. Tests call the actions on `games`; the methods here play out longer stretches."""

    def __init__(self, database):
        database.write_bytes(empty_database())
        self.database = database
        self.clock = FakeClock()
        self.chance = ScriptedChance()
        self._opened = AsyncExitStack()

    async def start_up(self):
        db = await Database.open(self.database, alone=True)
        self._opened.push_async_callback(db.close)
        self._outside = sqlite3.connect(self.database)
        self._opened.callback(self._outside.close)
        self.play = PlainLayer(self.database, db, Shards(), clock.Timekeeper(self.clock), self.chance)
        self.play.solutions.want = lambda *_: None  # No game here needs a solve.
        self.play.clock.connected(shard=0, shard_count=1)
        self.games, self.judging = self.play.games, self.play.judging
        await self.play.start(self._opened)
        self.play.background.every(timing.SWEEP, self.play.tables.sweep)
        await self.settle()

    async def shut_down(self):
        await self._opened.aclose()

    async def restart(self, down_for=0):
        await self.shut_down()
        self.clock.time += down_for
        await self.start_up()

    async def settle(self):
        """Wait until every background task has ended or is asleep on the clock."""
        while True:
            await asyncio.sleep(0)  # A saved change reaches the screen on the next turn of the loop.
            busy = self.play.background._tasks - self.clock.sleepers.keys()
            if not busy:
                return
            self.clock.fell_asleep.clear()
            fell_asleep = asyncio.create_task(self.clock.fell_asleep.wait())
            await asyncio.wait([*busy, fell_asleep], return_when=asyncio.FIRST_COMPLETED)
            fell_asleep.cancel()

    async def wait(self, seconds):
        """Let time pass, with each timer going off in turn."""
        await self.settle()
        end = self.clock.time + seconds
        while self.clock.time < end:
            self.clock.move_to(min(end, self.clock.next_waking()))
            await self.settle()

    async def jump(self, seconds):
        """Let days pass at one stroke. Timers go off only at its end."""
        await self.settle()
        with patch.object(clock, "STALL", math.inf):
            self.clock.move_to(self.clock.time + seconds)
            self.play.clock.steady()
        await self.settle()

    def query(self, job, *args):
        """Run a store function, or SQL, on the database from outside."""
        with self._outside as db:
            return db.execute(job, args).fetchall() if isinstance(job, str) else job(db, *args)

    def configure(self, **settings):
        self.query(servers.save, GUILD, self.query(servers.load, GUILD).but(**settings))

    @property
    def id(self):
        """The id of the newest game, or None."""
        return self.query("SELECT max(id) FROM games")[0][0]

    @property
    def match(self):
        """The newest game, as it is stored."""
        return self.query(games.load, self.id)

    @property
    def moves(self):
        return [move for (move,) in self.query("SELECT move FROM moves ORDER BY game_id, number")]

    async def open(self, host, rules=None, target=None, opening=None, **options):
        typed = TypedRules(rules, target, opening)
        table = await self.games.start(host, PlainVenue(), StartOptions(typed, **options))
        await self.settle()
        return table

    async def start(self, host, *others, computers=0, **options):
        """Open a lobby, seat the others and then the computers, and begin. The host goes first."""
        await self.open(host, **options)
        for actor in others:
            await self.games.join(actor, self.id)
        for _ in range(computers):
            await self.games.add_computer(host, self.id)
        await self.games.begin(host, self.id)

    async def rematch(self, actor, game_id=None):
        return await self.games.rematch(actor, PlainVenue(), game_id or self.id)

    async def seat_late(self, newcomer, let_in_by):
        await self.games.ask_for_seat(newcomer, self.id)
        await self.games.let_in(let_in_by, self.id, newcomer.user_id, card_id=0)

    async def select(self, actor, keep):
        """Tap dice until exactly `keep` is selected."""
        match = self.match
        for index in set(indexes_of(match.game, keep)) ^ set(match.selection):
            await self.games.toggle(actor, match.id, match.position, index)

    async def press(self, actor, move, keep=None):
        """Look at the roll for a moment, select `keep` if it is given, and press the move's button."""
        await self.wait(timing.UNSEEN + 0.01 if self.match.game.turn.rolls else 0)
        if keep:
            await self.select(actor, keep)
        match = self.match
        await self.games.press(actor, match.id, MoveButton(match.position, move, shown=match.selected_dice))

    async def roll(self, actor, dice, keep=""):
        """Keep some dice, such as "115", and roll. `dice` is what comes up."""
        self.chance.script(dice)
        await self.press(actor, Roll, read_dice(keep))

    async def bank(self, actor, keep=""):
        await self.press(actor, Bank, read_dice(keep))

    async def turn(self, actor, dice, keep=""):
        """Play a turn of one roll: bank `keep` from `dice`, or farkle if there is no keep."""
        await self.roll(actor, dice)
        if keep:
            await self.bank(actor, keep)

    async def play_out(self, *actors):
        """Play the game to its end, with people choosing as a Medium computer does."""
        by_id = {actor.user_id: actor for actor in actors}
        for _ in range(3_000):
            match = self.match
            if not match.is_open:
                return match
            if match.computer_up:
                await self.wait(timing.COMPUTER_PACE)
                continue
            move = choose(Level.MEDIUM, match.game, self.chance.rng)
            keep = () if isinstance(move, Piggyback) else move.keep
            await self.press(by_id[match.person_up.user_id], type(move), keep)
        raise AssertionError("the game did not end")
