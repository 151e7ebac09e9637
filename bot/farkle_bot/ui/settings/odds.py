"""The panel's page that shows what the rules, and any unsaved change to them, do to the odds of a roll.

It is written as lines that can wrap, because a narrow phone cuts off a table's last column.
"""

from collections.abc import Iterator

from farkle_bot.model.draft import Draft
from farkle_bot.ui.language import say
from farkle_bot.ui.rulebook import odds_figures
from farkle_bot.ui.text import lines


def odds_page(draft: Draft) -> Iterator[str]:
    saved, wanted = draft.base.rules, draft.wanted.rules
    rows = []
    has_changed = False
    for dice in range(wanted.dice, 0, -1):
        before, after = odds_figures(saved, dice), odds_figures(wanted, dice)
        has_changed = has_changed or before != after
        farkle, hot_dice, points = map(_change, before, after)
        rows.append(say("**{n} die**: {chance} farkle", "**{n} dice**: {chance} farkle", n=dice, chance=farkle))
        rows.append("-# " + say("Hot dice {chance} · average {points}", chance=hot_dice, points=points))
    yield lines("### " + say("The odds of one roll"), *rows)
    yield lines(
        "-# " + say("An arrow leads from the saved rules to your unsaved ones.") if has_changed else "",
        "-# " + say("Farkle: nothing scores. Hot dice: every die scores. The average is of rolls that score."),
    )


def _change(before: str, after: str) -> str:
    return after if before == after else f"{before} → **{after}**"
