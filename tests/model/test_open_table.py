"""How an open table shares its players out."""

import pytest

from farkle_bot.model import open_table, schedule
from farkle_bot.model.tournament import Format, Place
from tests.ui.states import signed_up


def begun(players, threads=True):
    opened = signed_up([f"Player{number}" for number in range(players)], 2).but(format=Format.TABLE)
    return open_table.begin(opened, threads, now=1_000)


def sizes(tournament):
    return [len(pairing.players) for _, pairing in tournament.undecided()]


@pytest.mark.parametrize(
    ("players", "tables"), [(1, [1]), (8, [8]), (9, [5, 4]), (16, [8, 8]), (17, [6, 6, 5]), (64, [8] * 8)]
)
def test_tables_are_as_few_and_as_even_as_can_be(players, tables):
    tournament = begun(players)
    assert (sizes(tournament), tournament.waiting) == (tables, list(range(players)))


def test_one_table_needs_no_thread():
    assert [begun(players).needs_thread(Place(0, 0)) for players in (8, 9)] == [False, True]


def test_without_threads_the_first_eight_play():
    tournament = begun(17, threads=False)
    assert (tournament.waiting, tournament.evening.left_out) == (list(range(8)), tuple(range(8, 17)))


def test_a_table_keeps_its_thread_when_the_next_cannot_have_one():
    tournament = schedule.with_thread(Place(0, 1), None, schedule.with_thread(Place(0, 0), 55, begun(17)))
    assert (sizes(tournament), tournament.evening.left_out) == ([6, 8], (14, 15, 16))
