"""The rules in force, in words. Nothing here is written for one preset: it all comes from the `Rules`."""

from collections import Counter
from collections.abc import Iterator, Mapping

from discord import ui

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.odds import odds
from farkle_bot.engine.presets import scoring_name
from farkle_bot.engine.rules import COMBINATIONS, Rules, Scoring, Times
from farkle_bot.engine.scoring import ALL_DICE, Dice, Keep, Part, keeps, score
from farkle_bot.ui.faces import Faces, Finish
from farkle_bot.ui.parts import card, rule
from farkle_bot.ui.text import count, listing

_NUMBERS = {1: "a", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
_PATTERNS = {
    "straight": "a straight",
    "low_straight": "a 1-5 straight",
    "high_straight": "a 2-6 straight",
    "three_pairs": "three pairs",
    "four_and_pair": "four of a kind and a pair",
    "two_triplets": "two triplets",
    "nothing": "six dice with no other score",
}


def combination_name(keep: Keep) -> str:
    """Such as "three 1s + two 5s"."""

    def name(part: Part, times: int) -> str:
        dice = len(part.dice) * times
        return _PATTERNS.get(part.combination) or f"{_NUMBERS[dice]} {part.dice[0]}{'s' * (dice > 1)}"

    return " + ".join(name(part, times) for part, times in Counter(keep.parts).items())


def goal(rules: Rules) -> str:
    return count(rules.rounds, "round") if rules.rounds else f"first to {rules.target:,}"


def house_rules(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each house rule in force: its short name, and what it means."""
    if rules.opening:
        yield f"opening {rules.opening:,}", f"your first bank must be at least {rules.opening:,}"
    if rules.least_bank:
        yield f"least bank {rules.least_bank:,}", f"every bank must be at least {rules.least_bank:,}"
    if not rules.final_round and not rules.rounds:
        yield "no final round", "banking to the target wins at once"
    if penalty := rules.farkle_penalty:
        yield (
            f"three farkles −{penalty:,}",
            f"a third farkle in a row costs {penalty:,}, but never goes below 0",
        )
    if rules.must_roll_hot_dice:
        yield "hot dice must be rolled", "no banking straight after all six have scored"
    if rules.piggyback:
        who = "the next player, once opened," if rules.opening else "the next player"
        yield "piggyback", f"after a bank, {who} may start from that total by rolling the dice that were left"


def house_rule_lines(rules: Rules) -> str:
    return "\n".join(f"- **{name.capitalize()}**: {meaning}." for name, meaning in house_rules(rules))


def summary(rules: Rules) -> str:
    """One line, such as "classic scoring · first to 10,000 · opening 500"."""
    names = (name for name, _ in house_rules(rules))
    return " · ".join([f"{scoring_name(rules.scoring)} scoring", goal(rules), *names])


def scoring_table(scoring: Scoring, marked: Keep | None = None) -> str:
    """Every combination that scores; those that `marked` uses stand out."""
    used = {part.combination for part in marked.parts} if marked else set()
    lines = []
    for field, limit in COMBINATIONS.items():
        if value := getattr(scoring, field):
            worth = f"×{value.factor}" if isinstance(value, Times) else f"{value:,}"
            lines.append(f"`{worth:>6}` " + (f"**{limit.name}** ◀ selected" if field in used else limit.name))
    if any(isinstance(getattr(scoring, field), Times) for field in COMBINATIONS):
        lines.append("-# × multiplies three of the same face.")
    return "\n".join(lines)


def odds_table(scoring: Scoring) -> str:
    """Narrow enough for a phone."""
    lines = ["Dice Farkle   Hot   Avg"]
    for dice in range(1, ALL_DICE + 1):
        roll = odds(scoring, dice)
        lines.append(f"{dice:>4}{roll.farkle_chance:>7.1%}{roll.hot_dice_chance:>6.1%}{roll.mean_points:>6,.0f}")
    return "```\n" + "\n".join(lines) + "\n```"


def rules_card(rules: Rules) -> ui.LayoutView:
    return card(
        "## How to play Farkle\n"
        "1. **Roll** six dice.\n"
        "2. **Keep** at least one die that scores, and roll the rest for more. Combinations count within one roll.\n"
        "3. Or **Bank** the turn's total.\n"
        "-# The Keep buttons offer the fewest dice, the most points a die, and the most points. "
        "For any other keep, tap the dice and then Roll.",
        rule(),
        "💥 A roll with nothing that scores is a **farkle**: the turn's points are lost.\n"
        "🔥 When all six have scored you have **hot dice**, and roll all six again on the same total.\n"
        f"🏆 {_how_it_ends(rules)}",
        rule(),
        f"### Scoring: {scoring_name(rules.scoring)}\n{scoring_table(rules.scoring)}",
        house_rule_lines(rules),
        rule(),
        "### Tips\n" + "\n".join(f"- {tip}" for tip in _tips(rules)),
        f"-# Rule code: `{write_code(rules)}`",
    )


def scoring_card(rules: Rules, selected: Keep | None) -> ui.LayoutView:
    return card(
        f"### What scores\n{scoring_table(rules.scoring, selected)}",
        house_rule_lines(rules),
        "-# Combinations count within one roll. `/farkle rules` explains the whole game.",
    )


def odds_card(rules: Rules, banking_totals: Mapping[int, int | None]) -> ui.LayoutView:
    limits = (
        f"- {count(dice, 'die', 'dice')} left: " + (f"**{total:,}**" if total else "roll on")
        for dice, total in banking_totals.items()
    )
    weighed = {"the scores": True, "the opening": rules.opening, "the penalty": rules.farkle_penalty}
    return card(
        f"## Odds with {scoring_name(rules.scoring)} scoring\n{odds_table(rules.scoring)}\n"
        "-# Hot: every die rolled scores. Avg: the best keep of a roll that scores.",
        rule(),
        "### Roll or bank?\nFor the most points a turn, bank from:\n" + "\n".join(limits),
        "-# These are Hint's sums for points alone. In a game it also weighs "
        f"{listing([what for what, applies in weighed.items() if applies])}.\n-# {summary(rules)}",
    )


def score_card(scoring: Scoring, dice: Dice, faces: Faces) -> ui.LayoutView:
    options = keeps(scoring, dice)
    if keep := score(scoring, dice):
        verdict = f"**{keep.points:,}** for {combination_name(keep)}."
        if len(dice) == ALL_DICE:
            verdict += " 🔥 Hot dice!"
    elif options:
        best = options[0]
        verdict = f"Not all of these score. The best keep is **{best.points:,}** for {combination_name(best)}."
    else:
        verdict = "💥 **Farkle!** Nothing here scores."
    choices = (f"`{option.points:>6,}` {faces.text(option.dice, Finish.SCORING)}" for option in options)
    return card(
        f"### {faces.text(tuple(sorted(dice)))}\n{verdict}",
        "**Every legal keep**\n" + "\n".join(choices) if len(options) > 1 else "",
        f"-# {scoring_name(scoring).capitalize()} scoring",
    )


def _how_it_ends(rules: Rules) -> str:
    if rules.rounds:
        return f"Everyone takes {count(rules.rounds, 'turn')}, and the highest score wins."
    if rules.final_round:
        return (
            f"Banking to **{rules.target:,}** starts the final round: everyone else gets one more turn, "
            "and the highest score wins."
        )
    return f"The first to bank **{rules.target:,}** wins."


def _tips(rules: Rules) -> Iterator[str]:
    if rules.scoring.single_one >= rules.scoring.single_five > 0:
        yield "Keep few dice early: from `1 5 2 2 3 6`, keep the 1 alone and roll five."
    else:
        yield "Keep few dice early: the more you roll, the less you farkle."
    yield f"Roll hot dice: six dice farkle {odds(rules.scoring, ALL_DICE).farkle_chance:.1%} of the time."
    yield "Bank sooner when you are ahead, and push when you are behind."
    if rules.final_round or rules.rounds:
        yield "On your last turn, a bank that leaves you short of the leader cannot win."
