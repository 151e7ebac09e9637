"""The moves on offer, with their points and risks."""

import pytest

from farkle_bot.engine.game import legal_moves
from farkle_bot.engine.moves import Bank, Roll, read_dice, write_dice
from farkle_bot.engine.odds import rolls
from farkle_bot.engine.presets import PRESETS
from farkle_bot.model.offers import BankOffer, Obstacle, Offers, offers
from farkle_bot.model.turn_view import Chase, DieState, combinations_shown
from tests.model.play import FARKLE, banks, played, seated, view


def offered(match, *moves, selected=""):
    return offers(played(match, *moves).game, read_dice(selected))


def test_each_keep_has_its_own_points_and_risk():
    keeps = offered(seated(), "roll > 122346, roll 1 > 14445").keeps
    assert [(write_dice(each.keep.dice), each.keep.points, each.dice, round(each.risk, 3)) for each in keeps] == [
        ("1", 100, 4, 0.157),
        ("444", 400, 2, 0.444),
        ("14445", 550, 6, 0.023),
    ]


def test_the_risk_of_hot_dice_is_that_of_six_dice():
    [*_, hot] = offered(seated(), "roll > 111123, roll 1111 > 15").keeps
    assert (hot.dice, hot.risk) == (6, 1_080 / 46_656)


def test_with_an_exact_finish_a_keep_narrows_the_next_roll():
    match = seated(target=1_000, exact_finish=True)
    [keep] = offered(match, "roll > 444236, roll 444 > 555, roll 555 > 522346").keeps
    only_a_five_fits = (5 / 6) ** 5
    assert keep.risk == pytest.approx(only_a_five_fits)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_roll_offers_a_live_move_and_only_legal_ones(preset):
    match = seated(**PRESETS[preset].values())
    for roll, _ in rolls(match.rules.dice):
        after = played(match, f"roll > {write_dice(roll)}")
        if after.is_open and after.game.turn.roll:
            found, legal = view(after).turn.offers, legal_moves(after.game)
            assert found.keeps
            assert all(Roll(each.keep.dice) in legal for each in found.keeps)
            assert bool(found.bank) == any(isinstance(move, Bank) for move in legal)
            assert found.bank or found.obstacle


def test_a_selection_sets_roll_and_bank_and_leaves_the_keeps_alone():
    plain, picked = (offered(seated(), "roll > 122256", selected=dice) for dice in ("", "222"))
    assert (plain.roll, plain.bank.points) == (None, 350)
    assert (picked.roll.dice, picked.bank.points, picked.keeps) == (3, 200, plain.keeps)


@pytest.mark.parametrize(
    ("rules", "roll", "selected", "obstacle"),
    [
        ({}, "122256", "22", Obstacle.SPARE_DICE),
        ({"target": 1_000, "exact_finish": True}, "111123", "1111", Obstacle.PAST_THE_TARGET),
        ({"opening": 500}, "122346", "", Obstacle.OPENING),
        ({"opening": 300, "least_bank": 350}, "122346", "", Obstacle.LEAST_BANK),
        ({"must_roll_hot_dice": True}, "223344", "", Obstacle.HOT_DICE),
        ({"confirm": True}, "222346", "", Obstacle.UNCONFIRMED),
    ],
)
def test_a_missing_bank_has_its_reason(rules, roll, selected, obstacle):
    found = offered(seated(**rules), f"roll > {roll}", selected=selected)
    assert (found.bank, found.obstacle) == (None, obstacle)


@pytest.mark.parametrize(
    ("selected", "bank"),
    [
        ("1", BankOffer(100, loses=True)),
        ("111", BankOffer(1_000, draws=True)),
        ("1115", BankOffer(1_050, wins=True, takes_the_lead=True)),
    ],
)
def test_a_last_bank_loses_draws_or_wins(selected, bank):
    assert offered(seated(target=1_000), banks(1_000), "roll > 111523", selected=selected).bank == bank


def test_a_bank_that_starts_the_final_round_does_not_win_yet():
    assert [
        offered(seated(target=1_000, final_round=has_one), "roll > 111234").bank.wins for has_one in (True, False)
    ] == [False, True]


def test_a_last_turn_knows_what_it_needs_and_against_whom():
    match = played(seated(3, target=1_000), banks(400), banks(1_000))
    assert view(match).turn.chase == Chase(rival=1, needed=1_050, wins=False)
    assert view(played(match, FARKLE)).turn.chase == Chase(rival=1, needed=650, wins=True)


def test_what_is_at_stake_is_what_bank_would_take():
    turn = view(played(seated(), banks(600), "roll > 122346, roll 1 > 14445")).turn
    assert (turn.in_hand, turn.at_stake, turn.offers.bank) == (100, 650, BankOffer(650, takes_the_lead=True))


def test_a_bank_of_less_than_the_roll_shows_has_its_reason():
    found = offered(seated(must_roll_hot_dice=True), "roll > 123456")
    assert (found.bank.points, found.obstacle) == (150, Obstacle.HOT_DICE)


def test_an_exact_finish_counts_the_whole_turn_and_knows_of_dice_that_score_too_much():
    match = played(seated(target=1_000, exact_finish=True), banks(600), FARKLE, "roll > 122346")
    turn = view(played(match, "roll 1 > 12346")).turn
    assert (turn.at_stake, turn.exactly, turn.holds_too_much) == (200, 400, False)
    assert view(played(match, "roll 1 > 11123")).turn.holds_too_much


def test_nothing_is_on_offer_while_a_computer_is_up():
    assert view(played(seated(1, 1, piggyback=True), banks(400))).turn.offers == Offers()


def test_the_roll_of_someone_who_goes_away_stays_in_view_but_cannot_be_pressed():
    turn = view(played(seated(), "roll > 111234, roll 111 > 256").with_seating(away=(0,))).turn
    assert turn.dice[:3] == ((2, DieState.UNSELECTABLE), (5, DieState.UNSELECTABLE), (6, DieState.UNSELECTABLE))


def test_a_piggyback_has_its_own_risk():
    found = offered(seated(piggyback=True), banks(1_000))
    assert (found.piggyback, found.roll.dice) == ((1_000, 3, 60 / 216), 6)


def test_the_dice_are_the_roll_and_then_those_set_aside():
    turn = view(played(seated(), "roll > 111234, roll 111 > 256")).turn
    assert turn.dice == (
        *((2, DieState.UNSELECTABLE), (5, DieState.SELECTED), (6, DieState.UNSELECTABLE)),
        *[(1, DieState.SET_ASIDE)] * 3,
    )
    assert (turn.at_stake, turn.kept.keep.points, turn.picked) == (1_050, 1_000, None)


def test_hot_dice_are_counted_whether_they_are_on_the_table_or_were_just_kept():
    turn = view(played(seated(), "roll > 224466, roll 224466 > 123456")).turn
    assert (turn.kept.nth_hot_dice, turn.rolled.nth_hot_dice) == (1, 2)
    turn = view(played(seated(), "roll > 224466, roll 224466 > 123456, roll 123456 > 122346")).turn
    assert (turn.kept.nth_hot_dice, turn.rolled.nth_hot_dice) == (2, 0)


def test_every_combination_in_the_roll_is_shown():
    shown = combinations_shown(played(seated(), "roll > 122223").game)
    assert {name: part.points for name, part in shown.items()} == {
        "single_one": 100,
        "three_twos": 200,
        "four_of_a_kind": 400,
    }
