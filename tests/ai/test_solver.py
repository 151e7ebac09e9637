import os
import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from farkle_bot.ai import tables
from farkle_bot.ai.advice import choices, values_for_turns
from farkle_bot.ai.backward import backward_pass
from farkle_bot.ai.levels import Level
from farkle_bot.ai.lone import lone_worth
from farkle_bot.ai.modelled import unmodelled
from farkle_bot.ai.outcomes import TurnRules
from farkle_bot.ai.points import average_turn
from farkle_bot.ai.sampling import fill_by_sampling
from farkle_bot.ai.solver import solve
from farkle_bot.ai.standings import Standing
from farkle_bot.engine.fields import RULE_FIELDS, AllAlike
from farkle_bot.engine.game import Game, Seat
from farkle_bot.engine.log import replay
from farkle_bot.engine.moves import Roll
from farkle_bot.engine.odds import rolls
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.ranges import Limit
from farkle_bot.engine.rules import COMBINATIONS, Rules, Scoring
from farkle_bot.engine.turns import apply
from tests.ai.games import SHORT, play, solved
from tests.ai.plain_solver import PlainSolver
from tests.slow import slow

ROUNDS_WITH_PENALTY = replace(PRESETS["basic"], dice=5, rounds=4, farkle_penalty=300, opening=400, least_bank=150)
FREQUENT_PENALTY = replace(PRESETS["diez mil"], dice=5, target=1_500, least_bank=750, farkle_penalty=250)


@pytest.mark.parametrize(
    ("rules", "first_player_wins"),
    [
        (CLASSIC, 0.532385),
        slow(replace(PRESETS["modern"], target=5_000, opening=500), 0.542714),
        slow(PRESETS["tavern"], 0.557117),
        (replace(PRESETS["tavern"], target=2_000, dice=5), 0.553099),
        (replace(PRESETS["basic"], target=2_000, exact_finish=True), 0.573688),
        slow(replace(PRESETS["basic"], target=2_000, confirm=True), 0.558556),
        slow(replace(PRESETS["basic"], target=1_500, farkle_penalty=500), 0.587753),
    ],
)
def test_the_first_players_chance_is_the_known_one(rules, first_player_wins):
    assert solved(rules).first_player_wins == pytest.approx(first_player_wins, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "points"),
    [("basic", 446.57144), ("classic", 582.31721), ("modern", 601.55865), ("boxed", 542.06324), ("tavern", 564.43762)],
)
def test_the_points_per_turn_are_the_known_ones(name, points):
    assert average_turn(PRESETS[name]) == pytest.approx(points, abs=1e-5)


@pytest.mark.parametrize(
    ("name", "changes", "past_target"),
    [
        slow("classic", {}, 6_000),
        slow("basic", {"opening": 300, "least_bank": 150, "final_round": True, "must_roll_hot_dice": True}, 3_500),
        ("tavern", {"opening": 200}, 0),
    ],
)
def test_every_position_agrees_with_the_plain_solver(name, changes, past_target, monkeypatch):
    monkeypatch.setitem(RULE_FIELDS, "target", RULE_FIELDS["target"]._replace(range=Limit("Target", 50, 20_000)))
    rules = replace(PRESETS[name], target=350, **changes)
    assert np.abs(solve(rules).starts - PlainSolver(rules, past_target).solve()).max() < 3e-6


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        (SHORT, 2),
        slow(replace(PRESETS["zilch"], farkle_penalty=0, target=1_000, opening=500, must_roll_hot_dice=True), 2),
        (replace(CLASSIC, rounds=2, least_bank=300), 2),
        (replace(CLASSIC, rounds=3, opening=500), 1),
        slow(replace(CLASSIC, rounds=2, opening=500, dice=5), 2),
        slow(ROUNDS_WITH_PENALTY, 2),
        (replace(CLASSIC, rounds=2, confirm=True, all_alike_wins=AllAlike.ANY, dice=5), 1),
        (replace(PRESETS["cinq mille"], target=1_500), 2),
        slow(replace(PRESETS["diez mil"], target=1_000, confirm=True, final_round=True), 2),
        (replace(SHORT, dice=5, target=1_000, open_final_round=True, least_bank=300, opening=1_200), 2),
        slow(replace(SHORT, dice=5, target=1_500, farkle_penalty=1_000, least_bank=400, opening=500), 2),
        (replace(SHORT, dice=5, target=1_000, farkle_penalty=300, least_bank=300, exact_finish=True), 2),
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
            assert choice.worth == pytest.approx(ways / 6**choice.dice, abs=6e-6 if solution else 1e-3)


def test_hot_dice_are_passed_up_where_fewer_points_are_worth_more():
    backward = backward_pass(TurnRules.of(CLASSIC))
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


def test_the_cache_drops_the_table_unused_for_longest(tmp_path, monkeypatch):
    first, second, third = (replace(solved(SHORT), rules=replace(SHORT, opening=n)) for n in (50, 100, 150))
    for solution in (first, second):
        tables.save(tmp_path, solution)
    for path in tmp_path.iterdir():
        os.utime(path, (1, 1))
    assert tables.load(tmp_path, first.rules)
    monkeypatch.setattr(tables, "MOST_BYTES", int(2.5 * len(tables.pack(third))))
    tables.save(tmp_path, third)
    assert [tables.is_stored(tmp_path, each.rules) for each in (first, second, third)] == [True, False, True]


GENEROUS = Scoring(**{name: limit.high - 50 * (n % 7) for n, (name, limit) in enumerate(COMBINATIONS.items())})


@pytest.mark.parametrize(
    ("rules", "tolerance"),
    [
        (CLASSIC, 5e-6),
        slow(replace(PRESETS["zonk"], target=3_000, opening=1_000, must_roll_hot_dice=True), 2e-5),
        slow(replace(PRESETS["cinq mille"], farkle_penalty=500, target=3_000), 2e-5),
        slow(FREQUENT_PENALTY, 2e-5),
        slow(CLASSIC.with_values({"three_pairs": 4_000, "target": 5_000, "exact_finish": True}), 5e-5),
        (replace(CLASSIC, rounds=3, opening=500), 1e-5),
        (Rules(GENEROUS, target=3_000, opening=4_000), 5e-5),
        slow(Rules(GENEROUS, target=3_000, final_round=False, confirm=True), 5e-6),
    ],
)
def test_each_stored_chance_is_what_its_whole_turn_comes_to(rules, tolerance):
    """The solver shares the far ends of turns between positions. A turn in play is worked out on its own."""
    solution, rng = solved(rules), random.Random(1)

    def seat(turns):
        score = rng.choice([0, *[rng.randrange(0, rules.target, 50)] * 5]) if turns else 0
        farkles = rng.randrange(3) if rules.farkle_penalty else 0
        opened = score > 0 or (bool(rules.farkle_penalty) and rng.random() < 0.5)
        return Seat(score=score, opened=opened, farkles=farkles, turns=turns)

    games = [Game(rules, (seat(1), seat(1)), 0) for _ in range(150)]
    for game, values in zip(games, values_for_turns(games, solution), strict=True):
        stored = solution.between(*map(Standing.of, game.seats), turns=2 * rules.rounds - 2)
        assert values.rolling[0, -1] == pytest.approx(stored, abs=tolerance), game.seats


@pytest.mark.parametrize("penalty", [0, 500])
@pytest.mark.parametrize(("score", "farkles"), list(product((0, 300, 700), range(3))))
def test_a_farkle_does_to_a_standing_what_it_does_to_a_seat(penalty, score, farkles):
    rules = replace(CLASSIC, farkle_penalty=penalty)
    seat = Seat(score=score, opened=True, farkles=farkles)
    game, _ = apply(Game(rules, (seat, Seat()), 0), Roll(), (2, 2, 3, 3, 4, 6))
    expected = Standing.of(game.seats[0])
    found = Standing.of(seat).after_farkle(rules)
    assert (found.score, found.run(rules)) == (expected.score, expected.run(rules))


def test_a_penalty_in_fixed_rounds_stops_at_zero_for_both_players():
    rules, solution = ROUNDS_WITH_PENALTY, solved(ROUNDS_WITH_PENALTY)
    assert not unmodelled(rules, 2)

    def seats(turns):
        yield from (Seat(opened=opened, farkles=turns % 3, turns=turns) for opened in (False, True))
        for score, farkles in product((50, 250, 300, 700), range(min(turns, 3))):
            yield Seat(score=score, opened=True, farkles=farkles, turns=turns)

    for taken in range(8):
        games = [Game(rules, pair, taken % 2) for pair in product(seats((taken + 1) // 2), seats(taken // 2))]
        for game, values in zip(games, values_for_turns(games, solution), strict=True):
            stored = solution.between(Standing.of(game.seat), Standing.of(game.seats[1 - game.current]), 8 - taken)
            assert values.rolling[0, -1] == pytest.approx(stored, abs=2e-5), game.seats


@pytest.mark.parametrize(
    ("changes", "is_exact"),
    [
        ({"rounds": 11}, True),
        ({"rounds": 12}, False),
        ({"rounds": 3, "farkle_penalty": 5_000}, True),
        ({"rounds": 4, "farkle_penalty": 5_000}, False),
        ({"rounds": 10, "scoring": GENEROUS}, False),
    ],
)
def test_a_penalty_in_fixed_rounds_is_an_estimate_only_where_its_table_would_be_huge(changes, is_exact):
    assert (not unmodelled(replace(PRESETS["zilch"], **changes), 2)) == is_exact


def test_sampling_skips_what_follows_the_guess_and_finds_a_step_that_does_not():
    guess = np.linspace(0, 1, 2_001)[None]
    truth, asked = guess + 0.1 * guess**2 + 0.01 * (guess > 0.3), []
    found = fill_by_sampling(lambda places: asked.extend(places) or truth[0, places], guess, 50, 1e-4)
    assert np.abs(found - truth).max() < 1e-4
    assert len(asked) == len(set(asked)) < 100
