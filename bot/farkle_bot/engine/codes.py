"""A rule set as a short code: `FK-`, a preset, each field that differs from it, and a checksum.

Digits are Crockford's base 32, so letter case does not matter and O, I and L read as 0, 1 and 1.
A difference is a digit for the field and two for its value. Codes are shared between servers:
add to the end of `_BASES` and `_FIELDS`, and never reorder them.
"""

import zlib
from dataclasses import replace
from typing import Any

from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.rules import AMOUNTS, COMBINATIONS, STEP, Rules, Times

PREFIX = "FK"
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011", " -`")
_BASES = ("classic", "modern", "boxed", "tavern", "zilch", "basic")
_SWITCHES = ("final_round", "must_roll_hot_dice", "piggyback")
_FIELDS = (
    *("single_one", "single_five", "three_ones", "three_twos", "three_threes", "three_fours"),
    *("three_fives", "three_sixes", "four_of_a_kind", "five_of_a_kind", "six_of_a_kind", "straight"),
    *("three_pairs", "four_and_pair", "two_triplets", "low_straight", "high_straight", "nothing"),
    *("target", "opening", "least_bank", "farkle_penalty", *_SWITCHES, "rounds"),
)
_TIMES = 1_000  # Values from here up are factors of the triple.


def write_code(rules: Rules) -> str:
    """The shortest code for `rules`.

    >>> write_code(replace(PRESETS["modern"], target=5000))
    'FK-1J34AB'
    """
    wanted = _numbers(rules)
    bodies = [
        _DIGITS[index]
        + "".join(
            _DIGITS[field] + _pair(number)
            for field, (number, usual) in enumerate(zip(wanted, _numbers(PRESETS[base]), strict=True))
            if number != usual
        )
        for index, base in enumerate(_BASES)
    ]
    body = min(bodies, key=len)
    return f"{PREFIX}-{body}{_checksum(body)}"


def read_code(code: str) -> Rules:
    """The rules that a code stands for; BadInput if it is damaged or out of range."""
    text = code.upper().translate(_LOOKALIKES).removeprefix(PREFIX)
    body = text[:-2]
    damaged = BadInput(Phrase("That rule code is damaged or cut short. Copy all of it from `/farkle rules`."))
    if len(body) % 3 != 1 or not set(text) <= set(_DIGITS) or text[-2:] != _checksum(body):
        raise damaged
    base, *digits = map(_DIGITS.index, body)
    if base >= len(_BASES) or any(field >= len(_FIELDS) for field in digits[::3]):
        raise damaged
    changes = {
        _FIELDS[field]: _value(_FIELDS[field], high * 32 + low)
        for field, high, low in zip(digits[::3], digits[1::3], digits[2::3], strict=True)
    }
    preset = PRESETS[_BASES[base]]
    scoring = replace(preset.scoring, **{name: changes.pop(name) for name in COMBINATIONS if name in changes})
    return replace(preset, scoring=scoring, **changes)


def _numbers(rules: Rules) -> list[int]:
    return [_number(name, getattr(rules.scoring if name in COMBINATIONS else rules, name)) for name in _FIELDS]


def _number(name: str, value: int | Times) -> int:
    if isinstance(value, Times):
        return _TIMES + value.factor
    return value // STEP if name in COMBINATIONS or name in AMOUNTS else int(value)


def _value(name: str, number: int) -> Any:
    if name in COMBINATIONS and number >= _TIMES:
        return Times(number - _TIMES)
    if name in _SWITCHES:
        return bool(number)
    return number if name == "rounds" else number * STEP


def _pair(number: int) -> str:
    return _DIGITS[number // 32] + _DIGITS[number % 32]


def _checksum(body: str) -> str:
    return _pair(zlib.crc32(body.encode()) % 1024)
