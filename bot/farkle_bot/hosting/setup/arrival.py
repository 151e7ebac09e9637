"""Waits for the bot to be added to a server. It asks over HTTP, so a bot that is running is not disturbed."""

import asyncio
import time

import discord

from farkle_bot.hosting import connecting
from farkle_bot.hosting.setup.talk import tell
from farkle_bot.settings import Settings, Unavailable

_PAUSE = 3.0
_PATIENCE = 15 * 60
_PAUSE_AFTER_A_FAILURE = 10.0


def first_server(settings: Settings) -> str | None:
    """Return the name of a server that has the bot, if there is one."""
    return connecting.ask(settings, _first_server)


def wait(settings: Settings) -> str | None:
    """Return the name of the server that the bot joins, or None if it joins none for a long time."""
    return asyncio.run(_wait(settings))


async def _wait(settings: Settings) -> str | None:
    end = time.monotonic() + _PATIENCE
    has_failed = False
    while time.monotonic() < end:
        try:
            async with connecting.logged_in(connecting.new_client(settings), settings) as client:
                while time.monotonic() < end:
                    if server := await _first_server(client):
                        return server
                    await asyncio.sleep(_PAUSE)
        except Unavailable as error:
            if not has_failed:
                tell(f"{error} Setup keeps trying.")
            has_failed = True
            await asyncio.sleep(_PAUSE_AFTER_A_FAILURE)
    return None


async def _first_server(client: discord.Client) -> str | None:
    async with asyncio.timeout(connecting.ANSWER_TIMEOUT):
        servers = [guild.name async for guild in client.fetch_guilds(limit=1, with_counts=False)]
    return servers[0] if servers else None
