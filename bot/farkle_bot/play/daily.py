"""Opens each server's daily challenge, seats its runs, and says how a day stands."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date
from sqlite3 import Connection

from farkle_bot.engine import dice
from farkle_bot.engine.game import new_game
from farkle_bot.engine.log import replay
from farkle_bot.engine.moves import Event, TurnEnded
from farkle_bot.engine.turns import apply
from farkle_bot.model import actions, lobby, timing
from farkle_bot.model.actor import Actor
from farkle_bot.model.channels import require_game_channel
from farkle_bot.model.daily import PAGE, TURNS, Day, Run, Standing, Streak, next_day, streak
from farkle_bot.model.location import Location, Reach
from farkle_bot.model.match import Kind, Match, Player
from farkle_bot.model.match_parts import DiceSource, Setup
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.heavy import Asker, HeavyWork
from farkle_bot.play.table import Table
from farkle_bot.play.tables import Tables
from farkle_bot.store import daily, games, people, servers
from farkle_bot.store.database import Database


@dataclass
class Challenge:
    db: Database
    clock: Timekeeper
    chance: Chance
    tables: Tables
    heavy: HeavyWork

    async def today(self, guild_id: int) -> Day:
        """Return the server's open day. The first to ask freezes its rules and draws its seed."""
        now = self.clock.now()
        latest = await self.db.read(daily.latest_day, guild_id, now)
        if latest and latest.is_open(now):
            return latest
        return await self.db.write(_open_day, guild_id, now, self.chance.seed())

    async def day_to_play(self, actor: Actor) -> Day:
        """Return today, in a game channel or in the news channel. A run is private, so it disturbs no reader."""
        settings = await self.db.read(servers.load, actor.require_the_bot())
        if actor.channel_id != settings.news_channel:
            require_game_channel(actor, settings)
        return await self.today(actor.guild_id)

    async def day(self, guild_id: int, on: date | None) -> Day:
        day = await self.db.read(daily.load_day, guild_id, on) if on else None
        if day is None:
            raise Refused(Why.NO_SUCH_DAY)
        return day

    async def day_of_run(self, guild_id: int, game_id: int) -> Day:
        return await self.day(guild_id, await self.db.read(daily.date_of, guild_id, game_id))

    async def run_of(self, day: Day, user_id: int) -> Table | None:
        game_id = await self.db.read(daily.run_of, day, user_id)
        return await self.tables.get(game_id) if game_id else None

    async def begin(
        self, day: Day, player: Player, channel_id: int, message_id: int, language: str, *, by_a_judge: bool = False
    ) -> Table:
        """Start the player's run, or find the one they have. `message_id` has shown them the seed's hash."""
        draft = Match(
            kind=Kind.DAILY,
            rules=day.rules,
            players=(player,),
            location=Location(guild_id=day.guild_id, channel_id=channel_id, reach=Reach.PRIVATE, language=language),
            dice=DiceSource(seed=day.seed, sealed_until=day.closes_at),
            setup=Setup(by_a_judge=by_a_judge),
        )
        match = timing.started(lobby.begin(draft, self.chance.first_seat), self.clock.moment())
        return await self.tables.get(await self.db.write(_enter, day, match, message_id))

    async def standing(self, day: Day, user_id: int, page: int = 0) -> Standing:
        standing = await self.db.read(_standing, day, user_id, page, self.clock.now())
        if standing.still_to_play or day.anchor is None:
            return standing
        if day.best_turns is None:
            must_queue = self.heavy.is_busy  # Then the card goes without the best score this once.
            playing = self.tables.background.start(self.play_best(day, user_id))
            if not must_queue:
                await playing
                day = await self.day(day.guild_id, day.date)
        turns = day.best_turns or ()
        return replace(standing, best=sum(turns) if turns else None, best_turns=() if standing.is_open else turns)

    @asynccontextmanager
    async def sharing(self, actor: Actor, on: date) -> AsyncIterator[tuple[Standing, Run]]:
        """Let the actor post their result once. If posting it fails, they may try again."""
        require_game_channel(actor, await self.db.read(servers.load, actor.require_the_bot()))
        standing = await self.standing(await self.day(actor.guild_id, on), actor.user_id)
        if standing.own is None:
            raise Refused(Why.NO_RUN)
        if not await self.db.write(daily.mark_shared, standing.own.game_id, standing.sharing):
            raise Refused(Why.ALREADY_SHARED)
        try:
            yield standing, standing.own
        except Exception:
            await self.db.write(daily.mark_shared, standing.own.game_id, standing.own.shared)
            raise

    async def end_runs(self, day: Day) -> None:
        """End the runs of a closed day whose alarms have not yet gone off, so that its ranking is complete."""
        for game_id in await self.db.read(daily.open_runs, day):
            table = await self.tables.get(game_id)
            await table.apply(lambda match: actions.abandon(match) if match.is_open else match)

    async def play_best(self, day: Day, asker_id: int) -> None:
        """Store the best strategy's turns, if the day needs them and the queue has room."""
        if day.anchor and day.best_turns is None:
            with suppress(Refused):
                turns = await self.heavy.run(Asker(day.guild_id, asker_id), play_best_strategy, day, day.anchor)
                await self.db.write(daily.save_best_turns, day, turns)


def play_best_strategy(day: Day, anchor: int) -> tuple[int, ...]:
    """Return the points by turn of a player who maximises the expected score and, like people, sees no dice ahead."""
    from farkle_bot.ai.advice import most_points_move  # This loads NumPy.

    game = new_game(day.rules, [False])
    events: list[Event] = []
    while not game.over:
        move = most_points_move(game)
        game, happened = apply(game, move, dice.throw(day.seed, anchor, game, move))
        events += happened
    return _points_by_turn(events)


def _points_by_turn(events: Iterable[Event]) -> tuple[int, ...]:
    return tuple(event.banked - event.penalty for event in events if isinstance(event, TurnEnded))


def _open_day(db: Connection, guild_id: int, now: float, seed: bytes) -> Day:
    latest = daily.latest_day(db, guild_id, now)
    if latest and latest.is_open(now):
        return latest
    settings = servers.load(db, guild_id)
    on, closes_at = next_day(now, settings.time_zone, latest.date if latest else None)
    day = Day(guild_id, on, closes_at, settings.rules.for_a_run(TURNS), seed)
    daily.add_day(db, day)
    return day


def _enter(db: Connection, day: Day, match: Match, message_id: int) -> int:
    user_id = match.players[0].user_id or 0
    if (game_id := daily.run_of(db, day, user_id)) is None:
        if daily.has_lost_run(db, day, user_id):
            raise Refused(Why.RUN_WAS_LOST)
        game_id = games.insert(db, match.with_dice(anchor=daily.fix_anchor(db, day, message_id))).id
        daily.add_run(db, day, user_id, game_id)
    return game_id


def _standing(db: Connection, day: Day, user_id: int, page: int, now: float) -> Standing:
    game_id = daily.run_of(db, day, user_id)
    run = games.load(db, game_id) if game_id else None
    ranking = tuple(daily.ranking(db, day))

    def streak_of(person: int) -> Streak:
        return streak(daily.days_completed(db, day, person), day, now)

    standing = Standing(day, day.is_open(now), run, streak_of(user_id), len(ranking), daily.neighbours(db, day, now))
    if standing.still_to_play:
        return standing
    standing = replace(standing, ranking=ranking, page=page if 0 <= page * PAGE < len(ranking) else 0)
    streaks = tuple(streak_of(each.user_id or 0).current for each in standing.on_page)
    own_turns: tuple[int, ...] = ()
    if run and not standing.is_open:
        own_turns = _points_by_turn(event for played in replay(games.load_log(db, run)) for event in played.events)
    return replace(
        standing, streaks=streaks, own_turns=own_turns, off_boards=people.is_off_boards(db, day.guild_id, user_id)
    )
