"""People's names as they are shown: never blank, never alike, and of no effect on the text around them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count

from farkle_bot.model.person import Named

NAME_LENGTH = 32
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


@lru_cache(maxsize=4_096)
def bare(name: str, username: str = "") -> str:
    """A name as plain data: one line, with no control characters. One that shows nothing becomes the username."""
    kept = (c for c in name if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    line = " ".join("".join(kept).translate(_DRAWN_BLANK).split())[:NAME_LENGTH].strip()
    return line if _look(line) else bare(username) if username else "Player"


def plain(name: str) -> str:
    """A name for places without markdown, such as labels."""
    return _isolated(bare(name))


@lru_cache(maxsize=4_096)
def escape(name: str) -> str:
    """A name that shows literally in a message: it cannot format, link or ping."""
    return _isolated(_JOINS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", bare(name))))


def told_apart(people: Iterable[Named]) -> tuple[str, ...]:
    """Bare names. Those that look alike get their usernames in brackets, or failing that a number."""
    return _told_apart(tuple((each.name, each.username) for each in people))


def numbered(names: Iterable[str]) -> tuple[str, ...]:
    """Such as "Sam" and "Sam (2)"."""
    by_look: dict[str, str] = {}
    for name in names:
        tries = chain([name], (_tagged(name, str(number)) for number in count(2)))
        free = next(each for each in tries if _look(each) not in by_look)
        by_look[_look(free)] = free
    return tuple(by_look.values())


@lru_cache(maxsize=1_024)
def _told_apart(people: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
    names = [(bare(name, username), username) for name, username in people]
    looks = Counter(_look(name) for name, _ in names)
    return numbered(
        _tagged(name, username) if looks[_look(name)] > 1 and username.lower() not in ("", name.lower()) else name
        for name, username in names
    )


def _tagged(name: str, tag: str) -> str:
    tail = f" ({tag[:_LONGEST_TAG]})"
    return name[: NAME_LENGTH - len(tail)].rstrip() + tail


def _look(name: str) -> str:
    """What the eye takes in; empty for a name that shows nothing."""
    seen = _UNSEEN.sub("", unicodedata.normalize("NFKC", name).translate(_LOOKALIKES))
    return "" if all(unicodedata.category(c) in ("Mn", "Me") for c in seen) else seen


def _isolated(text: str) -> str:
    """Right-to-left letters would take the numbers beside them along."""
    is_mixed = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text)
    return f"\u2068{text}\u2069" if is_mixed else text
