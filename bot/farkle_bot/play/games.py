"""What a person can do to start, play and leave a game. A moderator's rulings are in `judging`.

Each action takes who is acting, does all the checking, and returns the table once the change is saved.
One that is not allowed raises `Refused` and changes nothing.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from farkle_bot.ai.levels import Level
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.parsing import choose_rules
from farkle_bot.engine.rules import Rules
from farkle_bot.model import actions, cards, channels, lobby, places, seats, timing, votes
from farkle_bot.model.actor import Actor
from farkle_bot.model.game_commands import GameCommand
from farkle_bot.model.location import Location, Reach
from farkle_bot.model.match import Decision, Match, Player, Reason
from farkle_bot.model.match_parts import DiceSource, Setup, Timer
from farkle_bot.model.person import Nudges
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings
from farkle_bot.play.chance import Chance
from farkle_bot.play.finding import Finder, resume
from farkle_bot.play.table import Table
from farkle_bot.play.tables import Tables
from farkle_bot.store import games, people, servers
from farkle_bot.store.database import Database


class TypedRules(NamedTuple):
    """Rules as a person types them. Whatever is left out stays as it is."""

    name: str | None = None
    target: str | None = None
    opening: str | None = None


class StartOptions(NamedTuple):
    rules: TypedRules | None = None
    computers: int | None = None
    """With any number of them, even 0, the game begins at once unless people are invited."""
    level: Level = Level.MEDIUM
    pace: str | None = None
    invited: Sequence[int] = ()
    guests: Sequence[str] | None = None
    """With these too, the game begins at once unless people are invited."""


class Venue(Protocol):
    """What only the chat knows about the place where a game is asked for."""

    reach: Reach
    language: str
    """The language of a game here, unless the server has chosen one."""
    longest_timer: float
    """The longest turn whose running out could still be shown here."""

    async def channel_for(self, match: Match, *, own_thread: bool) -> int:
        """Return the id of the channel to play in, or refuse if a board could not be shown there."""


class ChannelInUse(Refused):
    """A new game was asked for where `table` is in its way: the friends' table, or the person's own game."""

    def __init__(self, table: Table) -> None:
        super().__init__(Why.GAME_RUNNING if table.match.game else Why.LOBBY_OPEN, link=table.match)
        self.table = table


@dataclass
class Games:
    db: Database
    chance: Chance
    tables: Tables
    finder: Finder

    async def table(self, actor: Actor, game_id: int) -> Table:
        return await self.finder.table(actor, game_id)

    async def settings(self, actor: Actor) -> ServerSettings:
        return await self.db.read(servers.load, actor.guild_id)

    # Starting.

    async def start(self, actor: Actor, venue: Venue, options: StartOptions) -> Table:
        """Open a lobby, or a game against computers or guests. Raise `ChannelInUse` if another is in its way."""
        settings = await self.settings(actor)
        rules = settings.rules
        if options.rules is not None:
            rules = await asyncio.to_thread(choose_rules, rules, *options.rules)
        match = self._new_lobby(actor, venue, settings, rules).with_setup(level=options.level)
        if options.pace:
            match = lobby.set_pace(match, timing.PACES[options.pace], settings)
        if match.timer.seconds > venue.longest_timer:
            match = match.with_timer(seconds=0)
        for _ in range(options.computers or 0):
            match = lobby.add_computer(match, options.level)
        if options.guests is not None:
            match = lobby.add_guests(match, actor.player, options.guests)
        if options.invited:
            match = lobby.invite(match, options.invited)
        elif options.computers is not None or options.guests:
            match = lobby.begin(match, self.chance.first_seat)
        channel_id = await venue.channel_for(match, own_thread=settings.threads)
        return await self._open(actor, match.with_location(channel_id=channel_id))

    async def rematch(self, actor: Actor, venue: Venue, game_id: int) -> tuple[Table, bool]:
        """Open a game's rematch, or join the lobby here that awaits the actor. Return it, and True if it is new."""
        ended = await self.finder.stored_match(actor, game_id)
        if ended.seat_of(actor.user_id) is None:
            raise Refused(Why.NOT_YOUR_REMATCH)
        settings = await self.settings(actor)
        fresh = self._new_lobby(actor, venue, settings, settings.rules if settings.locked else ended.rules)
        if ended.timer.own_pace and not settings.locked:
            fresh = lobby.set_pace(fresh, ended.timer.seconds, settings)
        match = lobby.rematch(ended, fresh, self.chance.first_seat)
        await venue.channel_for(match, own_thread=False)
        try:
            return await self._open(actor, match), True
        except ChannelInUse as in_use:
            waiting = in_use.table.match
            is_this_rematch = waiting.setup.series_id == match.setup.series_id
            may_join = actor.user_id in waiting.seating.invited or is_this_rematch  # No-shows are not invited.
            if not waiting.game and waiting.seat_of(actor.user_id) is None and may_join:
                return await self._join(actor, in_use.table), False
            if match.game or match.seating.invited or is_this_rematch:
                raise
        # One person's lobby was only to offer the server's new rules. The next rematch can do that.
        match = match.with_setup(servers_rules=ended.setup.servers_rules, settings_changed=False)
        return await self._open(actor, lobby.begin(match, self.chance.first_seat)), True

    async def hide(self, table: Table) -> None:
        """Make a game private, because the chat has shown its board to the host alone."""
        await table.apply(channels.hide)

    async def share(self, actor: Actor, game_id: int) -> Table:
        """Make the result of the actor's private game public."""
        channels.require_game_channel(actor, await self.settings(actor))
        return await self._apply(actor, game_id, lambda match: places.shared(match, actor.user_id))

    # The lobby.

    async def join(self, actor: Actor, game_id: int) -> Table:
        return await self._join(actor, await self.table(actor, game_id))

    async def leave_lobby(self, actor: Actor, game_id: int) -> Table:
        return await self._apply(actor, game_id, lambda match: lobby.leave(match, actor.user_id))

    async def own_lobby(self, actor: Actor, game_id: int) -> Match:
        """Return the lobby that the actor hosts. This refuses before they have filled in a form."""
        return lobby.as_host(await self.finder.stored_match(actor, game_id), actor.user_id)

    async def lobby_for_a_guest(self, actor: Actor, game_id: int) -> Match:
        """Return a lobby to which the actor could bring a guest. This too refuses before the form."""
        match = await self.finder.stored_match(actor, game_id)
        lobby.ready_for_a_guest(match, actor.player)
        return match

    async def add_computer(self, actor: Actor, game_id: int) -> Table:
        return await self._as_host(actor, game_id, lambda match: lobby.add_computer(match, match.setup.level))

    async def add_guests(self, actor: Actor, game_id: int, names: Sequence[str]) -> Table:
        return await self._apply(actor, game_id, lambda match: lobby.add_guests(match, actor.player, names))

    async def remove_guest(self, actor: Actor, game_id: int, key: int) -> Table:
        return await self._apply(actor, game_id, lambda match: lobby.remove_guest(match, actor.user_id, key))

    async def unseat(self, actor: Actor, game_id: int, which: str) -> Table:
        return await self._as_host(actor, game_id, lambda match: lobby.unseat(match, which))

    async def set_level(self, actor: Actor, game_id: int, level: Level) -> Table:
        return await self._as_host(actor, game_id, lambda match: lobby.set_level(match, level))

    async def set_rules(self, actor: Actor, game_id: int, typed: TypedRules) -> Table:
        table = await self.table(actor, game_id)
        rules = await asyncio.to_thread(choose_rules, table.match.rules, *typed)
        lobby.require_rules_allowed(await self.settings(actor), rules)
        return await self._as_host(actor, game_id, lambda match: lobby.set_rules(match, rules))

    async def take_settings(self, actor: Actor, game_id: int) -> Table:
        settings = await self.settings(actor)
        return await self._as_host(actor, game_id, lambda match: lobby.take_settings(match, settings))

    async def begin(self, actor: Actor, game_id: int, *, shown_as_ranked: bool = False) -> Table:
        start = partial(lobby.start, lot=self.chance.first_seat, shown_as_ranked=shown_as_ranked)
        return await self._as_host(actor, game_id, start)

    # Playing.

    async def toggle(self, actor: Actor, game_id: int, position: str, index: int) -> Table:
        return await self._apply(actor, game_id, lambda match: actions.toggle(match, actor.user_id, position, index))

    async def press(self, actor: Actor, game_id: int, button: actions.MoveButton) -> Table:
        table = await self.table(actor, game_id)
        await table.press(actor.user_id, button)
        return table

    # Leaving and stopping. With no id, these act on the game here that the actor means.

    async def own_seat(self, actor: Actor, game_id: int) -> Match:
        """Return a running game in which the actor still has a seat."""
        table = await self.table(actor, game_id)
        table.match.playing_seat(actor.user_id)
        return table.match

    async def leave(self, actor: Actor, game_id: int = 0) -> Table:
        table = await self.finder.table_meant(actor, GameCommand.LEAVE, game_id)
        await table.apply(lambda match: actions.leave(match, actor.user_id))
        return table

    async def stop(self, actor: Actor, game_id: int = 0) -> Table:
        table = await self.finder.table_meant(actor, GameCommand.STOP, game_id)
        await table.apply(lambda match: votes.stop(match, actor.user_id, actor.is_moderator))
        return table

    async def note_vote_card(self, table: Table, card_id: int) -> None:
        """Remember the card that asks the others to agree, so that it is taken down when its vote lapses."""
        await table.update_quietly(lambda match: cards.with_vote_card(match, card_id))

    async def agree_to_stop(self, actor: Actor, game_id: int, card_id: int) -> Table:
        table = await self.table(actor, game_id)
        await self.note_vote_card(table, card_id)
        await table.apply(lambda match: cards.with_vote_card(votes.agree(match, actor.user_id), card_id))
        return table

    # Coming and going.

    async def go_away(self, actor: Actor, game_id: int, offered_to: int = 0) -> Table:
        """Have a computer hold the actor's seat. An offer that was made to one person is for them alone."""
        if offered_to not in (0, actor.user_id):
            raise Refused(Why.NOT_YOUR_OFFER)
        return await self._apply(actor, game_id, lambda match: seats.go_away(match, actor.user_id))

    async def come_back(self, actor: Actor, game_id: int) -> Table:
        return await self._apply(actor, game_id, lambda match: seats.come_back(match, actor.user_id))

    async def ask_for_seat(self, actor: Actor, game_id: int) -> Table:
        table = await self.table(actor, game_id)
        places.require_public(table.match)
        seats.ask(table.match, actor.user_id)  # Someone who is refused must not have their name stored.
        if (friends := await self.tables.find(table.match.location.channel_id)) and friends is not table:
            raise Refused(Why.FRIENDS_TABLE_OPEN, link=friends.match)
        await self.db.write(people.add, table.match.location.guild_id, [actor.player])
        await table.update_quietly(lambda match: seats.ask(match, actor.user_id))
        return table

    async def note_seat_card(self, table: Table, card_id: int) -> None:
        """Remember the card that asks for a seat, so that it is taken down when its request lapses."""
        await table.update_quietly(lambda match: cards.with_seat_card(match, card_id))

    async def let_in(self, actor: Actor, game_id: int, user_id: int, card_id: int) -> Table:
        table = await self.table(actor, game_id)
        person = await self.db.read(people.find, table.match.location.guild_id, user_id)
        if person is None:
            raise Refused(Why.NOT_ASKING)
        newcomer = Player(user_id, person.name, username=person.username)
        try:
            await table.apply(
                lambda match: seats.let_in(cards.without_seat_card(match, card_id), actor.user_id, newcomer)
            )
        except games.ChannelTaken as taken:
            raise Refused(Why.FRIENDS_TABLE_OPEN, link=(await self.tables.get(taken.game_id)).match) from None
        return table

    async def turn_down(self, actor: Actor, game_id: int, user_id: int, card_id: int) -> Table:
        table = await self.table(actor, game_id)
        await table.update_quietly(
            lambda match: seats.turn_down(cards.without_seat_card(match, card_id), actor.user_id, user_id)
        )
        return table

    async def nudges(self, actor: Actor) -> Nudges:
        return await self.db.read(people.nudges_of, actor.user_id)

    async def set_nudges(self, actor: Actor, choice: Nudges) -> None:
        await self.db.write(people.set_nudges, actor.user_id, choice)

    async def _apply(self, actor: Actor, game_id: int, decide: Decision) -> Table:
        table = await self.table(actor, game_id)
        await table.apply(decide)
        return table

    async def _as_host(self, actor: Actor, game_id: int, change: Callable[[Match], Match]) -> Table:
        return await self._apply(actor, game_id, lambda match: change(lobby.as_host(match, actor.user_id)))

    async def _join(self, actor: Actor, table: Table) -> Table:
        guests_from = table.match.setup.guests_from
        last_game = await self.db.read(games.load, guests_from) if guests_from else None
        await table.apply(lambda match: lobby.join(match, actor.player, self.chance.first_seat, last_game))
        return table

    def _new_lobby(self, actor: Actor, venue: Venue, settings: ServerSettings, rules: Rules) -> Match:
        channels.require_game_channel(actor, settings)
        lobby.require_rules_allowed(settings, rules)
        return Match(
            rules=rules,
            players=(actor.player,),
            location=Location(
                guild_id=actor.guild_id,
                channel_id=actor.channel_id,
                visited_id=actor.visited_id,
                reach=venue.reach,
                language=settings.language_or(venue.language),
            ),
            setup=Setup(servers_rules=write_code(settings.rules), hints=settings.hints or not actor.guild_id),
            dice=DiceSource(seed=self.chance.seed()),
            timer=Timer(seconds=settings.timer),
        )

    async def _open(self, actor: Actor, match: Match) -> Table:
        for other in [] if actor.guild_id else await self.tables.all_in(actor.channel_id):
            location = other.match.location
            if location.guild_id:  # The bot was removed from this server while it was down.
                await self.tables.call_off(other.match.id, Reason.BOT_REMOVED)
            elif location.is_always_private and other.match.is_shown_to(actor.user_id):
                raise ChannelInUse(other)  # Discord would hide a lobby too, perhaps without warning.
        try:
            return await self.tables.open(channels.hide(match) if match.location.is_private else match)
        except games.ChannelTaken as taken:
            table = await self.tables.get(taken.game_id)
        await resume(table)
        raise ChannelInUse(table)
