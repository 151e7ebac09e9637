"""What a game's log says of each seat."""

from dataclasses import replace

import pytest

from farkle_bot.engine.rules import Rules, Scoring
from farkle_bot.league.achievements import ACHIEVEMENTS, Feat
from farkle_bot.league.tally import tally
from tests.league.scripts import BANK_100, BANK_1000, FARKLE, SPRINT, log_of

WITH_FINAL_ROUND = Rules(target=1_000)
BANK_3200 = "roll > 444444, bank 444444"


def tallies(*turns, rules=SPRINT, seats=2, hinted=(), against_perfect=False):
    return tally(log_of(rules, seats, *turns), [seat in hinted for seat in range(seats)], against_perfect)


def test_rolls_farkles_and_hot_dice_are_counted_beside_their_odds():
    ann, bob = tallies("roll > 115234, roll 115 > 234", BANK_100, "roll > 123456, roll 123456 > 523346, bank 5")

    assert (ann.turns, ann.points, ann.rolls, ann.farkles, ann.hot_dice) == (2, 1_550, 4, 1, 1)
    assert ann.expected_farkles == pytest.approx(3 * 1_080 / 46_656 + 60 / 216)
    assert (ann.won, ann.place, ann.best_turn, ann.winning_turns) == (True, 0, 1_550, 2)
    assert (bob.won, bob.place, bob.best_turn, bob.winning_turns) == (False, 1, 100, None)


def test_a_draw_is_no_win():
    ann, bob, cat = tallies(BANK_1000, BANK_1000, FARKLE, rules=WITH_FINAL_ROUND, seats=3)

    assert [(each.place, each.won, each.drew) for each in (ann, bob, cat)] == [(0, 0, 1), (0, 0, 1), (2, 0, 0)]
    assert ann.winning_turns is None


def test_leavers_finish_below_those_who_stayed_and_the_first_to_leave_is_last():
    seats = tallies("roll > 666234, bank 666", "resign 0", "resign 3", FARKLE, BANK_1000, seats=4)

    assert [each.place for each in seats] == [3, 1, 0, 2]


@pytest.mark.parametrize("giving_up", ["resign 1", f"timeout, {FARKLE}, timeout", "abandon"])
def test_a_win_short_of_the_target_is_no_fastest_win(giving_up):
    ann, bob = tallies(BANK_100, giving_up, against_perfect=True)

    assert (ann.won, ann.winning_turns, ann.feats, bob.place) == (True, None, 0, 1)


def test_reaching_the_target_counts_even_if_the_loser_then_resigns():
    assert tallies(BANK_1000, "resign 1", rules=WITH_FINAL_ROUND)[0].winning_turns == 1


def test_fixed_rounds_have_no_fastest_win():
    ann, _ = tallies(BANK_1000, FARKLE, rules=replace(SPRINT, rounds=1))

    assert (ann.won, ann.winning_turns) == (True, None)


def test_piggybacked_points_set_no_record():
    _, bob = tallies("roll > 666234, bank 666", "piggyback > 555, bank 555", rules=replace(SPRINT, piggyback=True))

    assert (bob.won, bob.best_turn, bob.points, bob.winning_turns) == (True, 500, 500, None)


def test_a_hint_costs_its_taker_the_records_but_not_the_win():
    ann, bob = tallies(FARKLE, BANK_100, BANK_3200, hinted=[0])

    assert (ann.won, ann.best_turn, ann.winning_turns, ann.feats) == (True, None, None, 0)
    assert bob.best_turn == 100


@pytest.mark.parametrize(
    ("turns", "options", "feats"),
    [
        ([BANK_1000], {}, 0),
        ([BANK_1000], {"seats": 3}, 0),
        ([BANK_1000], {"seats": 4}, Feat.FULL_TABLE),
        ([BANK_1000], {"against_perfect": True}, Feat.GIANT_KILLER),
        ([FARKLE, "roll > 444236, bank 444", BANK_1000], {}, 0),
        ([FARKLE, "roll > 555236, bank 555", BANK_1000], {}, Feat.COMEBACK),
        (
            ["roll > 666234, bank 666", BANK_1000, "roll > 555236, bank 555"],
            {"rules": WITH_FINAL_ROUND},
            Feat.LAST_WORD | Feat.PHOTO_FINISH,
        ),
        ([BANK_100, FARKLE] * 9 + [BANK_100], {}, Feat.CLEAN_SHEET),
        ([FARKLE, FARKLE] + [BANK_100, FARKLE] * 9 + [BANK_100], {}, 0),
        ([BANK_3200], {}, Feat.BIG_BANK | Feat.SIX_ALIKE),
        ([BANK_3200], {"rules": replace(SPRINT, scoring=Scoring(straight=5_000))}, Feat.SIX_ALIKE),
        (["roll > 222333, roll 222333 > 222333, bank 222333"], {}, 0),
        (["roll > 222333" + ", roll 222333 > 222333" * 2 + ", bank 222333"], {}, Feat.ON_FIRE),
        (["roll > 111552, roll 11155 > 5, bank 5"], {}, Feat.DAREDEVIL),
        (["roll > 111152, roll 11115 > 2", BANK_1000], {}, Feat.HEARTBREAK),
    ],
)
def test_feats(turns, options, feats):
    assert tallies(*turns, **options)[0].feats == feats


def test_every_feat_has_a_name():
    assert set(ACHIEVEMENTS) == set(Feat)
