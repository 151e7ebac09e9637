"""Playing a game: the board's buttons, and `/farkle board`, `leave` and `stop`."""

from farkle_bot.delivery import pads
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.threads import require_access
from farkle_bot.engine.moves import Bank, Piggyback, Roll, read_dice
from farkle_bot.model.actions import MoveButton
from farkle_bot.model.game_commands import GameCommand
from farkle_bot.model.location import Reach
from farkle_bot.model.match import Status
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.ui.game import notices, seats
from farkle_cogs.base import FarkleCog, action, command


class Playing(FarkleCog):
    @action("die")
    async def toggle(self, reply: Reply, game_id: int, position: str, index: int) -> None:
        await self.on_board(reply, self.games.toggle, game_id, position, index)

    @action("keep")
    async def keep_and_roll(self, reply: Reply, game_id: int, position: str, dice: str) -> None:
        await self.on_board(reply, self.games.press, game_id, MoveButton(position, Roll, keep=read_dice(dice)))

    @action("roll")
    async def roll(self, reply: Reply, game_id: int, position: str, shown: str = "") -> None:
        await self.on_board(reply, self.games.press, game_id, MoveButton(position, Roll, shown=read_dice(shown)))

    @action("bank")
    async def bank(self, reply: Reply, game_id: int, position: str, shown: str = "") -> None:
        await self.on_board(reply, self.games.press, game_id, MoveButton(position, Bank, shown=read_dice(shown)))

    @action("piggyback")
    async def piggyback(self, reply: Reply, game_id: int, position: str) -> None:
        await self.on_board(reply, self.games.press, game_id, MoveButton(position, Piggyback))

    @command(description="Post a game's board again, or bring back your private game or score pad")
    async def board(self, reply: Reply) -> None:
        if pad := await self.services.pads.to_bring_back(reply.actor):
            await pads.post(reply, pad, self.services.boards.faces)
            if reply.reach is not Reach.PRIVATE:  # Otherwise the others still need the old message.
                await self.services.pads.note_moved(pad.id, reply.interaction.id)
        else:
            await self.post_board(reply, game_id=0)

    @action(GameCommand.BOARD)
    async def post_board(self, reply: Reply, game_id: int) -> None:
        table = await self.finder.table_meant(reply.actor, GameCommand.BOARD, game_id)
        if not table.match.location.is_private:  # A private board needs no permission, and its result may be shared.
            await require_access(reply)
            if not table.match.is_open:
                raise Refused(Why.GAME_OVER)
        await self.services.boards.of(table).post(reply)

    @action("wake")
    async def refresh(self, reply: Reply, game_id: int) -> None:
        await self.on_board(reply, self.games.table, game_id)

    @action("share")
    async def share(self, reply: Reply, game_id: int) -> None:
        await require_access(reply)
        board = self.services.boards.of(await self.games.table(reply.actor, game_id))
        async with self.message_lock(reply):  # A second tap must find the result posted.
            try:
                await self.games.share(reply.actor, game_id)
            except Refused as refusal:
                if refusal.why is Why.ALREADY_SHARED:
                    await reply.update(board.view(), files=[])
                raise
            await board.post(reply)

    @command(description="Resign from this channel's game; the others play on")
    async def leave(self, reply: Reply) -> None:
        table = await self.games.leave(reply.actor)
        await reply.private(seats.left())
        await self.catch_up(reply, table)

    @command(description="Call this channel's game off, as a moderator or with the other players")
    async def stop(self, reply: Reply) -> None:
        await self.stop_game(reply, game_id=0)

    @action(GameCommand.STOP)
    async def stop_game(self, reply: Reply, game_id: int) -> None:
        table = await self.games.stop(reply.actor, game_id)
        match = table.match
        await self.close_question(reply, game_id)
        has_resigned = match.status is not Status.CALLED_OFF and match.seat_of(reply.user_id) not in match.people
        if has_resigned:
            await reply.private(seats.stopped_alone())
        else:
            card_id = await reply.public(notices.stop_card(match, reply.player), hidden=match.location.is_private)
            if match.is_open:
                await self.games.note_vote_card(table, card_id)
        await self.catch_up(reply, table)

    @action("stop")
    async def agree_to_stop(self, reply: Reply, game_id: int) -> None:
        table = await self.games.agree_to_stop(reply.actor, game_id, card_id=reply.message_id or 0)
        await reply.update(notices.stop_card(table.match, reply.player))
        await self.catch_up(reply, table)
