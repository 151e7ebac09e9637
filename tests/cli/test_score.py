import pytest
from click.testing import CliRunner

from farkle_bot.cli import main


def score(*arguments):
    return CliRunner().invoke(main, ["score", *arguments])


def test_a_line_for_each_keep():
    result = score("11155", "12", "1 1 1 1", "2,2,2,2,3,3")
    assert (result.exit_code, result.stdout) == (0, "1100\n-\n2000\n-\n")


@pytest.mark.parametrize(("rules", "points"), [("Modern", "-"), ("kingdom come", "550"), ("fk-1j34ab", "-")])
def test_rules_by_name_or_code(rules, points):
    assert score("--rules", rules, "123455").stdout == f"{points}\n"


@pytest.mark.parametrize(("arguments", "cause"), [(["15", "17"], "'17': Dice"), (["--rules", "x", "1"], "classic")])
def test_bad_input_is_one_line_and_no_partial_output(arguments, cause):
    result = score(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
