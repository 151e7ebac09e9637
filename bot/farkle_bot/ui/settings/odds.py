"""The panel's page that shows what the rules, and any unsaved change to them, do to the odds of a roll.

It is written as lines that can wrap, because a narrow phone cuts off a table's last column.
"""

from collections.abc import Iterator
from typing import NamedTuple

from farkle_bot.engine.odds import farkle_chance, odds
from farkle_bot.engine.rules import Rules
from farkle_bot.model.draft import Draft
from farkle_bot.ui.language import number, percent, say
from farkle_bot.ui.text import lines


class _Figures(NamedTuple):
    farkle: str
    hot_dice: str
    points: str


def odds_page(draft: Draft) -> Iterator[str]:
    saved, wanted = draft.base.rules, draft.wanted.rules
    rows, has_changed = [], False
    for dice in range(wanted.dice, 0, -1):
        before, after = _figures(saved, dice), _figures(wanted, dice)
        has_changed = has_changed or before != after
        rows.append(_row(dice, before, after))
    yield lines("### " + say("The odds of one roll"), *rows)
    yield lines(
        "-# " + say("An arrow leads from the saved rules to your unsaved ones.") if has_changed else "",
        "-# " + say("Farkle: nothing scores. Hot dice: every die scores. The average is of rolls that score."),
    )


def _figures(rules: Rules, dice: int) -> _Figures:
    roll = odds(rules.scoring, dice)
    return _Figures(percent(farkle_chance(rules, dice), 1), percent(roll.hot_dice_chance, 1), number(roll.mean_points))


def _row(dice: int, before: _Figures, after: _Figures) -> str:
    farkle = _change(before.farkle, after.farkle)
    hot_dice = _change(before.hot_dice, after.hot_dice)
    points = _change(before.points, after.points)
    return lines(
        say("**{n} die**: {chance} farkle", "**{n} dice**: {chance} farkle", n=dice, chance=farkle),
        "-# " + say("Hot dice {chance} · average {points}", chance=hot_dice, points=points),
    )


def _change(before: str, after: str) -> str:
    return after if before == after else f"{before} → **{after}**"
