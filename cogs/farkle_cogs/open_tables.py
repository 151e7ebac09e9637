"""The buttons that only an open table has. I'm out and Start are those of any sign-up."""

from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.seat_requests import post_request
from farkle_bot.play.open_tables import Arrival
from farkle_bot.ui.tournament import open_table
from farkle_cogs.base import FarkleCog, action


class OpenTables(FarkleCog):
    @action("table-in")
    async def arrive_by_the_card(self, reply: Reply, tournament_id: int) -> None:
        arrival = await self.services.open_tables.arrive(reply.actor, tournament_id)
        await self.services.brackets.of(arrival.tournament).answer(reply)
        if arrival.table:  # It began just before the press.
            await self._tell(reply, arrival)

    @action("table-seat")
    async def arrive(self, reply: Reply, tournament_id: int) -> None:
        await self._tell(reply, await self.services.open_tables.arrive(reply.actor, tournament_id))

    @action("table-off")
    async def ask_to_call_off(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self.services.tournament_actions.load_for_judge(reply.actor, tournament_id)
        await reply.private(open_table.calling_off(tournament))

    @action("table-end")
    async def call_off(self, reply: Reply, tournament_id: int) -> None:
        await self.services.tournament_actions.cancel(reply.actor, tournament_id)
        await reply.update(open_table.called_off())

    async def _tell(self, reply: Reply, arrival: Arrival) -> None:
        table = arrival.table
        if table and arrival.is_asking:
            await post_request(reply, table, self.games, self.services.poster)
            if table.match.location.channel_id == reply.channel_id:
                return
        await reply.private(open_table.arrived(table.match if table else None, is_asking=arrival.is_asking))
