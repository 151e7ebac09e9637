"""Shows tournaments on Discord: the bracket, the tables' threads and the announcements."""

import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import discord
from discord import ui

from farkle_bot.play.director import ChannelLost, TryLater
from farkle_bot.store import tournaments
from farkle_bot.store.database import Database
from farkle_bot.store.tournament import Cause, Outcome, Phase, Place, Tournament
from farkle_bot.ui.failures import DISCORD_ERRORS, Failure, classify, describe
from farkle_bot.ui.replies import NO_PINGS, Reply
from farkle_bot.ui.text import duration, listing
from farkle_bot.ui.tournament.bracket import announcement, round_name, tournament_card

log = logging.getLogger(__name__)


class DiscordStage:
    def __init__(self, client: discord.Client, db: Database) -> None:
        self._client = client
        self._db = db
        self._drawn: dict[int, Tournament] = {}
        """Each tournament as of the last write to land. If that was out of date, the next pass draws it again."""

    async def post(self, tournament: Tournament, reply: Reply) -> None:
        """Answer with the bracket as a new message, which takes the place of any older one."""
        await self._adopt(tournament, await reply.public(tournament_card(tournament)))

    async def answer(self, tournament: Tournament, reply: Reply) -> None:
        """Answer a click on the bracket with the bracket itself."""
        message = reply.interaction.message
        await _with_or_without_names(tournament, reply.update)
        if message and message.id == tournament.message_id and tournament.is_live:
            self._drawn[tournament.id] = tournament

    async def draw(self, tournament: Tournament) -> None:
        if self._drawn.get(tournament.id) == tournament:
            return
        self._drawn.pop(tournament.id, None)
        with _asking_discord(tournament):
            if not await self._edit(tournament):
                await self._send_bracket(tournament)
                return
        self._drawn[tournament.id] = tournament  # Also after a refusal: Discord bans a bot that keeps trying.

    async def open_thread(self, tournament: Tournament, place: Place) -> int | None:
        if not self._client.is_ready() or (me := self._client.user) is None:
            raise TryLater
        name = f"{_table_name(tournament, place)} · Tournament {tournament.id}"
        with _asking_discord(tournament):
            channel_id = tournament.channel_id
            channel = self._client.get_channel(channel_id) or await self._client.fetch_channel(channel_id)
            if isinstance(channel, discord.TextChannel):
                # A crash may have come between making this thread and saving its game.
                made = discord.utils.get(channel.threads, name=name, owner_id=me.id)
                return (made or await channel.create_thread(name=name, type=discord.ChannelType.public_thread)).id
        return None

    async def call(self, tournament: Tournament, place: Place) -> None:
        """In a thread, the ping is also what adds the players to it."""
        pairing = tournament.pairing(place)
        players = tournament.present(pairing.players)
        words = (
            f"🏆 **{_table_name(tournament, place)}**: {_mentions(tournament, players)}, your table is ready.\n"
            f"-# {duration(tournament.timer)} a move; run out twice in a row and you are out."
        )
        await self._say(tournament, pairing.thread_id, words, f"call{pairing.game_id}", players)

    async def explain(self, tournament: Tournament, place: Place) -> None:
        pairing = tournament.pairing(place)
        if pairing.outcome is Outcome.ROLL_OFF and pairing.winner is not None:
            words = (
                f"🎲 A tie goes to a roll-off of six dice each, and {_mentions(tournament, [pairing.winner])} won it."
            )
        elif pairing.outcome is Outcome.NO_SHOW:
            words = "💤 Nobody threw a die at this table, so nobody goes through."
        else:
            return
        await self._say(tournament, pairing.thread_id, words, f"end{pairing.game_id}")

    async def close(self, tournament: Tournament) -> None:
        self._drawn.pop(tournament.id, None)
        champion = [] if tournament.champion is None else [tournament.champion]
        if champion:
            words = f"### 🏆 {_mentions(tournament, champion)} is the champion!"
        elif tournament.phase is Phase.FINISHED:
            words = "The tournament is over, with nobody left to be its champion."
        elif tournament.cause in (Cause.ORGANISER, Cause.MODERATOR):
            words = "🛑 The tournament was cancelled."
        else:
            return
        await self._say(tournament, None, words, f"cup{tournament.id}", champion)

    def _channel(self, tournament: Tournament, thread_id: int | None = None) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(thread_id or tournament.channel_id, guild_id=tournament.guild_id)

    async def _edit(self, tournament: Tournament) -> bool:
        """False if there is no message left to edit."""
        if tournament.message_id is None:
            return False
        message = self._channel(tournament).get_partial_message(tournament.message_id)
        try:
            await _with_or_without_names(tournament, lambda view: message.edit(view=view, allowed_mentions=NO_PINGS))
        except discord.HTTPException as error:
            if classify(error) is not Failure.NEEDS_NEW_MESSAGE:
                raise
            return False
        return True

    async def _send_bracket(self, tournament: Tournament) -> None:
        async def send(view: ui.LayoutView) -> None:
            await self._adopt(tournament, (await self._channel(tournament).send(view=view)).id)

        await _with_or_without_names(tournament, send)

    async def _adopt(self, tournament: Tournament, message_id: int) -> None:
        """Make the newer of this message and the known one the bracket, and delete the other."""
        known = []

        def newest(now: Tournament) -> Tournament:
            known.append(now.message_id or message_id)
            return now.but(message_id=max(message_id, *known))

        await self._db.write(tournaments.change, tournament.id, newest)
        self._drawn[tournament.id] = tournament.but(message_id=message_id)
        if known != [message_id]:
            with suppress(*DISCORD_ERRORS):  # One left behind is harmless: its buttons still work.
                await self._channel(tournament).get_partial_message(min(message_id, *known)).delete()

    async def _say(
        self, tournament: Tournament, thread_id: int | None, words: str, nonce: str, ping: Sequence[int] = ()
    ) -> None:
        """Discord drops a second message with the same `nonce`, should a retry or a restart send one."""
        users = [discord.Object(user_id) for number in ping if (user_id := tournament.entrants[number].user_id)]
        pings = discord.AllowedMentions(everyone=False, roles=False, users=users)
        view = announcement(tournament, words)
        try:
            with _asking_discord(tournament):
                await self._channel(tournament, thread_id).send(view=view, allowed_mentions=pings, nonce=nonce)
        except ChannelLost:
            if thread_id is None:
                raise


@contextmanager
def _asking_discord(tournament: Tournament) -> Iterator[None]:
    """Turns Discord's errors into the director's, and passes over a refusal that asking again would not change."""
    try:
        yield
    except DISCORD_ERRORS as error:
        log.warning("Tournament %d: Discord did not take a request: %s", tournament.id, describe(error))
        if classify(error) is Failure.CHANNEL_GONE:
            raise ChannelLost from None
        if not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500:
            raise TryLater from None


async def _with_or_without_names(tournament: Tournament, send: Callable[[ui.LayoutView], Awaitable[object]]) -> None:
    try:
        await send(tournament_card(tournament))
    except discord.HTTPException as error:
        if classify(error) is not Failure.NAME_REFUSED:
            raise
        await send(tournament_card(tournament, nameless=True))


def _table_name(tournament: Tournament, place: Place) -> str:
    name = round_name(tournament, place.round)
    return name if len(tournament.rounds[place.round]) == 1 else f"{name}, table {place.table + 1}"


def _mentions(tournament: Tournament, numbers: Sequence[int]) -> str:
    return listing([f"<@{tournament.entrants[number].user_id}>" for number in numbers])
