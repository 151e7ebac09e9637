"""The language that is being spoken, and saying things in it.

A task answers in the language of whoever set it off. What a channel reads is drawn inside `speaking`.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, TypeVarTuple

from babel import Locale, lists, numbers

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.match import Match
from farkle_bot.model.settings import ENGLISH
from farkle_bot.model.tournament import Tournament

P = ParamSpec("P")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")
Subject = TypeVar("Subject", bound=Match | Tournament)

LANGUAGES = {
    ENGLISH: "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "pl": "Polski",
    "pt-BR": "Português do Brasil",
    "ru": "Русский",
}
"""Each key is Discord's code for the language, without its region if one catalogue serves all regions."""
TRANSLATED = tuple(code for code in LANGUAGES if code != ENGLISH)


class Language(NamedTuple):
    words: NullTranslations
    locale: Locale


loaded: dict[str, Language] = {}
_spoken = ContextVar("language", default=ENGLISH)


def of_locale(locale: str) -> str:
    """Return the language that serves one of Discord's locales."""
    return next((code for code in (locale, locale.partition("-")[0]) if code in LANGUAGES), ENGLISH)


def catalogue(code: str) -> bytes:
    """Return the contents of a language's PO file."""
    return (files("farkle_bot.ui.locales") / f"{code.replace('-', '_')}.po").read_bytes()


def translations(code: str) -> NullTranslations:
    """Compile a catalogue in memory, so that no install needs a build step. This is too slow for the event loop."""
    if code not in TRANSLATED:
        return NullTranslations()
    from babel.messages import mofile, pofile

    mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(io.BytesIO(catalogue(code))))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


def load(code: str) -> Language:
    if code not in loaded:
        formats = Locale.parse(code if code in TRANSLATED else "en-GB", sep="-")
        numbers.format_decimal(0, locale=formats)  # Babel reads the locale's data from disk on first use.
        loaded[code] = Language(translations(code), formats)
    return loaded[code]


def speak(code: str) -> None:
    _spoken.set(code)


def locale() -> Locale:
    return load(_spoken.get()).locale


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def in_its_language(draw: Callable[Concatenate[Subject, P], T]) -> Callable[Concatenate[Subject, P], T]:
    """Make `draw` speak the language of the game or tournament that is its first argument."""

    @wraps(draw)
    def drawn(subject: Subject, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with speaking(subject.location.language):
            return draw(subject, *args, **kwargs)

    return drawn


def cached_per_language(words: Callable[[*Ts], T]) -> Callable[[*Ts], T]:
    """Cache a function's latest results for each language, since a board says the same things at every click."""

    @lru_cache(maxsize=1_024)
    def in_language(code: str, *args: *Ts) -> T:
        return words(*args)

    def in_the_spoken_language(*args: *Ts) -> T:
        return in_language(_spoken.get(), *args)

    return in_the_spoken_language


def say(text: str, plural: str = "", /, **facts: Any) -> str:
    """Translate a literal or a `Phrase` into the language being spoken, and fill in its facts.

    The fact `n` chooses the plural form. Whole numbers are grouped, so give an id as a string. A list is
    joined with "and", and a tuple of phrases with commas alone.
    """
    if isinstance(text, Phrase):
        facts = text.facts | facts
        plural = text.plural
        text = text.template
    words = load(_spoken.get()).words
    if "n" in facts:
        text = words.ngettext(text, plural or text, facts["n"])
    elif text:  # For an empty text, gettext would return the catalogue's header.
        text = words.gettext(text)
    return text.format_map({name: _shown(fact) for name, fact in facts.items()}) if facts else text


def number(amount: float, places: int = 0) -> str:
    return _number(_spoken.get(), amount, places)


def percent(share: float, places: int = 0) -> str:
    return _percent(_spoken.get(), share, places)


def listing(items: Sequence[str], *, either: bool = False) -> str:
    """Join the items as in "a, b and c", or with `either` as in "a, b or c"."""
    return lists.format_list(items, "or" if either else "standard", locale())


def _shown(fact: object) -> object:
    if isinstance(fact, int):
        return number(fact)
    if isinstance(fact, tuple):
        return ", ".join(map(say, fact))
    if isinstance(fact, list):
        return listing([str(_shown(each)) for each in fact])
    return say(fact) if isinstance(fact, Phrase) else fact


@lru_cache(maxsize=4_096)  # A board has many numbers, and Babel is slow at each.
def _number(code: str, amount: float, places: int) -> str:
    return numbers.format_decimal(amount, f"#,##{0:.{places}f}", load(code).locale)


@lru_cache(maxsize=256)
def _percent(code: str, share: float, places: int) -> str:
    usual = load(code).locale.percent_formats[None].pattern
    return numbers.format_percent(share, usual.replace("0", f"{0:.{places}f}"), load(code).locale)
