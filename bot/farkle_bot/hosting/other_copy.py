"""Notices another copy of the bot with the same token. The locks miss one that has a database of its own."""

import logging
import math
import re
import time
from collections import deque
from contextlib import suppress

import aiohttp
from yarl import URL

log = logging.getLogger(__name__)

INTERACTION_CALLBACK = re.compile(r"/interactions/(\d+)/")
_ALREADY_ANSWERED = 40060
_SECONDS_BETWEEN_WARNINGS = 600
_ANSWERS_REMEMBERED = 2_000


class OtherCopyWatch:
    """Warns when Discord says that a click was already answered, and this process had sent no answer to it."""

    def __init__(self, trace: aiohttp.TraceConfig) -> None:
        self._sent = deque[str](maxlen=_ANSWERS_REMEMBERED)
        self._warned_at = -math.inf
        trace.on_request_start.append(self._note_request)
        trace.on_request_end.append(self._read_answer)

    async def _note_request(self, _session: object, _context: object, started: aiohttp.TraceRequestStartParams) -> None:
        if interaction := _interaction_id(started.url):
            self._sent.append(interaction)

    async def _read_answer(self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        if ended.response.status != 400 or time.monotonic() - self._warned_at < _SECONDS_BETWEEN_WARNINGS:
            return
        # An earlier try of our own can have landed although it seemed to fail.
        is_first_try = self._sent.count(_interaction_id(ended.url)) == 1
        if is_first_try and await _error_code(ended.response) == _ALREADY_ANSWERED:
            self._warned_at = time.monotonic()
            log.warning(
                "Another copy of the bot is running with this token: it answered a click first (error 40060). "
                "Stop one of them. If the other is not yours, reset the token."
            )


def _interaction_id(url: URL) -> str:
    """Return the id of the interaction that this request answers, or an empty string."""
    found = INTERACTION_CALLBACK.search(url.path)
    return found[1] if found else ""


async def _error_code(response: aiohttp.ClientResponse) -> object:
    with suppress(ValueError, aiohttp.ContentTypeError):
        body = await response.json()
        return body.get("code") if isinstance(body, dict) else None
    return None
