"""Moves made with real dice, held against real games and against a search of every roll."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from farkle_bot.engine.declared import DeclaredFarkle, DeclaredKeep, DeclaredPiggyback, DeclaredTotal, declare
from farkle_bot.engine.errors import IllegalMove
from farkle_bot.engine.game import Game, Seat, Turn, legal_moves, new_game
from farkle_bot.engine.moves import Bank, Ending, Piggyback, Roll, TurnEnded, read_move
from farkle_bot.engine.odds import rolls
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.turns import apply, dice_needed
from tests.engine.test_play import FIVES_ONLY, is_playable
from tests.strategies import rule_sets


def as_declared(move, events):
    """What the players would enter for one move of a real game."""
    if isinstance(move, Piggyback):
        yield DeclaredPiggyback()
    elif move.keep:
        yield DeclaredKeep(move.keep, banks=isinstance(move, Bank))
    for ended in (event for event in events if isinstance(event, TurnEnded)):
        if ended.ending is Ending.FARKLE:
            yield DeclaredFarkle()
        elif ended.ending is Ending.ALL_ALIKE:
            yield DeclaredKeep(ended.roll)


def play_side_by_side(rules, seats, seed):
    rng = Random(seed)
    real = pad = new_game(rules, [False] * seats)
    while not real.over:
        moves = legal_moves(real)
        move = rng.choice(moves) if rng.random() < 0.3 else ([m for m in moves if isinstance(m, Bank)] or moves)[0]
        count = dice_needed(real, move)
        dice = (rng.choice([1, 4]),) * count if rng.random() < 0.01 else tuple(rng.choices(range(1, 7), k=count))
        real, events = apply(real, move, dice)
        for declared in as_declared(move, events):
            pad = declare(pad, declared).after
        assert (pad.seats, pad.current, pad.last_turns) == (real.seats, real.current, real.last_turns)
        assert pad.turn.total == real.turn.total
        assert real.turn.roll or pad.turn.offer == real.turn.offer
    assert pad.winners == real.winners


def play_typing_totals(rules, seed):
    rng = Random(seed)
    real = pad = new_game(rules, [False] * 2)
    while not real.over:
        move = rng.choice(legal_moves(real))
        real, events = apply(real, move, tuple(rng.choices(range(1, 7), k=dice_needed(real, move))))
        for ended in (event for event in events if isinstance(event, TurnEnded)):
            typed = DeclaredTotal(ended.banked) if ended.banked else DeclaredFarkle()
            pad = declare(pad, DeclaredKeep(ended.roll) if ended.ending is Ending.ALL_ALIKE else typed).after
    assert (pad.seats, pad.winners) == (real.seats, real.winners)


@pytest.mark.parametrize("name", PRESETS)
def test_a_real_game_entered_by_dice_or_by_totals_ends_the_same_under_each_preset(name):
    for seed in range(3):
        play_side_by_side(PRESETS[name], 2 + seed, seed)
        play_typing_totals(PRESETS[name], seed)


@given(rule_sets(highest_target=5_000), st.integers(2, 8), st.integers(0, 2**32))
def test_a_real_game_entered_by_dice_ends_the_same_under_any_house_rules(rules, seats, seed):
    assume(is_playable(rules))
    play_side_by_side(rules, seats, seed)


def totals_by_search(game, dice, most):
    """Every total up to `most` that some rolls let a real game bank, with `dice` to roll."""

    @cache
    def search(total, count):
        found = set()
        for roll in (roll for roll, _ in rolls(count) if not game.rules.wins_outright(roll)):
            rolled = replace(game, turn=Turn(roll, 1, total))
            for move in legal_moves(rolled) if rolled.keeps else ():
                keep = rolled.keep_of(move.keep)
                if (reached := total + keep.points) <= most:
                    found |= {reached} if isinstance(move, Bank) else search(reached, rolled.dice_after(keep))
        return found

    return search(game.turn.total, dice)


def is_accepted(game, total):
    try:
        return bool(declare(game, DeclaredTotal(total)))
    except IllegalMove:
        return False


SPARSE = CLASSIC.with_values({"single_five": 0, "single_one": 400, "three_threes": 350})


@pytest.mark.parametrize(
    "rules",
    [
        *(PRESETS[name] for name in ("classic", "zilch", "diez mil")),
        replace(PRESETS["cinq mille"], target=1_000),
        replace(SPARSE, confirm=True),
        replace(SPARSE, must_roll_hot_dice=True, opening=500, dice=5),
        replace(SPARSE, confirm=True, exact_finish=True, target=1_000, opening=2_000),
        replace(CLASSIC, scoring=FIVES_ONLY, must_roll_hot_dice=True),
    ],
)
@pytest.mark.slow
def test_a_typed_total_is_taken_just_if_some_rolls_give_it(rules):
    start = new_game(rules, [False, False])
    in_mid_turn = declare(start, DeclaredKeep((5, 5, 5))).after
    for game, dice in ((start, rules.dice), (in_mid_turn, rules.dice - 3)):
        accepted = {total for total in range(0, 1_501, 25) if is_accepted(game, total)}
        assert accepted == totals_by_search(game, dice, 1_500)


@pytest.mark.parametrize(
    ("rules", "total", "cause"),
    [
        (CLASSIC, 125, "multiple of 50, and 125 is not"),
        (CLASSIC, 100_050, "100,000 at most"),
        (SPARSE, 150, "cannot end on 150"),
        (PRESETS["boxed"], 450, "450 is below the opening of 500"),
        (PRESETS["zilch"], 250, "250 is below the least bank of 300"),
        (PRESETS["cinq mille"], 5_050, "you need exactly 5,000"),
    ],
)
def test_a_refused_total_names_the_cause(rules, total, cause):
    with pytest.raises(IllegalMove, match=cause):
        declare(new_game(rules, [False, False]), DeclaredTotal(total))


@pytest.mark.parametrize(
    ("rules", "keep", "cause"),
    [
        (CLASSIC, DeclaredKeep(()), "Tap at least one"),
        (CLASSIC, DeclaredKeep((4, 1, 2, 4)), "these do not: 2 4 4"),
        (PRESETS["diez mil"], DeclaredKeep((1,) * 6), "only 5 dice"),
        (PRESETS["boxed"], DeclaredKeep((1,), banks=True), "need 500 to bank and have 100"),
        (replace(CLASSIC, must_roll_hot_dice=True), DeclaredKeep((1, 2, 3, 4, 5, 6), banks=True), "must be rolled"),
        (replace(CLASSIC, confirm=True), DeclaredKeep((4, 4, 4), banks=True), "must be confirmed"),
        (replace(CLASSIC, exact_finish=True, target=1_000), DeclaredKeep((1, 1, 1, 5)), "would pass the target"),
    ],
)
def test_a_refused_keep_names_the_cause(rules, keep, cause):
    with pytest.raises(IllegalMove, match=cause):
        declare(new_game(rules, [False, False]), keep)


def test_piggyback_follows_tapped_dice_but_not_a_typed_total():
    game = Game(replace(CLASSIC, piggyback=True), (Seat(), Seat()), 0)
    assert declare(game, DeclaredKeep((4, 4, 4), banks=True)).after.turn.offer.dice == 3
    with pytest.raises(IllegalMove, match="nothing to piggyback"):
        declare(declare(game, DeclaredTotal(400)).after, DeclaredPiggyback())


def test_a_real_game_takes_no_declared_move_and_no_unseen_die():
    for text in ("total 500", "farkle"):
        with pytest.raises(ValueError, match="not a move"):
            read_move(text)
    with pytest.raises(ValueError, match="takes 6 dice"):
        apply(new_game(CLASSIC, [False]), Roll(), (0, 0, 0, 1, 1, 1))
