"""What every cog is given, and how its controls are routed."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import wraps
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from discord import Interaction, app_commands
from discord.ext import commands

from farkle_bot.delivery.languages import load_language, of_channel, of_reader
from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.errors import Refusal
from farkle_bot.model import actions
from farkle_bot.model.location import private_claim
from farkle_bot.model.match import Decision, Match
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.table import Table
from farkle_bot.services import Services
from farkle_bot.store import games, servers
from farkle_bot.ui.game.seats import seat_on_offer
from farkle_bot.ui.language import say, speaking
from farkle_bot.ui.permissions import pause_explanation

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)
GameNumber = app_commands.Range[int, 1]


async def respond(services: Services, interaction: Interaction, handle: Callable[[Reply], Awaitable[None]]) -> None:
    """Every command, click and form comes through here, and none is left unanswered."""
    services.clock.compare(interaction.created_at.timestamp())
    reply = Reply(interaction)
    try:
        if not reply.records_guild_id and interaction.is_guild_integration():  # Add App can install the commands alone.
            await services.db.write(servers.note_command, interaction.guild_id or 0, services.clock.now())
        await services.names.see(reply.records_guild_id, reply.player)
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
        self._changing = WeakValueDictionary[int | None, asyncio.Lock]()

    def actions(self) -> dict[str, Handler]:
        methods = inspect.getmembers(type(self), lambda member: hasattr(member, "action"))
        return {method.action: getattr(self, name) for name, method in methods}

    def message_lock(self, reply: Reply) -> asyncio.Lock:
        """Hold it to change and draw what the clicked message shows, or a slow drawing could replace a newer one."""
        return self._changing.setdefault(reply.message_id, asyncio.Lock())

    async def match_by_id(self, reply: Reply, game_id: int | None, *, with_result: bool = False) -> Match:
        """A game to read; with no id, the channel's last to end."""
        db = self.services.db
        if not (game_id := game_id or await db.read(games.last_ended_in, reply.channel_id, reply.user_id, with_result)):
            raise Refused(Why.NONE_FINISHED)
        return _require_here(reply, game_id, await db.read(games.load, game_id))

    async def table(self, reply: Reply, game_id: int) -> Table:
        _require_here(reply, game_id, (table := await self.services.tables.get(game_id)).match)
        return table

    async def find_table(self, reply: Reply) -> Table | None:
        """This channel's game; or the person's own here, where Discord shows it to nobody else."""
        tables = self.services.tables
        table = await tables.find(private_claim(reply.channel_id, reply.user_id)) or await tables.find(reply.channel_id)
        return table if table and is_here(reply, table.match) else None

    async def table_here(self, reply: Reply) -> Table:
        """For a command, which shows that a paused game's channel can be reached again."""
        if (table := await self.find_table(reply)) is None:
            raise Refused(Why.NO_GAME)
        if not table.match.location.by_token:
            await table.apply(actions.resume)
        return table

    @asynccontextmanager
    async def change_from_card(self, reply: Reply, game_id: int | None = None) -> AsyncIterator[Table]:
        """For changing a game from a card, or with no id by a command. The caller answers."""
        yield (table := await (self.table(reply, game_id) if game_id else self.table_here(reply)))
        await self.services.boards.of(table).catch_up(reply)

    async def refresh_board(self, reply: Reply, game_id: int) -> Table:
        """For a click on a board that asks for a card. Outside a server, the board needs that click's token."""
        if not (table := await self.table(reply, game_id)).match.location.guild_id:
            await self.click(reply, game_id, lambda match: match)
        return table

    @asynccontextmanager
    async def channel_language(self, reply: Reply, public: bool = True) -> AsyncIterator[None]:
        """Speak the channel's language, for a public answer that belongs to no game."""
        settings = await self.services.db.read(servers.load, reply.records_guild_id)
        with speaking(
            await load_language(of_channel(reply.interaction, settings) if public else of_reader(reply.interaction))
        ):
            yield

    async def click(self, reply: Reply, game_id: int, decide: Decision) -> None:
        """Change a game for a click on its board, and answer with the new board."""
        async with self.board_click(reply, game_id) as table:
            await table.apply(decide)

    @asynccontextmanager
    async def board_click(self, reply: Reply, game_id: int) -> AsyncIterator[Table]:
        table = await self.table(reply, game_id)
        board, was_paused = self.services.boards.of(table), table.match.timer.paused
        try:
            await board.admit(reply)
            yield table
        except Refusal as refusal:
            is_old = isinstance(refusal, Refused) and refusal.why is Why.OLD_BOARD
            if board.by_token and not is_old:  # Perhaps the board was behind, and nothing but a click can draw it.
                await board.answer(reply)
            board.show(again=bool(reply.values))  # A menu shows a refused choice until it is drawn again.
            if not (isinstance(refusal, Refused) and refusal.why is Why.NOT_SEATED and table.match.takes_late_seats):
                raise
            await reply.private(seat_on_offer(table.match, say("You are not in this game.")))
            return
        await board.answer(reply)
        if was_paused and not board.by_token:
            await reply.private(pause_explanation(reply.interaction))


def is_here(reply: Reply, match: Match) -> bool:
    """A server's game is for that server. Any other is for its players, and for those who can see its channel."""
    if match.location.guild_id:
        return match.location.guild_id == reply.records_guild_id
    return match.seat_of(reply.user_id) is not None or (
        match.location.channel_id == reply.channel_id and not match.location.is_private
    )


def _require_here(reply: Reply, game_id: int, match: Match | None) -> Match:
    if match and is_here(reply, match):
        return match
    if match and match.location.guild_id == reply.interaction.guild_id:
        reply.require_the_bot()
    raise Refused(Why.NO_SUCH_GAME, game=game_id)


def require_permission(reply: Reply, permission: str) -> None:
    """Refuse a user who lacks a permission in this channel, such as "manage_guild"."""
    reply.require_the_bot()
    if not has_permission(reply, permission):
        raise Refused(Why.YOU_LACK, permissions=[permission])


def has_permission(reply: Reply, permission: str) -> bool:
    held = reply.interaction.permissions
    return bool(held.administrator or getattr(held, permission))
