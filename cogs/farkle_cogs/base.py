"""What every cog is given, and how its controls are routed."""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from farkle_bot.engine.errors import Refusal
from farkle_bot.engine.moves import Move
from farkle_bot.play import actions
from farkle_bot.play.background import Background
from farkle_bot.play.computers import Computers
from farkle_bot.play.refusals import GameOver, NoGame, NoSuchGame, NotAllowed, StaleClick
from farkle_bot.play.table import Room, Table
from farkle_bot.play.tables import Tables
from farkle_bot.play.world import Chance, Clock
from farkle_bot.store import games
from farkle_bot.store.database import Database
from farkle_bot.store.match import Kind, Match, Player
from farkle_bot.store.shards import Shards
from farkle_bot.ui.delivery.painter import Painter
from farkle_bot.ui.game.result import REASONS
from farkle_bot.ui.permissions import pause_explanation, permission_name
from farkle_bot.ui.replies import Reply
from farkle_bot.ui.text import bare, board_link

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)
GameNumber = app_commands.Range[int, 1]


@dataclass(frozen=True)
class Services:
    client: discord.Client
    db: Database
    room: Room
    tables: Tables
    painter: Painter
    computers: Computers
    background: Background
    clock: Clock
    chance: Chance
    shards: Shards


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

    async def table_by_id(self, reply: Reply, game_id: int) -> Table:
        """A game of this server. Another server's is as good as missing."""
        table = await self.services.tables.get(game_id)
        if table.match.guild_id != reply.guild_id:
            raise NoSuchGame(game_id)
        return table

    async def finished_table(self, reply: Reply, game_id: int | None) -> Table:
        """The game that a command names, or else the channel's last finished one."""
        if game_id := game_id or await self.services.db.read(games.last_finished_in, reply.channel_id):
            return await self.table_by_id(reply, game_id)
        raise NoGame("No game has finished in this channel yet. Give a game's number, from the foot of its board.")

    async def command(self, reply: Reply, decide: Callable[[Match], Match | Move]) -> Match:
        """Change this channel's game for a slash command, and redraw its board. The caller answers."""
        table = await self.services.tables.in_channel(reply.channel_id)
        await table.change(actions.resume)
        try:
            return await table.change(decide)
        finally:
            self.services.painter.show(table)

    async def click(self, reply: Reply, game_id: int, decide: Callable[[Match], Match | Move]) -> None:
        """Change a game for a click on its board, and answer with the new board."""
        async with self.board_click(reply, game_id) as table:
            await table.change(decide)

    @asynccontextmanager
    async def board_click(self, reply: Reply, game_id: int) -> AsyncIterator[Table]:
        table = await self.table_by_id(reply, game_id)
        painter, was_paused = self.services.painter, table.match.paused
        await self._admit_click(reply, table)
        try:
            yield table
        except Refusal:
            painter.show(table)  # The click may have been refused because the board was behind.
            raise
        await painter.answer(table, reply)
        if was_paused:
            await reply.private(pause_explanation(reply.interaction))

    async def _admit_click(self, reply: Reply, table: Table) -> None:
        """Refuse a click on a message that is no longer the board. Otherwise a paused game resumes."""
        match, message = table.match, reply.interaction.message
        if match.kind is Kind.DAILY or message is None:
            return
        if match.reason:
            self.services.painter.show(table)
            raise GameOver(f"This game was called off. {REASONS[match.reason]}")
        if message.channel.id != match.channel_id or message.id < (match.board_id or 0):
            raise StaleClick(f"That is an old board, so nothing changed. The game is here: {board_link(match)}")
        if message.id != match.board_id:
            await self.services.painter.adopt(table, message.id)
        if match.paused:
            await table.change(actions.resume)


def player_of(reply: Reply) -> Player:
    """Names are saved from interactions, because without the members intent they cannot be looked up."""
    return Player(reply.user_id, bare(reply.interaction.user.display_name))


def require_permission(reply: Reply, permission: str, to_do: str) -> None:
    """Refuse a user who lacks a permission in this channel, such as "manage_guild"."""
    if not has_permission(reply, permission):
        raise NotAllowed(f"You need the **{permission_name(permission)}** permission to {to_do}.")


def has_permission(reply: Reply, permission: str) -> bool:
    held = reply.interaction.permissions
    return bool(held.administrator or getattr(held, permission))
