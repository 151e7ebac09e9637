"""Everything that a person can do to a tournament once it is open. Each action does its own checking."""

from dataclasses import dataclass

from farkle_bot.model import knockout, schedule
from farkle_bot.model.actor import Actor
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Cause, Tournament
from farkle_bot.play import sprints
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.judging import Judging
from farkle_bot.play.tournaments import Tournaments
from farkle_bot.store import tournaments
from farkle_bot.store.database import Database


@dataclass
class TournamentActions:
    db: Database
    clock: Timekeeper
    chance: Chance
    tournaments: Tournaments
    judging: Judging

    async def load(self, actor: Actor, tournament_id: int) -> Tournament:
        tournament = await self.db.read(tournaments.load, tournament_id)
        if tournament.guild_id != actor.require_the_bot():
            raise Refused(Why.NO_SUCH_TOURNAMENT)
        return tournament

    async def load_for_contender(self, actor: Actor, tournament_id: int) -> Tournament:
        tournament = await self.load(actor, tournament_id)
        knockout.contender(tournament, actor.user_id)
        return tournament

    async def load_for_organiser(self, actor: Actor, tournament_id: int) -> Tournament:
        """A moderator may organise any tournament. A night's has no organiser of its own, so an admin may too."""
        tournament = await self.load(actor, tournament_id)
        knockout.require_live(tournament)
        if actor.is_moderator:
            return tournament
        if tournament.night_id:
            actor.require_admin()
        elif tournament.organiser.user_id != actor.user_id:
            raise tournament.refusal(Why.NOT_ORGANISER, name=tournament.organiser.name)
        return tournament

    async def load_for_judge(self, actor: Actor, tournament_id: int) -> Tournament:
        """A judge is an organiser who has no stake in the result."""
        tournament = await self.load_for_organiser(actor, tournament_id)
        await self.judging.require_no_stake(tournament, actor.user_id)
        return tournament

    async def join(self, actor: Actor, tournament_id: int) -> Tournament:
        await self.load(actor, tournament_id)
        return await self.tournaments.change(tournament_id, lambda current: knockout.join(current, actor.entrant))

    async def leave(self, actor: Actor, tournament_id: int) -> Tournament:
        await self.load(actor, tournament_id)
        return await self.tournaments.change(tournament_id, lambda current: knockout.leave(current, actor.user_id))

    async def withdraw(self, actor: Actor, tournament_id: int) -> None:
        await self.load(actor, tournament_id)
        await self.tournaments.change(tournament_id, lambda current: knockout.withdraw(current, actor.user_id))

    async def enter_sprint(self, actor: Actor, tournament_id: int, language: str) -> int:
        """Return the game id of the actor's run, which begins now unless they have one."""
        await self.load(actor, tournament_id)
        sprint = await self.db.write(
            sprints.enter, tournament_id, actor.player, language, self.clock.moment(), self.chance.first_seat
        )
        run = self.tournaments.announce(sprint).run_of(actor.user_id)
        return run.game_id if run else 0

    async def resize(self, actor: Actor, tournament_id: int, table_size: int) -> Tournament:
        await self.load_for_organiser(actor, tournament_id)
        return await self.tournaments.change(tournament_id, lambda current: knockout.resize(current, table_size))

    async def begin(self, actor: Actor, tournament_id: int, threads: bool) -> Tournament:
        await self.load_for_organiser(actor, tournament_id)
        return await self.tournaments.change(
            tournament_id, lambda current: schedule.begin(current, self.chance.rng, threads, self.clock.now())
        )

    async def remove(self, actor: Actor, tournament_id: int, user_id: int) -> tuple[Tournament, int]:
        """Return the tournament without this person, and their number in it."""
        tournament = await self.load_for_organiser(actor, tournament_id)
        number = knockout.contender(tournament, user_id)
        if user_id != actor.user_id:
            await self.judging.require_no_stake(tournament, actor.user_id)
        return await self.tournaments.remove(tournament_id, actor.entrant, user_id), number

    async def cancel(self, actor: Actor, tournament_id: int) -> None:
        tournament = await self.load_for_judge(actor, tournament_id)
        cause = Cause.ORGANISER if tournament.organiser.user_id == actor.user_id else Cause.MODERATOR
        await self.tournaments.cancel(tournament_id, cause, actor.user_id)
