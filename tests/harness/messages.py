"""Reads the bot's messages as a person would."""

import re

from tests.harness.payloads import walk

GREEN = 3


def components(message):
    raw = [part if isinstance(part, dict) else part.to_dict() for part in message.components]
    return list(walk({"components": raw}))


def text(message):
    """All the prose of a message, or of an interaction's answer."""
    if hasattr(message, "followups"):
        return "\n".join(text(part) for part in (message.response, *message.followups) if part)
    return "\n".join(filter(None, [message.content, *(part.get("content") for part in components(message))]))


def buttons(message):
    return [part for part in components(message) if part["type"] == 2]


def button(message, start):
    """The first button whose label begins with `start`."""
    found = [part for part in buttons(message) if part.get("label", "").startswith(start)]
    assert found, f"no {start!r} among {[part.get('label') for part in buttons(message)]}"
    return found[0]


def enabled(message, start):
    return not button(message, start).get("disabled")


def dice(message):
    return [part for part in buttons(message) if part.get("label", "").isdigit()]


def faces(message):
    return "".join(die["label"] for die in dice(message))


def selected(message):
    return "".join(die["label"] for die in dice(message) if die["style"] == GREEN)


def who_is_up(message):
    """The name that a board's race points at, or None if the message points at nobody."""
    found = re.search(r"👉 (.+)\*\*$", text(message), re.MULTILINE)
    return found and found[1]


def ratings(message):
    """Each rating on a result, such as "Ann: 1,020 (+20)"."""
    found = re.search(r"📈 Ratings: (.+)", text(message).replace("\N{NO-BREAK SPACE}", " "))
    return found[1].split(" · ") if found else []
