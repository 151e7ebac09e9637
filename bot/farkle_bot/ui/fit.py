"""Fits the board to a phone, where a line that wraps moves every button under it."""

import unicodedata
from functools import lru_cache

from farkle_bot.store.match import Match
from farkle_bot.ui.look import Look
from farkle_bot.ui.text import bare, escape

_LINE = 30
"""About as many letters as a card holds on a screen 375 pixels wide."""
_NAME = 12
_JOINERS = " \u200d"


def one_line(text: str) -> str:
    """A line of the bot's own words, in small print if that is what keeps it from wrapping."""
    return text if len(text) - text.count("*") <= _LINE else f"-# {text}"


def short_names(match: Match, look: Look) -> list[str]:
    """Each seat's name, escaped, and cut short unless two would then read alike."""
    names = [
        f"🤖 {player.name.replace(' computer', '')}" if player.level else _clip(player.name) for player in match.players
    ]
    return [
        look.name(match, seat) if names.count(name) > 1 or (look.nameless and not match.players[seat].level) else name
        for seat, name in enumerate(names)
    ]


@lru_cache(maxsize=4_096)
def _clip(name: str) -> str:
    name = bare(name)
    if _width(name) <= _NAME:
        return escape(name)
    while _width(name) >= _NAME:
        name = name[:-1]
    return f"{escape(name.rstrip(_JOINERS))}…"


def _width(text: str) -> int:
    """In letters: an emoji or a CJK character takes two, and an accent none."""
    spacing = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)
