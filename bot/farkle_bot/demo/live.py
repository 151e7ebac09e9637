"""Turns SimCord, which is made for tests, into a Discord that runs in real time.

SimCord freezes the clock, waits after each action until the bot has nothing left to do, and redraws its page
only when asked. A person needs the opposite of all three. This takes SimCord's private
names, which is why its version is pinned.
"""

import asyncio
import pickle
import time
from collections.abc import AsyncIterator, Collection, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from importlib.resources import files
from typing import Any

import discord
import simcord
from aiohttp import web
from simcord._clock import Clock
from simcord._dpy_internals import reset_webhook_adapter, set_webhook_adapter
from simcord.backend.access import can_access_message
from simcord.backend.models import Interaction
from simcord.preview import Preview, _component_projection, _markdown, _messages, _queries, _server

from farkle_bot.play.clock import Clock as HostClock

KEPT_MESSAGES = 4
"""The page keeps this many public messages and as many private ones, since it is rebuilt at every click."""
_ANSWER_WITHIN = 3.0
_TOKEN_LIFE = timedelta(minutes=15)
_ADDED_STYLE = files("farkle_bot.demo").joinpath("page.css").read_text(encoding="utf-8")
_MENUS = {kind.value for kind in discord.ComponentType if kind.name.endswith("select")}
_EDITED_AT = "@"
"""This joins a message's last edit time to a menu's key. SimCord takes a choice only under the bare key."""
_simcords_static_file = _server.PreviewServer._static
_simcords_control_key = _component_projection._control_key


def _cached_markdown(text: Any, profile: str = "message", *, context: Mapping[str, Any] | None = None) -> Any:
    """Parse markdown through a cache, since SimCord parses every message in the channel again at each click."""
    return pickle.loads(_parse_markdown(text, profile, pickle.dumps(context)))


@lru_cache(maxsize=1_024)
def _parse_markdown(text: Any, profile: str, context: bytes) -> bytes:
    return pickle.dumps(_markdown.markdown_tokens(text, profile, context=pickle.loads(context)))


async def _serve_with_added_style(server: _server.PreviewServer, request: web.Request) -> web.Response:
    response: web.Response = await _simcords_static_file(server, request)
    if response.content_type == "text/css":
        response.text = f"{response.text}{_ADDED_STYLE}"
    return response


def _was_answered_with_a_new_message(interaction: Interaction) -> bool:
    return not interaction.loading and interaction.message_id not in (None, interaction.source_message_id)


def _scroll_to(page: Any, message_id: int | None) -> None:
    page.target_id = message_id
    page.window_end_id = None


class _WallClock(Clock):
    def __init__(self, host: HostClock) -> None:
        super().__init__()
        self._host = host

    def now(self) -> datetime:
        return datetime.fromtimestamp(self._host.now(), UTC)


class LiveDiscord(simcord.Env):
    """A simulated Discord. What is created before `start` gets the same id every time, as the clock still stands."""

    def __init__(self, bot: discord.Client, clock: HostClock) -> None:
        super().__init__(bot)
        self._wall_clock = _WallClock(clock)
        self.next_channel: simcord.ChannelHandle | None = None
        """Every tab goes to this channel at the next redraw."""
        self._last_interaction: Interaction | None = None
        self._newest_seen = 0
        self._redrawn_by_click: tuple[str, int] | None = None
        """This holds the tab that a click has just redrawn, and how many requests the bot had made by then."""
        self._page_lock = asyncio.Lock()  # SimCord refuses an action that overlaps a redraw.
        self._register_dispatch_observer(self._note_interaction)

    async def start(self) -> None:
        self.backend.clock = self._wall_clock
        await super().start()
        await self.bot.wait_until_ready()

    @asynccontextmanager
    async def page(
        self,
        channel: simcord.ChannelHandle,
        viewers: Sequence[simcord.MemberActor],
        pictures: Mapping[str, tuple[str, bytes]],
    ) -> AsyncIterator[Preview]:
        """Serve the channel on loopback. `pictures` stands in for Discord's image server."""
        for module in (_component_projection, _messages, _queries):
            vars(module)["markdown_tokens"] = _cached_markdown
        vars(_component_projection)["_control_key"] = self._control_key
        _server.PreviewServer._static = _serve_with_added_style  # type: ignore[method-assign, assignment]
        async with self.preview(channel, viewers=viewers, layout="channel", assets=pictures) as preview:
            act = preview._action

            async def act_on_newest(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
                # SimCord would drop a click made while the page was a redraw behind.
                async with self._page_lock:
                    page = preview._get_page(context_id)
                    self._last_interaction = None
                    if isinstance(body, Mapping):
                        body = {**body, "published_revision": page.revision}
                        if body.get("kind") == "select":
                            body["control_key"] = str(body.get("control_key")).partition(_EDITED_AT)[0]
                    preview._advance_presentation_time()
                    receipt = await act(context_id, body)
                    interaction = self._last_interaction
                    if interaction and _was_answered_with_a_new_message(interaction):
                        # Scroll to the answer: SimCord's page loses hold of the foot of the channel.
                        _scroll_to(page, interaction.message_id)
                        preview._publish(page)
                    if interaction and receipt["settlement"] == "settled":
                        self._redrawn_by_click = (page.id, len(self.http_requests))
                    return receipt

            preview._action = act_on_newest  # type: ignore[method-assign]
            yield preview

    @property
    def needs_redraw(self) -> bool:
        """True if the bot has sent anything, or the channel has changed, since the last redraw."""
        return bool(self.http_requests or self.next_channel)

    async def redraw(self, preview: Preview, spare: Collection[int | None]) -> None:
        """Show every tab the channel as it is now, less its old messages other than those in `spare`."""
        async with self._page_lock:
            requests = len(self.http_requests)
            redrawn_by_click = self._redrawn_by_click
            self._redrawn_by_click = None
            self._drop_old_messages(preview.channel.id, spare)
            if self.next_channel:
                preview.channel = self.next_channel
                self.next_channel = None
                redrawn_by_click = None
                for page in preview._pages.values():
                    page.channel_id = preview.channel.id
                    _scroll_to(page, None)
            preview._advance_presentation_time()
            # The page scrolls to a message only once, so that waits until "Thinking…" has become the answer.
            loading = {each.message_id for each in self.backend.interactions.values() if each.loading}
            messages = (each for each in self.backend.messages[preview.channel.id].values() if each.id not in loading)
            # The page scrolls to a new board or a slow answer, but a mere notice must not scroll the board away.
            news = [each for each in messages if each.id > self._newest_seen and (each.components or each.is_ephemeral)]
            self._newest_seen = max((each.id for each in news), default=self._newest_seen)
            for page in tuple(preview._pages.values()):
                if page is not preview._python and page.id in preview._pages:
                    new = [each.id for each in news if can_access_message(self, page.channel_id, each, page.viewer)]
                    if new:
                        _scroll_to(page, max(new))
                    if new or (page.id, requests) != redrawn_by_click:
                        preview._publish(page, reason="refresh")

    def _control_key(self, scope: str, component: Mapping[str, Any], path: str) -> str | None:
        """Return the key that the page remembers a control's state under.

        Discord resets a message's menus when it is edited, whereas SimCord would go on showing the last choice.
        So a menu gets a new key with each edit.
        """
        key = _simcords_control_key(scope, component, path)
        kind, _, message_id = scope.partition(":")
        if kind == "message" and component.get("type") in _MENUS:
            for messages in self.backend.messages.values():
                if message := messages.get(int(message_id)):
                    return f"{key}{_EDITED_AT}{message.edited_timestamp}"
        return key

    def _drop_old_messages(self, channel_id: int, spare: Collection[int | None]) -> None:
        backend = self.backend
        backend.http_requests.clear()
        backend.transcript.clear()
        messages = backend.messages[channel_id]
        for private in (True, False):
            ids = [key for key, message in messages.items() if message.is_ephemeral == private and key not in spare]
            for key in ids[:-KEPT_MESSAGES]:
                del messages[key]
        expired = discord.utils.time_snowflake(self._wall_clock.now() - _TOKEN_LIFE)
        while (oldest := next(iter(backend.interactions), expired)) < expired:
            del backend.interaction_tokens[backend.interactions.pop(oldest).token]

    def _capture_errors(self) -> None:
        """Like Discord, see only the bot's answers. The bot logs its own faults.

        SimCord would take a refused command for a failed one, and leave it stuck in the message box.
        """

    def _note_interaction(self, interaction: Interaction) -> None:
        self._last_interaction = interaction

    @contextmanager
    def _bot_scope(self) -> Iterator[None]:
        """Leave the bot's tasks untracked, so that its timers are real and nothing waits for its solver."""
        token = set_webhook_adapter(self._webhook_adapter)
        try:
            yield
        finally:
            reset_webhook_adapter(token)

    async def _settle_internal(self, **_: Any) -> None:
        """Wait as Discord does: for the first answer to an interaction, and no longer."""
        interaction = self._last_interaction
        deadline = time.monotonic() + _ANSWER_WITHIN
        while interaction and not interaction.responded and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.002)
