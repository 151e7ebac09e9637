"""People's names as they are shown: never blank, never alike, and of no effect on the text around them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from farkle_bot.ai.levels import Level
from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.match import ANONYMOUS, Player
from farkle_bot.model.person import Named
from farkle_bot.ui.language import say

NAME_LENGTH = 32
LEVELS = {
    Level.EASY: Phrase("Easy"),
    Level.MEDIUM: Phrase("Medium"),
    Level.HARD: Phrase("Hard"),
    Level.PERFECT: Phrase("Perfect"),
}
COMPUTER_NAMES = {
    Level.EASY: ("Pip", "Dot", "Bo", "Fizz", "Bean", "Pogo", "Tink"),
    Level.MEDIUM: ("Jet", "Zip", "Bix", "Cog", "Rolo", "Dash", "Echo"),
    Level.HARD: ("Rex", "Vex", "Jinx", "Onyx", "Flint", "Fang", "Bolt"),
    Level.PERFECT: ("Ada", "Zen", "Nova", "Vega", "Sage", "Atlas", "Orion"),
}
"""Each level has a name for every seat that a computer can take."""
_LONGEST_TAG = 20
_MARKUP = re.compile(r"[\\*_~|`\[\]#>]|^[-+]|(?<=[0-9])\.(?= )")
# A zero-width space after these stops mentions, <…> tags, :shortcodes: and links.
_JOINS = re.compile(r"[@<:]|\.(?=\S)")
_JOINERS = "\u200c\u200d"  # Persian words and many emojis need them.
_DRAWN_BLANK = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"), " ")
_UNSEEN = re.compile(r"[\s\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e0fff]")
# Cyrillic and Greek letters, and digits, that pass for Latin ones.
_LOOKALIKES = str.maketrans(
    "АВЕКМНОРСТХУЅЈІӀаеорсухѕјіһԁԛԝΑΒΕΖΗΙΚΜΝΟΡΤΥΧοναρɑɡI1|0",
    "ABEKMHOPCTXYSJllaeopcyxsjihdqwABEZHlKMNOPTYXovapaglllO",
)


class _Names(NamedTuple):
    name: str
    username: str


@lru_cache(maxsize=4_096)
def bare(name: str, username: str = "") -> str:
    """Return a name on one line, with no control characters. A name that shows nothing gives way to the username."""
    kept = (c for c in name if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    line = " ".join("".join(kept).translate(_DRAWN_BLANK).split())[:NAME_LENGTH].strip()
    if _appearance(line):
        return line
    return bare(username) if username else "Player"


def is_blank(name: str) -> bool:
    gives_way_to_the_username = bare(name, "?") == "?"
    return gives_way_to_the_username and name.strip() != "?"


def plain(name: str) -> str:
    """Return a name for places without markdown, such as labels."""
    return _isolated(bare(name))


@lru_cache(maxsize=4_096)
def escape(name: str) -> str:
    """Return a name that shows literally in a message: it cannot format, link or ping."""
    return _isolated(_JOINS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", bare(name))))


def told_apart(people: Iterable[Named]) -> tuple[str, ...]:
    """Return bare names. Those that look alike get their usernames in brackets, or failing that a number."""
    return _told_apart(tuple(_Names(name_of(each), each.username) for each in people))


def computer_name(stored: str, level: Level) -> str:
    """Return the name shown for a computer that is stored as "Hard computer", "Hard computer 2" and so on."""
    place = int(stored.partition("computer")[2] or 1)
    return COMPUTER_NAMES[level][place - 1]


def name_of(person: Named) -> str:
    """Return a raw name. A computer's has its level beside it, such as "Rex (Hard)"."""
    if isinstance(person, Player) and person.level:
        return f"{computer_name(person.name, person.level)} ({say(LEVELS[person.level])})"
    return say("Anonymous") if person.name == ANONYMOUS and not person.username else person.name


def player_number(seat: int) -> str:
    return say("Player {seat}", seat=seat + 1)


def in_full(person: Named) -> str:
    """Return a bare name with its username, for where there is no list to tell it apart in."""
    name = bare(name_of(person), person.username)
    return name if person.username.lower() in ("", name.lower()) else _tagged(name, person.username)


def numbered(names: Iterable[str]) -> tuple[str, ...]:
    """Number the names that look like an earlier one, such as "Sam" and "Sam (2)"."""
    by_appearance: dict[str, str] = {}
    for name in names:
        tries = chain([name], (_tagged(name, str(number)) for number in count(2)))
        free = next(each for each in tries if _appearance(each) not in by_appearance)
        by_appearance[_appearance(free)] = free
    return tuple(by_appearance.values())


@lru_cache(maxsize=1_024)
def _told_apart(people: tuple[_Names, ...]) -> tuple[str, ...]:
    times_seen = Counter(_appearance(bare(*each)) for each in people)
    return numbered(in_full(each) if times_seen[_appearance(bare(*each))] > 1 else bare(*each) for each in people)


def _tagged(name: str, tag: str) -> str:
    tail = f" ({tag[:_LONGEST_TAG]})"
    return name[: NAME_LENGTH - len(tail)].rstrip() + tail


@lru_cache(maxsize=256)  # Numbering 64 entrants who share a name asks about each of them many times.
def _appearance(name: str) -> str:
    """Return a key that is the same for names that look alike, and empty for a name that shows nothing."""
    seen = _UNSEEN.sub("", unicodedata.normalize("NFKC", name).translate(_LOOKALIKES))
    return "" if all(unicodedata.category(c) in ("Mn", "Me") for c in seen) else seen


def _isolated(text: str) -> str:
    """Fence off right-to-left letters, which would take the numbers beside them along."""
    is_mixed = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text)
    return f"\u2068{text}\u2069" if is_mixed else text
