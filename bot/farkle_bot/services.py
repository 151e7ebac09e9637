"""Builds what the cogs work with: the play layer, and the parts that show it on Discord."""

from pathlib import Path

import discord

from farkle_bot.delivery.boards import Boards
from farkle_bot.delivery.brackets import Brackets
from farkle_bot.delivery.champion_role import ChampionRole
from farkle_bot.delivery.discord_time import DiscordTime
from farkle_bot.delivery.once import Poster
from farkle_bot.delivery.server_jobs import ServerJobs
from farkle_bot.delivery.tournament_jobs import TournamentJobs
from farkle_bot.delivery.traffic import RateBudget
from farkle_bot.model import timing
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.layer import PlayLayer
from farkle_bot.play.presence import Presence
from farkle_bot.play.upkeep import Upkeep
from farkle_bot.policy import Policy
from farkle_bot.store.database import Database
from farkle_bot.store.shards import Shards

_MINUTE = 60
_HOUR = 3_600


class Services(PlayLayer[Boards, Brackets]):
    def __init__(
        self,
        client: discord.Client,
        path: Path,
        db: Database,
        shards: Shards,
        clock: Timekeeper,
        chance: Chance,
        backups: int,
        policy: Policy,
    ) -> None:
        self.client = client
        self.policy = policy
        self._budget = RateBudget(clock, shards)
        super().__init__(path, db, shards, clock, chance)
        self.presence = Presence(db, clock, self.scheduler, self.tables, self.tournaments)
        self.upkeep = Upkeep(db, shards, clock, path, backups)
        self.champion_role = ChampionRole(client, db, self._budget)
        self.poster = Poster(client, db, clock, self._budget)
        self.scheduler.register(TournamentJobs(client, db, self.poster, self.brackets, self.tournaments))
        self.scheduler.register(
            ServerJobs(client, db, clock, chance, self.poster, self.daily, self.tournaments, self.champion_role)
        )

    def make_boards(self) -> Boards:
        return Boards(self.client, self.db, self.background, self._budget, self.computers, self.heavy)

    def make_brackets(self) -> Brackets:
        return Brackets(self.client, self.background, self._budget, lambda *change: self.tournaments.change(*change))

    def start_periodic_work(self, discord_time: DiscordTime) -> None:
        """Start all that the bot does at intervals. Work that is due at a time of its own is the scheduler's."""
        every = self.background.every
        every(timing.SWEEP, discord_time.ask_after_a_jump)
        every(timing.SWEEP, self.tables.sweep)
        every(timing.SWEEP, self.scheduler.sweep)
        every(timing.SWEEP, self.boards.forget_idle)
        every(timing.SWEEP, self.brackets.forget_idle)
        every(timing.SWEEP, self.eraser.wipe_traces)
        every(_MINUTE, self.upkeep.recount_leaderboards)
        every(10 * _MINUTE, self.heavy.rest)
        every(10 * _MINUTE, self.eraser.forget_spent_holds)
        every(10 * _MINUTE, self.upkeep.expire_copies)
        every(10 * _MINUTE, self.upkeep.back_up)
        every(_HOUR, self.upkeep.tidy_jobs_and_posts)
        every(_HOUR, self.presence.purge_removed)
        every(6 * _HOUR, self.upkeep.forget_old_drafts)
