"""Carries out a moderator's rulings, unless they play in the tournament or the daily challenge that it would alter.

A sprint and a daily challenge can still be entered after a ruling, so whoever makes one gives up their place first.
"""

from dataclasses import dataclass

from farkle_bot.model import knockout, moderating
from farkle_bot.model.daily import Day
from farkle_bot.model.match import Decision, Match, Player
from farkle_bot.model.person import Person
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Entrant, Tournament
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.daily import Challenge
from farkle_bot.play.table import Table
from farkle_bot.play.tournaments import Tournaments
from farkle_bot.store import daily, games, people, tournaments
from farkle_bot.store.database import Database


@dataclass
class Judging:
    db: Database
    clock: Timekeeper
    tournaments: Tournaments
    daily: Challenge

    async def skip(self, table: Table, moderator: Player) -> Match:
        return await self._rule(table, moderator, lambda match: moderating.skip(match, moderator.user_id or 0))

    async def remove(self, table: Table, moderator: Player, user_id: int) -> Match:
        return await self._rule(
            table, moderator, lambda match: moderating.remove(match, moderator.user_id or 0, user_id)
        )

    async def void(self, table: Table, moderator: Player) -> Match:
        if await self.db.read(tournaments.title_depends_on, table.match, moderator.user_id or 0):
            raise Refused(Why.OWN_TITLE)
        return await self._rule(table, moderator, lambda match: moderating.void(match, moderator.user_id or 0))

    async def unvoid(self, table: Table, moderator: Player) -> Match:
        return await self._rule(table, moderator, lambda match: moderating.unvoid(match, moderator.user_id or 0))

    async def set_off_boards(self, guild_id: int, moderator: Player, user_id: int, off: bool) -> Person:
        if off and user_id != moderator.user_id and not await self.db.read(people.is_off_boards, guild_id, user_id):
            await self._require_no_rival(guild_id, moderator, user_id)
        return await self.db.write(people.set_off_boards, guild_id, user_id, off)

    async def _rule(self, table: Table, moderator: Player, decide: Decision) -> Match:
        match, db = table.match, self.db
        decide(match)  # A ruling that is refused anyway must not cost the moderator their place.
        if tournament := await db.read(tournaments.of_game, match):
            await self._judge_tournament(tournament, moderator)
        elif on := await db.read(daily.date_of, match.guild_id, match.id):
            await self._judge_day(await self.daily.day(match.guild_id, on), moderator, match)
        ruled = await table.change(decide)
        if tournament:
            self.tournaments.announce(await db.read(tournaments.load, tournament.id))
        return ruled

    async def _judge_tournament(self, tournament: Tournament, moderator: Player) -> None:
        judge = Entrant(moderator.user_id, moderator.name, username=moderator.username)
        await self.db.write(tournaments.change, tournament.id, lambda now: knockout.with_judge(now, judge))

    async def _judge_day(self, day: Day, moderator: Player, run: Match) -> None:
        """A judge who has not yet played is given a run that keeps their streak going, but is not ranked."""
        own = await self.daily.run_of(day, moderator.user_id or 0)
        if own is None and day.is_open(self.clock.now()):
            own = await self.daily.begin(day, moderator, run.channel_id, day.anchor or 0, run.language, by_a_judge=True)
        if own and not own.match.by_a_judge:
            raise Refused(Why.OWN_DAY)

    async def _require_no_rival(self, guild_id: int, moderator: Player, user_id: int) -> None:
        """Refuse a moderator who is playing against this person now."""
        db, moderator_id = self.db, moderator.user_id or 0
        for tournament in await db.read(tournaments.live_in_server, guild_id):
            if tournament.is_played_by(user_id):
                knockout.require_neutral(tournament, moderator_id)
        open_games = [match for match in await db.read(games.open_for, user_id) if match.guild_id == guild_id]
        if any(match.game and match.seat_of(moderator_id) is not None for match in open_games):
            raise Refused(Why.OWN_GAME)
        day = await db.read(daily.latest_day, guild_id, now := self.clock.now())
        if day and day.is_open(now) and (run := await self.daily.run_of(day, user_id)):
            await self._judge_day(day, moderator, run.match)
