"""A server's leaderboards, seasons and profiles, and the people who are on them."""

from dataclasses import dataclass
from datetime import date

from farkle_bot.engine.parsing import tidy
from farkle_bot.league.boards import By
from farkle_bot.model.actor import Actor
from farkle_bot.model.match import Player
from farkle_bot.model.person import Person
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import Page, Profile, Query, Sheet
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.heavy import Asker, HeavyWork
from farkle_bot.play.names import Names
from farkle_bot.store import daily, people
from farkle_bot.store.database import Database
from farkle_bot.store.league import leaderboards, profiles, recounts, seasons, spreadsheet

_RUNS_OFFERED = 7


@dataclass
class Leagues:
    db: Database
    clock: Timekeeper
    heavy: HeavyWork
    names: Names

    async def page(self, actor: Actor, query: Query) -> Page:
        await self._begin_recount(actor.require_the_bot())
        return await self.db.read(leaderboards.page, actor.guild_id, query, actor.user_id, self.clock.now())

    async def profile(self, actor: Actor, subject: Player) -> Profile:
        user_id = subject.user_id or 0
        if not actor.guild_id and user_id != actor.user_id:
            raise Refused(Why.ONLY_OWN_STATS)
        await self.names.see(actor.guild_id, subject)
        await self._begin_recount(actor.guild_id)
        profile = await self.db.read(profiles.load, actor.guild_id, user_id, actor.user_id, self.clock.now())
        if profile is None:
            raise Refused(Why.NO_GAMES_YET, name=subject.name)
        return profile

    async def achievements(self, actor: Actor, user_id: int) -> int:
        if user_id != actor.user_id:
            actor.require_the_bot()
        return await self.db.read(profiles.feats, actor.guild_id, user_id)

    async def start_season(self, actor: Actor, number: int) -> None:
        actor.require_admin()
        await self.db.write(seasons.begin, actor.guild_id, number, self.clock.now())

    async def export(self, actor: Actor, period: str) -> tuple[Page, Sheet]:
        """Return the period's ratings, and a row for each person who played in it."""
        actor.require_admin()
        page = await self.page(actor, Query(By.RATING, period))
        sheet = await self.heavy.read(
            Asker.of(actor), spreadsheet.sheet, actor.guild_id, page.query.period, self.clock.now()
        )
        if not sheet.rows:
            raise Refused(Why.NOTHING_TO_EXPORT)
        return page, sheet

    async def search(self, guild_id: int, typed: str) -> list[Person]:
        return await self.db.read(people.search, guild_id, typed)

    async def member_to_judge(self, actor: Actor, typed: str) -> tuple[Person, list[tuple[date, int]]]:
        """Return the one person whom a moderator means, with the date and game id of their latest daily runs."""
        actor.require_moderator()
        found = await self.search(actor.guild_id, typed)
        wanted = tidy(typed).lstrip("@")
        if exact := [person for person in found if wanted in (tidy(person.name), tidy(person.username))]:
            found = exact
        if not found:
            raise Refused(Why.NO_SUCH_PLAYER)
        if len(found) > 1:
            raise Refused(Why.WHICH_PLAYER, n=len(found))
        return found[0], await self.db.read(daily.latest_runs, actor.guild_id, found[0].user_id, _RUNS_OFFERED)

    async def _begin_recount(self, guild_id: int) -> None:
        """Begin any recount that a server's figures need. A short one is over when this returns."""
        if await self.db.read(recounts.is_behind, guild_id):
            await self.db.write(recounts.catch_up, guild_id)
