"""Reads dice, amounts and rule sets as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from difflib import get_close_matches
from typing import Any, cast

from farkle_bot.engine import vocabulary
from farkle_bot.engine.codes import PREFIX, read_code
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.fields import FIELDS
from farkle_bot.engine.pace import check_playable
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import ALSO_KNOWN_AS, PRESETS, TITLES
from farkle_bot.engine.ranges import Choice, Count, Limit, Switch, Times
from farkle_bot.engine.rules import AMOUNTS, Rules
from farkle_bot.engine.scoring import ALL_DICE, Dice

OFF_WORDS = vocabulary.OFF
_POINTS = re.compile(rf" ?{vocabulary.any_of(vocabulary.POINTS)}\.?$")
_THOUSANDS = re.compile(rf"([0-9]{{0,6}}[.,][0-9]{{1,3}}|[0-9]{{1,6}}) ?{vocabulary.any_of(vocabulary.THOUSANDS)}\.?")
_X = vocabulary.any_of(vocabulary.TIMES)
_FACTOR = re.compile(rf"{_X} ?([0-9]{{1,2}})|([0-9]{{1,2}})[ -]?{_X}")
_COUNT = re.compile(rf"([0-9]{{1,2}}) ?{vocabulary.any_of(vocabulary.ROUNDS)}?")
_IN_NO_PRESET = {"rounds": 10, "full_house": Times(1, 250)}
_SPELLINGS = {"five": "5", "six": "6", "1s": "ones", "1": "ones", "one": "ones"} | dict.fromkeys(vocabulary.ON, "any")
_DIE_GLYPHS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")


def tidy(text: str) -> str:
    """Lower case with plain digits and spaces, whatever keyboard it came from."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("\u200b", "").split())


def parse_dice(text: str, most: int = ALL_DICE) -> Dice:
    """One to six faces, with or without separators.

    >>> parse_dice("1, 1 5")
    (1, 1, 5)
    """
    faces = re.sub(r"[\s,;.+/\-\[\]()]", "", tidy(text).translate(_DIE_GLYPHS))
    if not re.fullmatch(r"[1-6]+", faces):
        raise BadInput(Phrase("Dice are the digits 1 to 6. Type them like 11155 or 1 1 1 5 5."))
    if len(faces) > most:
        raise BadInput(Phrase("That is {n} dice, and a roll has at most {most}.", n=len(faces), most=most))
    return tuple(map(int, faces))


def parse_amount(text: str, limit: Limit) -> int:
    """An amount of points within `limit`; off is 0.

    >>> [parse_amount(text, AMOUNTS["opening"]) for text in ("1,500", "1.500", "1 500", "1.5K", "Off")]
    [1500, 1500, 1500, 1500, 0]
    """
    text = _POINTS.sub("", tidy(text))
    if text in OFF_WORDS and limit.can_be_off:
        return 0
    if re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}([,. '’_][0-9]{3}){1,2}", text):
        return limit.check(int(re.sub(r"\D", "", text)))
    if thousands := _THOUSANDS.fullmatch(text):
        return limit.check(int(Decimal(thousands[1].replace(",", ".")) * 1000))
    raise limit.unreadable()


def parse_rules(text: str) -> Rules:
    """A preset by any of its names, or a rule code. A remark in brackets may follow, as in the bot's suggestions.

    >>> parse_rules(" Kingdom come ") == PRESETS["tavern"]
    True
    """
    whole, key = _letters(text), _letters(re.sub(r"(?<=\w) \(.*", "", tidy(text)))
    for name, rules in PRESETS.items():
        if not {whole, key}.isdisjoint(map(_letters, names_of(name))):
            return rules
    if is_code(text):
        return read_code(key)
    raise BadInput(
        Phrase(
            "No rules go by that name. Choose {presets}, or paste a rule code (FK-…).",
            presets=tuple(map(TITLES.get, PRESETS)),
        )
    )


def names_of(preset: str) -> tuple[str, ...]:
    """All that it may be typed as."""
    return preset, *ALSO_KNOWN_AS.get(preset, ()), *vocabulary.PRESET_NAMES.get(preset, ())


def when_on(name: str) -> int | Times:
    """What an amount is when it is only switched on: as in the first preset that has it."""
    values = (rules.values()[name] for rules in PRESETS.values())
    return cast("int | Times", _IN_NO_PRESET.get(name) or next(filter(None, values)))


def parse_value(name: str, text: str) -> Any:
    """A value for one field of `Scoring` or `Rules`; BadInput names the field and its range.

    >>> [parse_value("five_of_a_kind", text) for text in ("2k", "x3", "+ 500")]
    [2000, Times(factor=3, plus=0), Times(factor=1, plus=500)]
    """
    field, text = FIELDS[name], tidy(text)
    is_on, is_off = text in {*vocabulary.ON, "true"}, text in {*OFF_WORDS, "false", "0"}
    match field.range:
        case Switch() if is_on or is_off or text == "1":
            return not is_off
        case Choice(labels):
            meant = "off" if is_off else _SPELLINGS.get(text, text)
            return field.check(next((value for value in labels if str(value) == meant), None))
        case Limit() | Count() if is_on:
            return when_on(name)
        case Limit() as limit if field.plus:
            with suppress(BadInput):
                return field.check(_on_the_triple(text, limit))
        case Limit() as limit:
            return parse_amount(re.sub(r"^[-−–] ?(?=[0-9])", "", text) if name == "farkle_penalty" else text, limit)
        case Count(most) if is_off or ((count := _COUNT.fullmatch(text)) and int(count[1]) <= most):
            return int(count[1]) if not is_off and count else 0
    raise field.unreadable()


def _on_the_triple(text: str, limit: Limit) -> int | Times:
    if times := _FACTOR.fullmatch("x2" if text in vocabulary.DOUBLE else text):
        return Times(int(times[1] or times[2]))
    return Times(1, parse_amount(text[1:], limit)) if text.startswith("+") else parse_amount(text, limit)


def parse_settings(settings: Iterable[str]) -> dict[str, Any]:
    """From texts such as "dice=5". The last for a name wins."""
    found = {}
    for setting in settings:
        name, equals, text = setting.partition("=")
        name = re.sub(r"[ -]", "_", tidy(name))
        if name not in FIELDS:
            names = tuple(get_close_matches(name, FIELDS, 2)) or tuple(FIELDS)
            raise BadInput(Phrase("No rule is called {name}. Try: {names}.", name=ascii(name[:40]), names=names))
        if not equals:
            raise FIELDS[name].unreadable()
        found[name] = parse_value(name, text)
    return found


def is_code(text: str) -> bool:
    """Whether it is meant as a rule code, rather than as a preset's name."""
    return _letters(text).startswith(PREFIX.lower())


def choose_rules(
    usual: Rules,
    name: str | None = None,
    target: str | None = None,
    opening: str | None = None,
    settings: Iterable[str] = (),
) -> Rules:
    """Playable rules in which `settings` win over an option, that over the named rule set, and that over `usual`."""
    rules = usual if name is None else parse_rules(name)
    new: dict[str, Any] = {} if opening is None else {"opening": parse_value("opening", opening)}
    if target is not None:
        new["target"] = parse_amount(target, AMOUNTS["target"])
    new |= parse_settings(settings)
    return check_playable(rules.with_values({"rounds": 0} | new if "target" in new else new))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", tidy(text)))
