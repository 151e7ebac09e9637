"""A rule set as a short code: `FK-`, a preset, each field that differs from it, and a checksum.

Digits are Crockford's base 32, so letter case does not matter and O, I and L read as 0, 1 and 1.
A difference is the field's slot and two digits for its value. A slot is a Z for each 31 in it and a digit for the
rest, so slots cannot run out. `_BASES` never changes, since another base would give old rules a new code.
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
_BASES = FIRST_PRESETS
_NAMES = dict(sorted((field.slot, name) for name, field in FIELDS.items()))
FIRST_SLOTS = 26
"""The first release knew only those below this."""
_PLUS = 500  # Values from here up are steps on top of the triple,
_TIMES = 1_000  # and from here up factors of it.
_DIFFERENCE = re.compile("(Z*)([^Z])(.)(.)")


def write_code(rules: Rules) -> str:
    """The shortest code for `rules`.

    >>> write_code(PRESETS["modern"].with_values({"target": 5000}))
    'FK-1J34AB'
    """
    wanted = rules.values()
    bodies = [
        _DIGITS[index]
        + "".join(
            "Z" * (slot // 31) + _DIGITS[slot % 31] + _pair(_number(FIELDS[name], wanted[name]))
            for slot, name in _NAMES.items()
            if wanted[name] != usual[name]
        )
        for index, usual in enumerate(PRESETS[base].values() for base in _BASES)
    ]
    body = min(bodies, key=len)
    return f"{PREFIX}-{body}{_checksum(body)}"


def read_code(code: str) -> Rules:
    """The rules that a code stands for; BadInput if it is damaged or out of range."""
    text = code.upper().translate(_LOOKALIKES).removeprefix(PREFIX)
    body = text[:-2]
    damaged = BadInput(Phrase("That rule code is damaged or cut short. Copy all of it from `/farkle rules`."))
    if not body or not set(text) <= set(_DIGITS) or text[-2:] != _checksum(body) or _DIFFERENCE.sub("", body[1:]):
        raise damaged
    changes = {}
    try:
        for escapes, *digits in _DIFFERENCE.findall(body[1:]):
            slot, high, low = map(_DIGITS.index, digits)
            name = _NAMES[31 * len(escapes) + slot]
            changes[name] = _value(FIELDS[name], high * 32 + low)
        base = PRESETS[_BASES[_DIGITS.index(body[0])]]
    except LookupError:
        raise damaged from None
    return base.with_values(changes)


def first_release_reads(rules: Rules) -> bool:
    usual = Rules().values()
    return not any(
        (FIELDS[name].slot >= FIRST_SLOTS and value != usual[name]) or (isinstance(value, Times) and value.plus)
        for name, value in rules.values().items()
    )


def _number(field: Field, value: Any) -> int:
    if isinstance(value, Times):
        return _PLUS + value.plus // STEP if value.plus else _TIMES + value.factor
    if isinstance(field.range, Choice):
        return list(field.range.labels).index(value)
    return int(value // STEP if isinstance(field.range, Limit) else value)


def _value(field: Field, number: int) -> Any:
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


def _pair(number: int) -> str:
    return _DIGITS[number // 32] + _DIGITS[number % 32]


def _checksum(body: str) -> str:
    return _pair(zlib.crc32(body.encode()) % 1024)
