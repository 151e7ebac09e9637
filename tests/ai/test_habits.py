"""What the coach finds in a seat's play, and the positions that it makes."""

from dataclasses import replace
from random import Random

import pytest

from farkle_bot.ai.advice import choices
from farkle_bot.ai.choice import Mistake, choice_of, is_worse
from farkle_bot.ai.examine import examine, positions_for
from farkle_bot.ai.habits import Fault, Findings, Habit, Slip, diagnose, habits_in
from farkle_bot.ai.levels import Level
from farkle_bot.ai.review import review
from farkle_bot.engine.moves import Bank, Resign, Roll, Timeout
from farkle_bot.engine.presets import CLASSIC, PRESETS
from tests.ai import games, planted
from tests.slow import slow

PUSHES, AHEAD = Habit(Fault.PUSHES), Habit(Fault.PUSHES, ahead=True)
HABIT_NAMES = [name if name == "keeps every 5" else slow(name) for name in planted.PLANTED]


@pytest.mark.parametrize(
    ("roll", "scores", "played", "best", "habits"),
    [
        ("12234", (0, 0), Bank((1,)), Roll((1,)), [Habit(Fault.BANKS_EARLY), Habit(Fault.BANKS_EARLY, 4)]),
        (
            "15",
            (0, 1_000),
            Bank((1, 5)),
            Roll((1, 5)),
            [Habit(Fault.BANKS_EARLY), Habit(Fault.BANKS_EARLY, 6), Habit(Fault.BANKS_EARLY, behind=True)],
        ),
        ("123", (500, 0), Roll((1,)), Bank((1,)), [PUSHES, Habit(Fault.PUSHES, 2)]),
        ("123", (1_000, 0), Roll((1,)), Bank((1,)), [PUSHES, Habit(Fault.PUSHES, 2), AHEAD]),
        (
            "15236",
            (0, 0),
            Roll((1, 5)),
            Roll((1,)),
            [Habit(Fault.KEEPS_TOO_MUCH), Habit(Fault.KEEPS_TOO_MUCH, fives=True)],
        ),
        ("11236", (0, 0), Roll((1, 1)), Roll((1,)), [Habit(Fault.KEEPS_TOO_MUCH)]),
        ("11136", (0, 0), Roll((1,)), Roll((1, 1, 1)), [Habit(Fault.KEEPS_TOO_LITTLE)]),
    ],
)
def test_a_mistake_shows_its_fault_and_its_narrower_forms(roll, scores, played, best, habits):
    game = games.position(roll, scores=scores)
    options = choices(game, games.solved(CLASSIC))
    assert list(habits_in(Mistake(game, choice_of(game, options, played), choice_of(game, options, best)))) == habits


@pytest.mark.parametrize("name", HABIT_NAMES)
def test_a_planted_habit_is_named(name):
    script, habit = planted.PLANTED[name]
    assert diagnose(planted.findings(CLASSIC, range(6), script)).habit == habit


@pytest.mark.parametrize("slips", [slow(0), 0.05])
def test_perfect_is_not_accused_even_with_a_few_slips(slips):
    found = planted.findings(CLASSIC, range(6), None, 0, slips)
    assert (diagnose(found), any(game.slips for game in found)) == (None, bool(slips))


def game_with(*slips, chances=5):
    return Findings(50, tuple(Slip(0, *slip) for slip in slips), {PUSHES: chances, AHEAD: chances}, False)


def test_a_habit_needs_five_slips_in_three_games_and_a_fifth_of_its_chances():
    slip = (0.01, (PUSHES,))
    two, one = game_with(slip, slip), game_with(slip)
    assert diagnose([two, two, one]) == (PUSHES, 5, 15, pytest.approx(0.05 / 3))
    assert diagnose([two, one, one]) is None
    assert diagnose([game_with(*[slip] * 5), two]) is None
    assert diagnose([two, two, game_with(slip, chances=16)]) is None


@pytest.mark.parametrize(("elsewhere", "named"), [(0.004, AHEAD), (0.01, PUSHES)])
def test_a_narrower_habit_is_named_only_if_it_holds_most_of_the_cost(elsewhere, named):
    game = game_with(*[(0.01, (PUSHES, AHEAD))] * 2, (elsewhere, (PUSHES,)))
    assert diagnose([game] * 3).habit == named


@pytest.mark.parametrize("seats", [slow(1), 2, slow(3)])
def test_accuracy_is_the_same_as_in_a_review(seats):
    def interrupt(game):
        return {3: Timeout(), 8: Resign(0)}.get(game.turn_number) if game.turn.roll else None

    rules = replace(games.SHORT, piggyback=True)
    solution = games.solved(rules) if seats > 1 else None
    log = games.play(rules, [Level.EASY] * seats, 3, interrupt=interrupt)
    found = [examine(log, seat, solution) for seat in range(seats)]
    assert [(each.decisions, each.best_decisions) for each in found] == [
        (each.decisions, each.best_decisions) for each in review(log, solution).seats
    ]
    assert any(each.slips for each in found)


@pytest.mark.parametrize("name", HABIT_NAMES)
def test_positions_made_for_a_habit_tempt_it_and_some_tempt_its_opposite(name):
    _, habit = planted.PLANTED[name]

    def tempts(wanted, game, options):
        worse = (each for each in options if is_worse(game, each, options[0]))
        return any(wanted in habits_in(Mistake(game, each, options[0])) for each in worse)

    made = positions_for(habit, CLASSIC, games.solved(CLASSIC), Random(1), 6)
    assert sum(tempts(habit, *each) for each in made) >= 4
    assert all(tempts(habit, *each) or tempts(habit.opposite, *each) for each in made)
    assert all(options == choices(game, games.solved(CLASSIC)) for game, options in made)


@pytest.mark.parametrize("rules", [CLASSIC.for_a_run(1), slow(PRESETS["cinq mille"]), slow(CLASSIC.for_a_run(10))])
def test_positions_are_made_for_a_lone_player_too(rules):
    made = positions_for(PUSHES, rules, None, Random(1), 6)
    assert [(len(game.seats), game.rules) for game, _ in made] == [(1, rules)] * 6
