"""The bot: builds the services, loads the cogs, and shuts it all down."""

import asyncio
import hashlib
import importlib
import json
import logging
import pkgutil
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from discord.http import Route

import farkle_cogs
from farkle_bot.delivery.discord_time import DiscordTime
from farkle_bot.delivery.failures import DISCORD_ERRORS
from farkle_bot.delivery.languages import speak_readers_language
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.shortcuts import count_messages, skip_clicked_components
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.play.chance import Chance
from farkle_bot.play.clock import Clock, Timekeeper
from farkle_bot.policy import Policy
from farkle_bot.router import Router
from farkle_bot.services import Services
from farkle_bot.store.commands import note_synced, synced_digest
from farkle_bot.store.database import Database
from farkle_bot.store.shards import Shards
from farkle_bot.ui.commands import localised
from farkle_bot.ui.language import TRANSLATED, catalogue
from farkle_cogs.base import FarkleCog, respond

log = logging.getLogger(__name__)

_ENTRY_POINT = 4
_SERVERS_AND_OWN_DM = {"contexts": [0, 1], "integration_types": [0]}
_LAST_ANSWERS = 2.0
_INTERACTION_TASKS = ("discord.py: on_interaction", "CommandTree-invoker")
_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Tree(app_commands.CommandTree[Any]):
    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        await speak_readers_language(interaction)
        data: Any = interaction.data
        if is_entry_point := data.get("type") == _ENTRY_POINT:  # discord.py fails on these before it can report.
            await Reply(interaction).fail(Refused(Why.UNKNOWN_COMMAND))
        return not is_entry_point

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        is_unknown = isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch)
        if interaction.type is discord.InteractionType.autocomplete:
            with suppress(*DISCORD_ERRORS):
                await interaction.response.autocomplete([])
        else:
            await Reply(interaction).fail(Refused(Why.UNKNOWN_COMMAND) if is_unknown else error)


class FarkleBot(commands.AutoShardedBot):
    """With no `shards` it serves every server, on as many shards as Discord advises.

    `backups` is the number of copies of the database to keep. `policy_file` is the host's privacy policy.
    """

    services: Services

    def __init__(
        self,
        database: Path,
        *,
        shards: Shards | None = None,
        clock: Clock | None = None,
        chance: Chance | None = None,
        backups: int = 0,
        policy_file: Path | None = None,
        proxy: str | None = None,
    ) -> None:
        sharding: dict[str, Any] = {}
        if shards:
            sharding = {"shard_count": shards.total, "shard_ids": list(range(shards.first, shards.last + 1))}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            proxy=proxy,
            **sharding,
        )
        skip_clicked_components(self)
        self._database = database
        self._shards = shards or Shards()
        self._clock = clock or Clock()
        self._discord_time = DiscordTime(self)
        self._chance = chance or Chance()
        self._backups = backups
        self._policy = Policy(policy_file, backups)
        self._router = Router()
        self._opened = AsyncExitStack()

    async def setup_hook(self) -> None:
        has_every_shard = self._shards.last - self._shards.first + 1 == self._shards.total
        db = await Database.open(self._database, alone=has_every_shard)
        self._opened.push_async_callback(db.close)
        clock = Timekeeper(self._clock)
        services = Services(self, self._database, db, self._shards, clock, self._chance, self._backups, self._policy)
        self.services = services
        count_messages(self, services.boards.activity.record)
        self._discord_time.drive(services.clock)
        await services.start(self._opened)
        services.start_periodic_work(self._discord_time)
        anywhere = bool(self.application and self.application.user_integration_config)
        farkle = app_commands.Group(
            name="farkle",
            description="Play Farkle",
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=anywhere),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=anywhere),
        )
        self.tree.add_command(farkle)
        for cog in (cog_class(services) for cog_class in _cog_classes()):
            await self.add_cog(cog)
            for command in cog.get_app_commands():
                self.tree.remove_command(command.name)
                farkle.add_command(command)
            for name, handler in cog.actions().items():
                self._router.add(name, handler)
        if self._shards.first == 0:
            await self._sync_if_changed(farkle)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _ROUTED:
            await speak_readers_language(interaction)
            await respond(self.services, interaction, self._router.dispatch)

    async def close(self) -> None:
        await self.close_services()  # First, because background tasks use the HTTP session that discord.py closes.
        await super().close()

    async def finish_answers(self) -> None:
        """Give the clicks in hand a moment, and cancel the rest. They would fail once the services are closed."""
        if answering := [task for task in asyncio.all_tasks() if task.get_name() in _INTERACTION_TASKS]:
            _, late = await asyncio.wait(answering, timeout=_LAST_ANSWERS)
            for task in late:
                task.cancel()

    async def close_services(self) -> None:
        """Stop the timers and close the database. A simulated Discord needs this and no more."""
        await self._opened.aclose()

    async def _sync_if_changed(self, farkle: app_commands.Group) -> None:
        definition = farkle.to_dict(self.tree)
        sources = [json.dumps(definition, sort_keys=True).encode(), *map(catalogue, TRANSLATED)]
        digest = hashlib.sha256(b"".join(sources)).hexdigest()
        db, application_id = self.services.db, self.application_id or 0
        route = Route("GET", "/applications/{application_id}/commands", application_id=application_id)
        existing = await self.http.request(route, params={"with_localizations": "true"})
        # The digest alone would miss commands that were wiped on Discord's side.
        unchanged = await db.read(synced_digest, application_id) == digest
        if unchanged and any(command["name"] == farkle.name for command in existing):
            return
        # An Activity's command cannot be overwritten away, and discord.py's `sync` would try to.
        entry_points = [command for command in existing if command["type"] == _ENTRY_POINT]
        definition = await asyncio.to_thread(localised, definition)
        try:
            await self.http.bulk_upsert_global_commands(application_id, [definition, *entry_points])
        except discord.HTTPException as error:
            if error.status != 400 or definition == definition | _SERVERS_AND_OWN_DM:
                raise
            log.warning("Discord refused the commands for user installs, so they work only in servers: %s", error)
            await self.http.bulk_upsert_global_commands(
                application_id, [definition | _SERVERS_AND_OWN_DM, *entry_points]
            )
            return
        await db.write(note_synced, application_id, digest)
        log.info("Synced the slash commands")


def _cog_classes() -> Iterator[type[FarkleCog]]:
    """Yield each cog, but not the classes that cogs are built on."""
    names = (found.name for found in pkgutil.iter_modules(farkle_cogs.__path__))
    for module in [importlib.import_module(f"{farkle_cogs.__name__}.{name}") for name in names]:
        for member in vars(module).values():
            is_cog = isinstance(member, type) and issubclass(member, FarkleCog) and not member.__subclasses__()
            if is_cog and member.__module__ == module.__name__:
                yield member
