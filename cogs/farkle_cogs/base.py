"""What every cog is given, and how its controls are routed."""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import wraps
from typing import Any, TypeVar

from discord import Interaction, app_commands
from discord.ext import commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.errors import Refusal
from farkle_bot.model.match import Decision, Match
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.table import Table
from farkle_bot.services import Services
from farkle_bot.store import games, servers
from farkle_bot.ui.game.seats import seat_on_offer
from farkle_bot.ui.permissions import pause_explanation

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)
GameNumber = app_commands.Range[int, 1]


async def respond(services: Services, interaction: Interaction, handle: Callable[[Reply], Awaitable[None]]) -> None:
    """Every command, click and form comes through here, and none is left unanswered."""
    services.clock.compare(interaction.created_at.timestamp())
    reply = Reply(interaction)
    try:
        if reply.lacks_the_bot:
            await services.db.write(servers.note_command, interaction.guild_id or 0, services.clock.now())
        await services.names.see(interaction.guild_id or 0, reply.player)
        await handle(reply)
    except Exception as error:
        await reply.fail(error)


def command(**options: Any) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """As `app_commands.command`, but the method gets a `Reply` in place of the interaction."""

    def declare(method: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(method)
        async def callback(cog: "FarkleCog", interaction: Interaction, **given: object) -> None:
            await respond(cog.services, interaction, lambda reply: method(cog, reply, **given))

        return app_commands.command(**options)(callback)

    return declare


def action(name: str) -> Callable[[H], H]:
    """Route the controls and forms with this action to a cog's method.

    The method gets a `Reply`, and then the id's arguments as its annotations (`int` or `str`) say.
    """

    def mark(method: H) -> H:
        method.__dict__["action"] = name
        return method

    return mark


class FarkleCog(commands.Cog):
    """The bot loads each subclass in this package, and puts its commands under `/farkle`."""

    def __init__(self, services: Services) -> None:
        self.services = services

    def actions(self) -> dict[str, Handler]:
        methods = inspect.getmembers(type(self), lambda member: hasattr(member, "action"))
        return {method.action: getattr(self, name) for name, method in methods}

    async def match_by_id(self, reply: Reply, game_id: int | None, *, with_result: bool = False) -> Match:
        """A game of this server, to read; with no id, the channel's last to end."""
        db = self.services.db
        if not (game_id := game_id or await db.read(games.last_ended_in, reply.channel_id, with_result)):
            raise Refused(Why.NONE_FINISHED)
        if (match := await db.read(games.load, game_id)) is None or match.guild_id != reply.guild_id:
            raise Refused(Why.NO_SUCH_GAME, game=game_id)
        return match

    async def change_here(self, reply: Reply, decide: Decision) -> Match:
        """Change this channel's game for a slash command. The caller answers."""
        return await (await self.services.tables.resume_in(reply.channel_id)).change(decide)

    async def click(self, reply: Reply, game_id: int, decide: Decision) -> None:
        """Change a game for a click on its board, and answer with the new board."""
        async with self.board_click(reply, game_id) as table:
            await table.change(decide)

    @asynccontextmanager
    async def board_click(self, reply: Reply, game_id: int) -> AsyncIterator[Table]:
        table = await self.services.tables.get(game_id, reply.guild_id)
        board, was_paused = self.services.boards.of(table), table.match.paused
        try:
            await board.admit(reply)
            yield table
        except (
            Refusal
        ) as refusal:  # Perhaps because the board was behind, and nothing but a click can draw a private one.
            if board.private:
                await board.answer(reply)
            board.show(again=bool(reply.values))  # A menu shows a refused choice until it is drawn again.
            if not (isinstance(refusal, Refused) and refusal.why is Why.NOT_SEATED and table.match.takes_late_seats):
                raise
            await reply.private(seat_on_offer(table.match, "You are not in this game."))
            return
        await board.answer(reply)
        if was_paused:
            await reply.private(pause_explanation(reply.interaction))


def require_permission(reply: Reply, permission: str) -> None:
    """Refuse a user who lacks a permission in this channel, such as "manage_guild"."""
    reply.require_the_bot()
    if not has_permission(reply, permission):
        raise Refused(Why.YOU_LACK, permissions=[permission])


def has_permission(reply: Reply, permission: str) -> bool:
    held = reply.interaction.permissions
    return bool(held.administrator or getattr(held, permission))
