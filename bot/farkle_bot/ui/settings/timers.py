"""Reads a turn timer as people type it."""

import re
from fractions import Fraction

from farkle_bot.engine import vocabulary
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.parsing import tidy
from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.settings import LONGEST_TIMER, SHORTEST_TIMER
from farkle_bot.ui.language import say
from farkle_bot.ui.text import duration

_RANGE = {"seconds": SHORTEST_TIMER, "days": LONGEST_TIMER // 86_400}
TIMER_RANGE = Phrase("from {seconds} seconds to {days} days, or off", **_RANGE)

_UNITS = {word: seconds for seconds, words in vocabulary.UNITS.items() for word in words}
_ONE = vocabulary.any_of(vocabulary.ONE)
_NUMBER_WORDS = {
    rf"^(?:{_ONE} )?{vocabulary.any_of(vocabulary.HALF)}(?: {_ONE}\b)?[ -]?": "0.5",
    rf"^{_ONE}\b": "1",
    rf"\b{vocabulary.any_of(vocabulary.AND)}\b": " ",
    r"^(?=\w\w\w)(?=\D+$)": "1",  # In Polish and Russian, a unit alone means one of it.
}
_NEXT_SMALLER = {None: 1, 60: 1, 3_600: 60, 86_400: 3_600}
_NUMBER = r"[1-9][0-9]{0,2}[,. ][0-9]{3}|[0-9]{0,7}[.,][0-9]{1,2}|[0-9]{1,7}"
_PIECE = re.compile(rf"({_NUMBER})\s*(?:([^\W\d]+)\.?[\s,]*|$)")


def parse_timer(text: str) -> int:
    """Return the seconds for a move, or 0 for off. A bare number is seconds, and "1:30" is minutes and seconds."""
    text = tidy(text)
    seconds = 0 if text in vocabulary.OFF else _seconds(text)
    if seconds is None:
        raise BadInput(
            Phrase(
                "Turn timer must be from {seconds} seconds to {days} days, or off. "
                "Type it like 90 seconds, 3m or 2 days.",
                **_RANGE,
            )
        )
    if seconds and not SHORTEST_TIMER <= seconds <= LONGEST_TIMER:
        typed = duration(round(seconds)) or say("under a second")
        raise BadInput(
            Phrase(
                "Turn timer must be from {seconds} seconds to {days} days, or off, not {typed}. "
                "Type it like 90 seconds, 3m or 2 days.",
                typed=typed,
                **_RANGE,
            )
        )
    return round(seconds)


def _seconds(text: str) -> Fraction | int | None:
    if re.fullmatch(r"[0-9]{1,4}(:[0-5][0-9]){1,2}", text):
        return sum(int(part) * pow(60, place) for place, part in enumerate(reversed(text.split(":"))))
    for words, meaning in _NUMBER_WORDS.items():
        text = re.sub(words, meaning, text)
    total = Fraction()
    unit = None
    position = 0
    while piece := _PIECE.match(text, position):
        number, word = piece.groups()
        # A number without a unit counts in the next one down, as in "1h30".
        unit = _UNITS.get(word) if word else _NEXT_SMALLER.get(unit)
        if not unit:
            return None
        total += Fraction(re.sub(r"[,. ](?=[0-9]{3})", "", number).replace(",", ".")) * unit
        position = piece.end()
    return total if text and position == len(text) else None
