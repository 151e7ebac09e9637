"""The messages in the stand-in's channels. An edit replaces a message's dict, so a copy that is held goes stale."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

from benchmarks.wire.payloads import BOT, EPHEMERAL, LOADING, V2, ApiError, Json, snowflake, text, validate


class Messages:
    def __init__(self) -> None:
        self.watchers: list[Callable[[Json], None]] = []
        """Called with each message as it is posted or edited."""
        self._by_id: dict[str, Json] = {}
        self._by_nonce: dict[str, str] = {}
        self._newest_card: dict[str, str] = {}

    def get(self, key: str) -> Json:
        if key not in self._by_id:
            raise ApiError(404, 10008, "Unknown Message")
        return self._by_id[key]

    def newest_card(self, channel: str) -> Json | None:
        """The lowest public message of a game: what someone in the channel takes for the board."""
        return self._by_id.get(self._newest_card.get(channel, ""))

    def find(self, key: str) -> Json | None:
        return self._by_id.get(key)

    def every(self) -> list[Json]:
        return list(self._by_id.values())

    def create(self, body: Json, channel: str, origin: Json | None = None) -> Json:
        nonce = str(body["nonce"]) if body.get("enforce_nonce") else ""
        if earlier := self._by_id.get(self._by_nonce.get(nonce, "")):
            return earlier
        blank: Json = {key: [] for key in ("embeds", "components", "attachments", "mentions", "mention_roles")}
        blank |= {"id": snowflake(), "channel_id": channel, "author": BOT, "type": 0, "content": "", "tts": False}
        blank |= {"flags": body.get("flags") or 0, "pinned": False, "timestamp": _now(), "edited_timestamp": None}
        message = self._save(blank | (origin or {}), body)
        if nonce:
            self._by_nonce[nonce] = message["id"]
        return message

    def edit(self, body: Json, key: str) -> Json:
        old = self.get(key)
        return self._save(old | {"flags": old["flags"] & ~LOADING, "edited_timestamp": _now()}, body)

    def handle(self, body: Json, method: str, key: str) -> Json | None:
        """A GET, PATCH or DELETE of one message."""
        if method == "PATCH":
            return self.edit(body, key)
        message = self.get(key)
        if method == "GET":
            return message
        del self._by_id[key]
        return None

    def _save(self, old: Json, body: Json) -> Json:
        new = old | {key: body[key] or type(old[key])() for key in ("content", "embeds", "components") if key in body}
        new["flags"] |= (body.get("flags") or 0) & V2
        if "attachments" in body:
            new["uploaded"] = body.get("uploaded", [])
        validate(new)
        self._by_id[new["id"]] = new
        is_newer = int(new["id"]) > int(self._newest_card.get(new["channel_id"], 0))
        if is_newer and not new["flags"] & EPHEMERAL and _is_a_games_card(new):
            self._newest_card[new["channel_id"]] = new["id"]
        for watcher in self.watchers:
            watcher(new)
        return new


def _is_a_games_card(message: Json) -> bool:
    """A lobby, a board and a result all give the game's number in their small print, and a score pad its name."""
    return re.search(r"^-# (.* · )?(Game \d+|Score pad)", text(message), re.MULTILINE) is not None


def _now() -> str:
    return datetime.now(UTC).isoformat()
