import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from farkle_bot.ai.advice import most_points_move
from farkle_bot.ai.arena import Rate, play_games
from farkle_bot.ai.levels import Level
from farkle_bot.ai.players import choose
from farkle_bot.ai.review import review
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.game import Offer, Seat, Turn
from farkle_bot.engine.log import replay
from farkle_bot.engine.moves import Bank, Piggyback, Roll
from farkle_bot.engine.playable import check_playable
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.engine.rules import Rules, Scoring
from tests.ai.games import SHORT, play, position, solved
from tests.slow import slow
from tests.strategies import rule_sets


def move(level, game):
    return choose(level, game, Random(1), solved(game.rules) if level is Level.PERFECT else None)


@pytest.mark.slow
@settings(max_examples=8, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(rule_sets(highest_target=1_200), st.permutations(list(Level)), st.integers(0, 1_000))
def test_every_level_plays_any_playable_rules_to_the_end(rules, levels, seed):
    rules = replace(rules, rounds=min(rules.rounds, 1))
    try:
        check_playable(rules)
    except BadInput:
        assume(False)
    log = play(rules, levels, seed, solved(rules))
    assert review(log, solved(rules)).seats[levels.index(Level.PERFECT)].lost < 1e-5
    assert play(rules, [Level.HARD], seed).steps


@pytest.mark.slow
@settings(max_examples=20, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(rule_sets(), st.lists(st.sampled_from([Level.EASY, Level.MEDIUM, Level.HARD]), min_size=1, max_size=4))
def test_the_levels_that_need_no_solve_finish_long_games_too(rules, levels):
    try:
        check_playable(rules)
    except BadInput:
        assume(False)
    assert list(replay(play(rules, levels, seed=1)))[-1].after.winners


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD])
def test_a_stingy_table_with_a_penalty_still_ends(level):
    stingy = Scoring(0, 50, 50, 50, 50, 50, 50, 50, 0, 0, 0, 0, 0)
    rules = check_playable(Rules(stingy, target=3_000, farkle_penalty=500, piggyback=True, must_roll_hot_dice=True))
    assert len(play(rules, [level, level], seed=1).steps) < 2_000


def test_perfect_loses_nothing_at_a_table_of_every_level():
    rules = replace(SHORT, piggyback=True)
    log = play(rules, list(Level), 1, solved(rules))
    assert review(log, solved(rules)).seats[list(Level).index(Level.PERFECT)].lost < 1e-5


def test_medium_keeps_all_that_scores_and_hard_keeps_few_dice_early():
    game = position("152236")
    assert move(Level.MEDIUM, game) == Roll((1, 5))
    assert move(Level.HARD, game) == Roll((1,))


def test_hard_banks_sooner_when_far_ahead_and_later_when_far_behind():
    def banks_from(scores):
        return next(t for t in range(0, 5_000, 50) if isinstance(move(Level.HARD, position("12234", t, scores)), Bank))

    assert banks_from((5_000, 0)) < banks_from((2_000, 2_000)) < banks_from((0, 5_000))


@pytest.mark.parametrize("level", Level)
def test_nobody_banks_a_losing_score_or_rolls_on_a_sure_win(level):
    assert move(level, position("15", 1_700, (100, 2_000), SHORT, last_turns=(0,))) == Roll((1, 5))
    assert move(level, position("123346", 0, (1_950, 2_000), SHORT, last_turns=(0,))) == Bank((1,))


@pytest.mark.parametrize("level", Level)
def test_a_smaller_keep_wins_where_hot_dice_must_be_rolled(level):
    rules = replace(SHORT, must_roll_hot_dice=True)
    assert move(level, position("15", 500, (1_450, 2_000), rules, last_turns=(0,))) == Bank((1,))


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD, Level.PERFECT])
def test_a_rich_piggyback_is_taken_and_a_poor_one_is_not(level):
    game = position("", 0, (0, 1_500), replace(SHORT, piggyback=True))
    assert move(level, replace(game, turn=Turn(offer=Offer(1_500, 3)))) == Piggyback()
    assert move(level, replace(game, turn=Turn(offer=Offer(300, 1)))) == Roll()


@pytest.mark.parametrize("level", [Level.HARD, slow(Level.PERFECT)])
def test_a_third_farkle_is_avoided(level):
    game = position("12234", 200, (1_000, 1_000), replace(SHORT, farkle_penalty=1_000))
    assert move(level, game) == Roll((1,))
    assert move(level, replace(game, seats=(replace(game.seat, farkles=2), game.seats[1]))) == Bank((1,))


def test_a_lone_seat_values_opening_for_the_turns_to_come():
    game = position("12234", 850, (0,), replace(CLASSIC, rounds=10, opening=950))
    assert most_points_move(game) == Bank((1,))
    assert most_points_move(replace(game, seats=(Seat(score=500, opened=True),))) == Roll((1,))


def test_the_arena_rotates_seats_and_repeats_with_its_seed():
    levels = [Level.PERFECT, Level.EASY, Level.EASY]
    results = list(play_games(levels, SHORT, 15, 7, solved(SHORT)))
    assert results == list(play_games(levels, SHORT, 15, 7, solved(SHORT)))
    assert sorted(result.first for result in results) == [0] * 5 + [1] * 5 + [2] * 5
    assert all(sum(result.shares) == pytest.approx(1) for result in results)
    assert sum(result.shares[0] for result in results) > 5


@pytest.mark.slow
def test_perfect_wins_more_than_its_share_in_the_arena():
    results = list(play_games([Level.PERFECT, Level.EASY, Level.EASY], SHORT, 150, 7, solved(SHORT)))
    assert all(sum(result.shares) == pytest.approx(1) for result in results)
    assert Rate(sum(result.shares[0] for result in results), 150).interval[0] > 1 / 3


def test_the_interval_is_wilsons():
    assert Rate(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_the_bot_does_not_load_numpy_until_a_table_is_used():
    script = "import sys, farkle_cogs.coach, farkle_bot.play.computers; print({'numpy', 'PIL'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def test_perfect_without_a_table_plays_as_hard():
    game = position("152236", rules=CLASSIC)
    assert choose(Level.PERFECT, game, Random(1)) == move(Level.HARD, game)
