"""Reads dice, amounts and rule sets as people type them."""

import re
import unicodedata
from dataclasses import replace
from decimal import Decimal
from typing import cast

from farkle_bot.engine import vocabulary
from farkle_bot.engine.codes import PREFIX, read_code
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.pace import check_playable
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import ALSO_KNOWN_AS, PRESETS, TITLES
from farkle_bot.engine.rules import AMOUNTS, COMBINATIONS, Limit, Rules, Times
from farkle_bot.engine.scoring import ALL_DICE, Dice

OFF_WORDS = vocabulary.OFF
_POINTS = re.compile(rf" ?{vocabulary.any_of(vocabulary.POINTS)}\.?$")
_THOUSANDS = re.compile(rf"([0-9]{{0,6}}[.,][0-9]{{1,3}}|[0-9]{{1,6}}) ?{vocabulary.any_of(vocabulary.THOUSANDS)}\.?")
_DIE_GLYPHS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")


def tidy(text: str) -> str:
    """Lower case with plain digits and spaces, whatever keyboard it came from."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("\u200b", "").split())


def parse_dice(text: str) -> Dice:
    """One to six faces, with or without separators.

    >>> parse_dice("1, 1 5")
    (1, 1, 5)
    """
    faces = re.sub(r"[\s,;.+/\-\[\]()]", "", tidy(text).translate(_DIE_GLYPHS))
    if not re.fullmatch(r"[1-6]+", faces):
        raise BadInput(Phrase("Dice are the digits 1 to 6. Type them like 11155 or 1 1 1 5 5."))
    if len(faces) > ALL_DICE:
        raise BadInput(Phrase("That is {n} dice, and a roll has at most {most}.", n=len(faces), most=ALL_DICE))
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
    """What a rule or a combination is in the first preset that has it."""
    values = (getattr(rules.scoring if name in COMBINATIONS else rules, name) for rules in PRESETS.values())
    return cast("int | Times", next(filter(None, values)))


def is_code(text: str) -> bool:
    """Whether it is meant as a rule code, rather than as a preset's name."""
    return _letters(text).startswith(PREFIX.lower())


def choose_rules(usual: Rules, name: str | None = None, target: str | None = None, opening: str | None = None) -> Rules:
    """Playable rules in which an option wins over the named rule set, and that over `usual`."""
    rules = usual if name is None else parse_rules(name)
    if target is not None:
        rules = replace(rules, target=parse_amount(target, AMOUNTS["target"]), rounds=0)
    if opening is not None:
        opening = str(when_on("opening")) if tidy(opening) in vocabulary.ON else opening
        rules = replace(rules, opening=parse_amount(opening, AMOUNTS["opening"]))
    return check_playable(rules)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", tidy(text)))
