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

from farkle_bot.delivery.discord_time import DiscordTime, describe_error
from farkle_bot.hosting import allowance, claim, connecting
from farkle_bot.hosting.logs import start_logging
from farkle_bot.settings import ENV_FILE, VARIABLES, Settings, SetupError, Unavailable, read_variables
from farkle_bot.store import schema
from farkle_bot.ui.permissions import install_link, invite_link

_LEAST_FREE_MB = 100
_LOGIN_TIMEOUT = 20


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
    start_logging(settings.require_token(), quiet=True)
    with connecting.explained(settings):
        name, application, clock_error = asyncio.run(_ask_discord(settings))
    yield f"from {settings.token_source}. Discord knows it as {name}. Invite link: {invite_link(application.id)}"
    if wrong_clock := describe_error(clock_error):
        yield wrong_clock
    yield from _portal_advice(application)


def _portal_advice(application: discord.AppInfo) -> Iterator[str]:
    config = application.guild_integration_config
    add_app = application.install_params
    if config and config.oauth2_install_params:
        add_app = config.oauth2_install_params
    if add_app and "bot" not in add_app.scopes and not application.custom_install_url:
        yield (
            f"Add App would install the commands without the bot. At {connecting.PORTAL}, on the Installation page, "
            "add the scope bot under Guild Install, or set Install Link to None."
        )
    if not application.user_integration_config:
        yield (
            f"Games in DMs and in servers without the bot are off. At {connecting.PORTAL}, tick User Install on the "
            f"Installation page and restart the bot. People then add it with {install_link(application.id)}"
        )
    if application.bot_public:
        yield "Anyone can invite the bot. To turn Public Bot off, first set Install Link to None under Installation."
    if not application.privacy_policy_url:
        yield (
            "The application has no privacy policy, which Discord's terms require. Publish docs/privacy.md with "
            "your contact, and enter its address under General Information."
        )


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


async def _ask_discord(settings: Settings) -> tuple[str, discord.AppInfo, float]:
    """Return the bot's name, its application, and the seconds by which this machine's clock is ahead."""
    client = discord.Client(intents=discord.Intents.none(), proxy=connecting.proxy(settings))
    discord_time = DiscordTime(client)
    async with client, asyncio.timeout(_LOGIN_TIMEOUT):
        await client.login(settings.token)
        connections, shards = await allowance.fetch_allowance(client)
    assert client.application
    connecting.require_gateway_interactions(client.application)
    if client.application.bot_require_code_grant:
        raise SetupError(
            f"The invite link cannot work. At {connecting.PORTAL}, turn off Requires OAuth2 Code Grant on the Bot page."
        )
    if connections.is_low(shards):
        raise Unavailable(
            f"The bot may connect only {connections.remaining} more times today, so each start will wait first. "
            "Find what keeps restarting it."
        )
    return str(client.user), client.application, time.time() - discord_time.now()
