import ast
from pathlib import Path
from string import Formatter

import farkle_bot
import farkle_cogs
from farkle_bot.model.refusals import Why
from farkle_bot.ui.refusals import WORDS


def raised():
    """Each `Why` that the source passes to `Refused`, with the names of its facts."""
    files = (path for package in (farkle_bot, farkle_cogs) for path in Path(package.__file__).parent.rglob("*.py"))
    calls = (node for path in files for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    for call in (call for call in calls if getattr(call.func, "id", "") == "Refused"):
        for node in ast.walk(call.args[0]):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "Why":
                yield Why[node.attr], {keyword.arg for keyword in call.keywords}


def test_every_refusal_has_words_and_is_given_the_facts_that_they_name():
    assert WORDS.keys() == set(Why)
    found = list(raised())
    assert len(found) > 70
    for why, facts in found:
        assert facts == {name for _, name, _, _ in Formatter().parse(WORDS[why]) if name}, why
