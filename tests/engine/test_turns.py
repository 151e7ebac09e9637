from dataclasses import replace

import pytest

from farkle_bot.engine.errors import IllegalMove
from farkle_bot.engine.game import Offer, Turn, legal_moves, new_game
from farkle_bot.engine.moves import Bank, Ending, Finished, Kept, Piggyback, Roll, read_dice, read_move
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.turns import apply

FARKLE = "roll: 223346"
HUNDRED = ("roll: 123346", "bank 1")
THOUSAND = ("roll: 111234", "bank 111")


def table(seats=2, scores=(), computers=(), rules=CLASSIC, **changes):
    game = new_game(replace(rules, **changes), [seat in computers for seat in range(seats)])
    scored = [replace(seat, score=score, opened=score > 0) for seat, score in zip(game.seats, scores, strict=False)]
    return replace(game, seats=(*scored, *game.seats[len(scored) :]))


def play(game, *steps):
    """Each step is a move, then a colon and its dice: "roll 15: 2346"."""
    for step in steps:
        move, _, dice = step.partition(": ")
        game, _ = apply(game, read_move(move), read_dice(dice))
    return game


def scores(game):
    return [seat.score for seat in game.seats]


def test_a_farkle_loses_the_turn_total_and_keeps_its_dice_to_show():
    game = play(table(), "roll: 444523", "roll 4445: 23")
    assert (scores(game), game.current) == ([0, 0], 1)
    assert (game.previous.ending, game.previous.roll, game.previous.lost) == (Ending.FARKLE, (2, 3), 450)


def test_banking_needs_a_keep_from_the_last_roll():
    game = play(table(), "roll: 112346", "roll 11: 5234")
    with pytest.raises(IllegalMove, match="at least one"):
        apply(game, Roll(), (2, 3, 4, 6))
    with pytest.raises(IllegalMove, match="at least one"):
        apply(game, Bank(()))
    assert scores(play(game, "bank 5")) == [250, 0]


@pytest.mark.parametrize("keep", ["12", "22", "11", "5"])
def test_a_keep_must_be_scoring_dice_from_the_roll(keep):
    with pytest.raises(IllegalMove, match="must score"):
        play(table(), "roll: 122234", f"bank {keep}")


def test_combinations_count_inside_one_roll_only():
    assert scores(play(table(), "roll: 112346", "roll 11: 1234", "bank 1")) == [300, 0]


def test_four_alike_and_a_pair_is_hot_dice_in_modern_and_four_alike_is_not():
    game = play(table(rules=PRESETS["modern"]), "roll: 222233")
    after, events = apply(game, Roll((2, 2, 2, 2, 3, 3)), (1, 2, 3, 3, 4, 6))
    assert isinstance(events[0], Kept)
    assert (after.turn.total, events[0].hot_dice, after.turn.set_aside) == (1500, True, ())
    assert play(game, "roll 2222: 15").turn == Turn((1, 5), 2, 1000, 0, (2, 2, 2, 2))


def test_the_wrong_number_of_dice_is_a_bug_and_not_a_refusal():
    with pytest.raises(ValueError, match="takes 6 dice"):
        apply(table(), Roll(), (1, 2, 3))


def test_the_opening_holds_only_until_the_first_bank():
    with pytest.raises(IllegalMove, match="need 500 to bank and have 100"):
        play(table(opening=500), *HUNDRED)
    assert scores(play(table(opening=500), "roll: 555234", "bank 555", FARKLE, *HUNDRED)) == [600, 0]


def test_the_least_bank_holds_on_every_turn():
    with pytest.raises(IllegalMove, match="need 300"):
        play(table(scores=[1000], least_bank=300), *HUNDRED)


def test_whoever_starts_the_final_round_gets_no_other_turn():
    game = play(table(3, [0, 9_500, 0]), FARKLE, *THOUSAND)
    assert game.last_turns == (0, 2)
    game = play(game, "roll: 111111", "roll 111111: 111111", "bank 111111")
    game, events = apply(game, Roll(), (2, 2, 3, 3, 4, 6))
    assert events[-1] == Finished((2,))
    with pytest.raises(IllegalMove, match="over"):
        play(game, FARKLE)


def test_without_a_final_round_the_target_wins_at_once():
    assert play(table(scores=[9_000], final_round=False), *THOUSAND).winners == (0,)


def test_a_lone_seat_ends_at_the_target():
    assert play(table(1, [9_000]), *THOUSAND).winners == (0,)


def test_the_third_farkle_in_a_row_costs_the_penalty_and_resets_the_streak():
    game = play(table(1, [2_000], farkle_penalty=500), FARKLE, FARKLE, *HUNDRED, FARKLE, FARKLE)
    assert (scores(game), game.seat.farkles) == ([2_100], 2)
    game = play(game, FARKLE)
    assert (scores(game), game.seat.farkles, game.previous.penalty) == ([1_600], 0, 500)


def test_a_penalty_stops_at_0_and_leaves_the_player_open():
    game = play(table(1, [300], farkle_penalty=500, opening=300), FARKLE, FARKLE, FARKLE)
    assert (scores(game), game.seat.opened, game.previous.penalty) == ([0], True, 300)


def test_hot_dice_must_be_rolled_but_fewer_may_be_banked():
    game = play(table(must_roll_hot_dice=True), "roll: 123456")
    with pytest.raises(IllegalMove, match="must be rolled"):
        play(game, "bank 123456")
    assert scores(play(game, "bank 15")) == [150, 0]


def test_a_piggyback_chains_and_the_banker_keeps_their_points():
    game = play(table(3, piggyback=True), *THOUSAND)
    assert game.turn.offer == Offer(1_000, 3)
    game = play(game, "piggyback: 523", "bank 5", "piggyback: 15", "bank 15")
    assert scores(game) == [1_000, 1_050, 1_200]
    assert (game.previous.inherited, game.turn.offer) == (1_050, Offer(1_200, 6))


def test_a_piggyback_must_score_and_may_be_declined():
    game = play(table(piggyback=True), *THOUSAND)
    farkled = play(game, "piggyback: 234")
    assert (scores(farkled), farkled.turn.offer) == ([1_000, 0], None)
    assert scores(play(game, *HUNDRED)) == [1_000, 100]


def test_only_a_player_who_has_opened_may_piggyback():
    game = play(table(piggyback=True, opening=500), *THOUSAND)
    assert legal_moves(game) == [Roll()]
    with pytest.raises(IllegalMove, match="nothing to piggyback"):
        apply(game, Piggyback())
    assert legal_moves(play(game, *THOUSAND)) == [Roll(), Piggyback()]


def test_a_piggyback_holds_in_the_final_round():
    assert play(table(scores=[9_000, 9_000], piggyback=True), *THOUSAND, "piggyback: 523", "bank 5").winners == (1,)


def test_fixed_rounds_give_everyone_the_same_turns_and_ignore_the_target():
    game = replace(table(rounds=2, target=1_000), current=1)
    game = play(game, *THOUSAND, *HUNDRED, *THOUSAND)
    assert not game.over
    assert play(game, FARKLE).winners == (1,)


def test_a_timeout_banks_the_best_keep_where_that_is_legal():
    assert scores(play(table(), "roll: 111523", "timeout")) == [1_050, 0]
    assert scores(play(table(must_roll_hot_dice=True), "roll: 111555", "timeout")) == [1_100, 0]


def test_a_timeout_that_cannot_bank_passes_and_is_no_farkle():
    game = play(table(opening=500, farkle_penalty=500), "roll: 123346", "timeout")
    assert (scores(game), game.current, game.seats[0].farkles) == ([0, 0], 1, 0)


def test_two_timeouts_in_a_row_resign_but_not_with_a_turn_between():
    assert play(table(), "timeout", FARKLE, "timeout").winners == (1,)
    assert not play(table(), "timeout", FARKLE, FARKLE, FARKLE, "timeout").over
    assert not play(table(), "timeout", FARKLE, "skip").over


@pytest.mark.parametrize(("up", "following"), [(2, 3), (3, 0)])
def test_the_next_seat_starts_afresh_when_the_player_who_is_up_resigns(up, following):
    game = play(replace(table(4), current=up), "roll: 111234", "roll 111: 523", f"resign {up}")
    assert (game.current, game.turn) == (following, Turn())


def test_another_seat_resigning_leaves_the_turn_alone():
    game = play(table(3), "roll: 111234")
    assert play(game, "resign 1").turn == game.turn
    assert play(game, "resign 1", "bank 1").current == 2


def test_the_last_seat_left_wins_whatever_its_score():
    assert play(table(3, [5_000, 0, 900]), "resign 0", "resign 2").winners == (1,)


def test_computers_left_alone_do_not_play_on():
    assert play(table(3, [900, 100, 500], computers=(1, 2)), "resign 0").winners == (2,)


def test_the_final_round_is_off_when_its_leader_leaves():
    game = play(table(3, [9_000]), *THOUSAND, FARKLE, "resign 0", FARKLE)
    assert (game.over, game.last_turns, game.current) == (False, None, 1)


def test_the_final_round_goes_on_if_someone_else_has_reached_the_target():
    assert play(table(3, [9_500, 9_000]), *THOUSAND, *THOUSAND, "resign 0", FARKLE).winners == (1,)


def test_an_abandoned_game_is_lost_by_whoever_held_it_up():
    game = play(table(3, [900, 100, 500]), "abandon")
    assert (game.winners, game.seats[0].resigned) == ((2,), True)
