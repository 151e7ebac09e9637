"""Sends people's commands and clicks to the bot, and takes its answers under Discord's deadlines."""

import asyncio
import itertools
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from benchmarks.wire.gateway import NO_GUILD, Gateway
from benchmarks.wire.messages import Messages
from benchmarks.wire.payloads import APPLICATION, BOT, EPHEMERAL, EVERYONE, LOADING, MEMBER, ApiError, Json, snowflake

DEADLINE = 3.0
TOKEN_PREFIX = "interaction-token-"

_TOKEN_LIFE = 15 * 60
_FOLLOW_UPS = 5
_COMMAND, _CLICK, _SUBMIT = 2, 3, 5
_MANAGE, _MODERATE, _NEW_THREADS = 1 << 5, 1 << 13, 1 << 35  # The stand-in has no threads.
_KINDS = {4: "message", 5: "defer", 6: "defer_update", 7: "update", 9: "form"}


@dataclass(slots=True)
class Answer:
    """One interaction, and what the bot has made of it so far."""

    id: str
    user: Json
    channel: str
    clicked: str | None
    type: int
    sent: float = field(default_factory=time.monotonic)
    kind: str = "missed"
    """Once the bot has answered in time: message, defer, defer_update, update or form."""
    latency: float = math.inf
    message_id: str = ""
    follow_ups: int = 0
    form_id: str = ""
    """The id of the form that the bot answered with."""


class Interactions:
    def __init__(self, gateway: Gateway, messages: Messages) -> None:
        self.by_token: dict[str, Answer] = {}
        self.moderator = BOT | {"id": "2", "username": "Mod", "bot": False}
        self.admin = BOT | {"id": "3", "username": "Admin", "bot": False}
        self._gateway = gateway
        self._messages = messages
        self._awaited: dict[str, asyncio.Event] = {}
        self._user_numbers = itertools.count(3 * 10**11)

    def new_user(self, name: str) -> Json:
        return BOT | {"id": str(next(self._user_numbers) << 22), "username": name, "global_name": name, "bot": False}

    async def slash(self, user: Json, channel: str, subcommand: str, **options: str | int) -> Answer:
        """Run `/farkle <subcommand>`, and wait for the bot's first answer or for the deadline."""
        given = [{"name": k, "type": 4 if isinstance(v, int) else 3, "value": v} for k, v in options.items()]
        data = {"id": "1", "name": "farkle", "type": 1, "options": [{"name": subcommand, "type": 1, "options": given}]}
        return await self._send(user, channel, _COMMAND, data, None)

    async def click(self, user: Json, message: Json, button: Json, values: Sequence[str] = ()) -> Answer:
        """Press a button, or choose `values` in a menu. The bot is sent `message` as given, however stale."""
        if button.get("disabled"):
            raise ValueError(f"{button} is disabled")
        data = {"custom_id": button["custom_id"], "component_type": button["type"], "id": button["id"]}
        return await self._send(
            user, message["channel_id"], _CLICK, data | ({"values": values} if values else {}), message
        )

    async def fill_in(self, user: Json, message: Json, button: Json, **fields: str) -> Answer:
        """Press a button, and submit its form if one opens."""
        if not (answer := await self.click(user, message, button)).form_id:
            return answer
        typed = [{"type": 18, "component": {"type": 4, "custom_id": k, "value": v}} for k, v in fields.items()]
        data = {"custom_id": answer.form_id, "components": typed}
        return await self._send(user, message["channel_id"], _SUBMIT, data, message)

    def stop_waiting(self) -> None:
        """Let everyone go who waits for an answer, because the bot is known to be dead."""
        for event in self._awaited.values():
            event.set()

    def callback(self, body: Json, token: str) -> Json:
        answer, kind, data = self.by_token.get(token), body["type"], body.get("data") or {}
        if answer and answer.kind != "missed":
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if not answer or (latency := time.monotonic() - answer.sent) > DEADLINE:
            raise ApiError(404, 10062, "Unknown interaction")
        message = None
        if kind in (4, 5):
            flags = (data.get("flags") or 0) | (LOADING if kind == 5 else 0)
            message = self._create(data | {"flags": flags}, answer)
        elif kind == 9 and answer.type != _SUBMIT:
            answer.form_id = data["custom_id"]
        elif kind not in (6, 7) or not answer.clicked:
            raise ApiError(400, 50035, "Invalid Form Body: wrong callback type for this interaction")
        elif kind == 7:
            message = self._messages.edit(data, answer.clicked)
        answer.kind, answer.latency = _KINDS[kind], latency
        answer.message_id = message["id"] if message else answer.clicked or ""
        if token in self._awaited:
            self._awaited[token].set()
        about = {
            "id": answer.id,
            "type": answer.type,
            "response_message_id": answer.message_id,
            "response_message_loading": kind == 5,
            "response_message_ephemeral": bool(message and message["flags"] & EPHEMERAL),
        }
        return {"interaction": about, "resource": {"type": kind} | ({"message": message} if kind in (4, 7) else {})}

    def follow_up(self, body: Json, token: str) -> Json:
        answer = self._answered(token)
        if answer.kind == "defer" and self._messages.get(answer.message_id)["flags"] & LOADING:
            return self._messages.edit(body, answer.message_id)  # The first follow-up fills in "thinking".
        answer.follow_ups += 1
        if answer.follow_ups > _FOLLOW_UPS and self._gateway.lacks_the_bot(answer.channel):
            raise ApiError(400, 40094, "This interaction has hit the maximum number of follow up messages")
        return self._create(body, answer)

    def message(self, body: Json, method: str, token: str, key: str) -> Json | None:
        answer = self._answered(token)
        return self._messages.handle(body, method, answer.message_id if key == "@original" else key)

    def _answered(self, token: str) -> Answer:
        if not (answer := self.by_token.get(token)) or answer.kind == "missed":
            raise ApiError(404, 10015, "Unknown Webhook")
        if time.monotonic() - answer.sent > _TOKEN_LIFE:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        return answer

    def _create(self, body: Json, answer: Answer) -> Json:
        cause = {"id": answer.id, "type": answer.type, "user": answer.user}
        origin = {"webhook_id": APPLICATION, "application_id": APPLICATION, "interaction_metadata": cause}
        return self._messages.create(body, answer.channel, origin)

    async def _send(self, user: Json, channel: str, kind: int, data: Json, message: Json | None) -> Answer:
        answer = Answer(snowflake(), user, channel, message["id"] if message else None, kind)
        token, guild = TOKEN_PREFIX + answer.id, self._gateway.channels[channel].get("guild_id", NO_GUILD)
        powers = _MODERATE * (user is self.moderator) | _MANAGE * (user is self.admin)
        request = {
            "id": answer.id,
            "token": token,
            "application_id": APPLICATION,
            "version": 1,
            "type": answer.type,
            "data": data,
            "context": 0,
            "guild_id": guild,
            "guild": {"id": guild, "locale": "en-US", "features": []},
            "channel_id": channel,
            "channel": self._gateway.channels[channel],
            "app_permissions": str(EVERYONE & ~_NEW_THREADS),
            "member": MEMBER | {"user": user, "permissions": str(EVERYONE | powers)},
            "locale": "en-US",
            "guild_locale": "en-US",
            "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": {"0": guild},
        }
        if guild == NO_GUILD:
            request = {key: value for key, value in request.items() if "guild" not in key and key != "member"}
            request |= {"context": 2, "user": user, "authorizing_integration_owners": {"1": user["id"]}}
        self.by_token[token] = answer
        self._awaited[token] = answered = asyncio.Event()
        self._gateway.dispatch("INTERACTION_CREATE", guild, request | ({"message": message} if message else {}))
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(DEADLINE):
                    await answered.wait()
        finally:
            del self._awaited[token]
        return answer
