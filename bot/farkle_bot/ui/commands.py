"""The slash commands' descriptions and choices, in every language. Their names are not translated."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import discord

from farkle_bot.ui import language


def localised(definition: dict[str, Any]) -> dict[str, Any]:
    """Return a command's definition with all its translations. It reads every catalogue, so call it in a thread."""
    definition = deepcopy(definition)
    for code in language.TRANSLATED:
        words = language.translations(code)
        locales = [each.value for each in discord.Locale if language.of_locale(each.value) == code]
        for part, key in texts(definition):
            part.setdefault(f"{key}_localizations", {}).update(dict.fromkeys(locales, words.gettext(part[key])))
    return definition


def texts(node: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    """Yield each part of a command that people read, with the key of its text."""
    yield node, "description"
    yield from ((choice, "name") for choice in node.get("choices", ()))
    for option in node.get("options", ()):
        yield from texts(option)
