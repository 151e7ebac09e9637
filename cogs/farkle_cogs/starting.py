"""Opening a game: `/farkle start`, the lobby's buttons and Rematch."""

import asyncio
from collections.abc import Callable

import discord
from discord import app_commands

from farkle_bot.ai.levels import Level
from farkle_bot.delivery import tokens
from farkle_bot.delivery.languages import load_language, of_channel, of_reader
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.threads import open_thread, require_access
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.parsing import choose_rules
from farkle_bot.engine.rules import Rules
from farkle_bot.model import actions, channels, lobby, timing
from farkle_bot.model.location import Location, Reach, private_claim
from farkle_bot.model.match import Match, Reason, Status
from farkle_bot.model.match_parts import DiceSource, Setup, Timer
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings
from farkle_bot.play.table import Table
from farkle_bot.store import servers
from farkle_bot.store.games import ChannelTaken
from farkle_bot.ui.game import notices
from farkle_bot.ui.game.lobby import PACES, WHY_PRIVATE, guest_form, rules_form
from farkle_bot.ui.game.seats import seat_on_offer
from farkle_bot.ui.language import say
from farkle_bot.ui.names import LEVELS, bare, is_blank
from farkle_bot.ui.refusals import STILL_OPEN, explain
from farkle_cogs.base import FarkleCog, action, command, is_here
from farkle_cogs.options import (
    Typed,
    choices,
    mentioned_people,
    require_game_channel,
    require_rules_allowed,
    suggest_opening,
    suggest_rules,
    suggest_target,
)


class Starting(FarkleCog):
    @command(description="Start a game of Farkle in this channel")
    @app_commands.describe(
        computers="Play at once against this many computers. Leave it out to open a lobby for friends",
        level="How well computers play (medium unless you choose)",
        rules="A preset's name or a rule code, in place of this server's rules",
        target="The score to reach, such as 5,000 or 10,000",
        opening="The least that a player's first bank must be: off, or such as 500",
        invited="Friends to invite, as @mentions. It begins when they have joined",
        pace="The time for a move: fast is 45 seconds, normal 3 minutes and slow a day",
    )
    @app_commands.rename(invited="with")
    @app_commands.choices(pace=choices(PACES))
    @app_commands.choices(level=choices(LEVELS))
    @app_commands.autocomplete(rules=suggest_rules, target=suggest_target, opening=suggest_opening)
    async def start(
        self,
        reply: Reply,
        computers: app_commands.Range[int, 0, 3] | None = None,
        level: str = Level.MEDIUM.value,
        rules: Typed | None = None,
        target: Typed | None = None,
        opening: Typed | None = None,
        invited: app_commands.Range[str, 1, 500] | None = None,
        pace: str | None = None,
    ) -> None:
        settings = await self.services.db.read(servers.load, reply.records_guild_id)
        chosen = await asyncio.to_thread(choose_rules, settings.rules, rules, target, opening)
        match = self._draft(reply, settings, chosen).with_setup(level=Level(level))
        if pace and settings.locked and timing.PACES[pace] != settings.timer:
            raise Refused(Why.PACE_LOCKED)
        match = match.with_timer(seconds=timing.PACES[pace], own_pace=True) if pace else match
        for _ in range(computers or 0):
            match = lobby.add_computer(match, match.setup.level)
        if match.location.by_token and match.timer.seconds > tokens.LIFE:  # Nothing could show it running out.
            match = match.with_timer(seconds=0)
        if invited is not None:
            match = lobby.invite(match, await mentioned_people(reply.interaction, invited))
        elif computers is not None:
            match = lobby.begin(match, self.services.chance.first_seat)
        await self._open(reply, match, settings)

    @action("play")
    async def play_at_once(self, reply: Reply) -> None:
        settings = await self.services.db.read(servers.load, reply.records_guild_id)
        match = lobby.add_computer(self._draft(reply, settings, settings.rules), Level.MEDIUM)
        await self._open(reply, lobby.begin(match, self.services.chance.first_seat), settings)

    @action("lobby")
    async def open_lobby(self, reply: Reply) -> None:
        settings = await self.services.db.read(servers.load, reply.records_guild_id)
        await self._open(reply, self._draft(reply, settings, settings.rules), settings)

    @action("rematch")
    async def rematch(self, reply: Reply, game_id: int) -> None:
        ended = await self.match_by_id(reply, game_id)
        if ended.seat_of(reply.user_id) is None:
            raise Refused(Why.NOT_YOUR_REMATCH)
        settings = await self.services.db.read(servers.load, reply.records_guild_id)
        fresh = self._draft(reply, settings, settings.rules if settings.locked else ended.rules)
        if ended.timer.own_pace and not settings.locked:
            fresh = fresh.with_timer(seconds=ended.timer.seconds, own_pace=True)
        await self._open_here(reply, lobby.rematch(ended, fresh, self.services.chance.first_seat), or_join=True)

    @action("join")
    async def join(self, reply: Reply, game_id: int) -> None:
        await self.click(reply, game_id, self._joining(reply))

    @action("leave")
    async def leave_lobby(self, reply: Reply, game_id: int) -> None:
        await self.click(reply, game_id, lambda match: lobby.leave(match, reply.user_id))

    @action("add")
    async def add_computer(self, reply: Reply, game_id: int) -> None:
        await self._as_host(reply, game_id, lambda match: lobby.add_computer(match, match.setup.level))

    @action("drop")
    async def unseat(self, reply: Reply, game_id: int, which: str = "") -> None:
        await self._as_host(reply, game_id, lambda match: lobby.unseat(match, which))

    @action("guest")
    async def ask_guests_name(self, reply: Reply, game_id: int) -> None:
        match = await self._own_lobby(reply, game_id)
        lobby.add_guest(match, "Guest")  # Refuses now, rather than after they have typed.
        await reply.form(guest_form(match, reply.interaction.id))

    @action("guest-named")
    async def add_guest(self, reply: Reply, game_id: int, _opening: int) -> None:
        name = reply.fields["name"]
        await self._as_host(reply, game_id, lambda match: lobby.add_guest(match, "" if is_blank(name) else bare(name)))

    @action("lobby-rules")
    async def ask_for_rules(self, reply: Reply, game_id: int) -> None:
        await reply.form(rules_form(await self._own_lobby(reply, game_id), reply.interaction.id))

    @action("lobby-rules-set")
    async def change_rules(self, reply: Reply, game_id: int, _opening: int) -> None:
        name, target, opening = (reply.fields[key].strip() or None for key in ("rules", "target", "opening"))
        usual = (await self.match_by_id(reply, game_id)).rules
        rules = await asyncio.to_thread(choose_rules, usual, name, target, opening)
        require_rules_allowed(await self.services.db.read(servers.load, reply.records_guild_id), rules)
        await self._as_host(reply, game_id, lambda match: lobby.set_rules(match, rules))

    @action("lobby-settings")
    async def take_new_settings(self, reply: Reply, game_id: int) -> None:
        settings = await self.services.db.read(servers.load, reply.records_guild_id)
        await self._as_host(reply, game_id, lambda match: lobby.take_settings(match, settings))

    @action("level")
    async def choose_level(self, reply: Reply, game_id: int) -> None:
        await self._as_host(reply, game_id, lambda match: lobby.set_level(match, Level(reply.values[0])))

    @action("start")
    async def begin(self, reply: Reply, game_id: int) -> None:
        await self._as_host(reply, game_id, lambda match: lobby.begin(match, self.services.chance.first_seat))

    async def _own_lobby(self, reply: Reply, game_id: int) -> Match:
        if (match := await self.match_by_id(reply, game_id)).status is not Status.LOBBY:
            await self.refresh_board(reply, game_id)  # Its message is behind.
        return lobby.as_host(match, reply.user_id)

    async def _as_host(self, reply: Reply, game_id: int, change: Callable[[Match], Match]) -> None:
        await self.click(reply, game_id, lambda match: change(lobby.as_host(match, reply.user_id)))

    def _joining(self, reply: Reply) -> Callable[[Match], Match]:
        return lambda match: lobby.join(match, reply.player, self.services.chance.first_seat)

    def _draft(self, reply: Reply, settings: ServerSettings, rules: Rules) -> Match:
        require_game_channel(reply.interaction, settings)
        require_rules_allowed(settings, rules)
        interaction, reach = reply.interaction, reply.reach
        return Match(
            rules=rules,
            players=(reply.player,),
            location=Location(
                guild_id=reply.records_guild_id,
                reach=reach,
                visited_id=0 if reply.records_guild_id else interaction.guild_id or 0,
                language=of_reader(interaction) if reach is Reach.PRIVATE else of_channel(interaction, settings),
                channel_id=reply.channel_id,
            ),
            setup=Setup(servers_rules=write_code(settings.rules), hints=settings.hints or not reply.records_guild_id),
            dice=DiceSource(seed=self.services.chance.seed()),
            timer=Timer(seconds=settings.timer),
        )

    async def _open(self, reply: Reply, match: Match, settings: ServerSettings) -> None:
        if settings.threads and isinstance(channel := reply.interaction.channel, discord.TextChannel):
            await self._open_in_thread(reply, match, channel)
        else:
            await self._open_here(reply, match)

    async def _open_here(self, reply: Reply, match: Match, *, or_join: bool = False) -> None:
        await require_access(reply)
        if own := await self.services.tables.find(private_claim(reply.channel_id, reply.user_id)):
            await self._meet(reply, own, or_join)
            return
        match = channels.hide(match) if match.location.is_private else match
        try:
            table = await self.services.tables.open(match)
        except ChannelTaken as taken:
            table = await self.services.tables.get(taken.game_id)
            if reply.records_guild_id or not table.match.location.guild_id:
                await self._meet(reply, table, or_join)
            else:  # It was removed from this server while it was down.
                await self.services.tables.call_off(taken.game_id, Reason.BOT_REMOVED)
                await self._open_here(reply, match)
            return
        await self.services.boards.of(table).post(reply)
        if reply.reach is Reach.PRIVATE and not match.location.is_private:  # Discord has hidden it without warning.
            await table.apply(channels.hide)
        if table.match.location.is_private and table.match.game:  # A lobby says so itself.
            await reply.private(say(WHY_PRIVATE))
        await _ping_the_invited(reply, table.match)

    async def _meet(self, reply: Reply, table: Table, or_join: bool) -> None:
        """Answer someone who wants to start a game where there is one."""
        board, running = self.services.boards.of(table), table.match
        if or_join and not running.game and reply.user_id in running.seating.invited:
            await reply.private(notices.in_the_rematch(await table.apply(self._joining(reply))))
            await board.catch_up(reply)
            return
        is_theirs = board.private or running.seat_of(reply.user_id) is not None
        if is_here(reply, running) and (is_theirs or not running.location.messages.board_id) and board.by_token:
            await board.post(reply)  # Nothing else can bring back such a message, if it is gone, buried or unposted.
            if board.private:
                await reply.private(say(STILL_OPEN))
            return
        if not board.by_token:
            running = await table.apply(actions.resume)
        board.show(again=True)  # It may have been deleted.
        refusal = Refused(Why.GAME_RUNNING if running.game else Why.LOBBY_OPEN, link=running)
        if not running.takes_late_seats or running.seat_of(reply.user_id) is not None:
            raise refusal
        await reply.private(seat_on_offer(running, explain(refusal)))

    async def _open_in_thread(self, reply: Reply, match: Match, channel: discord.TextChannel) -> None:
        await require_access(reply, new_thread=True)
        await load_language(match.location.language)
        thread_id = await open_thread(channel, notices.thread_name(match, reply.player))
        table = await self.services.tables.open(match.with_location(channel_id=thread_id))
        await reply.public(notices.started_in_thread(table.match, reply.player))
        await _ping_the_invited(reply, table.match)


async def _ping_the_invited(reply: Reply, match: Match) -> None:
    if match.setup.by_invitation and match.seating.invited:
        await reply.public(notices.invitation(match, reply.player), pings=match.seating.invited)
