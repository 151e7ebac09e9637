"""Runs a tournament's requests to Discord: its threads and its announcements.

Each is a job of its own, so that a slow one holds up neither the other tables nor the tournament.
"""

import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord
from discord import ui

from farkle_bot.delivery import access
from farkle_bot.delivery.brackets import Brackets
from farkle_bot.delivery.failures import DISCORD_ERRORS, Failure, classify, describe
from farkle_bot.delivery.languages import load_language
from farkle_bot.delivery.once import Lost, Poster
from farkle_bot.delivery.replies import pinging
from farkle_bot.delivery.threads import open_thread
from farkle_bot.model import schedule
from farkle_bot.model.features import Feature
from farkle_bot.model.jobs import Job, JobKind
from farkle_bot.model.refusals import Why
from farkle_bot.model.tournament import Cause, Notice, Pairing, Place, Tournament
from farkle_bot.play.background import TryLater
from farkle_bot.play.tournaments import Tournaments
from farkle_bot.store import posted, switched_off, tournaments
from farkle_bot.store.database import Database
from farkle_bot.ui.tournament import announcements
from farkle_bot.ui.tournament.common import Announcement
from farkle_bot.ui.tournament.screens import voice_of

log = logging.getLogger(__name__)


class _ChannelDeleted(Exception):
    """The tournament's own channel no longer exists."""


@dataclass
class TournamentJobs:
    client: discord.Client
    db: Database
    poster: Poster
    brackets: Brackets
    tournaments: Tournaments

    kinds: tuple[JobKind, ...] = (JobKind.THREADS, JobKind.CALL, JobKind.OUTCOME, JobKind.NOTICES, JobKind.WIND_UP)
    is_urgent = True

    def is_ready(self) -> bool:
        return True

    async def run(self, job: Job) -> None:
        if job.kind in (JobKind.CALL, JobKind.OUTCOME):
            tournament = await self.db.read(tournaments.with_game, job.guild_id, job.subject)
        else:
            tournament = await self.db.read(tournaments.find, job.subject)
        if tournament is None:
            return
        await load_language(tournament.language)
        try:
            match job.kind:
                case JobKind.THREADS:
                    await self._open_threads(tournament)
                case JobKind.CALL:
                    await self._call(tournament, job.subject)
                case JobKind.OUTCOME:
                    await self._explain_outcome(tournament, job.subject)
                case JobKind.NOTICES:
                    await self._send_notices(tournament)
                case JobKind.WIND_UP:
                    await self._wind_up(tournament)
        except _ChannelDeleted:
            await self.tournaments.cancel(tournament.id, Cause.CHANNEL_LOST)

    async def _open_threads(self, tournament: Tournament) -> None:
        for place, _ in tournament.undecided():
            if tournament.needs_thread(place):
                with suppress(TryLater):  # The other tables go ahead, and the tournament's own job asks again.
                    thread_id = await self._open_thread(tournament, place)
                    note_thread = partial(schedule.with_thread, place, thread_id)
                    tournament = await self.tournaments.change(tournament.id, note_thread)

    async def _open_thread(self, tournament: Tournament, place: Place) -> int | None:
        """Return the id of the table's thread, or None if the channel can have none."""
        if not self.client.is_ready() or self.client.user is None:
            raise TryLater
        name = announcements.thread_name(tournament, place)
        channel_id = tournament.channel_id
        try:
            channel = self.client.get_channel(channel_id) or await self.client.fetch_channel(channel_id)
            if isinstance(channel, discord.TextChannel):
                # A crash may have come between making this thread and saving its id.
                made = discord.utils.get(channel.threads, name=name, owner_id=self.client.user.id)
                return made.id if made else await open_thread(channel, name)
        except DISCORD_ERRORS as error:
            log.warning("Tournament %d: Discord did not open a thread: %s", tournament.id, describe(error))
            if classify(error) is Failure.CHANNEL_GONE:
                raise _ChannelDeleted from None
            if not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500:
                raise TryLater from None
        return None

    async def _call(self, tournament: Tournament, game_id: int) -> None:
        """Ping a table's players, which in a thread also adds them to it."""
        place = tournament.place_of(game_id)
        pairing = tournament.pairing(place)
        if not tournament.is_live or pairing.outcome:
            return
        table = await self.tournaments.tables.get(game_id)
        try:
            await self._tell_table(tournament, pairing, pairing.call_key, voice_of(tournament).call(tournament, place))
        finally:
            self.tournaments.tables.announce(table)  # The board follows the call, to be the last thing in its channel.

    async def _explain_outcome(self, tournament: Tournament, game_id: int) -> None:
        pairing = tournament.pairing(tournament.place_of(game_id))
        if outcome := announcements.outcome(tournament, pairing):
            await self._tell_table(tournament, pairing, f"outcome {game_id}", outcome)

    async def _send_notices(self, tournament: Tournament) -> None:
        done = await self.db.read(posted.done_in, tournament.guild_id)
        for notice in schedule.notices_owed(tournament, done, self.poster.clock.now()):
            key = tournament.notice_key(notice)
            if notice is Notice.SIGN_UP:
                await self._ping_role(tournament, key)
            else:
                for part, rally in enumerate(voice_of(tournament).rallies(tournament, notice)):
                    await self._tell_channel(tournament, f"{key}.{part}", rally.view, pinging(rally.pings))
            await self.poster.mark_done(tournament.guild_id, key)

    async def _ping_role(self, tournament: Tournament, key: str) -> None:
        if (guild := self.client.get_guild(tournament.guild_id)) is None:
            raise TryLater
        try:
            access.require_role_to_ping(guild, tournament.ping_role)
        except Lost as lost:
            await self.db.write(switched_off.setting, guild.id, Feature.PING_ROLE, tournament.ping_role, lost)
            return
        pings = discord.AllowedMentions(everyone=False, users=False, roles=[discord.Object(tournament.ping_role)])
        await self._tell_channel(tournament, key, announcements.sign_up_open(tournament), pings)

    async def _wind_up(self, ended: Tournament) -> None:
        if ended.wound_up:
            return
        await self.brackets.show_and_wait(ended)
        if end := voice_of(ended).end(ended):
            key = f"end {ended.id}.{ended.corrections}" if ended.corrections else f"end {ended.id}"
            with suppress(_ChannelDeleted):
                await self._tell_channel(ended, key, end.view, pinging(end.pings))
        # A ruling that changed the champion meanwhile has still to be announced.
        await self.tournaments.change(ended.id, lambda new: new.but(wound_up=new.corrections == ended.corrections))

    async def _tell_channel(
        self, tournament: Tournament, key: str, view: ui.LayoutView, pings: discord.AllowedMentions
    ) -> None:
        try:
            await self.poster.post(tournament.guild_id, tournament.channel_id, key, [view], pings)
        except Lost as lost:
            await self.db.write(switched_off.channel, tournament.guild_id, tournament.channel_id, lost)
            if lost.why is Why.CHANNEL_DELETED:
                raise _ChannelDeleted from None

    async def _tell_table(self, tournament: Tournament, pairing: Pairing, key: str, said: Announcement) -> None:
        channel_id = pairing.thread_id or tournament.channel_id
        try:
            await self.poster.post(tournament.guild_id, channel_id, key, [said.view], pinging(said.pings), urgent=True)
        except Lost as lost:
            if lost.why is Why.CHANNEL_DELETED and not pairing.thread_id:
                raise _ChannelDeleted from None
            await self.poster.mark_done(tournament.guild_id, key)
