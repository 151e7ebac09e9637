"""Names and lines on a narrow screen."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from farkle_bot.ai.levels import Level
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.model.location import Location
from farkle_bot.model.match import Match, Player
from farkle_bot.model.match_parts import DiceSource
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.fit import clipped, short_names
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.names import bare


def short(*names, nameless=False):
    players = (*(Player(n, name) for n, name in enumerate(names)), Player(None, "Hard computer 2", Level.HARD))
    match = Match(
        rules=CLASSIC, players=players, location=Location(guild_id=1, channel_id=1), dice=DiceSource(seed=b"")
    )
    *people, computer = short_names(match, RenderContext(0, Faces(), lambda *_: None, nameless))
    assert computer == "🤖\N{NO-BREAK SPACE}Vex"
    return people


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Twelve chars", "Twelve chars"),
        ("Fifteen letters", "Fifteen lett…"),
        ("W" * 12, "W" * 6 + "…"),
        ("_" * 32, r"\_" * 10 + "…"),
        ("骰" * 7, "骰" * 5 + "…"),
        ("e\u0301" * 11, "e\u0301" * 11),
    ],
)
def test_a_long_name_is_cut_by_its_width_and_then_escaped(name, shown):
    assert short(name) == [shown]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Dice goblin the first", "Dice goblin the third"], ["Dice…first", "Dice…third"]),
        (["xX_DiceGoblin_1987", "xX_DiceGoblin_2004"], [r"xX\_D…1987", r"xX\_D…2004"]),
        (["Dice goblin the first"] * 2, ["Dice…first", "Dice…2"]),
    ],
)
def test_names_that_would_read_alike_show_where_they_differ(names, shown):
    assert short(*names) == shown


@given(st.lists(st.text("aW 骰", max_size=16).map("Dice goblin the ".__add__), max_size=8, unique_by=bare))
def test_different_names_never_read_alike(names):
    assert len(set(clipped(names))) == len(names)


def test_a_refused_name_is_not_shown_in_part():
    assert short("Something filtered", nameless=True) == ["Player 1"]
