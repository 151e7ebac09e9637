"""A knockout's table size, and what happens at a table of five to eight."""

from dataclasses import replace

import pytest

from farkle_bot.engine.presets import CLASSIC
from farkle_bot.league.brackets import AUTOMATIC
from farkle_bot.model.tournament import Outcome, Phase
from tests.harness.books import counted
from tests.harness.knockout import Knockout


def seats(knockout):
    return [[len(pairing.players) for pairing in tables] for tables in knockout.state.rounds]


async def one_table(server, players=5):
    knockout = await Knockout.begin(server, players, size=AUTOMATIC)
    [match] = knockout.open_games()
    return knockout, match


async def withdraw(server, knockout, person):
    await server.press(person, "Withdraw", (await knockout.press(person, "Withdraw")).response)


@pytest.mark.parametrize(
    ("players", "promised", "played"), [(5, "1 game · 1 round", [[5]]), (10, "4 games · 2 rounds", [[4, 3, 3], [3]])]
)
async def test_the_size_suits_those_who_came_as_the_sheet_said(server, players, promised, played):
    knockout = await Knockout.open(server, players, size=AUTOMATIC)
    assert promised in knockout.text
    await knockout.press(server.ann, "Start")
    winner = await knockout.finish()
    assert seats(knockout) == played
    assert knockout.state.champion == knockout.state.number_of(winner.id)


async def test_the_organiser_can_choose_a_size_and_go_back_to_automatic(server):
    knockout = await Knockout.open(server, 9, size=8)
    assert "3 games · 2 rounds" in knockout.text
    await server.ann.select(knockout.message, [str(AUTOMATIC)])
    assert "4 games · 2 rounds" in knockout.text


async def test_whoever_leaves_a_big_table_is_out_and_the_others_play_on(server):
    knockout, match = await one_table(server, 8)
    *_, leaver, withdrawer = knockout.seated(match)
    await server.slash(leaver, "leave", knockout.channel_of(match))
    await withdraw(server, knockout, withdrawer)
    await server.wait(31)
    assert "6 of 8 still in" in knockout.text
    assert knockout.text.count("~~") == 4
    winner = await knockout.finish()
    assert knockout.state.champion == knockout.state.number_of(winner.id)
    assert len(counted(server)) == 6


async def test_the_only_one_who_comes_to_the_only_table_gets_no_title(server):
    knockout, match = await one_table(server)
    await knockout.turn(match, "223346")
    await server.wait(4 * 181)
    await knockout.finish()
    assert knockout.state.rounds[0][0].outcome is Outcome.WALKOVER
    assert (knockout.state.phase, knockout.state.champion, counted(server)) == (Phase.FINISHED, None, set())


async def test_a_withdrawal_does_not_put_a_no_show_through(server):
    knockout, match = await one_table(server)
    await withdraw(server, knockout, knockout.seated(match)[-1])
    await server.wait(7 * 181)
    assert knockout.state.rounds[0][0].outcome is Outcome.NO_SHOW


async def test_a_draw_at_a_big_table_is_rolled_off_among_its_leaders_alone(server):
    server.configure(rules=replace(CLASSIC, rounds=1))
    knockout = Knockout(server, server.channel)
    knockout.people = {each.id: each for each in (server.ann, *(server.member(f"P{number}") for number in range(5)))}
    await server.slash(server.ann, "tournament")
    for person in list(knockout.people.values())[1:]:
        await knockout.press(person, "Join")
    await knockout.press(server.ann, "Start")
    [match] = knockout.open_games()
    leaders = [await knockout.win(match) for _ in range(3)]
    for _ in range(3):
        await knockout.turn(match, "223346")
    assert knockout.state.champion in [knockout.state.number_of(each.id) for each in leaders]
    assert "1,000 · roll-off" in knockout.text


async def test_voiding_the_only_game_takes_the_title(server):
    knockout, match = await one_table(server)
    await knockout.finish()
    await server.slash(server.mod, "void", game=match.id)
    assert knockout.state.champion is None
    assert "cannot be champion" in knockout.text
