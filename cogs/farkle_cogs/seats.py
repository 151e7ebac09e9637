"""Coming and going: Leave, Away and Back, late seats, and `/farkle games`."""

from farkle_bot.delivery.replies import Reply
from farkle_bot.model import actions, cards, seats
from farkle_bot.model.match import Player
from farkle_bot.model.person import Nudges
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store import games, people
from farkle_bot.ui.game import notices
from farkle_bot.ui.game import seats as screens
from farkle_cogs.base import FarkleCog, action, command


class Seats(FarkleCog):
    @action("leaving")
    async def ask_to_leave(self, reply: Reply, game_id: int) -> None:
        match = (await self.table(reply, game_id)).match
        match.playing_seat(reply.user_id)  # Refuses whoever has no seat to leave.
        await reply.private(screens.leaving(match))

    @action("resign")
    async def resign(self, reply: Reply, game_id: int) -> None:
        async with self.change_from_card(reply, game_id) as table:
            await table.apply(lambda now: actions.leave(now, reply.user_id))
            await reply.update(screens.left())

    @action("away")
    async def go_away(self, reply: Reply, game_id: int, offered_to: int = 0) -> None:
        if offered_to not in (0, reply.user_id):
            raise Refused(Why.NOT_YOUR_OFFER)
        async with self.change_from_card(reply, game_id) as table:
            match = await table.apply(lambda now: seats.go_away(now, reply.user_id))
            await (reply.update if reply.is_on_private_message else reply.private)(screens.gone_away(match))

    @action("back")
    async def come_back(self, reply: Reply, game_id: int) -> None:
        if not reply.is_on_private_message:
            await self.click(reply, game_id, lambda now: seats.come_back(now, reply.user_id))
            return
        async with self.change_from_card(reply, game_id) as table:
            await reply.update(screens.come_back(await table.apply(lambda now: seats.come_back(now, reply.user_id))))

    @action("ask")
    async def ask_for_a_seat(self, reply: Reply, game_id: int) -> None:
        table = await self.table(reply, game_id)
        seats.ask(table.match, reply.user_id)  # A refusal stores nothing of them.
        await self.services.db.write(people.add, table.match.location.guild_id, [reply.player])
        match = await table.update_quietly(lambda now: seats.ask(now, reply.user_id))
        card_id = await reply.public(screens.asking(match, reply.player))
        await table.update_quietly(lambda now: cards.with_seat_card(now, card_id))

    @action("let-in")
    async def let_in(self, reply: Reply, game_id: int, user_id: int) -> None:
        async with self.change_from_card(reply, game_id) as table:
            if (person := await self.services.db.read(people.find, table.match.location.guild_id, user_id)) is None:
                raise Refused(Why.NOT_ASKING)
            newcomer = Player(user_id, person.name, username=person.username)
            match = await table.apply(
                lambda now: seats.let_in(cards.without_seat_card(now, reply.message_id or 0), reply.user_id, newcomer)
            )
            if self.services.boards.of(table).can_be_reached():
                await reply.delete()  # The board tells of it.
            else:  # The board is about to be posted again, in reply to this card.
                await reply.update(notices.moved(match))

    @action("turn-down")
    async def turn_down(self, reply: Reply, game_id: int, user_id: int) -> None:
        table = await self.table(reply, game_id)
        match = await table.update_quietly(
            lambda now: seats.turn_down(cards.without_seat_card(now, reply.message_id or 0), reply.user_id, user_id)
        )
        await reply.update(screens.turned_down(match))

    @command(name="games", description="Your open games, and when the bot mentions you on your turn")
    async def list_games(self, reply: Reply) -> None:
        db, user_id = self.services.db, reply.user_id
        await reply.private(
            screens.own_games(await db.read(games.open_for, user_id), user_id, await db.read(people.nudges_of, user_id))
        )

    @action("nudges")
    async def choose_nudges(self, reply: Reply, choice: Nudges) -> None:
        db = self.services.db
        await db.write(people.set_nudges, reply.user_id, choice)
        self.services.boards.forget_choice(reply.user_id)
        await reply.update(screens.own_games(await db.read(games.open_for, reply.user_id), reply.user_id, choice))
