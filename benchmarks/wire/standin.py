"""The stand-in's web server: Discord's routes, and the faults that can be put in their way."""

import asyncio
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from email.utils import formatdate
from typing import Any, Self

import msgspec
from aiohttp import web

from benchmarks.wire.gateway import Gateway
from benchmarks.wire.interactions import TOKEN_PREFIX, Interactions
from benchmarks.wire.limits import Limits
from benchmarks.wire.messages import Messages
from benchmarks.wire.payloads import APPLICATION, BOT, EPHEMERAL, TOKEN, ApiError, Calendar, Json, snowflake, text
from benchmarks.wire.portal import Portal

_HEADERS = {
    "Content-Type": "application/json",  # discord.py wants it just so, and takes a 429 without Via for a ban.
    "Via": "1.1 stand-in",
    "X-RateLimit-Limit": "50",
    "X-RateLimit-Remaining": "49",
    "X-RateLimit-Reset-After": "1",
}
_ENTRY_POINT = 4
_GUILD_MESSAGES = 1 << 9
_WHERE = re.compile(rf"/channels/(\d+)|({TOKEN_PREFIX}\d+)")


@dataclass
class Fault:
    """Delays, fails or drops the next `times` requests in whose "METHOD /path" the regex `pattern` is found."""

    pattern: str
    status: int = 0
    delay: float = 0
    times: int = 1
    retry_after: float = 0.5
    drop: bool = False
    hits: int = 0


class StandIn:
    def __init__(self) -> None:
        self.url = ""
        self.gateway = Gateway()
        self.messages = Messages()
        self.interactions = Interactions(self.gateway, self.messages)
        self.messages.watchers.append(self._echo)
        self.portal = Portal()
        self.application = self.portal.application
        self.tokens = {TOKEN}
        """The bot tokens that are accepted."""
        self.identifies_left = 1_000
        self.identifies_renewed_in = 3_600.0
        self.commands: list[Json] = []
        self.syncs = 0
        self.requests = Counter[str]()
        """The number of requests that concerned each channel; the rest are under ""."""
        self.mistakes: list[str] = []
        """Requests for a route that is not here, or with a body that Discord would refuse."""
        self.faults: list[Fault] = []
        self.limits = Limits()
        self.emojis: list[Json] = []
        routes: dict[str, Callable[..., Any]] = {  # "*" is one path segment; handlers get (body, *groups).
            r"POST /interactions/\d+/*/callback": self.interactions.callback,
            r"POST /webhooks/\d+/*": self.interactions.follow_up,
            r"(GET|PATCH|DELETE) /webhooks/\d+/*/messages/*": self.interactions.message,
            "POST /channels/*/messages": self.messages.create,
            "(GET|PATCH|DELETE) /channels/*/messages/*": self._channel_message,
            "GET /users/@me": lambda _: self.portal.bot,
            "PATCH /users/@me": self.portal.edit_bot,
            "GET /users/@me/guilds": self._servers,
            "GET /users/*": lambda _, key: BOT | {"id": key, "bot": False},
            "GET (?:/oauth2)?/applications/@me": lambda _: self.application,
            "PATCH /applications/@me": self.portal.edit_application,
            "GET /gateway/bot": self._where_to_connect,
            r"PUT /applications/\d+/commands": self._sync,
            r"GET /applications/\d+/commands": lambda _: self.commands,
            r"GET /applications/\d+/emojis": lambda _: {"items": self.emojis},
            r"POST /applications/\d+/emojis": self._add_emoji,
        }
        self._routes = [(re.compile(route.replace("*", "([^/]+)")), handler) for route, handler in routes.items()]

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=10 << 20)
        app.add_routes([web.get("/", self.gateway.serve), web.route("*", "/{path:.+}", self._serve)])
        app.on_response_prepare.append(_add_date)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.url, self.gateway.url = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()
        self.set_clock(0)

    def set_clock(self, ahead: float) -> None:
        """Put Discord's own time so many seconds ahead of this machine's."""
        Calendar.ahead = ahead

    def inject(self, fault: Fault) -> Fault:
        self.faults.append(fault)
        return fault

    def say(self, user: Json, channel: str) -> None:
        """Someone talks."""
        self._echo({"id": snowflake(), "channel_id": channel, "author": user, "flags": 0, "edited_timestamp": None})

    def _echo(self, message: Json) -> None:
        """A bot with the intent for messages hears of each, and of each edit, its own too."""
        is_hidden = message["flags"] & EPHEMERAL or self.gateway.lacks_the_bot(message["channel_id"])
        if not (is_hidden or message["edited_timestamp"]):  # A bot that connects later is told of the last one.
            self.gateway.channels[message["channel_id"]]["last_message_id"] = message["id"]
        if self.gateway.intents & _GUILD_MESSAGES and not is_hidden:
            guild = self.gateway.channels[message["channel_id"]]["guild_id"]
            event = "MESSAGE_UPDATE" if message["edited_timestamp"] else "MESSAGE_CREATE"
            mentions = [{"id": user} for user in re.findall(r"<@(\d+)>", text(message))]
            self.gateway.dispatch(event, guild, message | {"guild_id": guild, "mentions": mentions})

    async def _serve(self, request: web.Request) -> web.Response:
        route = f"{request.method} {request.path.removeprefix('/api/v10')}"
        self.requests[self._channel_of(route)] += 1
        try:
            body = await _read_body(request)
        except ConnectionError:  # The bot was killed half way through sending it.
            return web.Response(status=400)
        headers, refusal = self.limits.admit(route)
        if refusal:
            return _json(429, refusal, headers)
        if fault := next((f for f in self.faults if f.hits < f.times and re.search(f.pattern, route)), None):
            fault.hits += 1
            await asyncio.sleep(fault.delay)
            if fault.drop and request.transport:
                request.transport.abort()
            if fault.drop or fault.status:
                failure = {"code": 0, "message": "Injected failure", "retry_after": fault.retry_after}
                return _json(fault.status or 500, failure)
        accepted = {f"Bot {token}" for token in self.tokens}
        try:
            if TOKEN_PREFIX not in route and request.headers.get("Authorization") not in accepted:
                raise ApiError(401, 0, "401: Unauthorized")
            result = self._route(route, body)
        except ApiError as error:
            if error.code == 50035:
                self.mistakes.append(f"{route}: {error}")
            return _json(error.status, {"code": error.code, "message": str(error)})
        unwanted = route.endswith("/callback") and request.query.get("with_response") not in ("1", "true")
        return web.Response(status=204, headers=headers) if result is None or unwanted else _json(200, result, headers)

    def _route(self, route: str, body: Any) -> Any:
        if " /channels/" in route and self.gateway.lacks_the_bot(self._channel_of(route)):
            self.mistakes.append(f"{route}: the bot is not there")
            raise ApiError(403, 50001, "Missing Access")
        for pattern, handler in self._routes:
            if match := pattern.fullmatch(route):
                return handler(body, *match.groups())
        self.mistakes.append(f"{route}: no such route")
        raise ApiError(404, 0, "The stand-in has no such route")

    def _channel_of(self, route: str) -> str:
        if not (found := _WHERE.search(route)):
            return ""
        return found[1] or self.interactions.by_token[found[2]].channel

    def _channel_message(self, body: Json, method: str, channel: str, key: str) -> Json | None:
        message = self.messages.get(key)
        if message["flags"] & EPHEMERAL or message["channel_id"] != channel:
            raise ApiError(404, 10008, "Unknown Message")
        return self.messages.handle(body, method, key)

    def _servers(self, _: None) -> list[Json]:
        joined = (guild for key, guild in self.gateway.guilds.items() if key not in self.gateway.without_the_bot)
        return [{"id": guild["id"], "name": guild["name"], "icon": None, "features": []} for guild in joined]

    def _where_to_connect(self, _: None) -> Json:
        reset_after = round(self.identifies_renewed_in * 1000)
        limit = {"total": 1_000, "remaining": self.identifies_left, "reset_after": reset_after, "max_concurrency": 1}
        return {"url": self.gateway.url, "shards": self.gateway.shard_count, "session_start_limit": limit}

    def _sync(self, body: list[Json]) -> list[Json]:
        kept = {command["name"] for command in body if command["type"] == _ENTRY_POINT}
        if any(command["type"] == _ENTRY_POINT and command["name"] not in kept for command in self.commands):
            raise ApiError(400, 50240, "You cannot remove this app's Entry Point command in a bulk update operation.")
        self.syncs += 1
        self.commands = [{"id": "1", "application_id": APPLICATION, "version": "1"} | command for command in body]
        return self.commands

    def _add_emoji(self, body: Json) -> Json:
        self.emojis.append({"id": snowflake(), "name": body["name"], "user": BOT})
        return self.emojis[-1]


async def _add_date(_: web.Request, response: web.StreamResponse) -> None:
    response.headers["Date"] = formatdate(Calendar.now(), usegmt=True)


async def _read_body(request: web.Request) -> Any:
    if request.content_type == "multipart/form-data":  # Only the files' names are kept.
        form = await request.post()
        body = msgspec.json.decode(str(form["payload_json"]))
        sent = [part.filename for part in form.values() if isinstance(part, web.FileField) and part.file.read(1)]
        body.get("data", body)["uploaded"] = sent
        return body
    return msgspec.json.decode(await request.read()) if request.body_exists else None


def _json(status: int, body: object, headers: dict[str, str] | None = None) -> web.Response:
    return web.Response(status=status, body=msgspec.json.encode(body), headers=_HEADERS | (headers or {}))
