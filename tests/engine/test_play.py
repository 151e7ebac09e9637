"""Properties of whole games under any rules."""

import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from farkle_bot.engine.dice import throw
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.game import legal_moves, new_game
from farkle_bot.engine.log import Log, Step, replay
from farkle_bot.engine.moves import Bank, Ending, Resign, Skip, Timeout, TurnEnded, read_move, write_move
from farkle_bot.engine.playable import check_playable
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Rules, Scoring
from farkle_bot.engine.turns import apply
from tests.strategies import rule_sets

FIVES_ONLY = Scoring(0, 50, *[0] * 16)


def some_move(game, rng):
    if rng.random() < 0.01:
        return rng.choice([Timeout(), Skip(), Resign(rng.choice(game.playing))])
    moves = legal_moves(game)
    banks = [move for move in moves if isinstance(move, Bank)]
    return rng.choice(moves) if rng.random() < 0.2 else (banks or moves)[0]


def is_playable(rules):
    try:
        return bool(check_playable(rules))
    except BadInput:
        return False


@given(rule_sets(highest_target=5_000), st.integers(1, 8), st.integers(0, 2**32))
def test_any_playable_game_ends_keeps_its_books_and_replays(rules, seats, seed):
    assume(is_playable(rules))
    rng, steps, books = Random(seed), [], [0] * seats
    log = Log(rules, (False,) * seats, rng.randrange(seats), rng.randbytes(32), 1, ())
    game = new_game(rules, log.computers, log.first)
    while not game.over:
        assert len(steps) < 50_000
        assert legal_moves(game)
        assert not game.seat.resigned
        move = some_move(game, rng)
        assert read_move(write_move(move)) == move
        steps.append(Step(move, throw(log.seed, log.anchor, game, move)))
        before, (game, events) = game, apply(game, move, steps[-1].dice)
        for ended in (event for event in events if isinstance(event, TurnEnded)):
            assert ended.banked == 0 or ended.banked >= before.least_to_bank or (rules.exact_finish and game.over)
            books[ended.seat] += ended.banked - ended.penalty
        assert [seat.score for seat in game.seats] == books
        assert all(score >= 0 and score % STEP == 0 for score in books)
        assert not game.turn.roll or len(game.turn.roll) + len(game.turn.set_aside) <= rules.dice
        assert not rules.exact_finish or max(books) <= rules.target

    top = max((books[seat] for seat in game.playing), default=None)
    if game.previous.ending is Ending.ALL_ALIKE:
        assert (game.winners, len(set(steps[-1].dice))) == ((game.previous.seat,), 1)
    else:
        assert list(game.winners) == [seat for seat in game.playing if books[seat] == top]
    if len(game.playing) == seats and game.previous.ending is not Ending.ALL_ALIKE:
        assert {seat.turns for seat in game.seats} == {rules.rounds} if rules.rounds else top >= rules.target
    assert list(replay(replace(log, steps=tuple(steps))))[-1].after == game


@pytest.mark.parametrize("preset", PRESETS.values())
@pytest.mark.parametrize("changes", [{}, {"target": 20_000, "opening": 1_500}, {"farkle_penalty": 1_000}])
def test_presets_are_playable_with_the_usual_options(preset, changes):
    assert is_playable(replace(preset, **changes))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (Rules(FIVES_ONLY, target=1_000, opening=1_000), "opening of 1,000"),
        (Rules(FIVES_ONLY, rounds=10, least_bank=1_000), "least bank of 1,000"),
        (Rules(FIVES_ONLY, target=20_000), "reaching 20,000"),
        (Rules(least_bank=1_500, farkle_penalty=5_000), "penalty"),
        (Rules(exact_finish=True, rounds=5), "An exact finish needs a target"),
        (Rules(open_final_round=True, final_round=False), "needs the final round on"),
        (Rules(open_final_round=True, exact_finish=True), "needs the final round on"),
        (Rules(Scoring(single_one=150, single_five=100), exact_finish=True), "the exact 50"),
    ],
)
def test_rules_that_would_hardly_end_are_refused_with_the_cause(rules, cause):
    with pytest.raises(BadInput, match=cause):
        check_playable(rules)


def test_the_engine_imports_only_the_standard_library():
    program = (
        "import importlib, pkgutil, sys; before = set(sys.modules); import farkle_bot.engine as engine\n"
        "for m in pkgutil.iter_modules(engine.__path__): importlib.import_module(f'{engine.__name__}.{m.name}')\n"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["farkle_bot"]
