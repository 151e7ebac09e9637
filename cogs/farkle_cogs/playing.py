"""Playing a game: the board's buttons, and `/farkle board`, `leave` and `stop`."""

from collections.abc import Callable

from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.threads import require_access
from farkle_bot.engine.moves import Bank, Move, Piggyback, Roll, read_dice
from farkle_bot.engine.scoring import Dice
from farkle_bot.model import actions, cards, votes
from farkle_bot.model.match import Status
from farkle_bot.ui.game import notices, seats
from farkle_cogs.base import FarkleCog, action, command, has_permission


class Playing(FarkleCog):
    @action("die")
    async def toggle(self, reply: Reply, game_id: int, position: str, index: int) -> None:
        await self.click(reply, game_id, lambda match: actions.toggle(match, reply.user_id, position, index))

    @action("keep")
    async def keep_and_roll(self, reply: Reply, game_id: int, position: str, dice: str) -> None:
        await self._press(reply, game_id, position, Roll, read_dice(dice))

    @action("roll")
    async def roll(self, reply: Reply, game_id: int, position: str, shown: str = "") -> None:
        await self._press(reply, game_id, position, Roll, shown=read_dice(shown))

    @action("bank")
    async def bank(self, reply: Reply, game_id: int, position: str, shown: str = "") -> None:
        await self._press(reply, game_id, position, Bank, shown=read_dice(shown))

    @action("piggyback")
    async def piggyback(self, reply: Reply, game_id: int, position: str) -> None:
        await self._press(reply, game_id, position, lambda _: Piggyback())

    @command(description="Post this channel's board again, at the bottom")
    async def board(self, reply: Reply) -> None:
        await require_access(reply)
        await self.services.boards.of(await self.table_here(reply)).post(reply)

    @action("wake")
    async def refresh(self, reply: Reply, game_id: int) -> None:
        await self.refresh_board(reply, game_id)

    @command(description="Resign from this channel's game; the others play on")
    async def leave(self, reply: Reply) -> None:
        async with self.change_from_card(reply) as table:
            await table.apply(lambda now: actions.leave(now, reply.user_id))
            await reply.private(seats.left())

    @command(description="Call this channel's game off, as a moderator or with the other players")
    async def stop(self, reply: Reply) -> None:
        async with self.change_from_card(reply) as table:
            is_moderator = has_permission(reply, "manage_messages")
            match = await table.apply(lambda now: votes.stop(now, reply.user_id, is_moderator))
            if match.status is not Status.CALLED_OFF and match.seat_of(reply.user_id) not in match.people:
                await reply.private(seats.stopped_alone())
                return
            card_id = await reply.public(notices.stop_card(match, reply.player))
            if match.is_open:
                await table.update_quietly(lambda now: cards.with_vote_card(now, card_id))

    @action("stop")
    async def agree_to_stop(self, reply: Reply, game_id: int) -> None:
        card_id = reply.message_id or 0
        async with self.change_from_card(reply, game_id) as table:
            await table.update_quietly(
                lambda match: cards.with_vote_card(match, card_id)
            )  # It goes if its vote has lapsed.
            match = await table.apply(lambda match: cards.with_vote_card(votes.agree(match, reply.user_id), card_id))
            await reply.update(notices.stop_card(match, reply.player))

    async def _press(
        self, reply: Reply, game_id: int, position: str, move: Callable[[Dice], Move], keep: Dice = (), shown: Dice = ()
    ) -> None:
        async with self.board_click(reply, game_id) as table:
            await table.press(reply.user_id, position, move, keep, shown)
