"""The bracket stays within Discord's limits, whoever plays."""

import pytest

from farkle_bot.model.timing import Moment
from farkle_bot.ui.tournament.bracket import round_card
from farkle_bot.ui.tournament.organising import controls
from farkle_bot.ui.tournament.screens import tournament_card
from tests.harness.payloads import walk
from tests.slow import slow_except
from tests.ui.states import signed_up, stages


def prose(view):
    return "".join(part.get("content", "") for part in walk({"components": view.to_components()}))


@pytest.mark.parametrize("size", slow_except([2, 3, 4, 5, 8], 2, 8))
@pytest.mark.parametrize("letter", slow_except(["*", "@", "🎲", "語", "W"], "@", "🎲"))
@pytest.mark.parametrize("players", slow_except([33, 64], 64))
def test_long_hostile_names_fit_at_every_stage(players, letter, size):
    for tournament in stages(signed_up([letter * 32] * players, size)):
        rounds = [round_card(tournament, number) for number in range(len(tournament.rounds))]
        for view in (tournament_card(tournament, Moment(0, 0)), controls(tournament), *rounds):
            parts = list(walk({"components": view.to_components()}))
            ids = [part["custom_id"] for part in parts if "custom_id" in part]
            text = prose(view)
            assert len(text.encode("utf-16-le")) <= 2 * 4_000
            assert len(text.encode()) <= 10_000
            assert all(1 <= len(part["options"]) <= 25 for part in parts if "options" in part)
            assert len(set(ids)) == len(ids)
            assert "@@" not in text


def test_a_full_field_of_ordinary_names_is_shown_whole():
    names = [f"Dice Roller Number {number:02}" for number in range(64)]
    sheet, first_round, *_ = stages(signed_up(names, 2))
    for tournament in (sheet, first_round):
        assert all(name in prose(tournament_card(tournament, Moment(0, 0))) for name in names)


def test_a_small_bracket_shows_every_round_and_a_big_one_leaves_the_first_to_buttons():
    for players, hidden in ((8, []), (64, ["Round 1", "Round 2"])):
        *_, ended = stages(signed_up([f"P{number}" for number in range(players)], 2))
        view = tournament_card(ended, Moment(0, 0))
        assert [part["label"] for part in walk({"components": view.to_components()}) if "label" in part] == hidden
        assert ("### Round 1" in prose(view)) == (not hidden)
        assert "### Semi-finals" in prose(view)


@pytest.mark.parametrize(("players", "size", "is_one_game"), [(8, 0, True), (9, 0, False), (4, 2, False)])
def test_the_sign_up_for_one_game_speaks_of_no_other_tables(players, size, is_one_game):
    said = prose(tournament_card(signed_up([f"P{number}" for number in range(players)], size), Moment(0, 0)))
    assert [words not in said for words in ("goes through", "one after another")] == [is_one_game] * 2
