"""What a board tells of the recent past, and for how long."""

import msgspec
import pytest

from farkle_bot.engine.dice import seed_hash
from farkle_bot.model.match import Match
from farkle_bot.model.match_parts import Mark
from farkle_bot.model.story import Movement, SeatChange
from farkle_bot.model.tips import Tip
from farkle_bot.model.view import Detail
from tests.model.play import FARKLE, banks, played, seated, view


def told(match):
    return [each if isinstance(each, SeatChange) else (each.ended.seat, each.detail) for each in view(match).events]


def test_a_persons_farkle_outlasts_every_computer_and_goes_when_a_person_rolls():
    match = played(seated(1, 3), "roll > 111234, roll 111 > 346", banks(400), FARKLE, banks(100))
    assert told(match) == [(0, Detail.HEADLINE), (1, Detail.LINE), (2, Detail.LINE), (3, Detail.ROLLS)]
    farkle = view(match).events[0].ended
    assert (farkle.roll, farkle.lost) == ((3, 4, 6), 1_000)
    assert told(played(match, "roll > 122346")) == []


def test_a_turn_that_ends_without_a_roll_does_not_sweep_a_farkle_away():
    assert told(played(seated(3), FARKLE, "timeout")) == [(0, Detail.HEADLINE), (1, Detail.LINE)]


def test_the_story_stays_short_while_everyone_is_away():
    match = played(seated(), FARKLE).with_seating(away=(0, 1))
    assert told(played(match, *[FARKLE] * 50)) == [(0, Detail.HEADLINE), (1, Detail.LINE), (0, Detail.ROLLS)]


def test_a_computers_long_turn_is_pictured_by_its_last_rolls():
    hot_dice = ["roll 123456 > 123456"] * 5
    [_, turn] = view(played(seated(1, 1), FARKLE, "roll > 123456", *hot_dice, "bank 123456")).events
    assert (turn.earlier_points, [each.scored.nth_hot_dice for each in turn.rolls]) == (3_000, [3, 4, 5, 6])


def test_a_bank_names_its_last_keep():
    [turn] = view(played(seated(), "roll > 122346, roll 1 > 44423, bank 444")).events
    assert [(each.roll, each.scored.keep.parts[0].combination) for each in turn.rolls] == [
        ((2, 3, 4, 4, 4), "three_fours")
    ]
    assert turn.earlier_points == 100


@pytest.mark.parametrize(("second", "is_news"), [(300, False), (400, False), (500, True)])
def test_a_new_leader_is_news_but_the_first_points_are_not(second, is_news):
    match = played(seated(), banks(400))
    assert not view(match).events[0].took_the_lead
    assert view(played(match, banks(second))).events[0].took_the_lead == is_news


def test_the_final_round_is_announced_until_the_seat_that_began_it_leaves():
    match = played(seated(3, target=1_000), banks(1_000))
    assert view(match).events[0].score_to_beat == 1_000
    assert not view(played(match, "resign 0")).events[0].score_to_beat


@pytest.mark.parametrize(
    ("moves", "removed", "change"),
    [
        ("join", (), SeatChange(3, Movement.JOINED)),
        ("resign 2", (), SeatChange(2, Movement.RESIGNED)),
        ("resign 2", (2,), SeatChange(2, Movement.REMOVED)),
        (f"timeout, {FARKLE}, {FARKLE}, timeout", (), SeatChange(0, Movement.TIMED_OUT)),
    ],
)
def test_coming_and_going_is_part_of_the_story(moves, removed, change):
    assert told(played(seated(3).with_seating(removed=removed), moves))[-1] == change


def test_news_that_comes_during_a_turn_lasts_through_it():
    match = played(seated(), "roll > 122346, join, roll 1 > 12236, bank 1")
    assert told(match) == [SeatChange(2, Movement.JOINED), (0, Detail.HEADLINE)]


def test_the_rolls_of_a_turn_leave_with_its_player():
    assert played(seated(3), "roll > 122346, roll 1 > 12236, resign 0").highlights.story.rolls == ()


def test_dice_that_score_too_much_are_no_ordinary_farkle():
    match = played(seated(target=1_000, exact_finish=True), "roll > 555236, roll 555 > 666")
    assert view(match).events[0].overshot


def test_the_story_is_stored_whole():
    match = played(
        seated(2, 1), "roll > 224466, roll 224466 > 223346, join", banks(400), "roll > 122346, roll 1 > 12236"
    )
    assert msgspec.json.decode(msgspec.json.encode(match), type=Match) == match


def test_the_hash_is_in_view_until_the_first_roll_and_the_seed_never():
    match = seated().with_dice(seed=b"secret" * 5)
    assert view(match).seed_hash == seed_hash(match.dice.seed)
    assert view(played(match, FARKLE)).seed_hash == ""
    assert "secret" not in repr(view(match))


@pytest.mark.parametrize(
    ("rules", "moves", "tip"),
    [
        ({}, (), Tip.ROLL),
        ({}, ("roll > 152236",), Tip.KEEP_OR_BANK),
        ({"opening": 500}, ("roll > 152236",), Tip.KEEP),
        ({}, ("roll > 152236, roll 1 > 12236",), Tip.STOP_IN_TIME),
        ({}, ("roll > 224466",), Tip.HOT_DICE),
        ({"piggyback": True}, (FARKLE, banks(400)), Tip.PIGGYBACK),
        ({"target": 1_500, "exact_finish": True}, ("roll > 123456",), None),
        ({}, (FARKLE,), None),
        ({}, (FARKLE, FARKLE), None),
        ({}, (*[FARKLE] * 6, "roll > 152236"), None),
        ({}, (*[FARKLE] * 6, "roll > 224466"), Tip.HOT_DICE),
    ],
)
def test_a_newcomer_is_guided_through_their_first_turns_under_the_rules_in_force(rules, moves, tip):
    match = played(seated(**rules), *moves)
    assert (view(match.with_seating(marks=(Mark.NEWCOMER, 0))).tip, view(match).tip) == (tip, None)


def test_a_half_picked_set_gets_no_tip():
    assert (
        view(played(seated(), "roll > 144423").but(selection=(3,)).with_seating(marks=(Mark.NEWCOMER, 0))).tip is None
    )


def test_a_late_seat_is_guided_from_its_own_first_turn():
    match = played(seated(), *[FARKLE] * 8, "join", FARKLE, FARKLE)
    assert view(match.but(players=seated(3).players).with_seating(marks=(0, 0, Mark.NEWCOMER))).tip is Tip.ROLL


def test_nobody_is_told_that_banked_points_are_safe_where_farkles_are_fined():
    assert (
        not view(played(seated(farkle_penalty=500).with_seating(marks=(Mark.NEWCOMER, 0)), FARKLE))
        .events[0]
        .has_farkle_tip
    )


def test_piggybacked_points_are_not_put_down_to_earlier_rolls():
    [_, turn] = view(played(seated(1, 1, piggyback=True), banks(1_000), "piggyback > 123, bank 1")).events
    assert (turn.ended.inherited, turn.earlier_points) == (1_000, 0)


def test_passing_the_leader_in_an_open_final_round_is_told_as_a_reopening():
    match = played(seated(target=1_000, open_final_round=True), banks(1_000), "roll > 111523, bank 1115")
    assert view(match).events[0].reopened_final_round


def test_only_a_newcomers_farkle_is_explained():
    match = seated().with_seating(marks=(Mark.NEWCOMER, 0))
    assert [view(played(match, *[FARKLE] * turns)).events[0].has_farkle_tip for turns in (1, 2)] == [True, False]
