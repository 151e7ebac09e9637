"""The controls on a tournament's sign-up sheet, bracket or sprint table."""

from collections.abc import Callable

from farkle_bot.delivery.languages import of_reader
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.threads import can_have_threads, require_access
from farkle_bot.model import knockout, schedule
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Cause, Tournament
from farkle_bot.play import sprints
from farkle_bot.store import tournaments
from farkle_bot.ui.tournament import organising
from farkle_bot.ui.tournament.bracket import round_card
from farkle_bot.ui.tournament.screens import tournament_card
from farkle_cogs.base import FarkleCog, action, has_permission, require_permission


class Tournaments(FarkleCog):
    @action("cup-join")
    async def join(self, reply: Reply, tournament_id: int) -> None:
        await self._click(reply, await self._load(reply, tournament_id), lambda now: knockout.join(now, reply.entrant))

    @action("cup-leave")
    async def leave(self, reply: Reply, tournament_id: int) -> None:
        await self._click(reply, await self._load(reply, tournament_id), lambda now: knockout.leave(now, reply.user_id))

    @action("cup-size")
    async def choose_size(self, reply: Reply, tournament_id: int) -> None:
        try:
            tournament = await self._as_organiser(reply, tournament_id)
        except Refused:  # The menu shows the refused choice until it is drawn again.
            self.services.brackets.of(await self._load(reply, tournament_id)).show(again=True)
            raise
        await self._click(reply, tournament, lambda now: knockout.resize(now, int(reply.values[0])))

    @action("cup-start")
    async def begin(self, reply: Reply, tournament_id: int) -> None:
        tournament, threads = await self._as_organiser(reply, tournament_id), can_have_threads(reply.interaction)
        await require_access(reply)
        lot, clock = self.services.chance.rng, self.services.clock
        await self._click(reply, tournament, lambda now: schedule.begin(now, lot, threads, clock.now()))

    @action("sprint-play")
    async def play(self, reply: Reply, tournament_id: int) -> None:
        services, now, lot = self.services, self.services.clock.moment(), self.services.chance.first_seat
        await self._load(reply, tournament_id)
        sprint = await services.db.write(
            sprints.enter, tournament_id, reply.player, of_reader(reply.interaction), now, lot
        )
        run = services.tournaments.announce(sprint).run_of(reply.user_id)
        await services.boards.of(await self.games.table(reply.actor, run.game_id if run else 0)).post(reply)

    @action("cup-bracket")
    async def show_bracket(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._load(reply, tournament_id)
        await reply.private(tournament_card(tournament, self.services.clock.moment(), reader_id=reply.user_id))

    @action("cup-round")
    async def show_round(self, reply: Reply, tournament_id: int, number: int = -1) -> None:
        """The first release had a menu in place of the buttons."""
        tournament = await self._load(reply, tournament_id)
        await reply.private(round_card(tournament, int(reply.values[0]) if reply.values else number))

    @action("cup-withdraw")
    async def ask_to_withdraw(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._load(reply, tournament_id)
        knockout.contender(tournament, reply.user_id)
        await reply.private(organising.withdrawal(tournament))

    @action("cup-quit")
    async def withdraw(self, reply: Reply, tournament_id: int) -> None:
        await self._load(reply, tournament_id)
        await self.services.tournaments.change(tournament_id, lambda now: knockout.withdraw(now, reply.user_id))
        await reply.update(organising.withdrawn())

    @action("cup-organise")
    async def organise(self, reply: Reply, tournament_id: int) -> None:
        await reply.private(organising.controls(await self._as_judge(reply, tournament_id)))

    @action("cup-remove")
    async def remove(self, reply: Reply, tournament_id: int, _menu: int) -> None:
        before, user_id = await self._as_organiser(reply, tournament_id), int(reply.values[0])
        try:
            number = knockout.contender(before, user_id)
            if user_id != reply.user_id:
                await self.services.judging.require_no_stake(before, reply.user_id)
            after = await self.services.tournaments.remove(tournament_id, reply.entrant, user_id)
        except Refused:
            await reply.reset_menus()
            raise
        await reply.update(organising.controls(after))
        await reply.public(organising.removed(before, reply.player.name, number))

    @action("cup-cancel")
    async def ask_to_cancel(self, reply: Reply, tournament_id: int) -> None:
        await reply.update(organising.cancellation(await self._as_judge(reply, tournament_id)))

    @action("cup-end")
    async def cancel(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._as_judge(reply, tournament_id)
        cause = Cause.ORGANISER if tournament.organiser.user_id == reply.user_id else Cause.MODERATOR
        await self.services.tournaments.cancel(tournament_id, cause, reply.user_id)
        await reply.update(organising.cancelled())

    async def _load(self, reply: Reply, tournament_id: int) -> Tournament:
        tournament = await self.services.db.read(tournaments.load, tournament_id)
        if tournament.guild_id != reply.guild_id:
            raise Refused(Why.NO_SUCH_TOURNAMENT)
        return tournament

    async def _as_organiser(self, reply: Reply, tournament_id: int) -> Tournament:
        tournament = await self._load(reply, tournament_id)
        knockout.require_live(tournament)
        if tournament.night_id:
            require_permission(reply, "manage_messages" if has_permission(reply, "manage_messages") else "manage_guild")
        elif tournament.organiser.user_id != reply.user_id and not has_permission(reply, "manage_messages"):
            raise Refused(Why.NOT_ORGANISER, name=tournament.organiser.name)
        return tournament

    async def _as_judge(self, reply: Reply, tournament_id: int) -> Tournament:
        tournament = await self._as_organiser(reply, tournament_id)
        await self.services.judging.require_no_stake(tournament, reply.user_id)
        return tournament

    async def _click(self, reply: Reply, tournament: Tournament, decide: Callable[[Tournament], Tournament]) -> None:
        await self.services.brackets.of(await self.services.tournaments.change(tournament.id, decide)).answer(reply)
