"""English text that can also be said in another language."""

from typing import Any, Self


class _Facts(dict[str, object]):
    """Leaves the placeholder of a missing fact in the text."""

    def __missing__(self, name: str) -> str:
        return f"{{{name}}}"


def _in_english(fact: object) -> object:
    if isinstance(fact, tuple):
        return ", ".join(fact)
    return f"{fact:,}" if isinstance(fact, int) else fact


class Phrase(str):
    """A string that remembers how it was made, so that the bot can look its template up in a catalogue.

    The fact `n` chooses between singular and plural. Facts that are left out can be given when it is said.

    >>> Phrase("{n} die for {points}", "{n} dice for {points}", n=3, points=1000)
    '3 dice for 1,000'
    """

    template: str
    plural: str
    facts: dict[str, Any]

    def __new__(cls, template: str, plural: str = "", /, **facts: object) -> Self:
        shown = _Facts({name: _in_english(fact) for name, fact in facts.items()})
        english = plural if plural and facts.get("n") != 1 else template
        phrase = super().__new__(cls, english.format_map(shown))
        phrase.template = template
        phrase.plural = plural
        phrase.facts = facts
        return phrase

    def __getnewargs_ex__(self) -> tuple[tuple[str, str], dict[str, Any]]:
        return (self.template, self.plural), self.facts
