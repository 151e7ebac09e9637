"""These are the checks of `farkle-bot doctor`.

Each check yields what it found and then any advice, or it raises a SetupError that says what to fix.
"""

import asyncio
import difflib
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import discord

from farkle_bot import terminal
from farkle_bot.delivery.discord_time import DiscordTime, describe_error
from farkle_bot.hosting import allowance, claim, connecting, portal
from farkle_bot.policy import POLICY_FILE
from farkle_bot.settings import ENV_FILE, VARIABLES, Settings, SetupError, Unavailable, read_variables
from farkle_bot.store import schema
from farkle_bot.ui.permissions import invite_link

_LEAST_FREE_MB = 100


def variables(settings: Settings) -> Iterator[str]:
    for name in sorted(read_variables().keys() - set(VARIABLES)):
        if name.startswith("FARKLE_"):
            [nearest] = difflib.get_close_matches(name, VARIABLES, n=1, cutoff=0)
            raise SetupError(f"{name} is set, but the bot has no such setting. Did you mean {nearest}?")
    source = f"{ENV_FILE.absolute()} and the environment" if ENV_FILE.is_file() else "the environment"
    metrics = f"at {settings.metrics.url}/metrics" if settings.metrics else "off"
    proxy = "; through HTTPS_PROXY" if connecting.proxy(settings) else ""
    yield f"read from {source}; metrics {metrics}; daily backups kept: {settings.backups}{proxy}"


def database(settings: Settings) -> Iterator[str]:
    """Check the database without creating or migrating it."""
    path = settings.database
    schema.require_recent_sqlite()
    sqlite = f"SQLite {sqlite3.sqlite_version} (3.37 is the least)"
    with schema.explained(path):
        version = schema.stored_version(path)
        _require_room(path)
        if not version:
            yield f"{path} will be created at the first start; {sqlite}"
            return
        if not schema.is_sound(path):
            raise SetupError(f"The database {path} is damaged. Restore a backup.")
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.executescript("PRAGMA fullfsync = ON; BEGIN IMMEDIATE; ROLLBACK")
            [(games,)] = db.execute("SELECT count(*) FROM games")
    notes = [f"{path} is sound", f"games: {games:,}", sqlite]
    if version < max(schema.migrations()):
        notes.append("the next start will back it up and upgrade it")
    notes += [f"a bot is running on it for {claim.describe(shards)}" for shards in claim.running_copies(path)]
    yield "; ".join(notes)


def token(settings: Settings) -> Iterator[str]:
    """Check the token by logging in. This does not connect to the gateway, so a running bot is not disturbed."""
    application, bot, clock_error = asyncio.run(_ask_discord(settings))
    yield f"from {settings.token_source}. Discord knows it as {bot}. Invite link: {invite_link(application.id)}"
    if wrong_clock := describe_error(clock_error):
        yield wrong_clock
    left_for_setup = [change.summary for change in portal.changes(application, bot)]
    if not (application.privacy_policy_url or POLICY_FILE.exists()):
        left_for_setup.append(f"Write {POLICY_FILE}, a privacy policy with your contact.")
    if left_for_setup:
        yield f"Run `{terminal.command('setup')}`, which offers to do this: {' '.join(left_for_setup)}"
    yield from portal.advice(application)


def _require_room(path: Path) -> None:
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir():
        raise SetupError(f"Cannot create {path}, because {folder} is not a folder. Check FARKLE_DATABASE.")
    for needed in (folder, path):
        if needed.exists() and not os.access(needed, os.W_OK):
            raise SetupError(f"This user may not write to {needed}. Allow it, or set FARKLE_DATABASE elsewhere.")
    free_mb = shutil.disk_usage(folder).free // 10**6
    if free_mb < _LEAST_FREE_MB:
        raise Unavailable(f"The disk that holds {path} has only {free_mb} MB left. Free some space.")


async def _ask_discord(settings: Settings) -> tuple[discord.AppInfo, discord.ClientUser, float]:
    """Return the application, its bot, and the seconds by which this machine's clock is ahead."""
    client = connecting.new_client(settings)
    discord_time = DiscordTime(client)
    async with connecting.logged_in(client, settings), asyncio.timeout(connecting.ANSWER_TIMEOUT):
        connections, shards = await allowance.fetch_allowance(client)
    assert client.application
    assert client.user
    if obstacles := list(portal.obstacles(client.application)):
        raise SetupError(" ".join(obstacles))
    if connections.is_low(shards):
        raise Unavailable(
            f"The bot may connect only {connections.remaining} more times today, so each start will wait first. "
            "Find what keeps restarting it."
        )
    return client.application, client.user, time.time() - discord_time.now()
