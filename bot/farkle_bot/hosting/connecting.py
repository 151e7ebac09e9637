"""Logs in to Discord, through the proxy if there is one, and says in one line why that failed."""

import asyncio
import math
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TypeVar
from urllib.parse import unquote, urlsplit
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
import discord

from farkle_bot import terminal
from farkle_bot.hosting.logs import start_logging
from farkle_bot.settings import BadToken, Settings, SetupError, Unavailable

T = TypeVar("T")

PORTAL = "https://discord.com/developers/applications"
ANSWER_TIMEOUT = 40

_LONGEST_RATE_LIMIT = 30  # discord.py waits out a shorter one by itself, and allows no lower number.
_BAD_TOKEN = 4004
_FINAL_CLOSE_CODES = {
    4010: "Discord refused these shards. Check --shard-count and --shards.",
    4011: "The bot is in too many servers for this many shards. Raise --shard-count.",
}


def proxy(settings: Settings) -> str | None:
    """Return the address of the proxy to use, if any. discord.py does not look at HTTPS_PROXY by itself."""
    host = urlsplit(discord.http.Route.BASE).hostname
    if not settings.proxy or proxy_bypass_environment(host, {"no": settings.no_proxy}):
        return None
    address = settings.proxy if "://" in settings.proxy else f"http://{settings.proxy}"
    with suppress(ValueError):
        parts = urlsplit(address)
        can_log_in = unquote(parts.netloc).isascii() and ":" not in unquote(parts.username or "")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and can_log_in:
            return address
    raise SetupError("HTTPS_PROXY must be like http://proxy:3128 or http://user:password@proxy, in ASCII. Not SOCKS.")


def new_client(settings: Settings) -> discord.Client:
    """Return a client for requests alone. It does not connect to the gateway, so a running bot is not disturbed."""
    start_logging(settings.require_token(), quiet=True)
    intents = discord.Intents.none()
    return discord.Client(intents=intents, proxy=proxy(settings), max_ratelimit_timeout=_LONGEST_RATE_LIMIT)


@asynccontextmanager
async def logged_in(client: discord.Client, settings: Settings) -> AsyncIterator[discord.Client]:
    """Log in and close afterwards. A failure, here or in the block, becomes a SetupError."""
    with explained(settings):
        async with client:
            async with asyncio.timeout(ANSWER_TIMEOUT):
                await client.login(settings.token)
            yield client


def ask(settings: Settings, question: Callable[[discord.Client], Awaitable[T]]) -> T:
    """Log in, and return what `question` finds out with the client."""

    async def answer() -> T:
        async with logged_in(new_client(settings), settings) as client, asyncio.timeout(ANSWER_TIMEOUT):
            return await question(client)

    return asyncio.run(answer())


def identity(settings: Settings) -> tuple[discord.AppInfo, discord.ClientUser]:
    """Return the application and the bot that the token belongs to."""

    async def read(client: discord.Client) -> tuple[discord.AppInfo, discord.ClientUser]:
        assert client.application
        assert client.user
        return client.application, client.user

    return ask(settings, read)


@contextmanager
def explained(settings: Settings) -> Iterator[None]:
    """Turn what logging in and connecting can raise into a SetupError."""
    refused_token = BadToken(
        f"Discord refused DISCORD_TOKEN, which came from {settings.token_source}. For a new one, open your "
        f"application at {PORTAL} and press Reset Token on its Bot page. `{terminal.command('setup')}` saves it."
    )
    try:
        yield
    except discord.LoginFailure:
        raise refused_token from None
    except discord.ConnectionClosed as closed:
        if closed.code == _BAD_TOKEN:
            raise refused_token from None
        if closed.code in _FINAL_CLOSE_CODES:
            raise SetupError(_FINAL_CLOSE_CODES[closed.code]) from None
        raise Unavailable(f"Discord closed the connection with code {closed.code}. Try again later.") from None
    except discord.GatewayNotFound:
        raise Unavailable("Discord did not say where to connect. Try again in a few minutes.") from None
    except discord.RateLimited as limit:
        raise Unavailable(f"Discord asks for a pause. Try again in {math.ceil(limit.retry_after / 60)} min.") from None
    except (discord.HTTPException, aiohttp.ClientHttpProxyError) as error:
        if error.status == 401 and isinstance(error, discord.HTTPException):
            raise refused_token from None
        if error.status == 407:
            raise SetupError("The proxy wants another login. Put user:password@ in HTTPS_PROXY.") from None
        raise Unavailable(f"{describe_answer(error)} Try again in a few minutes.") from None
    except aiohttp.ClientSSLError:
        raise Unavailable(
            "Cannot make a secure connection to Discord. Check this machine's clock and its root certificates."
        ) from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError):
        suspect = "the proxy in HTTPS_PROXY" if proxy(settings) else "this machine's network connection and firewall"
        raise Unavailable(f"Cannot reach Discord. Check {suspect}.") from None


def describe_answer(error: discord.HTTPException | aiohttp.ClientHttpProxyError) -> str:
    # The text of an answer without a code can be a proxy's whole web page.
    has_text = isinstance(error, discord.HTTPException) and error.code
    detail = f" ({' '.join(str(error).split())[:200]})" if has_text else ""
    return f"Discord, or a proxy in between, answered HTTP {error.status}{detail}."
