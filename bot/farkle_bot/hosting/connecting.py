"""Finds the proxy, and says in one line why the bot could not connect to Discord."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import unquote, urlsplit
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
import discord

from farkle_bot.settings import Settings, SetupError, Unavailable

PORTAL = "https://discord.com/developers/applications"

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


@contextmanager
def explained(settings: Settings) -> Iterator[None]:
    """Turn what logging in and connecting can raise into a SetupError."""
    refused_token = SetupError(
        f"Discord refused DISCORD_TOKEN, which came from {settings.token_source}. For a new one, open your "
        f"application at {PORTAL} and press Reset Token on its Bot page."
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
    except (discord.HTTPException, aiohttp.ClientHttpProxyError) as error:
        if error.status == 407:
            raise SetupError("The proxy wants another login. Put user:password@ in HTTPS_PROXY.") from None
        # The text of an answer without a code can be a proxy's whole web page.
        has_text = isinstance(error, discord.HTTPException) and error.code
        detail = f" ({' '.join(str(error).split())[:200]})" if has_text else ""
        raise Unavailable(
            f"Discord, or a proxy in between, answered HTTP {error.status}{detail}. Try again in a few minutes."
        ) from None
    except aiohttp.ClientSSLError:
        raise Unavailable(
            "Cannot make a secure connection to Discord. Check this machine's clock and its root certificates."
        ) from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError):
        suspect = "the proxy in HTTPS_PROXY" if proxy(settings) else "this machine's network connection and firewall"
        raise Unavailable(f"Cannot reach Discord. Check {suspect}.") from None


def require_gateway_interactions(application: discord.AppInfo | None) -> None:
    if application and application.interactions_endpoint_url:
        raise SetupError(
            f"Discord would send every command elsewhere. At {PORTAL}, clear the application's "
            "Interactions Endpoint URL."
        )
