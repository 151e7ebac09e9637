"""`/farkle rules`, `odds` and `score`, and the Scoring button."""

from dataclasses import replace

import pytest

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.presets import PRESETS
from tests.harness.messages import text


async def test_the_rules_are_those_of_the_game_here_or_else_the_servers(server):
    server.configure(rules=replace(PRESETS["zilch"], piggyback=True))
    rules = text(await server.slash(server.ann, "rules"))
    for expected in ("Six dice with no other score", "at least 300", "costs 500", "Piggyback", "final round", "Tips"):
        assert expected in rules

    await server.slash(server.ann, "start", rules="tavern")

    rules = text(await server.slash(server.ann, "rules"))
    for expected in ("Straight 2-6", "4,000", write_code(PRESETS["tavern"])):
        assert expected in rules
    assert "Three pairs" not in rules


@pytest.mark.parametrize(("preset", "six_dice"), [("classic", "2.3%"), ("tavern", "3.1%"), ("zilch", "0.0%")])
async def test_odds_follow_the_rules_in_force(server, preset, six_dice):
    server.configure(rules=PRESETS[preset])
    rows = [line.split() for line in text(await server.slash(server.ann, "odds")).split("```")[1].strip().splitlines()]
    assert [row[1] for row in rows[1:]] == ["66.7%", "44.4%", "27.8%", "15.7%", "7.7%", six_dice]


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ("11155", "**1,100** for three 1s + two 5s"),
        ("1 1 1 5 5", "**1,100**"),
        ("1,1,1,5,5", "**1,100**"),
        ("152346", "Hot dice"),
        ("122346", "The best keep is **100**"),
        ("2346", "Farkle"),
        ("1178", "digits 1 to 6"),
    ],
)
async def test_the_calculator(server, dice, expected):
    assert expected in text(await server.slash(server.ann, "score", dice=dice))


async def test_the_scoring_button_marks_the_selections_combinations(server):
    await server.start(server.ann, server.bob)
    await server.roll(server.ann, "444521")
    await server.select(server.ann, "4445")

    answer = await server.press(server.cat, "Scoring")

    assert answer.ephemeral
    assert [line.split("**")[1] for line in text(answer).splitlines() if "selected" in line] == ["Single 5", "Three 4s"]
