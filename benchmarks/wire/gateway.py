"""The stand-in's servers, and the websocket that tells a bot of them."""

import asyncio
import itertools
import zlib
from datetime import UTC, datetime

import msgspec
from aiohttp import WSMsgType, web

from benchmarks.wire.payloads import APPLICATION, BOT, EVERYONE, MEMBER, Calendar, Json, snowflake

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
_UNKNOWN_ERROR = 4000
NO_GUILD = "0"


class Gateway:
    """Ids of servers, channels and users are the same from run to run. Successive servers take successive shards."""

    def __init__(self) -> None:
        self.url = ""
        self.shard_count = 1
        self.intents = 0
        self.guilds: dict[str, Json] = {}
        self.channels: dict[str, Json] = {}
        self.without_the_bot = set[str]()
        """The servers that have only the commands."""
        self.identified: list[int] = []
        """The shard of every identify so far."""
        self.close_code: int | None = None
        """If set, an identify is answered by closing with this code."""
        self._outboxes: dict[int, asyncio.Queue[Json]] = {}
        self._sockets = set[web.WebSocketResponse]()

    def add_guild(self, *, just_joined: bool = False) -> str:
        """Add a server, which a bot learns of when it next connects."""
        key = str((10**11 + len(self.guilds)) << 22)
        joined = {"joined_at": datetime.fromtimestamp(Calendar.now(), UTC).isoformat()} if just_joined else {}
        self.guilds[key] = {
            "id": key,
            "name": "Server",
            "owner_id": "1",
            "member_count": 1,
            "unavailable": False,
            "channels": [],
            "roles": [{"id": key, "name": "@everyone", "permissions": str(EVERYONE)}],
            "members": [MEMBER | joined | {"user": BOT}],
        }
        return key

    def add_channel(self, guild: str) -> str:
        """With `NO_GUILD`, a group DM."""
        key = str((2 * 10**11 + len(self.channels)) << 22)
        if guild == NO_GUILD:
            self.channels[key] = {"id": key, "type": 3}
            return key
        self.channels[key] = {"id": key, "type": 0, "guild_id": guild, "name": "dice", "position": 0}
        self.guilds[guild]["channels"].append(self.channels[key])
        return key

    def lacks_the_bot(self, channel: str) -> bool:
        return self.channels[channel].get("guild_id") in (None, *self.without_the_bot)

    def dispatch(self, event: str, guild: str, data: Json) -> None:
        """Send an event to the server's shard. As on Discord, it is lost if that is not connected."""
        if outbox := self._outboxes.get(self._shard_of(guild)):
            outbox.put_nowait({"op": _DISPATCH, "t": event, "d": data})

    async def hang_up(self) -> None:
        """Close every connection, as an outage would."""
        for socket in list(self._sockets):
            await socket.close(code=_UNKNOWN_ERROR)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket, outbox = web.WebSocketResponse(compress=False), asyncio.Queue[Json]()
        await socket.prepare(request)
        self._sockets.add(socket)
        outbox.put_nowait({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        sender = asyncio.create_task(_pump(socket, outbox, request.query.get("compress") == "zlib-stream"))
        try:
            while (received := await socket.receive()).type is WSMsgType.TEXT:
                frame = received.json()
                if frame["op"] == _IDENTIFY and self.close_code:
                    await socket.close(code=self.close_code)
                elif frame["op"] == _IDENTIFY:
                    self.intents = frame["d"]["intents"]
                    self._identify(frame["d"].get("shard", (0, 1)), outbox)
                elif frame["op"] in (_HEARTBEAT, _RESUME):
                    answer = _HEARTBEAT_ACK if frame["op"] == _HEARTBEAT else _INVALID_SESSION
                    outbox.put_nowait({"op": answer, "d": False})
        finally:
            self._outboxes = {shard: other for shard, other in self._outboxes.items() if other is not outbox}
            self._sockets.discard(socket)
            sender.cancel()
            await asyncio.gather(sender, return_exceptions=True)
        return socket

    def _shard_of(self, guild: str) -> int:
        return (int(guild) >> 22) % self.shard_count

    def _identify(self, shard: tuple[int, int], outbox: asyncio.Queue[Json]) -> None:
        number, self.shard_count = shard
        self._outboxes[number] = outbox
        self.identified.append(number)
        mine = [guild for guild in self.guilds if self._shard_of(guild) == number and guild not in self.without_the_bot]
        ready = {
            "v": 10,
            "user": BOT,
            "session_id": snowflake(),
            "resume_gateway_url": self.url,
            "shard": shard,
            "application": {"id": APPLICATION, "flags": 0},
            "guilds": [{"id": guild, "unavailable": True} for guild in mine],
        }
        outbox.put_nowait({"op": _DISPATCH, "t": "READY", "d": ready})
        for guild in mine:
            self.dispatch("GUILD_CREATE", guild, self.guilds[guild])


async def _pump(socket: web.WebSocketResponse, outbox: asyncio.Queue[Json], deflate: bool) -> None:
    # A client that asks for zstd gets text frames, which discord.py accepts.
    deflater, sequence = zlib.compressobj(1), itertools.count(1)
    while frame := await outbox.get():
        data = msgspec.json.encode(frame | {"s": next(sequence) if frame["op"] == _DISPATCH else None})
        if deflate:
            await socket.send_bytes(deflater.compress(data) + deflater.flush(zlib.Z_SYNC_FLUSH))
        else:
            await socket.send_str(data.decode())
