"""How to play and what scores, in dice pictures. Every example is worked out under the rules in force."""

from collections.abc import Iterator, Mapping
from itertools import cycle, islice

from discord import ui

from farkle_bot.engine.odds import farkle_chance
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import Dice, Part, keeps
from farkle_bot.ui.faces import AS_TEXT, Faces, Finish
from farkle_bot.ui.language import number, percent, say
from farkle_bot.ui.parts import card, divider, first_that_fits
from farkle_bot.ui.rulebook import (
    code_line,
    combination_name,
    house_rule_lines,
    scoring_entries,
    scoring_heading,
    scoring_notes,
    worth,
)
from farkle_bot.ui.text import lines

_FIRST_ROLL = (1, 2, 2, 3, 5, 6)
_FARKLE = (2, 3, 4, 6)
_EXAMPLES: dict[str, Dice] = {
    "single_one": (1,),
    "single_five": (5,),
    "three_ones": (1, 1, 1),
    "three_twos": (2, 2, 2),
    "three_threes": (3, 3, 3),
    "three_fours": (4, 4, 4),
    "three_fives": (5, 5, 5),
    "three_sixes": (6, 6, 6),
    "four_of_a_kind": (4, 4, 4, 4),
    "five_of_a_kind": (4, 4, 4, 4, 4),
    "six_of_a_kind": (4, 4, 4, 4, 4, 4),
    "straight": (1, 2, 3, 4, 5, 6),
    "three_pairs": (2, 2, 4, 4, 6, 6),
    "four_and_pair": (3, 3, 3, 3, 6, 6),
    "two_triplets": (2, 2, 2, 6, 6, 6),
    "low_straight": (1, 2, 3, 4, 5),
    "high_straight": (2, 3, 4, 5, 6),
    "nothing": (2, 2, 3, 3, 4, 6),
    "full_house": (3, 3, 3, 6, 6),
}


def how_to_play(rules: Rules, faces: Faces) -> str:
    roll = _FIRST_ROLL[: rules.dice]
    best = keeps(rules.scoring, roll)[0]
    singles = [face for face, points in ((1, rules.scoring.single_one), (5, rules.scoring.single_five)) if points]
    all_scoring = tuple(sorted(islice(cycle(singles), rules.dice)))
    steps = [
        lines(
            "## " + say("How to play Farkle"),
            say("**Roll** {n} die.", "**Roll** {n} dice.", n=rules.dice),
            faces.with_rest(best.dice, Finish.SCORING, roll),
            say("This roll scores {points}, for {dice}.", points=best.points, dice=combination_name(best)),
        ),
        lines(
            say("Then choose:"),
            "- " + say("**Bank** the points, which ends your turn."),
            "- " + say("**Keep** at least one die that scores, and roll the rest for more."),
        ),
        lines(
            faces.text(_FARKLE, Finish.FARKLE),
            say("💥 A roll with nothing that scores is a **farkle**: the turn's points are lost."),
        ),
        lines(
            faces.text(all_scoring, Finish.SCORING),
            say("🔥 When all the dice have scored you have **hot dice**, and roll them all again on the same total."),
        ),
        lines(f"🏆 {_how_it_ends(rules)}", house_rule_lines(rules)),
        "-# " + say("To keep other dice than the buttons offer, tap those dice and then press Roll."),
    ]
    return "\n\n".join(steps)


def what_scores(rules: Rules, faces: Faces, on_the_table: Mapping[str, Part] | None = None) -> str:
    """Return the scoring table, in which the combinations `on_the_table` are lit up with their own dice."""
    lit = on_the_table or {}
    rows = []
    for name, title, value in scoring_entries(rules):
        if part := lit.get(name):
            rows.append(f"{faces.text(part.dice, Finish.SCORING)} **{number(part.points)} · {say(title)}** 👈")
        else:
            rows.append(f"{faces.text(_EXAMPLES[name])} {worth(value)} · {say(title)}")
    return lines(
        scoring_heading(rules.scoring),
        *rows,
        "-# " + say("👈 marks what the dice show now.") if lit else "",
        *scoring_notes(rules),
        "-# " + say("Combinations count within one roll."),
    )


def rules_card(rules: Rules, faces: Faces) -> ui.LayoutView:
    """Return the card of `/farkle rules`. If the rules are too many to picture, the scoring table has digits."""
    tips = lines("### " + say("Tips"), *(f"- {tip}" for tip in _tips(rules)), f"-# {code_line(rules)}")
    return first_that_fits(
        card(how_to_play(rules, faces), divider(), what_scores(rules, table_faces), divider(), tips)
        for table_faces in (faces, AS_TEXT)
    )


def _how_it_ends(rules: Rules) -> str:
    if rules.rounds:
        return say(
            "Everyone takes {n} turn, and the highest score wins.",
            "Everyone takes {n} turns, and the highest score wins.",
            n=rules.rounds,
        )
    if rules.exact_finish:
        return say("The first to land on exactly **{target}** wins.", target=rules.target)
    if rules.final_round:
        return say(
            "Banking to **{target}** starts the final round: everyone else gets one more turn, "
            "and the highest score wins.",
            target=rules.target,
        )
    return say("The first to bank **{target}** wins.", target=rules.target)


def _tips(rules: Rules) -> Iterator[str]:
    one, five = rules.scoring.single_one, rules.scoring.single_five
    if five and one >= five and rules.dice == CLASSIC.dice:
        yield say("Keep few dice early: from `1 5 2 2 3 6`, keep the 1 alone and roll five.")
    else:
        yield say("Keep few dice early: the more you roll, the less you farkle.")
    risk = percent(farkle_chance(rules, rules.dice), 1)
    yield say("Roll hot dice: all the dice farkle only {risk} of the time.", risk=risk)
    yield say("Bank sooner when you are ahead, and push when you are behind.")
    if rules.has_final_round or rules.rounds:
        yield say("On your last turn, a bank that leaves you short of the leader cannot win.")
