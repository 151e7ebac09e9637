"""Discord's JSON: its constants, its ids and its limits."""

import itertools
import time
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

TOKEN = "stand-in.bot-token.of-no-value"
APPLICATION = "400000000000000001"
BOT: Json = {"id": APPLICATION, "username": "Farkle", "discriminator": "0", "avatar": None, "bot": True}
MEMBER: Json = {"roles": [], "joined_at": "2020-01-01T00:00:00+00:00", "flags": 0}
EPHEMERAL, LOADING, V2 = 1 << 6, 1 << 7, 1 << 15
EVERYONE = sum(1 << bit for bit in (6, 10, 11, 14, 15, 16, 18, 31, 35, 38))  # View, send, embed, attach, threads.

_DISCORD_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()


class ApiError(Exception):
    def __init__(self, status: int, code: int, text: str) -> None:
        super().__init__(text)
        self.status = status
        self.code = code


class Calendar:
    """Discord's time, which is in every id and in each answer's Date header. `StandIn.set_clock` moves it."""

    ahead = 0.0

    @classmethod
    def now(cls) -> float:
        return time.time() + cls.ahead


def snowflake() -> str:
    return str((int(Calendar.now() * 1000) - _DISCORD_EPOCH_MS) << 22 | next(_serial) % (1 << 22))


def walk(node: Json) -> Iterator[Json]:
    """Every component under a message or component, in reading order."""
    for child in (*node.get("components", ()), *([node["accessory"]] if "accessory" in node else ())):
        yield child
        if "components" in child:
            yield from walk(child)


def text(message: Json) -> str:
    return "\n".join(part["content"] for part in (message, *walk(message)) if part.get("content"))


def validate(message: Json) -> None:
    """Refuse a message that breaks one of Discord's better-known limits, and number its components."""
    parts, v2 = list(walk(message)), message["flags"] & V2
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    media = [item["media"] for part in parts for item in part.get("items", ())]
    shown = [each["url"] for each in (*media, *(part["file"] for part in parts if "file" in part))]
    for problem, found in {
        "attachment:// with no file": any(url.partition("//")[2] not in message.get("uploaded", ()) for url in shown),
        "empty message": not (parts or message["content"] or message["embeds"]),
        "content or embeds with Components V2": v2 and (message["content"] or message["embeds"]),
        "too many components": len(parts) > 40 if v2 else len(message["components"]) > 5,
        "text too long": len(message["content"]) > 2000 or sum(len(p.get("content", "")) for p in parts) > 4000,
        "a row holds 1 to 5 items": any(p["type"] == 1 and not 1 <= len(p["components"]) <= 5 for p in parts),
        "custom_id repeated or too long": len(set(ids)) < len(ids) or any(len(key) > 100 for key in ids),
        "label too long": any(len(part.get("label") or "") > 80 for part in parts),
    }.items():
        if found and not message["flags"] & LOADING:
            raise ApiError(400, 50035, f"Invalid Form Body: {problem}")
    for number, part in enumerate(parts, 1):
        part.setdefault("id", number)
