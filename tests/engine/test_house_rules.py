"""The rules from abroad: five dice, an exact finish, confirming, all alike and the open final round."""

from itertools import combinations

import pytest

from farkle_bot.ai.levels import Level
from farkle_bot.engine.codes import read_code, write_code
from farkle_bot.engine.errors import BadInput, IllegalMove
from farkle_bot.engine.fields import FIELDS, AllAlike
from farkle_bot.engine.game import legal_moves
from farkle_bot.engine.log import replay
from farkle_bot.engine.moves import Bank, Ending, Resign, Roll, Timeout
from farkle_bot.engine.odds import farkle_chance
from farkle_bot.engine.parsing import parse_rules
from farkle_bot.engine.playable import check_playable
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.ranges import Times
from farkle_bot.engine.rules import AMOUNTS, COMBINATIONS
from farkle_bot.engine.turns import apply
from tests.ai import games
from tests.engine.test_turns import FARKLE, HUNDRED, THOUSAND, play, scores, table
from tests.slow import slow

OPTIONS = {
    "dice": 5,
    "exact_finish": True,
    "confirm": True,
    "all_alike_wins": AllAlike.ANY,
    "open_final_round": True,
    "full_house": Times(1, 250),
    "four_of_a_kind": Times(1, 1_000),
    "opening": 500,
    "least_bank": 300,
    "farkle_penalty": 500,
    "final_round": False,
    "must_roll_hot_dice": True,
    "piggyback": True,
    "rounds": 2,
}
CLASHES = [
    {"exact_finish", "rounds"},
    *({"open_final_round", other} for other in ("exact_finish", "final_round", "rounds")),
]

EACH_OPTION_ONCE = [
    {"dice", "farkle_penalty"},
    {"exact_finish", "confirm"},
    {"all_alike_wins", "open_final_round"},
    {"full_house", "final_round"},
    {"four_of_a_kind", "must_roll_hot_dice"},
    {"opening", "least_bank"},
    {"piggyback", "rounds"},
]
PAIRS = [pair if set(pair) in CLASHES + EACH_OPTION_ONCE else slow(pair) for pair in combinations(OPTIONS, 2)]


@pytest.mark.parametrize("pair", PAIRS, ids="+".join)
def test_every_pair_of_options_is_refused_or_played_to_the_end_by_every_level(pair):
    rules = CLASSIC.with_values({"target": 1_000} | {name: OPTIONS[name] for name in pair})
    assert read_code(write_code(rules)) == rules
    if set(pair) in CLASHES:
        with pytest.raises(BadInput):
            check_playable(rules)
        return
    solution = games.solved(check_playable(rules))
    for seed, levels in enumerate([list(Level), [Level.PERFECT, Level.HARD], [Level.MEDIUM], [Level.HARD]]):
        steps = list(replay(games.play(rules, levels, seed, solution)))
        assert steps[-1].after.winners
        assert all(played.step.move in legal_moves(played.before) for played in steps)


def test_five_dice_come_back_as_five_and_are_offered_as_five():
    game = play(table(dice=5, piggyback=True), "roll: 11155", "roll 11155: 55511", "bank 11555")
    assert (scores(game), game.turn.offer.dice) == ([1_800, 0], 5)


def test_a_keep_past_the_target_is_refused_and_a_roll_with_no_other_is_a_farkle():
    game = play(table(scores=[9_900], exact_finish=True), "roll: 152346")
    with pytest.raises(IllegalMove, match="exactly 100"):
        apply(game, Bank((1, 5)))
    assert play(game, "roll 5: 12346").previous.ending is Ending.FARKLE
    assert farkle_chance(game.rules, 1, room=50) == pytest.approx(5 / 6)


@pytest.mark.parametrize("move", [Bank((2, 2, 2)), Roll((2, 2, 2)), Timeout()])
def test_landing_wins_at_once_whatever_else_the_rules_ask(move):
    game = play(table(scores=[9_800, 9_950], exact_finish=True, least_bank=500, confirm=True), "roll: 222346")
    assert apply(game, move)[0].winners == (0,)


@pytest.mark.parametrize(
    ("roll", "banks"),
    [
        ("111234", ["11", "1"]),
        ("222346", []),
        ("222156", ["15", "1", "5"]),
        ("115523", ["1155", "115", "11", "155", "15", "55", "1", "5"]),
    ],
)
def test_a_combination_must_be_confirmed(roll, banks):
    game = play(table(confirm=True), f"roll: {roll}")
    assert {"".join(map(str, move.keep)) for move in legal_moves(game) if isinstance(move, Bank)} == set(banks)


def test_a_timeout_banks_only_what_needs_no_confirming():
    assert scores(play(table(confirm=True), "roll: 444523", "timeout")) == [50, 0]


@pytest.mark.parametrize(
    ("which", "steps", "wins"),
    [
        (AllAlike.ANY, ["roll: 33333"], True),
        (AllAlike.ONES, ["roll: 33333"], False),
        (AllAlike.ONES, ["roll: 11155", "roll 11155: 11111"], True),
        (AllAlike.ANY, ["roll: 12346", "roll 1: 3333"], False),
    ],
)
def test_all_the_dice_alike_win_from_behind(which, steps, wins):
    game = play(table(scores=[0, 9_000], dice=5, all_alike_wins=which), *steps)
    assert game.winners == ((0,) if wins else None)


def test_passing_the_leader_gives_everyone_another_turn_until_play_comes_back():
    game = play(table(3, scores=[9_900, 9_500, 0], open_final_round=True), *HUNDRED, *THOUSAND, FARKLE)
    assert (game.current, game.over) == (0, False)
    assert play(game, FARKLE).winners == (1,)
    again = play(game, *THOUSAND, FARKLE)
    assert (again.current, play(again, FARKLE).winners) == (2, (0,))


def test_a_tie_does_not_reopen_the_final_round():
    assert play(table(scores=[9_900, 9_900], open_final_round=True), *HUNDRED, *HUNDRED).winners == (0, 1)


def test_an_open_final_round_ends_when_it_comes_to_whoever_leads_after_a_resignation():
    game = play(table(3, scores=[9_900, 9_500, 0], open_final_round=True), *HUNDRED, *THOUSAND)
    assert play(apply(game, Resign(1))[0], FARKLE).winners == (0,)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Зонк", "zonk"),
        ("MACKE", "zehntausend"),
        ("Diez-Mil", "diez mil"),
        ("le 5000", "cinq mille"),
        ("Tysiąc", "tysiac"),
    ],
)
def test_presets_are_found_by_their_local_names(typed, name):
    assert parse_rules(typed) == PRESETS[name]


def test_the_longest_code_fits_a_command_option():
    """Only `final_round` is left as it is: some base preset has either value."""
    unusual = dict.fromkeys(COMBINATIONS, 450) | dict.fromkeys(AMOUNTS, 1_150) | {"dice": 5, "rounds": 7}
    switches = {name: True for name, usual in CLASSIC.values().items() if usual is False}
    rules = CLASSIC.with_values(unusual | switches | {"all_alike_wins": AllAlike.ONES})
    assert [name for name in FIELDS if rules.values()[name] == CLASSIC.values()[name]] == ["final_round"]
    assert (len(write_code(rules)), read_code(write_code(rules))) == (100, rules)
