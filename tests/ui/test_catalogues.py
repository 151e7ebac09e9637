"""Every catalogue has every message of the code, and nothing that could break one."""

import ast
import io
import re
from collections import Counter
from functools import cache
from string import Formatter

import pytest
from babel.messages import pofile

from farkle_bot.engine.parsing import parse_rules
from farkle_bot.engine.presets import PRESETS
from farkle_bot.ui import language
from farkle_bot.ui.locales import update
from farkle_bot.ui.rulebook import preset_name

UPDATE = "run python -m farkle_bot.ui.locales.update, and translate what it adds"
template = cache(update.template)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None}


def markup(text):
    """What a translation must carry over: commands in code spans, bold, links, headings and small print."""
    return Counter(re.findall(r"`[^`]*`|\*\*|\]\(<?|(?m:^-?#+ )|<\{", text))


def faults(catalogue):
    wanted, held = ({message.id for message in each if message.id} for each in (template(), catalogue))
    yield from (f"missing: {each}" for each in wanted - held)
    yield from (f"no longer used: {each}" for each in [*held - wanted, *catalogue.obsolete])
    for message in (each for each in catalogue if each.id):
        english, translated = forms(message.id)[-1], forms(message.string)
        if (
            message.fuzzy
            or not all(translated)
            or len(translated) != (catalogue.num_plurals if message.pluralizable else 1)
        ):
            yield f"untranslated or stale: {english}"
        elif any(placeholders(each) != placeholders(english) for each in translated):
            yield f"placeholders differ: {english}"
        elif any(markup(each) != markup(english) for each in translated):
            yield f"markup differs: {english}"


@cache
def calls_in(path):
    return [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]


def calls(but=()):
    return [call for path in update.SOURCES if not {*path.parts} & {*but} for call in calls_in(path)]


def read(code):
    return pofile.read_po(io.BytesIO(language.catalogue(code)), abort_invalid=True)


@pytest.mark.parametrize("code", language.TRANSLATED)
def test_the_catalogue_is_whole_and_current(code):
    assert not list(faults(read(code))), UPDATE


def test_each_sort_of_fault_is_found():
    catalogue = read("de")
    catalogue.delete("Join")
    catalogue.add("Gone", "Weg")
    catalogue["Leave"].string = ""
    catalogue["Start"].flags.add("fuzzy")
    catalogue["Bank {points}"].string = "{punkte} sichern"
    catalogue["🏆 **Bank now to win!**"].string = "🏆 **Sichern!"
    assert sorted(fault.partition(":")[0] for fault in faults(catalogue)) == [
        *("markup differs", "missing", "no longer used", "placeholders differ"),
        *["untranslated or stale"] * 2,
    ]


@pytest.mark.parametrize("code", language.TRANSLATED)
def test_a_presets_name_can_be_typed_as_it_is_shown(code):
    with language.speaking(code):
        assert [parse_rules(preset_name(name)) for name in PRESETS] == list(PRESETS.values())


def test_every_message_that_is_said_on_the_spot_is_given_its_facts():
    said = [
        (call, texts) for call in calls() if getattr(call.func, "id", "") == "say" for texts in update.texts_in(call)
    ]
    assert len(said) > 400
    for call, texts in said:
        if None not in (given := {each.arg for each in call.keywords}):
            assert {name for text in texts for name, *_ in placeholders(text)} - {"n"} == given - {"n"}, texts
            assert ("n" in given) == (len(texts) == 2), texts


def test_no_answer_or_refusal_is_a_bare_string():
    """The gallery cannot see these. A record's faults are the command line's."""
    telling = ("private", "public", "BadInput", "IllegalMove")
    told = [
        call
        for call in calls(but=("record.py", "cli"))
        if (getattr(call.func, "id", "") or getattr(call.func, "attr", "")) in telling
    ]
    assert len(told) > 60
    assert not [ast.unparse(call) for call in told if isinstance(call.args[0], ast.Constant | ast.JoinedStr)]
