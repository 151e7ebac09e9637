from dataclasses import replace

import pytest

from farkle_bot.ai.advice import most_points_move
from farkle_bot.ai.levels import Level
from farkle_bot.ai.review import review
from farkle_bot.engine.log import Log, Step
from farkle_bot.engine.moves import Abandon, Bank, Resign, Roll, Timeout
from farkle_bot.engine.presets import CLASSIC
from tests.ai.games import SHORT, play, solved
from tests.slow import slow

HOUSE = replace(SHORT, piggyback=True, farkle_penalty=500)


def assert_adds_up(reviewed, within=1e-5):
    for seat in reviewed.seats:
        assert seat.start + seat.luck + seat.play + seat.apart == pytest.approx(seat.end, abs=within)


@pytest.mark.parametrize("rules", [SHORT, replace(CLASSIC, rounds=2, least_bank=300)])
def test_luck_and_play_add_up_to_the_result_and_perfect_loses_nothing(rules):
    easy_lost = 0
    for seed in range(8):
        reviewed = review(play(rules, [Level.PERFECT, Level.EASY], seed, solved(rules)), solved(rules))
        perfect, easy = reviewed.seats
        assert_adds_up(reviewed)
        assert not reviewed.estimated_for
        assert reviewed.seats[seed % 2].start == pytest.approx(solved(rules).first_player_wins, abs=2e-6)
        assert (perfect.lost, perfect.best_decisions) == (0, perfect.decisions)
        assert perfect.play == pytest.approx(easy.lost) == -easy.play
        assert perfect.end + easy.end == 1
        easy_lost += easy.lost
    assert easy_lost > 0.3


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        (SHORT, 4),
        (replace(SHORT, piggyback=True), 2),
        slow(HOUSE, 2),
        slow(replace(HOUSE, rounds=2, least_bank=300), 3),
    ],
)
def test_an_estimate_says_so_and_adds_up_too(rules, seats):
    for seed in range(3):
        reviewed = review(play(rules, [Level.MEDIUM] * seats, seed), solved(rules))
        assert reviewed.estimated_for
        assert_adds_up(reviewed)
        assert all(sum(chances) == pytest.approx(1) and min(chances) > -1e-9 for _, chances in reviewed.curve)


@pytest.mark.parametrize("ending", [Resign(0), Resign(1), Timeout(), Abandon()])
def test_resignations_and_timeouts_stand_apart(ending):
    log = play(SHORT, [Level.PERFECT] * 2, 2, solved(SHORT), lambda game: ending if game.turn_number > 2 else None)
    reviewed = review(log, solved(SHORT))
    assert_adds_up(reviewed)
    assert all(abs(seat.apart) > 0.01 and seat.play == 0 for seat in reviewed.seats)


def test_a_mistake_names_what_was_better_and_its_cost():
    steps = (Step(Roll(), (1, 5, 2, 2, 3, 6)), Step(Bank((5, 1))), Step(Resign(1)))
    reviewed = review(Log(SHORT, (False, False), 0, b"", 0, steps), solved(SHORT))
    [mistake] = reviewed.mistakes
    assert (mistake.played.move, mistake.best.move) == (Bank((1, 5)), Roll((1,)))
    assert mistake.cost == pytest.approx(reviewed.seats[0].lost)
    assert [seat.accuracy for seat in reviewed.seats] == [0, None]


def test_a_lone_run_is_reviewed_in_points():
    rules = replace(CLASSIC, rounds=10)
    best = review(play(rules, [Level.EASY], 1, interrupt=most_points_move), None)
    easy = review(play(rules, [Level.EASY], 1), None)
    assert best.in_points
    assert best.seats[0].start == pytest.approx(5_823.1721, abs=1e-3)
    assert (best.seats[0].accuracy, best.seats[0].lost) == (1, 0)
    assert easy.seats[0].lost > 100
    for reviewed in (best, easy, review(play(HOUSE, [Level.EASY], 1), None)):
        assert_adds_up(reviewed, within=1e-3)
