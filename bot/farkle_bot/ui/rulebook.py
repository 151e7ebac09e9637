"""The rules in force, in words. Nothing here is written for one preset: it all comes from the `Rules`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from discord import ui

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.odds import odds
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.presets import TITLES, scoring_name
from farkle_bot.engine.rules import COMBINATIONS, Rules, Scoring, Times
from farkle_bot.engine.scoring import ALL_DICE, Dice, Keep, Part, keeps, score
from farkle_bot.ui.faces import Faces, Finish
from farkle_bot.ui.language import number, percent, say
from farkle_bot.ui.parts import card, rule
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
}


class HouseRule(NamedTuple):
    name: str
    meaning: str


def preset_name(name: str) -> str:
    return say(TITLES[name])


def scoring_title(scoring: Scoring) -> str:
    return preset_name(scoring_name(scoring))


def combination_name(keep: Keep) -> str:
    """Such as "three 1s + two 5s"."""

    def name(part: Part, times: int) -> str:
        return say(_PATTERNS.get(part.combination) or _ALIKE[len(part.dice) * times], face=part.dice[0])

    return " + ".join(name(part, times) for part, times in Counter(keep.parts).items())


def goal(rules: Rules) -> str:
    return (
        say("{n} round", "{n} rounds", n=rules.rounds)
        if rules.rounds
        else say("first to {target}", target=rules.target)
    )


def house_rules(rules: Rules) -> Iterator[HouseRule]:
    """Each that is in force."""
    if points := rules.opening:
        yield HouseRule(
            say("opening {points}", points=points), say("Your first bank must be at least {points}.", points=points)
        )
    if points := rules.least_bank:
        yield HouseRule(
            say("least bank {points}", points=points), say("Every bank must be at least {points}.", points=points)
        )
    if not rules.final_round and not rules.rounds:
        yield HouseRule(say("no final round"), say("Banking to the target wins at once."))
    if points := rules.farkle_penalty:
        meaning = say("A third farkle in a row costs {points}, but never goes below 0.", points=points)
        yield HouseRule(say("three farkles −{points}", points=points), meaning)
    if rules.must_roll_hot_dice:
        yield HouseRule(say("hot dice must be rolled"), say("No banking straight after all six have scored."))
    if rules.piggyback and rules.opening:
        meaning = say(
            "After a bank, the next player, once opened, may start from that total by rolling the dice that were left."
        )
        yield HouseRule(say("piggyback"), meaning)
    elif rules.piggyback:
        meaning = say("After a bank, the next player may start from that total by rolling the dice that were left.")
        yield HouseRule(say("piggyback"), meaning)


def house_rule_lines(rules: Rules) -> str:
    return lines(*(f"- **{capital(name)}**: {meaning}" for name, meaning in house_rules(rules)))


def summary(rules: Rules) -> str:
    """One line, such as "classic scoring · first to 10,000 · opening 500"."""
    scoring = say("{preset} scoring", preset=scoring_title(rules.scoring))
    return dotted(scoring, goal(rules), *(each.name for each in house_rules(rules)))


def scoring_heading(scoring: Scoring) -> str:
    return "### " + say("Scoring: {preset}", preset=scoring_title(scoring))


def code_line(rules: Rules) -> str:
    return say("Rule code: `{code}`", code=write_code(rules))


def scoring_table(scoring: Scoring, marked: Keep | None = None) -> str:
    """Every combination that scores; those that `marked` uses stand out."""
    used = {part.combination for part in marked.parts} if marked else set()
    rows = []
    for field, limit in COMBINATIONS.items():
        if value := getattr(scoring, field):
            worth = f"×{value.factor}" if isinstance(value, Times) else number(value)
            name = say("**{name}** ◀ selected", name=limit.name) if field in used else say(limit.name)
            rows.append(f"`{worth:>6}` {name}")
    if any(isinstance(getattr(scoring, field), Times) for field in COMBINATIONS):
        rows.append("-# " + say("× multiplies three of the same face."))
    return lines(*rows)


def odds_table(scoring: Scoring) -> str:
    """Narrow enough for a phone."""
    rolls = {dice: odds(scoring, dice) for dice in range(1, ALL_DICE + 1)}
    rows = (
        [str(dice), percent(roll.farkle_chance, 1), percent(roll.hot_dice_chance, 1), number(roll.mean_points)]
        for dice, roll in rolls.items()
    )
    return columns([say("Dice"), say("Farkle"), say("Hot"), say("Avg")], *rows)


def rules_card(rules: Rules) -> ui.LayoutView:
    return card(
        lines(
            "## " + say("How to play Farkle"),
            "1. " + say("**Roll** six dice."),
            "2. "
            + say(
                "**Keep** at least one die that scores, and roll the rest for more. Combinations count within one roll."
            ),
            "3. " + say("Or **Bank** the turn's total."),
            "-# "
            + say(
                "The Keep buttons offer the fewest dice, the most points a die, and the most points. "
                "For any other keep, tap the dice and then Roll."
            ),
        ),
        rule(),
        lines(
            say("💥 A roll with nothing that scores is a **farkle**: the turn's points are lost."),
            say("🔥 When all six have scored you have **hot dice**, and roll all six again on the same total."),
            f"🏆 {_how_it_ends(rules)}",
        ),
        rule(),
        lines(scoring_heading(rules.scoring), scoring_table(rules.scoring)),
        house_rule_lines(rules),
        rule(),
        lines("### " + say("Tips"), *(f"- {tip}" for tip in _tips(rules))),
        f"-# {code_line(rules)}",
    )


def scoring_card(rules: Rules, selected: Keep | None) -> ui.LayoutView:
    return card(
        lines("### " + say("What scores"), scoring_table(rules.scoring, selected)),
        house_rule_lines(rules),
        "-# " + say("Combinations count within one roll. `/farkle rules` explains the whole game."),
    )


def odds_card(rules: Rules, banking_totals: Mapping[int, int | None]) -> ui.LayoutView:
    limits = (
        say("{n} die left: **{points}**", "{n} dice left: **{points}**", n=dice, points=total)
        if total
        else say("{n} die left: roll on", "{n} dice left: roll on", n=dice)
        for dice, total in banking_totals.items()
    )
    return card(
        lines(
            "## " + say("Odds with {preset} scoring", preset=scoring_title(rules.scoring)),
            odds_table(rules.scoring),
            "-# " + say("Hot: every die rolled scores. Avg: the best keep of a roll that scores."),
        ),
        rule(),
        lines(
            "### " + say("Roll or bank?"),
            say("For the most points a turn, bank from:"),
            *(f"- {each}" for each in limits),
        ),
        lines(
            "-# "
            + say(
                "These are Hint's sums for points alone. "
                "In a game it also weighs the scores, and any opening or penalty."
            ),
            f"-# {summary(rules)}",
        ),
    )


def score_card(scoring: Scoring, dice: Dice, faces: Faces) -> ui.LayoutView:
    options = keeps(scoring, dice)
    if keep := score(scoring, dice):
        verdict = say("**{points}** for {dice}.", points=keep.points, dice=combination_name(keep))
        verdict += " " + say("🔥 Hot dice!") if len(dice) == ALL_DICE else ""
    elif options:
        facts = {"points": options[0].points, "dice": combination_name(options[0])}
        verdict = say("Not all of these score. The best keep is **{points}** for {dice}.", **facts)
    else:
        verdict = say("💥 **Farkle!** Nothing here scores.")
    choices = (f"`{number(option.points):>6}` {faces.text(option.dice, Finish.SCORING)}" for option in options)
    return card(
        f"### {faces.text(tuple(sorted(dice)))}\n{verdict}",
        lines(say("**Every legal keep**"), *choices) if len(options) > 1 else "",
        "-# " + capital(say("{preset} scoring", preset=scoring_title(scoring))),
    )


def _how_it_ends(rules: Rules) -> str:
    if rules.rounds:
        return say(
            "Everyone takes {n} turn, and the highest score wins.",
            "Everyone takes {n} turns, and the highest score wins.",
            n=rules.rounds,
        )
    if rules.final_round:
        return say(
            "Banking to **{target}** starts the final round: everyone else gets one more turn, "
            "and the highest score wins.",
            target=rules.target,
        )
    return say("The first to bank **{target}** wins.", target=rules.target)


def _tips(rules: Rules) -> Iterator[str]:
    if rules.scoring.single_one >= rules.scoring.single_five > 0:
        yield say("Keep few dice early: from `1 5 2 2 3 6`, keep the 1 alone and roll five.")
    else:
        yield say("Keep few dice early: the more you roll, the less you farkle.")
    risk = percent(odds(rules.scoring, ALL_DICE).farkle_chance, 1)
    yield say("Roll hot dice: six dice farkle {risk} of the time.", risk=risk)
    yield say("Bank sooner when you are ahead, and push when you are behind.")
    if rules.final_round or rules.rounds:
        yield say("On your last turn, a bank that leaves you short of the leader cannot win.")
