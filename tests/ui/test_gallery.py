"""Holds every screen to Discord's limits in every language, and finds words that bypass the catalogue."""

import re
from gettext import NullTranslations
from itertools import chain

import pytest
from babel import Locale
from discord import ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import ALSO_KNOWN_AS, TITLES
from farkle_bot.ui import language
from farkle_bot.ui.locales.update import template
from farkle_bot.ui.names import COMPUTER_NAMES
from farkle_bot.ui.parts import button, card, row
from tests.harness.payloads import walk
from tests.slow import slow_except
from tests.ui.gallery import ROOMS

PSEUDO = "pseudo"
_LABEL = 18
_LIMITS = {"title": 45, "label": 80, "custom_id": 100, "placeholder": 150, "description": 100, "value": 100}
_PLACEHOLDER_OR_LETTER = re.compile(r"(\{\w+\})|[A-Za-z]")
_NOT_PROSE = re.compile(r"(?<!`)`[^`\n]+`(?!`)|<[@#:t][^>]*>|https://[^ >)]+|\w+/\w+|UTC")
_NAMES = {
    "Farkle",
    *chain.from_iterable(COMPUTER_NAMES.values()),
    *(
        word
        for name in (*language.LANGUAGES.values(), *sum(ALSO_KNOWN_AS.values(), ()), *TITLES.values())
        if not isinstance(name, Phrase)
        for word in re.findall("[A-Za-z]+", f"{name} {name.capitalize()}")
    ),
}


class Pseudo(NullTranslations):
    """Turns every letter full-width, and notes each message that is asked for."""

    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        return _PLACEHOLDER_OR_LETTER.sub(lambda found: found[1] or chr(ord(found[0]) + 0xFEE0), message)

    def ngettext(self, one, many, n):
        return self.gettext(one)


def parts(screen):
    """The message or form, and all that is in it."""
    if isinstance(screen, str):
        return [{"content": screen}]
    whole = screen.to_dict() if isinstance(screen, ui.Modal) else {"components": screen.to_components()}
    return [whole, *walk(whole)]


def over_the_limits(screen):
    whole, *inside = found = parts(screen)
    text, ids = "".join(part.get("content", "") for part in found), [p["custom_id"] for p in found if "custom_id" in p]
    options = [option for part in inside for option in part.get("options", ())]
    sizes = [(len(text.encode("utf-16-le")) // 2, 2_000 if "content" in whole else 4_000, text)]
    sizes += [(len(text.encode()), 10_000, text), (len(inside), 40, "components"), (len(ids), len(set(ids)), ids)]
    for part in (*found, *options):
        limits = _LIMITS | {"label": 45 if part.get("type") == _LABEL else 80 if "type" in part else 100}
        sizes += [(len(part.get(key) or ""), most, part.get(key)) for key, most in limits.items()]
        sizes += [
            (len(part.get("options", ())), 25, "options"),
            (len(part.get("components", ())) * (part.get("type") == 1), 5, "row"),
        ]
        sizes += [(len(item["description"]), 1_024, "alt text") for item in part.get("items", ())]
    return [f"{size} > {most}: {str(what)[:150]}" for size, most, what in sizes if size > most]


def latin_words(screen):
    found = parts(screen)
    found += [each for part in found for each in (*part.get("options", ()), *part.get("items", ()))]
    shown = (
        part.get(key) or "" for part in found for key in ("content", "title", "label", "placeholder", "description")
    )
    return {word for text in shown for word in re.findall("[A-Za-z]{2,}", _NOT_PROSE.sub("", text))} - _NAMES


@pytest.mark.parametrize("room", ROOMS)
@pytest.mark.parametrize("code", slow_except(language.LANGUAGES, "en", "ru"))
def test_every_screen_is_within_discords_limits(code, room):
    with language.speaking(code):
        assert not {fault for screen in room(code) for fault in over_the_limits(screen)}


def test_the_gallery_shows_every_message_and_no_word_that_bypasses_the_catalogue(monkeypatch):
    monkeypatch.setitem(language.loaded, PSEUDO, language.Language(words := Pseudo(), Locale("ru")))
    with language.speaking(PSEUDO):
        assert not [(room.__name__, latin_words(each)) for room in ROOMS for each in room(PSEUDO) if latin_words(each)]
    screens = (each for each in template() if any("/ui/" in path for path, _ in each.locations))
    never_shown = {each.id[0] if each.pluralizable else each.id for each in screens} - words.asked
    assert not never_shown


def test_both_checks_can_fail():
    screen = card("x" * 4_001, row(button("Go " * 27, "go"), button("1", "go")))
    assert (len(over_the_limits(screen)), latin_words(screen)) == (3, {"x" * 4_001, "Go"})
