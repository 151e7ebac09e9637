"""Reads a turn timer as people type it."""

import re
from fractions import Fraction

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.typed import OFF_WORDS, tidy
from farkle_bot.model.settings import LONGEST_TIMER, SHORTEST_TIMER
from farkle_bot.ui.text import duration

TIMER_RANGE = f"from {duration(SHORTEST_TIMER)} to {duration(LONGEST_TIMER)}, or off"

_UNITS = {
    word: seconds
    for seconds, words in {
        1: "s sec secs second seconds",
        60: "m min mins minute minutes",
        3_600: "h hr hrs hour hours",
        86_400: "d day days",
        604_800: "w wk week weeks",
    }.items()
    for word in words.split()
}
_NEXT_SMALLER = {None: 1, 60: 1, 3_600: 60, 86_400: 3_600}
_NUMBER = r"[1-9][0-9]{0,2},[0-9]{3}|[0-9]{0,7}[.,][0-9]{1,2}|[0-9]{1,7}"
_PIECE = re.compile(rf"({_NUMBER})\s*(?:([a-z]+)\.?[\s,]*|$)")


def parse_timer(text: str) -> int:
    """Seconds for a move; off is 0. A bare number is seconds, and "1:30" is minutes and seconds."""
    text = tidy(text)
    seconds = 0 if text in OFF_WORDS else _seconds(text)
    if seconds is None:
        raise BadInput(f"Turn timer must be {TIMER_RANGE}. Type it like 90 seconds, 3m or 2 days.")
    if seconds and not SHORTEST_TIMER <= seconds <= LONGEST_TIMER:
        typed = duration(round(seconds)) or "under a second"
        raise BadInput(f"Turn timer must be {TIMER_RANGE}, not {typed}. Type it like 90 seconds, 3m or 2 days.")
    return round(seconds)


def _seconds(text: str) -> Fraction | int | None:
    if re.fullmatch(r"[0-9]{1,4}(:[0-5][0-9]){1,2}", text):
        return sum(int(part) * pow(60, place) for place, part in enumerate(reversed(text.split(":"))))
    for words, meaning in ((r"^half an?\b", "0.5"), (r"^(an?|one)\b", "1"), (r"\band\b", " ")):
        text = re.sub(words, meaning, text)
    total, unit, position = Fraction(), None, 0
    while piece := _PIECE.match(text, position):
        number, word = piece.groups()
        # A number without a unit counts in the next one down, as in "1h30".
        if not (unit := _UNITS.get(word) if word else _NEXT_SMALLER.get(unit)):
            return None
        total += Fraction(re.sub(r",(?=[0-9]{3})", "", number).replace(",", ".")) * unit
        position = piece.end()
    return total if text and position == len(text) else None
