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
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.playable import check_playable
from farkle_bot.engine.presets import ALSO_KNOWN_AS, PRESETS, TITLES
from farkle_bot.engine.ranges import Choice, Count, Limit, Switch, Times
from farkle_bot.engine.rules import AMOUNTS, Rules
from farkle_bot.engine.scoring import ALL_DICE, Dice

_POINTS = re.compile(rf" ?{vocabulary.any_of(vocabulary.POINTS)}\.?$")
_THOUSANDS = re.compile(rf"([0-9]{{0,6}}[.,][0-9]{{1,3}}|[0-9]{{1,6}}) ?{vocabulary.any_of(vocabulary.THOUSANDS)}\.?")
_TIMES_WORD = vocabulary.any_of(vocabulary.TIMES)
_FACTOR = re.compile(rf"{_TIMES_WORD} ?([0-9]{{1,2}})|([0-9]{{1,2}})[ -]?{_TIMES_WORD}")
_COUNT = re.compile(rf"([0-9]{{1,2}}) ?{vocabulary.any_of(vocabulary.ROUNDS)}?")
_IN_NO_PRESET = {"rounds": 10, "full_house": Times(1, 250)}
_SPELLINGS = {"five": "5", "six": "6", "1s": "ones", "1": "ones", "one": "ones"} | dict.fromkeys(vocabulary.ON, "any")
_DIE_GLYPHS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")


def tidy(text: str) -> str:
    """Return the text in lower case with plain digits and spaces, whatever keyboard it came from."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("\u200b", "").split())


def parse_dice(text: str, most: int = ALL_DICE) -> Dice:
    """Read from one to `most` faces, with or without separators.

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
    """Read an amount of points within `limit`. "Off" is 0.

    >>> [parse_amount(text, AMOUNTS["opening"]) for text in ("1,500", "1.500", "1 500", "1.5K", "Off")]
    [1500, 1500, 1500, 1500, 0]
    """
    if _POINTS.sub("", tidy(text)) in vocabulary.OFF and limit.can_be_off:
        return 0
    if (points := _read_points(text)) is None:
        raise limit.unreadable()
    return limit.check(points)


def parse_total(text: str) -> int:
    """Read what a turn came to. Whether the rules can give it is not checked here.

    >>> [parse_total(text) for text in ("1,050", "+350", "0", "Farkle")]
    [1050, 350, 0, 0]
    """
    if tidy(text) in {"farkle", *vocabulary.OFF}:
        return 0
    if (points := _read_points(tidy(text).removeprefix("+"))) is None:
        raise BadInput(
            Phrase("Type the turn's total as one number, such as {example}, or 0 for a farkle.", example=1_050)
        )
    return points


def _read_points(text: str) -> int | None:
    text = _POINTS.sub("", tidy(text))
    if re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}([,. '’_][0-9]{3}){1,2}", text):
        return int(re.sub(r"\D", "", text))
    if thousands := _THOUSANDS.fullmatch(text):
        return int(Decimal(thousands[1].replace(",", ".")) * 1000)
    return None


def parse_rules(text: str) -> Rules:
    """Read a preset by any of its names, or a rule code. A remark in brackets may follow, as in the bot's suggestions.

    >>> parse_rules(" Kingdom come ") == PRESETS["tavern"]
    True
    """
    whole = _letters(text)
    without_remark = _letters(re.sub(r"(?<=\w) \(.*", "", tidy(text)))
    for name, rules in PRESETS.items():
        names = (name, *ALSO_KNOWN_AS.get(name, ()), *vocabulary.PRESET_NAMES.get(name, ()))
        if any(_letters(each) in (whole, without_remark) for each in names):
            return rules
    if is_code(text):
        return read_code(without_remark)
    raise BadInput(
        Phrase(
            "No rules go by that name. Choose {presets}, or paste a rule code (FK-…).",
            presets=tuple(map(TITLES.get, PRESETS)),
        )
    )


def _usual_amount(name: str) -> int | Times:
    """Return what an amount becomes when it is only switched on: its value in the first preset that has it."""
    values = (rules.values()[name] for rules in PRESETS.values())
    return cast("int | Times", _IN_NO_PRESET.get(name) or next(filter(None, values)))


def parse_value(name: str, text: str) -> Any:
    """Read a value for one field of `Scoring` or `Rules`. Raise BadInput naming the field and its range.

    >>> [parse_value("five_of_a_kind", text) for text in ("2k", "x3", "+ 500")]
    [2000, Times(factor=3, plus=0), Times(factor=1, plus=500)]
    """
    field = FIELDS[name]
    text = tidy(text)
    is_on = text in {*vocabulary.ON, "true"}
    is_off = text in {*vocabulary.OFF, "false", "0"}
    match field.range:
        case Switch() if is_on or is_off or text == "1":
            return not is_off
        case Choice(labels):
            meant = "off" if is_off else _SPELLINGS.get(text, text)
            return field.check(next((value for value in labels if str(value) == meant), None))
        case Limit() | Count() if is_on:
            return _usual_amount(name)
        case Limit() as limit if field.plus:
            with suppress(BadInput):
                return field.check(_parse_set_value(text, limit))
        case Limit() as limit:
            if name == "farkle_penalty":  # A penalty may be typed with a minus sign.
                text = re.sub(r"^[-−–] ?(?=[0-9])", "", text)
            return parse_amount(text, limit)
        case Count() if is_off:
            return 0
        case Count(most):
            count = _COUNT.fullmatch(text)
            if count and int(count[1]) <= most:
                return int(count[1])
    raise field.unreadable()


def _parse_set_value(text: str, limit: Limit) -> int | Times:
    """Read what a set of dice is worth: "x2" or "+500" on its triple, or a plain amount."""
    if times := _FACTOR.fullmatch("x2" if text in vocabulary.DOUBLE else text):
        return Times(int(times[1] or times[2]))
    return Times(1, parse_amount(text[1:], limit)) if text.startswith("+") else parse_amount(text, limit)


def parse_settings(settings: Iterable[str]) -> dict[str, Any]:
    """Read texts such as "dice=5". If a name is given twice, the last one counts."""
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
    """True if the text is meant as a rule code, rather than as a preset's name."""
    return _letters(text).startswith(PREFIX.lower())


def choose_rules(
    usual: Rules,
    name: str | None = None,
    target: str | None = None,
    opening: str | None = None,
    settings: Iterable[str] = (),
) -> Rules:
    """Return the rules that a person asked for, or raise BadInput if they cannot be read or played.

    They start as the rule set `name`, or as `usual` without one. `target` and `opening` change that, and `settings`
    override those in turn.
    """
    rules = usual if name is None else parse_rules(name)
    new: dict[str, Any] = {} if opening is None else {"opening": parse_value("opening", opening)}
    if target is not None:
        new["target"] = parse_amount(target, AMOUNTS["target"])
    new |= parse_settings(settings)
    if "target" in new:
        new.setdefault("rounds", 0)  # Whoever names a target wants a race to it.
    return check_playable(rules.with_values(new))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", tidy(text)))
