import json

import pytest
from click.testing import CliRunner

from farkle_bot.cli import main


def run(line):
    return CliRunner().invoke(main, line.split())


def test_solve_prints_json():
    report = json.loads(run("solve --rules Kingdom-Come --json").stdout)
    assert report["first_player_wins"] == pytest.approx(0.557117, abs=1e-6)
    assert report["points_per_turn"] == 564.43762
    assert report["estimate"] is False


def test_solve_prints_when_to_bank_and_owns_up_to_an_estimate():
    printed = run("solve --rules zilch --target 1k --opening off --set piggyback=on").stdout
    assert "estimate, because of piggyback" in printed
    start = next(line.split() for line in printed.splitlines() if line.split()[:2] == ["0", "0"])
    assert start[4] == "300"  # With two dice left: the least bank.
    assert start[-1] == "-"  # Six dice cannot farkle.


def test_arena_gives_win_rates_in_the_order_named():
    report = json.loads(run("arena easy HARD --games 100 --seed 1 --target 3000 --json").stdout)
    assert report["win_rates"][1] > 0.6
    assert sum(report["win_rates"]) == pytest.approx(1)
    assert all(low < rate < high for rate, (low, high) in zip(report["win_rates"], report["intervals"], strict=True))


def test_arena_prints_intervals():
    assert "95% interval" in run("arena perfect easy --games 1 --rules basic --target 1000").stdout


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("solve --target 50k", "Target must be"),
        ("solve --rules poker", "No rules go by that name"),
        ("solve --set dice=7", "6"),
        ("solve --set colour=red", "exact_finish"),
        ("solve --set confirm", "must be on | off"),
        ("arena hard easy --set exact_finish=on --set rounds=5", "An exact finish needs a target"),
        ("arena hard", "Name 2 to 8 levels"),
        ("arena hard genius", "'easy', 'medium', 'hard', 'perfect'"),
        ("arena hard easy --games 0", "--games"),
    ],
)
def test_bad_input_is_named(line, word):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert word in result.stderr


@pytest.mark.parametrize(("rules", "points"), [("FK-0J0MM0MGD", 474.14), ("zilch --target 1k", 623.017)])
def test_points_per_turn_heed_the_least_bank(rules, points):
    assert json.loads(run(f"solve --rules {rules} --json").stdout)["points_per_turn"] == pytest.approx(points, abs=5e-3)


def test_any_rule_can_be_set_and_the_penalty_is_exact():
    report = json.loads(run("solve --rules basic --set Target=1,500 --set farkle_penalty=500 --json").stdout)
    assert report["first_player_wins"] == pytest.approx(0.587753, abs=2e-6)
    assert report["estimate"] is False


def test_five_dice_have_five_columns():
    printed = run("solve --rules tavern --set dice=5 --target 2000").stdout
    assert "55.3099%" in printed
    assert len(next(line.split() for line in printed.splitlines() if line.split()[:2] == ["0", "0"])) == 3 + 5
