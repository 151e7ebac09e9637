"""Brings the catalogues up to date with the code: `python -m farkle_bot.ui.locales.update`.

New messages are added blank, changed ones are marked fuzzy, and those no longer used go.
"""

import ast
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, pofile

from farkle_bot.ui.language import TRANSLATED

_HERE = Path(__file__).parent
_PROJECT = _HERE.parents[3]
_CODE = [*_PROJECT.glob("bot/farkle_bot/**/*.py"), *_PROJECT.glob("cogs/farkle_cogs/*.py")]
SOURCES = sorted(path for path in _CODE if path.parent.name != "demo")
_HEADER = "# farkle-bot's words. Model-translated, and not checked by native speakers."


def texts_in(call: ast.Call) -> Iterator[list[str]]:
    """Yield each message that a call marks, as its text followed by its English plural if it has plural forms."""
    name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
    if name in ("say", "Phrase") and (texts := _literals(call.args)):
        is_counted = "{n}" in texts[0] or len(texts) > 1 or any(each.arg == "n" for each in call.keywords)
        yield [texts[0], texts[-1]] if is_counted else texts
    elif name in ("command", "Group", "describe"):
        given = [each.value for each in call.keywords if name == "describe" or each.arg == "description"]
        yield from ([text] for text in _literals(given))


def template() -> Catalog:
    found = Catalog()
    for path in SOURCES:
        calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
            for one, *many in texts_in(call):
                found.add((one, *many) if many else one, locations=[(path.relative_to(_PROJECT).as_posix(), 0)])
    return found


def update(code: str, wanted: Catalog) -> None:
    path = _HERE / f"{code.replace('-', '_')}.po"
    if path.exists():
        with path.open("rb") as file:
            catalogue = pofile.read_po(file)
    else:
        catalogue = Catalog(path.stem, header_comment=_HEADER, project="farkle-bot", version="-", fuzzy=False)
        catalogue.revision_date = datetime.now(UTC)
        catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = "-"
    catalogue.update(wanted, update_creation_date=False)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)


def _literals(nodes: list[ast.expr]) -> list[str]:
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]


if __name__ == "__main__":
    messages = template()
    for each in TRANSLATED:
        update(each, messages)
