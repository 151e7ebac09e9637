"""`/farkle rules`, `odds` and `score`, and the scoring table behind More."""

import re
from dataclasses import replace

import pytest

from farkle_bot.ai.advice import most_points_move
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.game import Game, Seat, Turn
from farkle_bot.engine.moves import Bank
from farkle_bot.engine.parsing import parse_dice
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.ui.faces import AS_TEXT
from farkle_bot.ui.rulebook import score_card
from tests.harness.messages import text
from tests.play.words import shown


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
        ("11155", "**1,100** for three 1s and two 5s"),
        ("1 1 1 5 5", "**1,100**"),
        ("1,1,1,5,5", "**1,100**"),
        ("152346", "Hot dice"),
        ("122346", "The best keep is **100**"),
        ("2346", "Farkle"),
    ],
)
def test_the_calculator(dice, expected):
    assert expected in text(shown(score_card(CLASSIC, parse_dice(dice, CLASSIC.dice), AS_TEXT)))


async def test_the_calculator_answers_or_says_what_it_needs(server):
    for dice, expected in [("1 1 1 5 5", "**1,100**"), ("1178", "digits 1 to 6")]:
        assert expected in text(await server.slash(server.ann, "score", dice=dice))


async def test_the_scoring_table_marks_the_combinations_that_the_dice_show(server):
    await server.start(server.ann, server.bob)
    await server.roll(server.ann, "444521")

    answer = await server.press(server.cat, "More")

    assert answer.ephemeral
    assert re.findall(r"\*\*(.+)\*\* 👈", text(answer)) == ["100 · Single 1", "50 · Single 5", "400 · Three 4s"]


@pytest.mark.parametrize("preset", ["classic", "zilch"])
async def test_odds_give_the_totals_from_which_a_hint_for_points_banks(server, preset):
    said = text(await server.slash(server.ann, "odds", rules=preset))
    totals = [int(total.replace(",", "")) for total in re.findall(r"left: \*\*([\d,]+)", said)]
    assert preset != "classic" or totals[:3] == [350, 250, 450]
    rules = replace(PRESETS[preset], rounds=1, farkle_penalty=0)
    for dice, total in enumerate(totals[:5], 1):
        for in_hand in (total - 50, total):
            game = Game(rules, (Seat(),), 0, turn=Turn((*(2, 2, 3, 3, 4)[:dice], 5), 1, in_hand - 50))
            assert isinstance(most_points_move(game), Bank) == (in_hand == total)


@pytest.mark.parametrize(("command", "options"), [("rules", {}), ("odds", {}), ("score", {"dice": "12345"})])
async def test_an_argument_is_settled_in_the_channel_under_any_rules(server, command, options):
    assert (await server.slash(server.ann, command, **options)).ephemeral
    answer = await server.slash(server.ann, command, rules="Kingdom Come", public=True, **options)
    assert ("tavern" in text(answer).lower(), answer.ephemeral) == (True, False)
    assert (await server.slash(server.ann, command, rules="poker", public=True, **options)).ephemeral
