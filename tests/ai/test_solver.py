import os
from dataclasses import replace

import numpy as np
import pytest

from farkle_bot.ai import tables
from farkle_bot.ai.advice import choices
from farkle_bot.ai.backward import backward_pass
from farkle_bot.ai.levels import Level
from farkle_bot.ai.lone import lone_worth
from farkle_bot.ai.points import expected_points
from farkle_bot.ai.solver import solve
from farkle_bot.engine.log import replay
from farkle_bot.engine.odds import rolls
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.rules import AMOUNTS
from farkle_bot.engine.turns import apply
from tests.ai.games import SHORT, play, solved
from tests.ai.plain_solver import PlainSolver


@pytest.mark.parametrize(
    ("rules", "first_player_wins"),
    [(replace(PRESETS["modern"], target=5_000, opening=500), 0.542714), (PRESETS["tavern"], 0.557117)],
)
def test_the_first_players_chance_is_the_known_one(rules, first_player_wins):
    assert solved(rules).first_player_wins == pytest.approx(first_player_wins, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "points"),
    [("basic", 446.57144), ("classic", 582.31721), ("modern", 601.55865), ("boxed", 542.06324), ("tavern", 564.43762)],
)
def test_the_points_per_turn_are_the_known_ones(name, points):
    assert expected_points(PRESETS[name].scoring).rolling(0, 6) == pytest.approx(points, abs=1e-5)


@pytest.mark.parametrize(
    ("name", "changes", "past_target"),
    [
        ("classic", {}, 6_000),
        ("basic", {"opening": 300, "least_bank": 150, "final_round": True, "must_roll_hot_dice": True}, 3_500),
        ("tavern", {"opening": 200}, 0),
    ],
)
def test_every_position_agrees_with_the_plain_solver(name, changes, past_target, monkeypatch):
    monkeypatch.setitem(AMOUNTS, "target", AMOUNTS["target"]._replace(low=50))
    rules = replace(PRESETS[name], target=350, **changes)
    assert np.abs(solve(rules).starts - PlainSolver(rules, past_target).solve()).max() < 3e-6


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        (SHORT, 2),
        (replace(PRESETS["zilch"], farkle_penalty=0, target=1_000, opening=500, must_roll_hot_dice=True), 2),
        (replace(CLASSIC, rounds=2, least_bank=300), 2),
        (replace(CLASSIC, rounds=3, opening=500), 1),
    ],
)
def test_each_move_is_worth_the_average_of_where_the_engine_takes_it(rules, seats):
    solution = solved(rules) if seats > 1 else None

    def worth(game, seat):
        if game.over:
            return (seat in game.winners) / len(game.winners) if solution else lone_worth(game)
        best = choices(game, solution)[0].worth
        return best if game.current == seat else 1 - best

    for played in list(replay(play(rules, [Level.MEDIUM] * seats, seed=4)))[::-3]:
        game = played.before
        for choice in choices(game, solution)[:3]:
            ways = sum(n * worth(apply(game, choice.move, dice)[0], game.current) for dice, n in rolls(choice.dice))
            assert choice.worth == pytest.approx(ways / 6**choice.dice, abs=3e-6 if solution else 1e-3)


def test_hot_dice_are_passed_up_where_fewer_points_are_worth_more():
    backward = backward_pass(CLASSIC.scoring, False)
    exactly_200 = (np.arange(8 + backward.biggest_keep) == 4).astype(float)[:, None, None]
    # Two dice on 100: any 1 makes 200, and so do two 5s. From 1 5 that means keeping the 1 alone.
    chance = backward.run(exactly_200, np.zeros(1), 8)[2, 1, 0]
    assert chance == pytest.approx((11 + 1 + 8 / 6) / 36)


def test_a_stored_table_comes_back_the_same_and_a_damaged_one_not_at_all():
    packed = tables.pack(solved(SHORT))
    assert (tables.unpack(replace(SHORT, piggyback=True), packed).starts == solved(SHORT).starts).all()
    assert tables.unpack(CLASSIC, packed) is None
    for damaged in (b"", packed[:-1], packed[:500] + bytes([packed[500] ^ 1]) + packed[501:]):
        assert tables.unpack(SHORT, damaged) is None


def test_the_cache_drops_the_table_unused_for_longest(tmp_path):
    first, second, third = (replace(solved(SHORT), rules=replace(SHORT, opening=n)) for n in (50, 100, 150))
    for solution in (first, second):
        tables.save(tmp_path, solution)
    for path in tmp_path.iterdir():
        os.utime(path, (1, 1))
    assert tables.load(tmp_path, first.rules)
    tables.save(tmp_path, third, most_bytes=int(2.5 * len(tables.pack(third))))
    assert [tables.is_stored(tmp_path, each.rules) for each in (first, second, third)] == [True, False, True]
