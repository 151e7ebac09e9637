"""What every cog is given, and how its controls are routed."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from discord import Interaction, app_commands
from discord.ext import commands

from farkle_bot.delivery.languages import load_language, of_channel, of_reader
from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.errors import Refusal
from farkle_bot.model.actor import Actor
from farkle_bot.model.match import Match
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.table import Table
from farkle_bot.services import Services
from farkle_bot.ui.game import tables
from farkle_bot.ui.language import speaking
from farkle_bot.ui.permissions import pause_explanation
from farkle_bot.ui.refusals import explain

Handler = Callable[..., Awaitable[None]]
P = ParamSpec("P")
H = TypeVar("H", bound=Handler)
GameNumber = app_commands.Range[int, 1]


async def respond(services: Services, interaction: Interaction, handle: Callable[[Reply], Awaitable[None]]) -> None:
    """Every command, click and form comes through here, and none is left unanswered."""
    services.clock.compare(interaction.created_at.timestamp())
    reply = Reply(interaction)
    try:
        actor = reply.actor
        if actor.visited_id and interaction.is_guild_integration():  # Add App can install the commands alone.
            await services.note_command_in(actor.visited_id)
        await services.names.see(actor.guild_id, actor.player)
        await handle(reply)
    except Exception as error:
        await reply.fail(error)


def command(**options: Any) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """Declare a command as `app_commands.command` does, but give the method a `Reply` and not the interaction."""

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
        self.games = services.games
        self.finder = services.finder
        self._message_locks = WeakValueDictionary[int | None, asyncio.Lock]()

    def actions(self) -> dict[str, Handler]:
        methods = inspect.getmembers(type(self), lambda member: hasattr(member, "action"))
        return {method.action: getattr(self, name) for name, method in methods}

    def message_lock(self, reply: Reply) -> asyncio.Lock:
        """Return the clicked message's lock. Without it, a slow drawing of the message could replace a newer one."""
        return self._message_locks.setdefault(reply.message_id, asyncio.Lock())

    @asynccontextmanager
    async def channel_language(self, reply: Reply, public: bool = True) -> AsyncIterator[None]:
        """Speak the channel's language, for a public answer that belongs to no game."""
        settings = await self.games.settings(reply.actor)
        language = of_channel(reply.interaction, settings) if public else of_reader(reply.interaction)
        with speaking(await load_language(language)):
            yield

    async def on_board(
        self,
        reply: Reply,
        act: Callable[Concatenate[Actor, int, P], Awaitable[Table]],
        game_id: int,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Take one of the actions of `Games` for a click on a game's board, and answer with the new board."""
        table = await self.games.table(reply.actor, game_id)
        board = self.services.boards.of(table)
        was_paused = table.match.timer.paused
        try:
            await board.admit(reply)
            await act(reply.actor, game_id, *args, **kwargs)
        except Refusal as refusal:
            why = refusal.why if isinstance(refusal, Refused) else None
            if table.match.location.by_token and why not in (Why.OLD_BOARD, Why.PRIVATE_GAME):
                await board.answer(reply)  # Perhaps the board was behind, and nothing but a click can draw it.
            board.show(again=bool(reply.values))  # A menu shows a refused choice until it is drawn again.
            if why not in (Why.NOT_SEATED, Why.HAS_LEFT) or not table.match.may_take_a_seat(reply.user_id):
                raise
            await self.offer_ways_to_play(reply, table.match, refusal)
            return
        await board.answer(reply)
        if was_paused and not table.match.location.by_token:
            await reply.private(pause_explanation(reply.interaction))

    async def offer_ways_to_play(self, reply: Reply, match: Match, refusal: Refusal) -> None:
        """Explain a refusal, and offer a way into this game, if there is one, and games that need no lobby."""
        await reply.private(tables.ways_to_play(match, await self.finder.way_in(reply.actor, match), explain(refusal)))

    async def close_question(self, reply: Reply, game_id: int) -> None:
        """If a button has said which game is meant, take the buttons away, so that a second tap repeats nothing."""
        if reply.is_on_private_message:
            await reply.update(tables.chosen(game_id))

    async def refresh_board(self, reply: Reply, game_id: int) -> Table:
        """Return the table for a click on its board that asks for a card.

        Outside a server the board is drawn first, since only a click's token can do that.
        """
        table = await self.games.table(reply.actor, game_id)
        if not table.match.location.guild_id:
            await self.on_board(reply, self.games.table, game_id)
        return table

    async def catch_up(self, reply: Reply, table: Table) -> None:
        """See that the board shows a change that was made from a card or by a command."""
        await self.services.boards.of(table).catch_up(reply)
