"""Names and lines on a narrow screen."""

import pytest

from farkle_bot.ai.levels import Level
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.store.match import Match, Player
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.fit import short_names
from farkle_bot.ui.look import Look


def short(*names, nameless=False):
    players = (*(Player(n, name) for n, name in enumerate(names)), Player(None, "Hard computer 2", Level.HARD))
    match = Match(guild_id=1, channel_id=1, rules=CLASSIC, seed=b"", players=players)
    *people, computer = short_names(match, Look(0, Faces(), lambda *_: None, nameless))
    assert computer == "🤖 Hard 2"
    return people


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Twelve chars", "Twelve chars"),
        ("Thirteen char", "Thirteen ch…"),
        ("_" * 32, r"\_" * 11 + "…"),
        ("骰" * 7, "骰" * 5 + "…"),
        ("e\u0301" * 12, "e\u0301" * 12),
    ],
)
def test_a_long_name_is_cut_by_its_width_and_then_escaped(name, shown):
    assert short(name) == [shown]


def test_names_that_would_read_alike_stay_whole():
    names = ["Dice goblin the first", "Dice goblin the second"]
    assert short(*names) == names


def test_a_refused_name_is_not_shown_in_part():
    assert short("Something filtered", nameless=True) == ["Player 1"]
