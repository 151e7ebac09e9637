"""Finds the bot's token in what a person pasted, and recognises the things that get pasted in its place."""

import re

from farkle_bot.env_file import PADDING, QUOTES

_AROUND = PADDING + QUOTES + "<>`"
_LABEL = re.compile(r".*?TOKEN\W*?[=:]", re.IGNORECASE)
_PREFIX = re.compile(r"Bot\s", re.IGNORECASE)
_CTRL_V = "\x16"  # Some Windows consoles type this character at a hidden prompt, and paste nothing.
_LOOKALIKES = {
    r"[0-9]{17,20}": "the Application ID",
    r"[0-9a-fA-F]{64}": "the Public Key",
    r"[\w-]{32}": "the Client Secret",
}


def tidy(pasted: str) -> str:
    """Return the token without `DISCORD_TOKEN=`, `Bot`, quotation marks and spaces."""
    text = pasted
    for label in (_LABEL, _PREFIX):
        text = text.strip(_AROUND)
        if found := label.match(text):
            text = text[found.end() :]
    token = "".join(each for each in text.partition(" #")[0] if each not in _AROUND)
    half = token[: len(token) // 2]
    is_pasted_twice = "." in half and token == half * 2  # A hidden prompt gives no sign that the first paste worked.
    return half if is_pasted_twice else token


def mistaken_for(token: str) -> str | None:
    """Return the name of the portal's other value that this is, if it is one."""
    return next((name for shape, name in _LOOKALIKES.items() if re.fullmatch(shape, token)), None)


def fault(token: str) -> str | None:
    """Say why this cannot be a token, without repeating it. Return None if it is worth showing to Discord."""
    if not token:
        return "Nothing was pasted."
    if _CTRL_V in token:
        return "Ctrl-V does not paste in this window. Click the right mouse button instead."
    if other := mistaken_for(token):
        return f"That is {other}, not the token. The token is on the page named Bot, behind the Reset Token button."
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token, re.ASCII):
        return "That is not a whole token, which is about 70 characters with two dots among them. Copy it again."
    return None
