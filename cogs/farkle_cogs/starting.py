"""Opening a game: `/farkle start`, the lobby's buttons and Rematch."""

from discord import app_commands

from farkle_bot.ai.levels import Level
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.venue import DiscordVenue
from farkle_bot.model.location import ChannelPlace, Reach
from farkle_bot.model.match import Status
from farkle_bot.play.games import ChannelInUse, StartOptions, TypedRules
from farkle_bot.play.table import Table
from farkle_bot.ui.game import notices
from farkle_bot.ui.game.lobby import PACES, guest_form, play_with_guests_form, rules_form
from farkle_bot.ui.language import say
from farkle_bot.ui.names import LEVELS, bare, is_blank
from farkle_bot.ui.refusals import STILL_OPEN
from farkle_cogs.base import FarkleCog, action, command
from farkle_cogs.options import (
    Typed,
    choices,
    mentioned_people,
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
        guests="Play at once with people who share your phone: their names, with commas between. Not ranked",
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
        guests: Typed | None = None,
    ) -> None:
        invited_ids = await mentioned_people(reply.interaction, invited) if invited else []
        names = None if guests is None else _guests_names(guests)
        options = StartOptions(TypedRules(rules, target, opening), computers, Level(level), pace, invited_ids, names)
        await self._start(reply, options)

    @action("play")
    async def play_at_once(self, reply: Reply) -> None:
        await self._start(reply, StartOptions(computers=1))

    @action("play-guests")
    async def ask_who_plays(self, reply: Reply) -> None:
        await reply.form(play_with_guests_form(reply.interaction.id))

    @action("play-guests-named")
    async def play_with_guests(self, reply: Reply, _form_id: int) -> None:
        await self._start(reply, StartOptions(guests=_guests_names(reply.fields["name"])))

    @action("lobby")
    async def open_lobby(self, reply: Reply) -> None:
        await self._start(reply, StartOptions())

    @action("rematch")
    async def rematch(self, reply: Reply, game_id: int) -> None:
        try:
            table, is_new = await self.games.rematch(reply.actor, DiscordVenue(reply), game_id)
        except ChannelInUse as refusal:
            await self._show_open_game(reply, refusal)
            return
        if is_new:
            await self._show_new_game(reply, table)
        else:
            await reply.private(notices.in_the_rematch(table.match))
            await self.catch_up(reply, table)

    @action("join")
    async def join(self, reply: Reply, game_id: int) -> None:
        await self.on_board(reply, self.games.join, game_id)

    @action("take-seat")
    async def join_from_card(self, reply: Reply, game_id: int) -> None:
        table = await self.games.join(reply.actor, game_id)
        await reply.update(notices.in_the_lobby(table.match))
        await self.catch_up(reply, table)

    @action("leave")
    async def leave_lobby(self, reply: Reply, game_id: int) -> None:
        await self.on_board(reply, self.games.leave_lobby, game_id)

    @action("add")
    async def add_computer(self, reply: Reply, game_id: int) -> None:
        await self.on_board(reply, self.games.add_computer, game_id)

    @action("drop")
    async def unseat(self, reply: Reply, game_id: int, which: str = "") -> None:
        await self.on_board(reply, self.games.unseat, game_id, which)

    @action("guest")
    async def ask_guests_name(self, reply: Reply, game_id: int) -> None:
        await self._refresh_unless_lobby(reply, game_id)
        match = await self.games.lobby_for_a_guest(reply.actor, game_id)
        await reply.form(guest_form(match, reply.interaction.id))

    @action("guest-named")
    async def add_guests(self, reply: Reply, game_id: int, _form_id: int) -> None:
        await self.on_board(reply, self.games.add_guests, game_id, _guests_names(reply.fields["name"]))

    @action("drop-guest")
    async def remove_guest(self, reply: Reply, game_id: int) -> None:
        await self.on_board(reply, self.games.remove_guest, game_id, int(reply.values[0]))

    @action("lobby-rules")
    async def ask_for_rules(self, reply: Reply, game_id: int) -> None:
        await self._refresh_unless_lobby(reply, game_id)
        match = await self.games.own_lobby(reply.actor, game_id)
        await reply.form(rules_form(match, reply.interaction.id))

    @action("lobby-rules-set")
    async def change_rules(self, reply: Reply, game_id: int, _form_id: int) -> None:
        name, target, opening = (reply.fields[key].strip() or None for key in ("rules", "target", "opening"))
        await self.on_board(reply, self.games.set_rules, game_id, TypedRules(name, target, opening))

    @action("lobby-settings")
    async def take_new_settings(self, reply: Reply, game_id: int) -> None:
        await self.on_board(reply, self.games.take_settings, game_id)

    @action("level")
    async def choose_level(self, reply: Reply, game_id: int) -> None:
        await self.on_board(reply, self.games.set_level, game_id, Level(reply.values[0]))

    @action("start")
    async def begin(self, reply: Reply, game_id: int, shown_as: str = "") -> None:
        await self.on_board(reply, self.games.begin, game_id, shown_as_ranked=bool(shown_as))

    async def _refresh_unless_lobby(self, reply: Reply, game_id: int) -> None:
        """Redraw a message that still shows the lobby of a game that has begun or closed."""
        table = await self.games.table(reply.actor, game_id)
        if table.match.status is not Status.LOBBY:
            await self.refresh_board(reply, game_id)

    async def _start(self, reply: Reply, options: StartOptions) -> None:
        try:
            table = await self.games.start(reply.actor, DiscordVenue(reply), options)
        except ChannelInUse as refusal:
            await self._show_open_game(reply, refusal)
        else:
            await self._show_new_game(reply, table)

    async def _show_new_game(self, reply: Reply, table: Table) -> None:
        if table.match.location.channel_id != reply.channel_id:
            await reply.public(notices.started_in_thread(table.match, reply.player))
        else:
            await self.services.boards.of(table).post(reply)
        if reply.reach is Reach.PRIVATE and not table.match.location.is_private:  # Discord hid it without warning.
            await self.games.hide(table)
        match = table.match
        if match.location.is_private and match.game:  # A lobby says so itself.
            await reply.private(notices.why_private(match))
        if match.setup.by_invitation and match.seating.invited:
            await reply.public(notices.invitation(match, reply.player), pings=match.seating.invited)

    async def _show_open_game(self, reply: Reply, refusal: ChannelInUse) -> None:
        """Give someone their own game back, or else tell them of the friends' table that is in their way."""
        board = self.services.boards.of(refusal.table)
        match = refusal.table.match
        is_seated = match.seat_of(reply.user_id) is not None
        if match.place is not ChannelPlace.FRIENDS:
            await board.post(reply)
            await reply.private(say(STILL_OPEN))
        elif match.location.by_token and (is_seated or not match.location.messages.board_id):
            await board.post(reply)  # Nothing else can bring back such a message, if it is gone, buried or unposted.
        else:
            board.show(again=True)  # It may have been deleted.
            await self.offer_ways_to_play(reply, match, refusal)


def _guests_names(typed: str) -> list[str]:
    return [bare(name) for name in typed.split(",") if not is_blank(name)]
