"""Holds the player's page to the engine's default rules."""

import re
from pathlib import Path

from farkle_bot.engine.fields import SCORING_FIELDS
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import score

PAGE = (Path(__file__).parents[2] / "docs" / "playing.md").read_text(encoding="utf-8")
DEFAULT = Rules()


def test_the_scoring_table_has_every_default_combination_at_its_points():
    listed = []
    for dice, points in re.findall(r"^\| .+ \| `([1-6 ]+)` \| ([\d,]+) \|$", PAGE, re.MULTILINE):
        [part] = score(DEFAULT.scoring, map(int, dice.split())).parts
        assert f"{part.points:,}" == points, dice
        listed.append(part.combination)
    assert sorted(listed) == sorted(name for name in SCORING_FIELDS if getattr(DEFAULT.scoring, name))


def test_the_race_is_to_the_default_target():
    assert f"a race to {DEFAULT.target:,} points" in PAGE
