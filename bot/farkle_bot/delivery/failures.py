"""What a failed request to Discord means."""

import logging
from collections.abc import Awaitable
from enum import Enum, auto

import aiohttp
import discord

log = logging.getLogger(__name__)

DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""All that a request can raise through no fault of ours. OSError includes timeouts."""


class Failure(Enum):
    PASSING = auto()
    """Discord is slow or failing. The write may have landed all the same."""
    TOKEN_DEAD = auto()
    NO_MORE_MESSAGES = auto()
    """A token outside a server has posted its five follow-ups."""
    NEEDS_NEW_MESSAGE = auto()
    CHANNEL_GONE = auto()
    MEMBER_OR_ROLE_GONE = auto()
    NO_ACCESS = auto()
    BODY_REFUSED = auto()
    NAME_REFUSED = auto()


_BY_CODE = {
    10003: Failure.CHANNEL_GONE,
    10004: Failure.CHANNEL_GONE,  # Unknown server.
    10007: Failure.MEMBER_OR_ROLE_GONE,
    10011: Failure.MEMBER_OR_ROLE_GONE,
    10013: Failure.MEMBER_OR_ROLE_GONE,  # A deleted account.
    10008: Failure.NEEDS_NEW_MESSAGE,  # Deleted.
    30046: Failure.NEEDS_NEW_MESSAGE,  # Too many edits to a message over an hour old.
    50083: Failure.NEEDS_NEW_MESSAGE,  # Archived thread, which a new message reopens.
    10015: Failure.TOKEN_DEAD,
    10062: Failure.TOKEN_DEAD,
    40060: Failure.TOKEN_DEAD,  # Already answered.
    40094: Failure.NO_MORE_MESSAGES,
    50027: Failure.TOKEN_DEAD,
    160005: Failure.NO_ACCESS,  # Locked thread.
    50035: Failure.BODY_REFUSED,
    200000: Failure.NAME_REFUSED,  # AutoMod.
    240000: Failure.NAME_REFUSED,  # The link filter.
}


def classify(error: Exception) -> Failure:
    if not isinstance(error, discord.HTTPException):
        return Failure.PASSING
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status in (401, 403):
        return Failure.NO_ACCESS
    return Failure.BODY_REFUSED if error.status == 400 else Failure.PASSING


def describe(error: Exception) -> str:
    """Return a line for the log. It leaves out a network error's text, whose URL can hold an interaction's token."""
    return str(error).replace("\n", " ") if isinstance(error, discord.HTTPException) else type(error).__name__


def is_worth_retrying(error: Exception) -> bool:
    """Log the failure of a request that the bot can do without, and return True if the trouble may pass."""
    log.debug("Discord did not take a request: %s", describe(error))
    return classify(error) is Failure.PASSING


async def attempt(request: Awaitable[object]) -> bool:
    """Make a request that the bot can do without. Return False if it failed and is worth trying again."""
    try:
        await request
    except DISCORD_ERRORS as error:
        return not is_worth_retrying(error)
    return True
