"""Says in one line why Discord would not have the bot."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from farkle_bot.settings import SetupError, Unavailable

PORTAL = "https://discord.com/developers/applications"

_REFUSED_TOKEN = (
    f"Discord refused DISCORD_TOKEN. Open your application at {PORTAL}, press Reset Token on its Bot page, "
    "and use the new token."
)
_FINAL_CLOSE_CODES = {
    4004: _REFUSED_TOKEN,
    4010: "Discord refused these shards. Check --shard-count and --shards.",
    4011: "The bot is in too many servers for this many shards. Raise --shard-count.",
}


@contextmanager
def explained() -> Iterator[None]:
    """Turns what logging in and connecting can raise into a SetupError."""
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(_REFUSED_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _FINAL_CLOSE_CODES:
            raise SetupError(_FINAL_CLOSE_CODES[closed.code]) from None
        raise Unavailable(f"Discord closed the connection with code {closed.code}. Try again later.") from None
    except discord.GatewayNotFound:
        raise Unavailable("Discord did not say where to connect. Try again in a few minutes.") from None
    except discord.HTTPException as error:
        # The text of an answer without a code can be a proxy's whole web page.
        detail = f" ({' '.join(error.text.split())[:200]})" if error.code else ""
        raise Unavailable(
            f"Discord, or a proxy in between, answered HTTP {error.status}{detail}. Try again in a few minutes."
        ) from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError) as error:
        if isinstance(error, aiohttp.ClientSSLError):
            raise Unavailable(
                "Cannot make a secure connection to Discord. Check this machine's clock and its root certificates."
            ) from None
        raise Unavailable("Cannot reach Discord. Check this machine's network connection and firewall.") from None


def require_gateway_interactions(application: discord.AppInfo | None) -> None:
    if application and application.interactions_endpoint_url:
        raise SetupError(
            f"Discord would send every command elsewhere. At {PORTAL}, clear the application's "
            "Interactions Endpoint URL."
        )
