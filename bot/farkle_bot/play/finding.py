"""Finds the games that a person means or may see. One that they may not see is treated as if it did not exist."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from farkle_bot.model import actions, game_commands, places
from farkle_bot.model.actor import Actor
from farkle_bot.model.game_commands import GameCommand
from farkle_bot.model.match import Match
from farkle_bot.model.places import WayIn
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.table import Table
from farkle_bot.play.tables import Tables
from farkle_bot.store import games
from farkle_bot.store import places as stored_places
from farkle_bot.store.database import Database

TABLES_LISTED = 8


@dataclass
class Finder:
    db: Database
    tables: Tables

    async def table(self, actor: Actor, game_id: int) -> Table:
        table = await self.tables.get(game_id)
        _require_visible(actor, table.match)
        return table

    async def stored_match(self, actor: Actor, game_id: int) -> Match:
        """Return a game to read."""
        match = await self.db.read(games.load, game_id)
        if match is None:
            raise Refused(Why.NO_SUCH_GAME, game=game_id)
        _require_visible(actor, match)
        return match

    async def open_here(self, actor: Actor, private_of: int = 0) -> list[Match]:
        """Return this channel's public games, and the private ones of the actor or else of that user."""
        here = await self.db.read(stored_places.open_to, actor.channel_id, private_of or actor.user_id)
        return [match for match in here if actor.may_see(match)]

    async def table_meant(self, actor: Actor, command: GameCommand, game_id: int = 0, named_id: int = 0) -> Table:
        """Return the game for a command: the one with this id, or else the open one here that the actor means.

        A paused game resumes, since its channel can be reached.
        """
        if not game_id:
            meant = game_commands.open_game(command, actor, await self.open_here(actor, named_id), named_id)
            if meant is None:
                raise Refused(Why.NO_GAME)
            game_id = meant.id
        table = await self.table(actor, game_id)
        if not (table.match.is_shown_to(actor.user_id) or named_id):
            raise Refused(Why.PRIVATE_GAME)
        if table.match.location.channel_id == actor.channel_id:
            await resume(table)
        return table

    async def ended_game_meant(self, actor: Actor, command: GameCommand, game_id: int = 0) -> Match:
        """Return the game with this id, or else the one that the actor means among those that ended here."""
        if not game_id:
            ended = await self.db.read(
                stored_places.ended_in, actor.channel_id, actor.user_id, command is GameCommand.VOID
            )
            meant = game_commands.ended_game(command, actor, ended)
            if meant is None:
                raise Refused(Why.NONE_FINISHED)
            game_id = meant.id
        return await self.stored_match(actor, game_id)

    async def own_games(self, actor: Actor) -> list[Match]:
        """Return the games, in any server, in which the actor has a seat or an invitation."""
        return await self.db.read(games.open_for, actor.user_id)

    async def way_in(self, actor: Actor, match: Match) -> WayIn:
        friends_table = await self.db.read(games.open_in, match.location.channel_id)
        return places.way_in(match, actor.player, has_friends_table=friends_table is not None)

    async def other_tables(self, actor: Actor, can_see: Callable[[int], Awaitable[bool]]) -> list[tuple[Match, WayIn]]:
        """Return the first of the server's public games that the actor is not in, in channels that they `can_see`."""
        found: list[tuple[Match, WayIn]] = []
        if not actor.guild_id:
            return found
        for game_id, channel_id in await self.db.read(stored_places.public_in_server, actor.guild_id, actor.user_id):
            match = await self.db.read(games.load, game_id) if await can_see(channel_id) else None
            if match and match.is_open and not match.location.is_private:
                found.append((match, await self.way_in(actor, match)))
            if len(found) == TABLES_LISTED:
                break
        return found


async def resume(table: Table) -> None:
    """End a pause, unless the board needs a token: a command's token does not reach it."""
    if not table.match.location.by_token:
        await table.apply(actions.resume)


def _require_visible(actor: Actor, match: Match) -> None:
    if actor.may_see(match):
        return
    if actor.visited_id and actor.visited_id == match.location.guild_id:  # The bot has been removed from its server.
        actor.require_the_bot()
    raise Refused(Why.NO_SUCH_GAME, game=match.id)
