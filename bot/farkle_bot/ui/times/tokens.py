"""Splits a typed time into words, and finds all that each could mean in one language."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta, timezone, tzinfo
from functools import cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from babel import Locale

from farkle_bot.engine.parsing import tidy
from farkle_bot.engine.vocabulary import UNITS
from farkle_bot.model.settings import ENGLISH
from farkle_bot.ui.language import LANGUAGES, cached_per_language
from farkle_bot.ui.settings.zones import zone_called
from farkle_bot.ui.times.vocabulary import NOT_ZONES, SMALL_WORDS, VALUES

Words = tuple[str, ...]

_LONGEST_PHRASE = 5
_LONGEST_PLACE = 3
_LETTERS = str.maketrans("ł–—−’`", "l---''")
_RESPELLINGS = {
    r"(?<=\d)t(\d\d:[\d:]+) ?(?:z|([+-]\d\d:?\d\d))$": r" \1 utc\2",  # ISO 8601, with a zone
    r"(?<=\d)t(?=\d\d:)": " ",  # and without.
    r"(utc|gmt) ?([+-]) ?": r"\1\2",
    r"(?<=\d)am\b": " a.m.",  # Joined to a number, it is not German's "am".
    r"(?<=tag|och) ?(morgen|vormittag|mittag|nachmittag|abend|nacht)s?\b": r" \1s",  # As in "Freitagabend".
    r"(?<=[^\W\d])[-'](?=[^\W\d])|(?<=\d)-(?=[^\W\d]{1,3}\b)": " ",  # As in "après-midi", and Russian's ordinals.
}
_OFFSET = r"(?:utc|gmt)([+-])(0?\d|1[0-4])(?::?([0-5]\d))?"
_WORD = re.compile(
    rf"""
    {_OFFSET}(?!\d)
    | \d+-\d+-\d+                  # A date with dashes.
    | \d+,\d\d?(?![\d:.])          # A decimal comma.
    | \d+(?:[:./]\d+)*\.?          # Any other number, with what holds it together.
    | [^\W\d]+(?:/[^\W\d]+)*       # A word, or a name like europe/berlin.
    | [^\s.,!()]                   # Any other sign is a word too, so that none is overlooked.
    """,
    re.VERBOSE,
)
_SHAPES = {
    "digits": r"(\d\d?)",
    "two_digits": r"([0-5]\d)",
    "four_digits": r"(\d{4})\.?",
    "decimal": r"([1-9]\d{0,5}(?:[.,]\d\d?)?|0[.,]\d\d?)",
    "digits_dot": r"(\d\d?)\.",
    "h:mm": r"(\d\d?):([0-5]\d)(?::00)?\.?",
    "h.mm": r"(\d\d?)\.([0-5]\d)",
    "hmm": r"(\d\d?)([0-5]\d)",
    "d.m": r"(\d\d?)\.(\d\d?)",
    "d.m.y": r"(\d\d?)\.(\d\d?)\.(?:(\d{4}|\d\d)\.?)?",
    "d/m/y": r"(\d\d?)[/-](\d\d?)(?:[/-](\d{4}|\d\d))?",
    "m/d/y": r"(\d\d?)[/-](\d\d?)(?:[/-](\d{4}|\d\d))?",
    "y-m-d": r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)",
}


class Token(NamedTuple):
    kind: str
    value: Any
    end: int
    """This is the position of the word that follows the token."""


def split(text: str) -> Words:
    """Return the words and numbers, in lower case and without accents."""
    letters = unicodedata.normalize("NFD", tidy(text).translate(_LETTERS))
    text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    for pattern, spelling in _RESPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return tuple(found[0] for found in _WORD.finditer(text))


def tokenise(words: Words, languages: tuple[str, ...], zones: list[list[Token]]) -> list[list[Token]]:
    """Return every token that could begin at each position. Spanish's "mar" is both a weekday and a month."""
    tokens = [[*_numbers(words, at), *_phrases(words, at, languages), *zones[at]] for at in range(len(words))]
    return [*tokens, []]  # Nothing begins after the last word.


def find_zones(words: Words) -> list[list[Token]]:
    """Return the time zones whose names begin at each position. They are the same in every language."""
    found: list[list[Token]] = [[] for _ in words]
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_PLACE, len(words)) + 1):
            name = " ".join(words[start:end])
            # Before the time, "pt" is Polish for Friday rather than Pacific Time.
            if start == 0 and len(name) <= 2:
                continue
            if zone := _zone(name):
                found[start].append(Token("zone", zone, end))
    return found


@cached_per_language
def _zone(name: str) -> tzinfo | None:
    if offset := re.fullmatch(_OFFSET, name):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    if name in NOT_ZONES or not re.fullmatch(r"(?:[^\W\d]|[ /])+", name):
        return None
    key = zone_called(tidy(name))
    return ZoneInfo(key) if key else None


def _numbers(words: Words, start: int) -> Iterator[Token]:
    """Yield each shape that a number fits. Digits stay text, as a leading zero marks the 24-hour clock."""
    for kind, shape in _SHAPES.items():
        if found := re.fullmatch(shape, words[start], re.ASCII):
            groups = found.groups()
            yield Token(kind, groups if len(groups) > 1 else groups[0], start + 1)


def _phrases(words: Words, start: int, languages: tuple[str, ...]) -> Iterator[Token]:
    for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
        meanings = {meaning for code in languages for meaning in _dictionary(code).get(words[start:end], ())}
        yield from (Token(kind, value, end) for kind, value in meanings)


@cache
def _dictionary(code: str) -> dict[Words, set[tuple[str, object]]]:
    """Return the kinds and values of each of a language's phrases."""
    dictionary = defaultdict(set)
    for phrases, kind, value in _entries(code):
        for phrase in filter(None, phrases.split(",")):
            dictionary[split(phrase)].add((kind, value))
    return dict(dictionary)


def _entries(code: str) -> Iterator[tuple[str, str, object]]:
    column = list(LANGUAGES).index(code)
    locale = Locale.parse(code, sep="-")
    for kind, lines in SMALL_WORDS.items():
        yield lines[column], kind, True
    for kind, values in VALUES.items():
        yield from ((lines[column], kind, value) for value, lines in values.items())
    for seconds, units in UNITS.items():
        yield ",".join(units), "unit", seconds
    for context in ("format", "stand-alone"):
        for width in ("wide", "abbreviated"):
            yield from ((name, "weekday", day) for day, name in locale.days[context][width].items())
            for month, name in locale.months[context][width].items():
                yield name, "month", month
                if code == ENGLISH:
                    yield f"{name},{name[:4]}", "leading_month", month
