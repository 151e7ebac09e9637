"""Carries out a moderator's rulings, unless they play in the tournament or the daily challenge that it would alter.

A sprint and a daily challenge can still be entered after a ruling, so whoever makes one gives up their place first.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from farkle_bot.model import knockout, moderating
from farkle_bot.model.actor import Actor
from farkle_bot.model.daily import Day
from farkle_bot.model.game_commands import GameCommand
from farkle_bot.model.match import ANONYMOUS, Decision, Match, Player
from farkle_bot.model.person import Person
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Entrant, Phase, Tournament
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.daily import Challenge
from farkle_bot.play.finding import Finder
from farkle_bot.play.table import Table
from farkle_bot.play.tournaments import Tournaments
from farkle_bot.store import daily, games, holds, people, tournaments
from farkle_bot.store.database import Database
from farkle_bot.store.holds import Hold


class Removal(NamedTuple):
    table: Table
    before: Match
    player: Player


@dataclass
class Judging:
    db: Database
    clock: Timekeeper
    finder: Finder
    tournaments: Tournaments
    daily: Challenge

    async def skip(self, actor: Actor, game_id: int = 0) -> Table:
        """End a game's current turn."""
        actor.require_moderator()
        table = await self.finder.table_meant(actor, GameCommand.SKIP, game_id)
        await self._rule(table, actor.player, lambda match: moderating.skip(match, actor.user_id))
        return table

    async def remove(self, actor: Actor, user_id: int | None, game_id: int = 0) -> Removal:
        """Take a person out of a game. With no user it is whoever is up."""
        actor.require_moderator()
        table = await self.finder.table_meant(actor, GameCommand.REMOVE, game_id, named_id=user_id or 0)
        before = table.match
        removed = moderating.person_named(before, user_id)
        remove = partial(moderating.remove, moderator_id=actor.user_id, user_id=removed.user_id or 0)
        await self._rule(table, actor.player, remove, can_cost_a_title=True)
        return Removal(table, before, removed)

    async def void(self, actor: Actor, game_id: int) -> Match:
        """Strike a result. With no id it is the one here that the moderator means."""
        actor.require_moderator()
        match = await self.finder.ended_game_meant(actor, GameCommand.VOID, game_id)
        table = await self.finder.tables.get(match.id, actor.guild_id)
        void = partial(moderating.void, moderator_id=actor.user_id)
        return await self._rule(table, actor.player, void, can_cost_a_title=True)

    async def unvoid(self, actor: Actor, game_id: int) -> Match:
        actor.require_moderator()
        table = await self.finder.tables.get(game_id, actor.guild_id)
        return await self._rule(table, actor.player, partial(moderating.unvoid, moderator_id=actor.user_id))

    async def set_off_boards(self, actor: Actor, user_id: int, off: bool, taken_off_by: int = 0) -> Person:
        """Take a person off the boards or put them back. A moderator returns only if they took themselves off."""
        actor.require_moderator()
        if user_id == actor.user_id:
            if not off and taken_off_by != actor.user_id:
                raise Refused(Why.OWN_CASE)
        elif off and not await self.db.read(people.is_off_boards, actor.guild_id, user_id):
            await self._require_no_rival(actor.guild_id, actor.player, user_id)
        return await self.db.write(people.set_off_boards, actor.guild_id, user_id, off)

    async def require_no_stake(self, tournament: Tournament, user_id: int, *, can_cost_a_title: bool = True) -> None:
        """Refuse someone who plays in a tournament, or who would hold the title if it ended without a champion."""
        if tournament.phase is Phase.SIGN_UP or not tournament.is_contest:
            return
        knockout.require_neutral(tournament, user_id)
        if can_cost_a_title and await self.db.read(tournaments.title_depends_on, tournament, user_id):
            raise Refused(Why.OWN_TITLE)
        if await self.db.read(holds.binds, user_id, tournament.guild_id, Hold.TOURNAMENT, tournament.id):
            raise Refused(Why.OWN_TOURNAMENT)
        if any(entrant.user_id is None for entrant in tournament.entrants):
            await self._require_not_erased(tournament.guild_id, user_id)

    async def _rule(
        self, table: Table, moderator: Player, decide: Decision, *, can_cost_a_title: bool = False
    ) -> Match:
        match, db, moderator_id = table.match, self.db, moderator.user_id or 0
        decide(match)  # A ruling that is refused anyway must not cost the moderator their place.
        if any(each.user_id is None and each.name == ANONYMOUS and each.brought_by is None for each in match.players):
            await self._require_not_erased(match.location.guild_id, moderator_id)
        if tournament := await db.read(tournaments.of_game, match):
            await self.require_no_stake(tournament, moderator_id, can_cost_a_title=can_cost_a_title)
            await self._bar_from_tournament(tournament, moderator)
        elif on := await db.read(daily.date_of, match.location.guild_id, match.id):
            await self._give_up_ranked_run(await self.daily.day(match.location.guild_id, on), moderator, match)
        ruled = await table.apply(decide)
        if tournament:
            self.tournaments.announce(await db.read(tournaments.load, tournament.id))
        return ruled

    async def _require_not_erased(self, guild_id: int, user_id: int) -> None:
        """Refuse a moderator who erased their own data here, since an anonymous seat may have been theirs.

        Nothing links such a seat to its person. The only sign of the erasure is the hold on their rating.
        """
        if await self.db.read(holds.binds, user_id, guild_id, Hold.RATING, 0, self.clock.now()):
            raise Refused(Why.MAY_BE_OWN)

    async def _bar_from_tournament(self, tournament: Tournament, moderator: Player) -> None:
        judge = Entrant(moderator.user_id, moderator.name, username=moderator.username)
        await self.db.write(tournaments.change, tournament.id, lambda current: knockout.with_judge(current, judge))

    async def _give_up_ranked_run(self, day: Day, moderator: Player, run: Match) -> None:
        """A judge who has not yet played is given a run that keeps their streak going, but is not ranked."""
        if await self.db.read(daily.has_lost_run, day, moderator.user_id or 0):
            raise Refused(Why.OWN_DAY)
        own = await self.daily.run_of(day, moderator.user_id or 0)
        if own is None and day.is_open(self.clock.now()):
            own = await self.daily.begin(
                day, moderator, run.location.channel_id, day.anchor or 0, run.location.language, by_a_judge=True
            )
        if own and not own.match.setup.by_a_judge:
            raise Refused(Why.OWN_DAY)

    async def _require_no_rival(self, guild_id: int, moderator: Player, user_id: int) -> None:
        """Refuse a moderator who is playing against this person now.

        If the person has a run today, the moderator gives up their own ranked run.
        """
        db, moderator_id = self.db, moderator.user_id or 0
        for tournament in await db.read(tournaments.live_in_server, guild_id):
            if tournament.is_played_by(user_id):
                knockout.require_neutral(tournament, moderator_id)
        open_games = [match for match in await db.read(games.open_for, user_id) if match.location.guild_id == guild_id]
        if any(match.game and match.seat_of(moderator_id) is not None for match in open_games):
            raise Refused(Why.OWN_GAME)
        day = await db.read(daily.latest_day, guild_id, now := self.clock.now())
        if day and day.is_open(now) and (run := await self.daily.run_of(day, user_id)):
            await self._give_up_ranked_run(day, moderator, run.match)
