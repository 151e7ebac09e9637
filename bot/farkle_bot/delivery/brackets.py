"""Shows tournaments: the bracket, the tables' threads and the announcements."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

import discord
from discord import ui

from farkle_bot.delivery import access
from farkle_bot.delivery.failures import DISCORD_ERRORS, Failure, classify, describe
from farkle_bot.delivery.languages import load_language
from farkle_bot.delivery.live import LiveMessage
from farkle_bot.delivery.once import Lost, Poster
from farkle_bot.delivery.replies import pinging
from farkle_bot.delivery.threads import open_thread
from farkle_bot.model import knockout
from farkle_bot.model.agenda import Feature
from farkle_bot.model.messages import Messages
from farkle_bot.model.refusals import Why
from farkle_bot.model.tournament import Cause, Notice, Place, Tournament
from farkle_bot.play.background import Background, TryLater
from farkle_bot.play.tournaments import ChannelLost
from farkle_bot.store import switched_off
from farkle_bot.ui.language import speaking
from farkle_bot.ui.tournament import announcements
from farkle_bot.ui.tournament.screens import tournament_card

log = logging.getLogger(__name__)

Change = Callable[[int, Callable[[Tournament], Tournament]], Awaitable[Tournament]]


class Brackets:
    def __init__(self, poster: Poster, background: Background, change: Change) -> None:
        self.poster = poster
        self.budget = poster.budget
        self.client = poster.client
        self.background = background
        self.change = change
        self._live: dict[int, Bracket] = {}

    def of(self, tournament: Tournament) -> "Bracket":
        bracket = self._live.get(tournament.id) or self._live.setdefault(tournament.id, Bracket(self, tournament))
        bracket.tournament = max(tournament, bracket.tournament, key=lambda each: each.revision)
        return bracket

    def show(self, tournament: Tournament) -> None:
        self.of(tournament).show()

    async def forget_idle(self) -> None:
        self._live = {key: bracket for key, bracket in self._live.items() if not bracket.is_idle()}

    async def open_thread(self, tournament: Tournament, place: Place) -> int | None:
        """None if threads are not to be had."""
        if not self.client.is_ready() or (me := self.client.user) is None:
            raise TryLater
        await load_language(tournament.language)
        name, channel_id = announcements.thread_name(tournament, place), tournament.channel_id
        with _asking_discord(tournament):
            channel = self.client.get_channel(channel_id) or await self.client.fetch_channel(channel_id)
            if isinstance(channel, discord.TextChannel):
                # A crash may have come between making this thread and saving its id.
                made = discord.utils.get(channel.threads, name=name, owner_id=me.id)
                return made.id if made else await open_thread(channel, name)
        return None

    async def call(self, tournament: Tournament, place: Place) -> None:
        """In a thread, the ping is also what adds the players to it."""
        pairing = tournament.pairing(place)
        nonce = f"{'recall' if pairing.thread_failed else 'call'}{pairing.game_id}"  # Or Discord would drop the second.
        await self._say(tournament, pairing.thread_id, lambda: announcements.call(tournament, place), nonce)

    async def explain(self, tournament: Tournament, place: Place) -> None:
        pairing = tournament.pairing(place)
        await self._say(
            tournament, pairing.thread_id, lambda: announcements.outcome(tournament, pairing), f"end{pairing.game_id}"
        )

    async def notify(self, tournament: Tournament, notice: Notice) -> None:
        await load_language(tournament.language)
        if notice is Notice.SIGN_UP:
            await self._ping_role(tournament)
            return
        for part, said in enumerate(announcements.rallies(tournament, notice)):
            await self._say_once(tournament, f"{notice} {tournament.id}.{part}", said.view, pinging(said.pings))

    async def close(self, tournament: Tournament) -> None:
        self.show(tournament)
        if drawing := self.of(tournament).chores.running.get("draw"):
            await drawing
        await load_language(tournament.language)
        if said := announcements.end(tournament):
            correction = f".{tournament.corrections}" if tournament.corrections else ""
            await self._say_once(tournament, f"end {tournament.id}{correction}", said.view, pinging(said.pings))

    async def _ping_role(self, tournament: Tournament) -> None:
        if (guild := self.client.get_guild(tournament.guild_id)) is None or guild.unavailable:
            raise TryLater
        try:
            access.require_role_to_ping(guild, role_id := tournament.ping_role)
        except Lost as lost:
            await self.poster.db.write(switched_off.setting, guild.id, Feature.PING_ROLE, role_id, lost)
            return
        pings = discord.AllowedMentions(everyone=False, users=False, roles=[discord.Object(role_id)])
        await self._say_once(tournament, f"sign-up {tournament.id}", announcements.sign_up_open(tournament), pings)

    async def _say_once(
        self, tournament: Tournament, what: str, view: ui.LayoutView, pings: discord.AllowedMentions
    ) -> None:
        try:
            await self.poster.post(tournament.guild_id, tournament.channel_id, what, [view], pings)
        except Lost as lost:
            await self.poster.db.write(switched_off.channel, tournament.guild_id, tournament.channel_id, lost)
            if lost.why is Why.CHANNEL_DELETED:
                raise ChannelLost from None

    async def _say(
        self,
        tournament: Tournament,
        thread_id: int | None,
        words: Callable[[], announcements.Announcement | None],
        nonce: str,
    ) -> None:
        await load_language(tournament.language)
        channel = self.client.get_partial_messageable(thread_id or tournament.channel_id, guild_id=tournament.guild_id)
        with suppress(*[ChannelLost] if thread_id else []), _asking_discord(tournament):
            if said := words():
                self.budget.spend()
                await channel.send(view=said.view, allowed_mentions=pinging(said.pings), nonce=nonce)


class Bracket(LiveMessage):
    def __init__(self, brackets: Brackets, tournament: Tournament) -> None:
        self.tournament = tournament
        self._brackets = brackets
        super().__init__(brackets.client, brackets.background, brackets.budget, "Tournament")

    @property
    def subject(self) -> Tournament:
        return self.tournament

    def version(self) -> Tournament:
        shown = tuple(run for run in self.tournament.runs if run.ended or not self.tournament.is_live)
        return self.tournament.but(
            revision=0, messages=Messages(), wound_up=False, told=(), anchor=None, attended_at=None, runs=shown
        )

    def view(self) -> ui.LayoutView:
        with speaking(self.tournament.language):
            return tournament_card(self.tournament, self.clock.moment(), nameless=self.nameless)

    async def note(self, change: Callable[[Messages], Messages]) -> None:
        def noted(now: Tournament) -> Tournament:
            messages = change(now.messages)
            return now.but(messages=messages, anchor=now.anchor or messages.board_id)

        await self._change(noted)

    async def give_up(self, failure: Failure) -> None:
        if failure is Failure.CHANNEL_GONE:
            await self._change(lambda now: knockout.cancel(now, Cause.CHANNEL_LOST))

    async def _change(self, decide: Callable[[Tournament], Tournament]) -> None:
        self._brackets.of(await self._brackets.change(self.tournament.id, decide))


@contextmanager
def _asking_discord(tournament: Tournament) -> Iterator[None]:
    """Turns Discord's errors into a tournament's, and passes over a refusal that asking again would not change."""
    try:
        yield
    except DISCORD_ERRORS as error:
        log.warning("Tournament %d: Discord did not take a request: %s", tournament.id, describe(error))
        if classify(error) is Failure.CHANNEL_GONE:
            raise ChannelLost from None
        if not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500:
            raise TryLater from None
