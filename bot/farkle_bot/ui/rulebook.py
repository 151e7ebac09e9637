"""The rules in force, in words. Nothing here is written for one preset: it all comes from the `Rules`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from discord import ui

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.fields import RULE_FIELDS, SCORING_FIELDS
from farkle_bot.engine.odds import farkle_chance, odds
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import CLASSIC, TITLES, scoring_name
from farkle_bot.engine.ranges import Times
from farkle_bot.engine.rules import AMOUNTS, Rules, Scoring
from farkle_bot.engine.scoring import Dice, Keep, Part, keeps, score
from farkle_bot.ui.faces import Faces, Finish
from farkle_bot.ui.language import cached_per_language, listing, number, percent, say
from farkle_bot.ui.parts import card, frame, message
from farkle_bot.ui.text import capital, columns, dotted, lines

_ALIKE = {
    1: Phrase("a {face}"),
    2: Phrase("two {face}s"),
    3: Phrase("three {face}s"),
    4: Phrase("four {face}s"),
    5: Phrase("five {face}s"),
    6: Phrase("six {face}s"),
}
_PATTERNS = {
    "straight": Phrase("a straight"),
    "low_straight": Phrase("a 1-5 straight"),
    "high_straight": Phrase("a 2-6 straight"),
    "three_pairs": Phrase("three pairs"),
    "four_and_pair": Phrase("four of a kind and a pair"),
    "two_triplets": Phrase("two triplets"),
    "nothing": Phrase("six dice with no other score"),
    "full_house": Phrase("a full house"),
}


class HouseRule(NamedTuple):
    name: str
    meaning: str


def preset_name(name: str) -> str:
    return say(TITLES[name])


def scoring_title(scoring: Scoring) -> str:
    return preset_name(scoring_name(scoring))


@cached_per_language
def alike(dice: Dice) -> str:
    """Return dice of one face in words, such as "three 4s"."""
    return say(_ALIKE[len(dice)], face=dice[0])


@cached_per_language
def combination_name(keep: Keep) -> str:
    """Return a keep in words, such as "three 1s and two 5s"."""

    def name(part: Part, times: int) -> str:
        return say(_PATTERNS[part.combination]) if part.combination in _PATTERNS else alike(part.dice * times)

    return listing([name(part, times) for part, times in Counter(keep.parts).items()])


def goal(rules: Rules) -> str:
    if rules.rounds:
        return say("{n} round", "{n} rounds", n=rules.rounds)
    return say("first to {target}", target=rules.target)


def house_rules(rules: Rules, tags: Mapping[str, str] = {}) -> Iterator[HouseRule]:
    """Yield each rule that differs from the classic game and has an effect. `tags` gives some of them other names."""
    for name, field in RULE_FIELDS.items():
        value = getattr(rules, name)
        if value == getattr(CLASSIC, name) or is_unused(rules, name):
            continue
        words = field.wording(value)
        if words.tag:
            sentence = words.with_an_opening if rules.opening and words.with_an_opening else words.sentence
            facts = {"points": value} if name in AMOUNTS else {}
            yield HouseRule(say(tags.get(name, words.tag), **facts), say(sentence, **facts))


def is_unused(rules: Rules, name: str) -> bool:
    if name == "final_round":
        return bool(rules.rounds or rules.exact_finish)
    return name == "target" and bool(rules.rounds)


def worth(value: int | Times) -> str:
    if isinstance(value, Times):
        return f"+{number(value.plus)}" if value.plus else f"×{value.factor}"
    return number(value)


def house_rule_lines(rules: Rules) -> str:
    return lines(*(f"- **{capital(name)}**: {meaning}" for name, meaning in house_rules(rules)))


def summary(rules: Rules) -> str:
    """Return the rules on one line, such as "classic scoring · first to 10,000 · opening 500"."""
    scoring = say("{preset} scoring", preset=scoring_title(rules.scoring))
    return dotted(scoring, goal(rules), *(each.name for each in house_rules(rules)))


def scoring_heading(scoring: Scoring) -> str:
    return "### " + say("Scoring: {preset}", preset=scoring_title(scoring))


def code_line(rules: Rules) -> str:
    return say("Rule code: `{code}`", code=write_code(rules))


def scoring_entries(rules: Rules) -> Iterator[tuple[str, str, int | Times]]:
    """Yield the name, the title and the value of every combination that can score."""
    for name, field in SCORING_FIELDS.items():
        if (value := getattr(rules.scoring, name)) and field.dice <= rules.dice:
            yield name, field.title, value


def scoring_notes(rules: Rules) -> list[str]:
    """Return the small print that explains the entries that depend on a triple."""
    multiplied = "-# " + say("×2 means twice what three of that face score, and so on.")
    added = "-# " + say("+ is added to what three of that face score.")
    multiples = (value for *_, value in scoring_entries(rules) if isinstance(value, Times))
    return list(dict.fromkeys(added if each.plus else multiplied for each in multiples))


def scoring_table(rules: Rules) -> str:
    rows = (f"`{worth(value):>6}` {say(title)}" for _, title, value in scoring_entries(rules))
    return lines(*rows, *scoring_notes(rules))


def odds_figures(rules: Rules, dice: int) -> tuple[str, str, str]:
    """Return a roll's chance of a farkle, its chance of hot dice and its average points, ready to show."""
    roll = odds(rules.scoring, dice)
    return percent(farkle_chance(rules, dice), 1), percent(roll.hot_dice_chance, 1), number(roll.mean_points)


def odds_card(rules: Rules, banking_totals: Mapping[int, int | None]) -> ui.LayoutView:
    rows = ([str(dice), *odds_figures(rules, dice)] for dice in range(1, rules.dice + 1))
    limits = (
        say("{n} die left: **{points}**", "{n} dice left: **{points}**", n=dice, points=total)
        if total
        else say("{n} die left: roll on", "{n} dice left: roll on", n=dice)
        for dice, total in banking_totals.items()
    )
    table = lines(
        "## " + say("Odds with {preset} scoring", preset=scoring_title(rules.scoring)),
        columns([say("Dice"), say("Farkle"), say("Hot"), say("Avg")], *rows),
        "-# " + say("Hot: every die rolled scores. Avg: the best keep of a roll that scores."),
    )
    heading = lines("### " + say("Roll or bank?"), say("For the most points a turn, bank from:"))
    caveat = say(
        "These are Hint's sums for points alone. In a game it also weighs the scores, and any opening or penalty."
    )
    advice = frame(lines(heading, *(f"- {each}" for each in limits)), lines(f"-# {caveat}", f"-# {summary(rules)}"))
    return message(table, advice)  # Inside a frame, a narrow phone would cut off the table's last column.


def score_card(rules: Rules, dice: Dice, faces: Faces) -> ui.LayoutView:
    options = keeps(rules.scoring, dice)
    if rules.wins_outright(dice):
        verdict = say("🎰 In one roll, these win the game at once.")
    elif keep := score(rules.scoring, dice):
        verdict = say("**{points}** for {dice}.", points=keep.points, dice=combination_name(keep))
        verdict += " " + say("🔥 Hot dice!") if len(dice) == rules.dice else ""
    elif options:
        facts = {"points": options[0].points, "dice": combination_name(options[0])}
        verdict = say("Not all of these score. The best keep is **{points}** for {dice}.", **facts)
    else:
        verdict = say("💥 **Farkle!** Nothing here scores.")
    choices = (f"`{number(option.points):>6}` {faces.text(option.dice, Finish.SCORING)}" for option in options)
    return card(
        f"### {faces.text(tuple(sorted(dice)))}\n{verdict}",
        lines(say("**Every legal keep**"), *choices) if len(options) > 1 else "",
        lines(
            "-# " + capital(say("{preset} scoring", preset=scoring_title(rules.scoring))),
            "-# " + say("`/farkle scorepad` keeps the score of a whole game."),
        ),
    )
