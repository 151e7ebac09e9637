"""`/farkle tournament`, and the controls on its sign-up sheet and its bracket."""

import asyncio
from collections.abc import Callable

import discord
from discord import app_commands

from farkle_bot.delivery.languages import of_channel
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.threads import require_access
from farkle_bot.engine.typed import choose_rules
from farkle_bot.model import knockout
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.tournament import Cause, Entrant, Tournament
from farkle_bot.store import servers, tournaments
from farkle_bot.ui.permissions import missing_permissions
from farkle_bot.ui.tournament import organising
from farkle_bot.ui.tournament.bracket import round_card, tournament_card
from farkle_cogs.base import FarkleCog, action, command, has_permission
from farkle_cogs.options import (
    Typed,
    require_game_channel,
    require_rules_allowed,
    suggest_opening,
    suggest_rules,
    suggest_target,
)


class Tournaments(FarkleCog):
    @command(description="Open a knockout for 3 to 64 players, or show this channel's bracket")
    @app_commands.describe(
        rules="A preset's name or a rule code, in place of this server's rules",
        target="The score to reach in each game, such as 3,000 for a short night",
        opening="The least that a player's first bank must be: off, or such as 500",
    )
    @app_commands.autocomplete(rules=suggest_rules, target=suggest_target, opening=suggest_opening)
    async def tournament(
        self,
        reply: Reply,
        rules: Typed | None = None,
        target: Typed | None = None,
        opening: Typed | None = None,
    ) -> None:
        db = self.services.db
        reply.require_the_bot()
        await require_access(reply)
        if parent := await self._tournament_of_thread(reply.interaction):
            await reply.private(tournament_card(parent, self.services.clock.moment()))
            return
        if (tournament := await db.read(tournaments.live_in, reply.channel_id)) is None:
            tournament = await db.write(tournaments.insert, await self._draft(reply, rules, target, opening))
        elif rules or target or opening:
            raise Refused(Why.TOURNAMENT_OPEN, link=tournament)
        await self.services.brackets.of(tournament).post(reply)

    @action("cup-join")
    async def join(self, reply: Reply, tournament_id: int) -> None:
        await self._click(
            reply, await self._load(reply, tournament_id), lambda now: knockout.join(now, _entrant(reply))
        )

    @action("cup-leave")
    async def leave(self, reply: Reply, tournament_id: int) -> None:
        await self._click(reply, await self._load(reply, tournament_id), lambda now: knockout.leave(now, reply.user_id))

    @action("cup-size")
    async def choose_size(self, reply: Reply, tournament_id: int) -> None:
        try:
            tournament = await self._as_organiser(reply, tournament_id)
        except Refused:  # The menu shows the refused choice until it is drawn again.
            self.services.brackets.of(await self._load(reply, tournament_id)).show(again=True)
            raise
        await self._click(reply, tournament, lambda now: knockout.resize(now, int(reply.values[0])))

    @action("cup-start")
    async def begin(self, reply: Reply, tournament_id: int) -> None:
        tournament, threads = await self._as_organiser(reply, tournament_id), _can_have_threads(reply.interaction)
        await require_access(reply)
        await self._click(reply, tournament, lambda now: knockout.begin(now, self.services.chance.whim, threads))

    @action("cup-bracket")
    async def show_bracket(self, reply: Reply, tournament_id: int) -> None:
        await reply.private(tournament_card(await self._load(reply, tournament_id), self.services.clock.moment()))

    @action("cup-round")
    async def show_round(self, reply: Reply, tournament_id: int, number: int = -1) -> None:
        """The first release had a menu in place of the buttons."""
        tournament = await self._load(reply, tournament_id)
        await reply.private(round_card(tournament, int(reply.values[0]) if reply.values else number))

    @action("cup-withdraw")
    async def ask_to_withdraw(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._load(reply, tournament_id)
        knockout.contender(tournament, reply.user_id)
        await reply.private(organising.withdrawal(tournament))

    @action("cup-quit")
    async def withdraw(self, reply: Reply, tournament_id: int) -> None:
        await self._load(reply, tournament_id)
        await self.services.tournaments.change(tournament_id, lambda now: knockout.withdraw(now, reply.user_id))
        await reply.update(organising.withdrawn())

    @action("cup-organise")
    async def organise(self, reply: Reply, tournament_id: int) -> None:
        await reply.private(organising.controls(await self._as_organiser(reply, tournament_id)))

    @action("cup-remove")
    async def remove(self, reply: Reply, tournament_id: int, _menu: int) -> None:
        before, user_id = await self._as_organiser(reply, tournament_id), int(reply.values[0])
        try:
            number = knockout.contender(before, user_id)
            after = await self.services.tournaments.remove(tournament_id, reply.user_id, user_id)
        except Refused:
            await reply.reset_menus()
            raise
        await reply.update(organising.controls(after))
        await reply.public(organising.removed(before, reply.player.name, number))

    @action("cup-cancel")
    async def ask_to_cancel(self, reply: Reply, tournament_id: int) -> None:
        await reply.update(organising.cancellation(await self._as_organiser(reply, tournament_id)))

    @action("cup-end")
    async def cancel(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._as_organiser(reply, tournament_id)
        cause = Cause.ORGANISER if tournament.organiser.user_id == reply.user_id else Cause.MODERATOR
        await self.services.tournaments.cancel(tournament_id, cause)
        await reply.update(organising.cancelled())

    async def _draft(self, reply: Reply, rules: str | None, target: str | None, opening: str | None) -> Tournament:
        settings = await self.services.db.read(servers.load, reply.guild_id)
        require_game_channel(reply.interaction, settings)
        chosen = await asyncio.to_thread(choose_rules, settings.rules, rules, target, opening)
        require_rules_allowed(settings, chosen)
        return Tournament(
            guild_id=reply.guild_id,
            channel_id=reply.channel_id,
            rules=chosen,
            language=of_channel(reply.interaction, settings),
            timer=settings.timer or knockout.FALLBACK_TIMER,
            threads=_can_have_threads(reply.interaction),
            sign_up_until=self.services.clock.steady() + knockout.SIGN_UP_LASTS,
            organiser=_entrant(reply),
            entrants=(_entrant(reply),),
        )

    async def _tournament_of_thread(self, interaction: discord.Interaction) -> Tournament | None:
        if not isinstance(thread := interaction.channel, discord.Thread):
            return None
        parent = await self.services.db.read(tournaments.live_in, thread.parent_id)
        is_table = parent and any(each.thread_id == thread.id for tables in parent.rounds for each in tables)
        return parent if is_table else None

    async def _load(self, reply: Reply, tournament_id: int) -> Tournament:
        tournament = await self.services.db.read(tournaments.load, tournament_id)
        if tournament.guild_id != reply.guild_id:
            raise Refused(Why.NO_SUCH_TOURNAMENT)
        return tournament

    async def _as_organiser(self, reply: Reply, tournament_id: int) -> Tournament:
        tournament = await self._load(reply, tournament_id)
        knockout.require_live(tournament)
        if tournament.organiser.user_id != reply.user_id and not has_permission(reply, "manage_messages"):
            raise Refused(Why.NOT_ORGANISER, name=tournament.organiser.name)
        return tournament

    async def _click(self, reply: Reply, tournament: Tournament, decide: Callable[[Tournament], Tournament]) -> None:
        await self.services.brackets.of(await self.services.tournaments.change(tournament.id, decide)).answer(reply)


def _entrant(reply: Reply) -> Entrant:
    return Entrant(reply.user_id, reply.player.name, username=reply.player.username)


def _can_have_threads(interaction: discord.Interaction) -> bool:
    has_threads = isinstance(interaction.channel, discord.TextChannel)
    return has_threads and not missing_permissions(interaction, new_thread=True)
