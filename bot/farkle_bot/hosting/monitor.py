"""Serves Prometheus metrics and a health check. It is imported only when FARKLE_METRICS is set."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord
from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Counter, Gauge, Histogram, generate_latest

from farkle_bot.client import FarkleBot
from farkle_bot.hosting.other_copy import INTERACTION_CALLBACK
from farkle_bot.model.timing import SWEEP
from farkle_bot.settings import Address, Unavailable
from farkle_bot.store import deadlines
from farkle_bot.store.database import StorageTrouble

_BUCKETS = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2, 3)
_INTERACTIONS = Counter("farkle_interactions", "Commands, clicks and forms received", ["type"])
_REQUESTS = Counter("farkle_discord_requests", "Requests to Discord by HTTP status; 0 is no answer", ["status"])
_ACKNOWLEDGEMENT = Histogram(
    "farkle_acknowledgement_seconds", "From an interaction's creation until Discord took its answer", buckets=_BUCKETS
)
_LOOP_LAG = Histogram("farkle_loop_lag_seconds", "How late the event loop runs its timers", buckets=_BUCKETS)
_OPEN_GAMES = Gauge("farkle_open_games", "Lobbies and running games that this process minds")
_TABLES = Gauge("farkle_games_in_memory", "Games held in memory")
_SERVERS = Gauge("farkle_servers", "Servers that this process minds")
_HEALTHY = Gauge("farkle_healthy", "1 while /health answers 200")

_MISSED_SWEEPS = 4


@asynccontextmanager
async def monitored(bot: FarkleBot, address: Address) -> AsyncIterator[None]:
    """Serve /metrics and /health. Enter it before logging in, when the bot's HTTP session is made."""
    monitor = _Monitor(bot)
    app = web.Application()
    app.add_routes([web.get("/metrics", monitor.metrics), web.get("/health", monitor.health)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    watching = asyncio.create_task(_measure_loop_lag())
    try:
        try:
            await web.TCPSite(runner, *address).start()
        except OSError:
            raise Unavailable(
                f"Cannot serve metrics at {address.url}: the port is taken, or the address is not this machine's. "
                "Change FARKLE_METRICS."
            ) from None
        yield
    finally:
        watching.cancel()
        await runner.cleanup()


class _Monitor:
    def __init__(self, bot: FarkleBot) -> None:
        self._bot = bot
        trace = bot.http.http_trace
        assert trace
        trace.on_request_end.append(self._count_answer)
        trace.on_request_exception.append(_count_failure)
        bot.add_listener(_count_interaction, "on_interaction")

    async def metrics(self, _: web.Request) -> web.Response:
        trouble = await self._trouble()
        _HEALTHY.set(0 if trouble else 1)
        _SERVERS.set(len(self._bot.guilds))
        if self._bot.is_ready():
            services = self._bot.services
            _TABLES.set(len(services.tables.loaded))
            try:
                _OPEN_GAMES.set(await services.db.read(deadlines.count_open, services.shards))
            except StorageTrouble:
                _OPEN_GAMES.set(math.nan)
        return web.Response(body=generate_latest(REGISTRY), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def health(self, _: web.Request) -> web.Response:
        trouble = await self._trouble()
        return web.Response(status=503 if trouble else 200, text=f"{trouble or 'ok'}\n")

    async def _count_answer(self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        _REQUESTS.labels(ended.response.status).inc()
        if ended.response.ok and (found := INTERACTION_CALLBACK.search(ended.url.path)):
            created_at = discord.utils.snowflake_time(int(found[1])).timestamp()
            _ACKNOWLEDGEMENT.observe(max(0, self._bot.services.clock.now() - created_at))

    async def _trouble(self) -> str | None:
        if not self._bot.is_ready():
            return "starting"
        services = self._bot.services
        if down := sorted(self._bot.shards.keys() - services.clock.connected_at):
            return f"not connected to Discord: shard {', '.join(map(str, down))}"
        try:
            beat = await services.db.read(deadlines.latest_beat_of, services.shards)
        except StorageTrouble:
            return "the database cannot be read"
        if services.clock.steady() - beat > _MISSED_SWEEPS * SWEEP:
            return "the database is not taking writes"
        return None


async def _count_interaction(interaction: discord.Interaction) -> None:
    _INTERACTIONS.labels(interaction.type.name).inc()


async def _count_failure(_session: object, _context: object, _failure: object) -> None:
    _REQUESTS.labels(0).inc()


async def _measure_loop_lag() -> None:
    while True:
        due = time.monotonic() + 1
        await asyncio.sleep(1)
        _LOOP_LAG.observe(max(0, time.monotonic() - due))
