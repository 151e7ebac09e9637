"""The daily challenge: one private run each, on dice that a whole server shares for a day."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from sqlite3 import Connection
from zoneinfo import ZoneInfo

from farkle_bot.engine import dice
from farkle_bot.engine.game import new_game
from farkle_bot.engine.log import replay
from farkle_bot.engine.moves import Event, TurnEnded
from farkle_bot.engine.turns import apply
from farkle_bot.play import actions, lobby
from farkle_bot.play.refusals import NoGame
from farkle_bot.play.table import Room, Table
from farkle_bot.play.tables import Tables
from farkle_bot.store import daily, games, servers
from farkle_bot.store.daily import TURNS, Day, Run, Streak
from farkle_bot.store.match import Kind, Match, Player

PAGE = 10


@dataclass(frozen=True, slots=True)
class Standing:
    """A day as one person may see it.

    Scores hint at the dice, so until the day closes or their own run ends, `ranking` and `best` are left empty.
    Turn-by-turn points give the dice away, so `best_turns` and `own_turns` wait for the day to close.
    """

    day: Day
    is_open: bool
    run: Match | None
    streak: Streak
    finished: int
    neighbours: tuple[date | None, date | None]
    ranking: tuple[Run, ...] = ()
    page: int = 0
    streaks: tuple[int, ...] = ()
    """The current streak of each run on the page."""
    best: int | None = None
    best_turns: tuple[int, ...] = ()
    own_turns: tuple[int, ...] = ()

    @property
    def still_to_play(self) -> bool:
        return self.is_open and (self.run is None or self.run.is_open)

    @property
    def on_page(self) -> tuple[Run, ...]:
        return self.ranking[self.page * PAGE : (self.page + 1) * PAGE]

    @property
    def own(self) -> Run | None:
        return next((run for run in self.ranking if self.run and run.game_id == self.run.id), None)


class Challenge:
    def __init__(self, room: Room, tables: Tables) -> None:
        self._room = room
        self._tables = tables

    async def today(self, guild_id: int) -> Day:
        """The server's open day. The first to ask freezes its rules and draws its seed."""
        db, now = self._room.db, self._room.clock.now()
        latest = await db.read(daily.latest_day, guild_id)
        if latest and latest.is_open(now):
            return latest
        return await db.write(_open_day, guild_id, now, self._room.chance.seed())

    async def day(self, guild_id: int, on: date | None) -> Day:
        if on is None or (day := await self._room.db.read(daily.load_day, guild_id, on)) is None:
            raise NoGame("This server has no record of that day. `/farkle daily` shows today's challenge.")
        return day

    async def run_of(self, day: Day, user_id: int) -> Table | None:
        """The user's run, ready to be played on if it is unfinished."""
        if (game_id := await self._room.db.read(daily.run_of, day, user_id)) is None:
            return None
        table = await self._tables.get(game_id)
        await table.change(actions.resume)
        return table

    async def begin(self, day: Day, player: Player, channel_id: int, message_id: int) -> Table:
        """Start the player's run, or find the one they have. `message_id` has shown them the seed's hash."""
        draft = Match(
            guild_id=day.guild_id,
            channel_id=channel_id,
            kind=Kind.DAILY,
            rules=day.rules,
            seed=day.seed,
            sealed_until=day.closes_at,
            players=(player,),
        )
        match = self._tables.ready(lobby.begin(draft, self._room.chance))
        return await self._tables.get(await self._room.db.write(_enter, day, match, message_id))

    async def standing(self, day: Day, user_id: int, page: int = 0) -> Standing:
        standing = await self._room.db.read(_standing, day, user_id, page, self._room.clock.now())
        if standing.still_to_play or day.anchor is None:
            return standing
        if (turns := day.best_turns) is None:
            turns = await asyncio.to_thread(play_best_strategy, day, day.anchor)
            await self._room.db.write(daily.save_best_turns, day, turns)
        return replace(standing, best=sum(turns), best_turns=() if standing.is_open else turns)


def next_day(now: float, time_zone: str, previous: date | None) -> tuple[date, float]:
    """The date of a day that opens now, and when it closes. No change of time zone brings a date back."""
    zone = ZoneInfo(time_zone)
    on = datetime.fromtimestamp(now, zone).date()
    if previous and on <= previous:
        on = previous + timedelta(1)
    return on, datetime.combine(on + timedelta(1), time(), zone).timestamp()


def play_best_strategy(day: Day, anchor: int) -> tuple[int, ...]:
    """The points by turn of a player who maximises the expected score and, like people, sees no dice ahead."""
    from farkle_bot.ai.advice import most_points_move  # Loads NumPy.

    game, events = new_game(day.rules, [False]), []
    while not game.over:
        move = most_points_move(game)
        game, happened = apply(game, move, dice.throw(day.seed, anchor, game, move))
        events += happened
    return _points_by_turn(events)


def _points_by_turn(events: Iterable[Event]) -> tuple[int, ...]:
    return tuple(event.banked - event.penalty for event in events if isinstance(event, TurnEnded))


def _open_day(db: Connection, guild_id: int, now: float, seed: bytes) -> Day:
    latest = daily.latest_day(db, guild_id)
    if latest and latest.is_open(now):
        return latest
    settings = servers.load(db, guild_id)
    on, closes_at = next_day(now, settings.time_zone, latest.date if latest else None)
    day = Day(guild_id, on, closes_at, replace(settings.rules, rounds=TURNS, piggyback=False), seed)
    daily.add_day(db, day)
    return day


def _enter(db: Connection, day: Day, match: Match, message_id: int) -> int:
    user_id = match.players[0].user_id or 0
    if (game_id := daily.run_of(db, day, user_id)) is None:
        game_id = games.insert(db, match.but(anchor=daily.fix_anchor(db, day, message_id))).id
        daily.add_run(db, day, user_id, game_id)
    return game_id


def _standing(db: Connection, day: Day, user_id: int, page: int, now: float) -> Standing:
    game_id = daily.run_of(db, day, user_id)
    run = games.load(db, game_id) if game_id else None
    ranking = tuple(daily.ranking(db, day))
    streak = daily.streak(db, day, user_id, now)
    standing = Standing(day, day.is_open(now), run, streak, len(ranking), daily.neighbours(db, day))
    if standing.still_to_play:
        return standing
    standing = replace(standing, ranking=ranking, page=page if 0 <= page * PAGE < len(ranking) else 0)
    streaks = tuple(daily.streak(db, day, each.user_id or 0, now).current for each in standing.on_page)
    own_turns: tuple[int, ...] = ()
    if run and not standing.is_open:
        own_turns = _points_by_turn(event for played in replay(games.load_log(db, run)) for event in played.events)
    return replace(standing, streaks=streaks, own_turns=own_turns)
