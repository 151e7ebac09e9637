"""Reading what people type, rule codes included."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from farkle_bot.engine.codes import read_code, write_code
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.parsing import choose_rules, parse_amount, parse_dice, parse_rules
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.ranges import Times
from farkle_bot.engine.rules import AMOUNTS, Rules, Scoring
from tests.strategies import rule_sets

EVERYTHING_CHANGED = Rules(
    Scoring(150, 100, 950, 250, 350, 450, 550, 650, Times(3), 2500, Times(10), 3000, 750, 1250, 2000, 400, 600, 50),
    target=7_500,
    opening=350,
    least_bank=200,
    farkle_penalty=1_000,
    final_round=False,
    must_roll_hot_dice=True,
    piggyback=True,
    rounds=12,
)


@pytest.mark.parametrize("text", ["11155", "1 1 1 5 5", "1,1,1,5,5", " 1, 1, 1-5/5 ", "１１１５５", "⚀⚀⚀⚄⚄"])
def test_dice(text):
    assert parse_dice(text) == (1, 1, 1, 5, 5)


@pytest.mark.parametrize(("text", "cause"), [("", "1 to 6"), ("170", "1 to 6"), ("one", "1 to 6"), ("1" * 7, "7 dice")])
def test_bad_dice(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_dice(text)


@pytest.mark.parametrize(
    "text", ["5000", "5,000", "5.000", "5 000", "5\u202f000", "5'000", "5k", " 5 K ", "5.0k", "５０００", "5000 points"]
)
def test_amounts(text):
    assert parse_amount(text, AMOUNTS["target"]) == 5_000


@pytest.mark.parametrize("text", ["off", "0", "950", "20,050", "5025", "-5000", "50,00", "5e3", "lots", "9" * 5_000])
def test_a_bad_amount_names_the_field_and_the_range(text):
    with pytest.raises(BadInput, match="Target must be a multiple of 50 from 1,000 to 20,000"):
        parse_amount(text, AMOUNTS["target"])


@pytest.mark.parametrize(
    ("name", "preset"),
    [(" MODERN ", "modern"), ("Greed", "classic"), ("10,000", "classic"), ("10000", "classic"), ("KCD", "tavern")],
)
def test_presets_by_the_names_that_people_know(name, preset):
    assert parse_rules(name) == PRESETS[preset]


def test_an_unknown_name_lists_the_presets():
    with pytest.raises(BadInput, match="classic, modern, boxed, tavern, zilch, basic"):
        parse_rules("yahtzee")


def test_an_option_wins_over_a_preset_and_that_over_the_usual_rules():
    usual = replace(PRESETS["modern"], opening=500)
    assert choose_rules(usual) == usual
    assert choose_rules(usual, target="5k") == replace(usual, target=5_000)
    assert choose_rules(usual, "tavern") == PRESETS["tavern"]
    assert choose_rules(usual, "boxed", opening="off") == replace(PRESETS["boxed"], opening=0)
    assert choose_rules(replace(CLASSIC, rounds=10), target="5000") == replace(CLASSIC, target=5_000)


def test_both_singles_cannot_be_off():
    with pytest.raises(BadInput, match="cannot both be off"):
        Scoring(single_one=0, single_five=0)


@given(rule_sets())
def test_a_code_gives_back_its_rules_however_it_is_pasted(rules):
    code = write_code(rules)
    assert parse_rules(code) == parse_rules(f" `{code.lower().replace('0', 'o')}` ") == rules


def test_codes_that_have_been_shared_keep_their_meaning():
    assert [write_code(rules) for rules in PRESETS.values()][:8] == [
        "FK-0S1",
        "FK-1XQ",
        "FK-2GD",
        "FK-3MV",
        "FK-4SR",
        "FK-5XE",
        "FK-09ZBAZCC0FM06N0AQR",
        "FK-0B1WC0AF0YG0Y34",
    ]
    assert (
        read_code("FK-300310220K30540750960B70D8ZB91JAZJB1WC0FD0SE18F08G0CH01J4PK07M04N0MQ01R01S0CZR")
        == EVERYTHING_CHANGED
    )


@pytest.mark.parametrize("code", ["FK-1J34A", "FK-1J35AB", "FK-", "FK-1J34ABX", "FK-UUU"])
def test_a_damaged_code_is_refused(code):
    with pytest.raises(BadInput, match="damaged"):
        parse_rules(code)


@given(st.text() | st.text("0123456789abfkK,. -"))
def test_any_text_is_read_or_refused(text):
    for read in (parse_dice, parse_rules, lambda text: parse_amount(text, AMOUNTS["target"])):
        try:
            assert read(text)
        except BadInput as error:
            assert str(error).endswith(".")  # noqa: PT017
