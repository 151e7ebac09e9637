"""Runs the bot until it is told to stop, and then stops it cleanly."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from importlib.metadata import version

import click

from farkle_bot.client import FarkleBot
from farkle_bot.hosting import connecting, portal
from farkle_bot.hosting.allowance import RationedBot
from farkle_bot.hosting.other_copy import OtherCopyWatch
from farkle_bot.policy import POLICY_FILE
from farkle_bot.settings import APP_NAME, Settings
from farkle_bot.store import servers
from farkle_bot.store.shards import Shards
from farkle_bot.ui.permissions import install_link, invite_link

log = logging.getLogger(__name__)

_DISCONNECT_TIMEOUT = 1.0


async def serve(settings: Settings, shards: Shards | None) -> None:
    bot = RationedBot(
        settings.database,
        shards=shards,
        backups=settings.backups,
        policy_file=POLICY_FILE.absolute(),
        proxy=connecting.proxy(settings),
    )
    _log_connections(bot)
    assert bot.http.http_trace
    OtherCopyWatch(bot.http.http_trace)
    async with AsyncExitStack() as stack:
        if settings.metrics:
            from farkle_bot.hosting.monitor import monitored

            await stack.enter_async_context(monitored(bot, settings.metrics))
        should_stop = asyncio.Event()
        _on_stop_signal(should_stop.set)
        running = asyncio.create_task(_run(bot, settings))
        running.add_done_callback(lambda _: should_stop.set())
        await should_stop.wait()
        try:
            if running.done():
                running.result()
            else:
                log.info("Stopping")
                running.cancel()  # It is not awaited, as discord.py swallows a cancellation while it reconnects.
        finally:
            await _shut_down(bot)
    log.info("Stopped. Every game is saved.")


async def _run(bot: FarkleBot, settings: Settings) -> None:
    with connecting.explained(settings):
        await bot.login(settings.token)
        portal.require_gateway_interactions(bot.application)
        click.echo(f"{APP_NAME} {version(APP_NAME)}")
        click.echo(f"Database: {settings.database}")
        if await bot.services.db.read(servers.is_empty):
            click.echo(
                "The database is empty, which is right for a new bot. If it should hold games, start the bot from the"
                " same folder and as the same user as before, and check FARKLE_DATABASE if you set it."
            )
        click.echo(f"Invite link: {invite_link(bot.application_id or 0)}")
        if bot.application and bot.application.user_integration_config:
            click.echo(f"To play in DMs and any server: {install_link(bot.application.id)}")
        if settings.metrics:
            click.echo(f"Metrics: {settings.metrics.url}/metrics")
        _tune_interpreter()
        await bot.connect()


def _tune_interpreter() -> None:
    gc.freeze()  # What start-up built lives for ever, so the collector need not pause the bot to look at it.
    gc.set_threshold(10_000)  # At the default it runs in the middle of most clicks, and finds them still alive.
    # While a thread computes, each system call of the event loop waits this long for the GIL: 5 ms by default.
    sys.setswitchinterval(0.0003)


async def _shut_down(bot: FarkleBot) -> None:
    """Take no more clicks, let those in hand be answered, and only then close what they need."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_DISCONNECT_TIMEOUT):
            await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))
    await bot.finish_answers()
    await bot.close_services()
    with suppress(TimeoutError):
        async with asyncio.timeout(_DISCONNECT_TIMEOUT):
            await bot.close()


def _on_stop_signal(stop: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if number := getattr(signal, name, None):
            try:
                loop.add_signal_handler(number, stop)
            except NotImplementedError:  # Windows' event loop has no such handlers.
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))


def _log_connections(bot: FarkleBot) -> None:
    lost = set[int]()

    @bot.listen()
    async def on_ready() -> None:
        log.info("Ready as %s. Servers: %d", bot.user, len(bot.guilds))

    @bot.listen()
    async def on_shard_disconnect(shard: int) -> None:
        lost.add(shard)

    @bot.listen("on_shard_connect")
    @bot.listen("on_shard_resumed")
    async def connected(shard: int) -> None:
        log.info("Shard %d %s", shard, "connected again" if shard in lost else "connected")
        lost.discard(shard)
