"""The application and its bot, as far as a token can edit them."""

import base64
import hashlib
import re

from benchmarks.wire.payloads import APPLICATION, BOT, ApiError, Json

OWNER: Json = {"id": "300000000000000001", "username": "the_host", "discriminator": "0", "avatar": None}

_APPLICATION_FIELDS = {"description", "icon", "custom_install_url", "install_params", "integration_types_config"}
_SCOPES = {"0": {"applications.commands", "bot"}, "1": {"applications.commands"}}
_LONGEST_DESCRIPTION = 400


class Portal:
    def __init__(self) -> None:
        self.application: Json = {"id": APPLICATION, "name": "Farkle", "description": "", "icon": None, "owner": OWNER}
        self.application |= {"verify_key": "", "bot_public": True, "bot_require_code_grant": False}
        self.bot = dict(BOT)
        self.edits: list[Json] = []
        """The body of each edit that was accepted."""

    def edit_application(self, body: Json) -> Json:
        _require(body.keys() <= _APPLICATION_FIELDS, "a field that a token cannot set")
        _require(len(body.get("description", "")) <= _LONGEST_DESCRIPTION, "description too long")
        _require(body.get("integration_types_config") != {}, "no installation context")
        edited = self.application | _with_image_stored(body, "icon")
        contexts = edited.get("integration_types_config", {})
        _require(contexts.keys() <= _SCOPES.keys(), "unknown installation context")
        settings = [(kind, context.get("oauth2_install_params")) for kind, context in contexts.items()]
        for kind, params in [("0", edited.get("install_params")), *settings]:
            if params:
                _require(edited["bot_public"], "Private application cannot have a default authorization link")
                _require(not edited.get("custom_install_url"), "install settings beside a custom install URL")
                _require(params["scopes"] and set(params["scopes"]) <= _SCOPES[kind], "invalid scopes")
                _require("bot" in params["scopes"] or not int(params["permissions"]), "permissions without a bot")
        self.application |= edited
        self.edits.append(body)
        return self.application

    def edit_bot(self, body: Json) -> Json:
        _require(body.keys() <= {"username", "avatar"}, "a field that a token cannot set")
        self.bot |= _with_image_stored(body, "avatar")
        self.edits.append(body)
        return self.bot


def _with_image_stored(body: Json, field: str) -> Json:
    """Discord answers with an image's hash in place of its data."""
    if not body.get(field):
        return body
    found = re.fullmatch(r"data:image/png;base64,([\w+/=]+)", body[field])
    image = base64.b64decode(found[1]) if found else b""
    _require(image.startswith(b"\x89PNG"), "invalid image data")
    return body | {field: hashlib.sha256(image).hexdigest()[:32]}


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise ApiError(400, 50035, f"Invalid Form Body: {problem}")
