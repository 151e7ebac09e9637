"""The controls on a tournament's sign-up sheet, bracket or sprint table."""

from farkle_bot.delivery.languages import of_reader
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.threads import can_have_threads, require_access
from farkle_bot.model.refusals import Refused
from farkle_bot.play.tournament_actions import TournamentActions
from farkle_bot.ui.tournament import organising
from farkle_bot.ui.tournament.bracket import round_card
from farkle_bot.ui.tournament.screens import tournament_card
from farkle_cogs.base import FarkleCog, action


class Tournaments(FarkleCog):
    @property
    def _actions(self) -> TournamentActions:
        return self.services.tournament_actions

    @action("cup-join")
    async def join(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._actions.join(reply.actor, tournament_id)
        await self.services.brackets.of(tournament).answer(reply)

    @action("cup-leave")
    async def leave(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._actions.leave(reply.actor, tournament_id)
        await self.services.brackets.of(tournament).answer(reply)

    @action("cup-size")
    async def choose_size(self, reply: Reply, tournament_id: int) -> None:
        try:
            tournament = await self._actions.resize(reply.actor, tournament_id, int(reply.values[0]))
        except Refused:  # The menu shows the refused choice until it is drawn again.
            self.services.brackets.of(await self._actions.load(reply.actor, tournament_id)).show(again=True)
            raise
        await self.services.brackets.of(tournament).answer(reply)

    @action("cup-start")
    async def begin(self, reply: Reply, tournament_id: int) -> None:
        await self._actions.load_for_organiser(reply.actor, tournament_id)  # Only they are told what the bot lacks.
        await require_access(reply)
        tournament = await self._actions.begin(reply.actor, tournament_id, can_have_threads(reply.interaction))
        await self.services.brackets.of(tournament).answer(reply)

    @action("sprint-play")
    async def play(self, reply: Reply, tournament_id: int) -> None:
        game_id = await self._actions.enter_sprint(reply.actor, tournament_id, of_reader(reply.interaction))
        await self.services.boards.of(await self.games.table(reply.actor, game_id)).post(reply)

    @action("cup-bracket")
    async def show_bracket(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._actions.load(reply.actor, tournament_id)
        await reply.private(tournament_card(tournament, self.services.clock.moment(), reader_id=reply.user_id))

    @action("cup-round")
    async def show_round(self, reply: Reply, tournament_id: int, number: int) -> None:
        await reply.private(round_card(await self._actions.load(reply.actor, tournament_id), number))

    @action("cup-withdraw")
    async def ask_to_withdraw(self, reply: Reply, tournament_id: int) -> None:
        await reply.private(organising.withdrawal(await self._actions.load_for_contender(reply.actor, tournament_id)))

    @action("cup-quit")
    async def withdraw(self, reply: Reply, tournament_id: int) -> None:
        await self._actions.withdraw(reply.actor, tournament_id)
        await reply.update(organising.withdrawn())

    @action("cup-organise")
    async def organise(self, reply: Reply, tournament_id: int) -> None:
        await reply.private(organising.controls(await self._actions.load_for_judge(reply.actor, tournament_id)))

    @action("cup-remove")
    async def remove(self, reply: Reply, tournament_id: int, _menu: int) -> None:
        before = await self._actions.load_for_organiser(reply.actor, tournament_id)
        try:
            after, number = await self._actions.remove(reply.actor, tournament_id, int(reply.values[0]))
        except Refused:
            await reply.reset_menus()
            raise
        await reply.update(organising.controls(after))
        await reply.public(organising.removed(before, reply.player.name, number))

    @action("cup-cancel")
    async def ask_to_cancel(self, reply: Reply, tournament_id: int) -> None:
        await reply.update(organising.cancellation(await self._actions.load_for_judge(reply.actor, tournament_id)))

    @action("cup-end")
    async def cancel(self, reply: Reply, tournament_id: int) -> None:
        await self._actions.cancel(reply.actor, tournament_id)
        await reply.update(organising.cancelled())
