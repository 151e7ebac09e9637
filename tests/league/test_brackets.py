from collections import Counter

import pytest

from farkle_bot.engine.dice import six_faces
from farkle_bot.league.brackets import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    TABLE_SIZES,
    draw,
    games_for,
    roll_off,
    rounds_for,
    size_for,
)


@pytest.mark.parametrize("size", TABLE_SIZES)
def test_every_field_comes_down_to_one_in_the_rounds_and_games_promised(size):
    for field in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        players, rounds, games = list(range(field)), 0, 0
        while len(players) > 1:
            tables = draw(players, size)
            played = [len(table) for table in tables if len(table) > 1]
            assert sorted(player for table in tables for player in table) == sorted(players)
            assert size >= max(played) <= min(played) + 1
            assert len(played) == len(tables) or (size, rounds) == (2, 0), "byes are for a first round head to head"
            players, rounds, games = [table[0] for table in tables], rounds + 1, games + len(played)
        assert (rounds, games) == (rounds_for(field, size), games_for(field, size))
        assert size ** (rounds - 1) < field <= size**rounds


@pytest.mark.parametrize("field", range(FEWEST_PLAYERS, MOST_PLAYERS + 1))
def test_up_to_eight_play_one_game_and_more_play_two_rounds_at_the_smallest_even_tables(field):
    size = size_for(field)
    seats = [len(table) for table in draw(range(field), size)]
    assert size in TABLE_SIZES
    assert min(seats) >= max(3, max(seats) - 1)
    if field <= 8:
        assert seats == [field]
    else:
        assert 3 <= len(seats) <= size
        assert (rounds_for(field, size), games_for(field, size)) == (2, len(seats) + 1)
        assert rounds_for(field, size - 1) > 2


@pytest.mark.parametrize(("size", "seats"), [(2, [2] * 5 + [1] * 3), (3, [3, 3, 3, 2, 2]), (4, [4, 3, 3, 3])])
def test_thirteen_players_sit_evenly(size, seats):
    assert [len(table) for table in draw(range(13), size)] == seats


def test_a_bye_goes_to_someone_who_has_had_none():
    assert draw([7, 8, 9], 2, past_byes=[7, 8]) == [(7, 8), (9,)]


def test_the_higher_sum_wins_a_roll_off_and_equal_sums_throw_again():
    seed, thrown_again = bytes(32), 0
    for anchor in range(100):
        first, second, third, fourth = (sum(six_faces(seed, anchor, 0, roll)) for roll in (1, 2, 3, 4))
        if first == second:
            first, second, thrown_again = third, fourth, thrown_again + 1
        assert first == second or roll_off([5, 6], seed, anchor) == (5 if first > second else 6)
    assert thrown_again


def test_no_seat_is_favoured_in_a_roll_off():
    wins = Counter(roll_off([0, 1, 2], bytes(32), anchor) for anchor in range(3_000))
    assert all(900 < wins[seat] < 1_100 for seat in range(3))
