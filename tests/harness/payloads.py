"""Checks what the bot sends against Discord's contract, where the simulator is lenient."""

import gzip
import os
import re
from functools import cache
from pathlib import Path

import discord
import msgspec
from jsonschema_rs import Draft202012Validator

SPEC_VARIABLE = "DISCORD_OPENAPI"
V2 = 1 << 15
_EMOJI = re.compile(r"[\U0001F300-\U0001FAFF]\ufe0f?|[⏩-⏬⏰⏳✅❌❓➕➖⭐✨⚡]|[^\x00-\x7f⚀-⚅]\ufe0f|\d\ufe0f\u20e3")


def walk(node):
    """Every component under a message, form or component, in reading order."""
    nested = [node[key] for key in ("accessory", "component") if node.get(key)]
    for child in (*(node.get("components") or ()), *nested):
        yield child
        yield from walk(child)


def check_request(method, path, body):
    body = msgspec.json.decode(discord.utils._to_json(body))  # As discord.py would send it; the simulator skips that.
    if isinstance(body, dict):
        _check_message(body.get("data") or body, method, path)
    if body is not None and (validator := _validator(method, path)):
        validator.validate(_in_the_specs_types(body))


def _check_message(message, method, path):
    parts = list(walk(message))
    for part in parts:
        if (emoji := part.get("emoji")) and not emoji.get("id"):
            assert _EMOJI.fullmatch(emoji["name"]), f"{emoji} is not an emoji"
        assert part["type"] != 2 or part.get("label") or part.get("emoji"), "a blank button"
        assert part["type"] != 10 or part["content"].strip(), "blank text"
        assert part["type"] != 17 or part["components"], "an empty container"
    if ("/messages" in path or "/callback" in path) and (message.get("content") or message.get("flags", 0) & V2):
        assert message["allowed_mentions"].get("parse") == [], f"{method} {path} may ping anyone"


@cache
def _spec():
    if not (name := os.environ.get(SPEC_VARIABLE)):
        return None
    data = Path(name).read_bytes()
    return msgspec.json.decode(gzip.decompress(data) if name.endswith(".gz") else data)


def _validator(method, path):
    return _spec() and _route_validator(method.lower(), _template(re.sub(r"[^/]{16,}", "0", path)))


@cache
def _template(path):
    fitting = [name for name in _spec()["paths"] if re.fullmatch(re.sub(r"{\w+}", "[^/]+", name), path)]
    assert fitting, f"Discord has no route {path}"
    return min(fitting, key=lambda name: name.count("{"))


@cache
def _route_validator(method, template):
    content = _spec()["paths"][template][method].get("requestBody", {}).get("content", {})
    if "application/json" not in content:
        return None
    return Draft202012Validator(content["application/json"]["schema"] | {"components": _spec()["components"]})


def _in_the_specs_types(node, key=None):
    """discord.py sends these ids as integers and permissions as text. Discord takes both, and its spec does not."""
    if key == "permissions":
        return int(node)
    if isinstance(node, dict):
        has_id = key in ("attachments", "emoji", "default_values") and node.get("id") is not None
        return {k: _in_the_specs_types(v, k) for k, v in node.items()} | ({"id": str(node["id"])} if has_id else {})
    if isinstance(node, list):
        return [str(item) if key in ("users", "roles") else _in_the_specs_types(item, key) for item in node]
    return node
