"""A rule set as a short code: `FK-`, a preset, each field that differs from it, and a checksum.

Digits are Crockford's base 32, so letter case does not matter and O, I and L read as 0, 1 and 1.
A difference is the field's slot and two digits for its value. A slot is a Z for each 31 in it and a digit for the
rest, so slots cannot run out. `FIRST_PRESETS` never changes, since another would give old rules a new code.
"""

import re
import zlib
from typing import Any

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.fields import FIELDS, Field
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import FIRST_PRESETS, PRESETS
from farkle_bot.engine.ranges import STEP, Choice, Count, Limit, Switch, Times
from farkle_bot.engine.rules import Rules

PREFIX = "FK"
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011", " -`")

_NAMES_BY_SLOT = dict(sorted((field.slot, name) for name, field in FIELDS.items()))
FIRST_SLOTS = 26
"""The first release knew only the slots below this."""
_PLUS = 500  # Values from here up are steps on top of the triple,
_TIMES = 1_000  # and from here up factors of it.
_DIFFERENCE = re.compile("(Z*)([^Z])(.)(.)")


def write_code(rules: Rules) -> str:
    """Return the shortest code for `rules`.

    >>> write_code(PRESETS["modern"].with_values({"target": 5000}))
    'FK-1J34AB'
    """
    wanted = rules.values()
    bodies = [_DIGITS[index] + _differences(PRESETS[name].values(), wanted) for index, name in enumerate(FIRST_PRESETS)]
    body = min(bodies, key=len)
    return f"{PREFIX}-{body}{_checksum(body)}"


def read_code(code: str) -> Rules:
    """Return the rules that a code stands for. Raise BadInput if it is damaged or out of range."""
    text = code.upper().translate(_LOOKALIKES).removeprefix(PREFIX)
    body = text[:-2]
    damaged = BadInput(Phrase("That rule code is damaged or cut short. Copy all of it from `/farkle rules`."))
    if not body or not set(text) <= set(_DIGITS) or text[-2:] != _checksum(body) or _DIFFERENCE.sub("", body[1:]):
        raise damaged
    changes = {}
    try:
        for escapes, *digits in _DIFFERENCE.findall(body[1:]):
            slot, high, low = map(_DIGITS.index, digits)
            name = _NAMES_BY_SLOT[31 * len(escapes) + slot]
            changes[name] = _decode(FIELDS[name], high * 32 + low)
        base = PRESETS[FIRST_PRESETS[_DIGITS.index(body[0])]]
    except LookupError:
        raise damaged from None
    return base.with_values(changes)


def first_release_reads(rules: Rules) -> bool:
    """True if these rules use nothing that was added after the first release."""
    usual = Rules().values()
    return not any(
        (FIELDS[name].slot >= FIRST_SLOTS and value != usual[name]) or (isinstance(value, Times) and value.plus)
        for name, value in rules.values().items()
    )


def _differences(base: dict[str, Any], wanted: dict[str, Any]) -> str:
    text = ""
    for slot, name in _NAMES_BY_SLOT.items():
        if wanted[name] != base[name]:
            escapes, digit = divmod(slot, 31)
            text += "Z" * escapes + _DIGITS[digit] + _two_digits(_encode(FIELDS[name], wanted[name]))
    return text


def _encode(field: Field, value: Any) -> int:
    if isinstance(value, Times):
        return _PLUS + value.plus // STEP if value.plus else _TIMES + value.factor
    if isinstance(field.range, Choice):
        return list(field.range.labels).index(value)
    return int(value // STEP if isinstance(field.range, Limit) else value)


def _decode(field: Field, number: int) -> Any:
    match field.range:
        case Limit() if field.dice and number >= _PLUS:
            return Times(number - _TIMES) if number >= _TIMES else Times(1, (number - _PLUS) * STEP)
        case Limit():
            return number * STEP
        case Choice(labels):
            return list(labels)[number]
        case Switch():
            return bool(number)
        case Count():
            return number


def _two_digits(number: int) -> str:
    return _DIGITS[number // 32] + _DIGITS[number % 32]


def _checksum(body: str) -> str:
    return _two_digits(zlib.crc32(body.encode()) % 1024)
