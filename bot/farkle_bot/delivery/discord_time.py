"""Learns the time from the Date header of Discord's answers, so that nothing rests on the host's date."""

import logging
import time
from datetime import UTC, timedelta
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

from farkle_bot.delivery.failures import attempt
from farkle_bot.play.clock import Timekeeper

log = logging.getLogger(__name__)

_HEADER_STEP = 1  # The header counts whole seconds.
_WORTH_TELLING = 60


class DiscordTime:
    """Make it before the client logs in. It hears the login, each answer to a click and each new connection."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._clock: Timekeeper | None = None
        self._header: str | None = None
        self._offset: float | None = None
        trace = client.http.http_trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._note_request)
        trace.on_request_end.append(self._read_answer)

    def now(self) -> float:
        """The time of Discord's latest answer, and the seconds since."""
        if self._offset is None:  # A simulated Discord sends no headers, and has this function give its time.
            return discord.utils.utcnow().timestamp()
        return time.monotonic() + self._offset

    def drive(self, clock: Timekeeper) -> None:
        """Set the clock, which nothing may have read yet, and keep it right from now on."""
        self._clock = clock
        clock.start_at(self.now())
        if error := describe_error(clock.host_error()):
            log.warning("%s", error)

    async def ask_after_a_jump(self) -> None:
        """The host's date jumps when a laptop wakes, but also when it is set wrong. Only Discord knows which."""
        if self._clock and self._clock.host_has_jumped():
            await attempt(self._client.application_info())

    async def _note_request(self, _session: object, request: SimpleNamespace, _started: object) -> None:
        request.sent_at = self._clock.now() if self._clock else None

    async def _read_answer(
        self, _session: object, request: SimpleNamespace, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        header = ended.response.headers.get("Date")
        # An error can be a proxy's own page, dated by a clock that is no better than the host's.
        if not ended.response.ok or header in (None, self._header):
            return
        self._header = header
        try:
            answered_at = parsedate_to_datetime(header).replace(tzinfo=UTC).timestamp()
        except ValueError:
            return
        self._offset = answered_at - time.monotonic()
        if self._clock and request.sent_at is not None:
            took = max(0, self._clock.now() - request.sent_at)
            self._clock.compare(answered_at, greatest_age=took + _HEADER_STEP)


def describe_error(ahead_by: float) -> str | None:
    """What to tell a host whose date is so many seconds ahead of Discord's; None if it is near enough."""
    if abs(ahead_by) < _WORTH_TELLING:
        return None
    gap = f"{timedelta(seconds=round(abs(ahead_by)))} {'ahead' if ahead_by > 0 else 'behind'}"
    return f"This machine's clock is {gap}. The bot goes by Discord's time, so only the log's times are wrong."
