"""Gives SimCord what it lacks: people's languages, user installs, and places where the bot is not a member.

Such a place is an ordinary channel in disguise. The bot is told what Discord would tell it, and refused what
Discord would refuse. This reaches into SimCord, as `live` does.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import discord
import simcord
from simcord.backend import Backend
from simcord.backend.errors import BackendError
from simcord.http import router

_MOST_FOLLOW_UPS = 5
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_EXTERNAL_APPS = discord.Permissions(use_external_apps=True).value
_IN_A_DM = discord.Permissions(embed_links=True, attach_files=True, mention_everyone=True).value
_NEW_MESSAGE = (4, 5)  # These types of answer post a new message.


class Place(NamedTuple):
    """A group DM, or with `guild_id` a server without the bot."""

    installer_id: int
    guild_id: int | None = None
    hides_answers: bool = False
    warns: bool = True
    """True if people's permissions show that the place will hide the bot's answers."""


def backdate_joins(backend: Backend) -> None:
    """Make the bot an old member of every server so far. Otherwise it would greet each as soon as it starts."""
    for guild in backend.guilds.values():
        guild.members[backend.bot_user.id].joined_at = "2020-01-01T00:00:00+00:00"


class Elsewhere:
    """Makes some of SimCord's channels act as places without the bot, and gives each person a language."""

    def __init__(self, env: simcord.Env) -> None:
        self.places: dict[int, Place] = {}  # Each is under the id of the channel that stands for it.
        self.locales: dict[int, str] = {}  # Each is under its user's id.
        self.user_install = True
        self.refused: list[str] = []
        """This lists the requests for those channels, which no bot should make."""
        self._guilds = env.backend.guilds
        emit = env.backend.emit

        def emit_disguised(event: str, payload: Mapping[str, Any]) -> None:
            if event == "INTERACTION_CREATE":
                emit(event, self._disguised(dict(payload)))
            elif int(payload.get("channel_id") or 0) not in self.places:
                emit(event, payload)

        env.backend.emit = emit_disguised  # type: ignore[method-assign]
        _BY_BACKEND[env.backend] = self

    def translate_commands(self, backend: Backend) -> None:
        """List the commands in each person's language, from the translations that the bot has registered."""
        visible_commands = backend.visible_commands

        def translated_commands(*, user_id: int, **filters: Any) -> list[dict[str, Any]]:
            locale = self.locales.get(user_id, "")
            return [_translated(command, locale) for command in visible_commands(user_id=user_id, **filters)]

        backend.visible_commands = translated_commands  # type: ignore[method-assign]

    def check(self, backend: Backend, method: str, path: str, body: Any) -> None:
        """Refuse a request that Discord would refuse, and make private an answer that Discord would hide."""
        channel = re.match(r"/channels/(\d+)", path)
        if channel and int(channel[1]) in self.places:
            self.refused.append(f"{method} {path}")
            raise BackendError(403, 50001, "Missing Access")
        found = re.fullmatch(r"/(?:webhooks|interactions)/\d+/([^/]+)(/callback)?", path)
        if not found:
            return
        interaction = backend.interactions.get(backend.interaction_tokens.get(found[1], 0))
        if not interaction or interaction.channel_id not in self.places:
            return
        is_follow_up = not found[2]
        if is_follow_up and len(interaction.followup_ids) >= _MOST_FOLLOW_UPS:
            raise BackendError(400, 40094, "This interaction has hit the maximum number of follow up messages")
        if self.places[interaction.channel_id].hides_answers and (is_follow_up or body["type"] in _NEW_MESSAGE):
            message = body if is_follow_up else body.setdefault("data", {})
            message["flags"] = (message.get("flags") or 0) | _EPHEMERAL

    def _disguised(self, payload: dict[str, Any]) -> dict[str, Any]:
        user = payload.get("user") or payload["member"]["user"]
        payload["locale"] = self.locales.get(int(user["id"]), payload["locale"])
        if not (place := self.places.get(int(payload["channel_id"]))):
            if guild := self._guilds.get(int(payload.get("guild_id", 0))):
                payload["guild_locale"] = guild.preferred_locale
            return payload | {"authorizing_integration_owners": {"0": payload.get("guild_id", "0")}}
        payload["authorizing_integration_owners"] = {"1": str(place.installer_id)}
        if "message" in payload:
            payload["message"] = _without(payload["message"], "guild_id", "member")
        if place.guild_id is None:
            payload["data"] = payload["data"] | {"resolved": _without(payload["data"].get("resolved", {}), "members")}
            channel = {"id": payload["channel_id"], "type": discord.ChannelType.group.value}
            payload |= {"context": 2, "user": user, "channel": channel, "app_permissions": str(_IN_A_DM)}
            return _without(payload, "guild_id", "guild_locale", "member")
        permissions = int(payload["member"]["permissions"]) | _EXTERNAL_APPS
        if place.hides_answers and place.warns:
            permissions &= ~_EXTERNAL_APPS
        return payload | {
            "guild_id": str(place.guild_id),
            "guild": {"id": str(place.guild_id), "locale": "en-US", "features": []},
            "channel": payload["channel"] | {"guild_id": str(place.guild_id)},
            "member": payload["member"] | {"permissions": str(permissions)},
        }


_BY_BACKEND = WeakKeyDictionary[Backend, Elsewhere]()
_simcords_dispatch = router.dispatch


def _dispatch(backend: Backend, method: str, path: str, **request: Any) -> Any:
    if elsewhere := _BY_BACKEND.get(backend):
        elsewhere.check(backend, method, path, request.get("json"))
    answer = _simcords_dispatch(backend, method, path, **request)
    if elsewhere and elsewhere.user_install and path.endswith("/applications/@me"):
        return answer | {"integration_types_config": {"0": {}, "1": {}}}
    return answer


def _translated(part: Mapping[str, Any], locale: str) -> dict[str, Any]:
    """Return a command, an option or a choice as Discord shows it in this locale."""
    shown = _without(part, "name_localizations", "description_localizations")
    for key in ("name", "description"):
        if translation := (part.get(f"{key}_localizations") or {}).get(locale):
            shown[key] = translation
    for key in ("options", "choices"):
        if part.get(key):
            shown[key] = [_translated(child, locale) for child in part[key]]
    return shown


def _without(mapping: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if key not in keys}


router.dispatch = _dispatch
