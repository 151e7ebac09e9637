"""A game counts only among those who came."""

import pytest

from tests.harness import books
from tests.harness.knockout import Knockout
from tests.harness.messages import text


def counted(server):
    books.assert_leaderboards_equal_a_rebuild(server)
    return {row[0] for row in server.query("SELECT name FROM entries JOIN named_members ON id = member")}


async def test_a_no_show_gives_no_win_and_no_achievement(server):
    await server.start(server.ann, server.bob)
    for _ in range(2):
        await server.turn(server.ann, "111234", "111")
        await server.restart()
        await server.wait(212)
    assert "No contest" in server.board_text()
    assert "Bob never rolled. It counts for nobody" in server.board_text()
    assert (counted(server), server.match().highlights.awards) == (set(), ())


@pytest.mark.parametrize("rolled", [True, False])
async def test_a_removed_player_is_shown_as_removed_and_loses_only_if_they_played(server, rolled):
    await server.start(server.ann, server.bob)
    await server.turn(server.ann, "111234", "111")
    if rolled:
        await server.roll(server.bob, "112346")
    await server.slash(server.mod, "remove")
    result = server.board_text()
    assert ("~~0 · Bob~~" in result, "Bob was removed" in result, "resigned" in result) == (True, True, False)
    assert counted(server) == ({"Ann", "Bob"} if rolled else set())


async def test_leaving_on_seeing_a_good_turn_is_still_a_loss(server):
    await server.start(server.ann, server.bob)
    await server.turn(server.ann, "111234", "111")
    await server.slash(server.bob, "leave")
    assert counted(server) == {"Ann", "Bob"}


async def test_the_others_play_on_for_their_ratings_when_one_leaves_before_the_first_die(server):
    await server.start(server.ann, server.bob, server.cat, rules="tavern", target="1000")
    await server.slash(server.cat, "leave")
    await server.turn(server.ann, "111234", "111")
    assert counted(server) == {"Ann", "Bob"}
    assert "counts only among the others" in server.board_text()
    assert "`1,020?`" in text(await server.slash(server.ann, "leaderboard", by="rating"))


async def test_computers_do_not_count_a_game_among_themselves(server):
    server.chance.first = 1
    await server.slash(server.ann, "start", computers=2)
    await server.wait(120)
    await server.slash(server.mod, "remove")
    assert (server.match().is_open, counted(server)) == (False, set())


async def test_a_no_show_who_outlasts_the_others_does_not_win(server):
    await server.start(server.cat, server.ann, server.bob)
    await server.wait(181)
    await server.turn(server.ann, "111234", "111")
    await server.roll(server.bob, "111234")
    for person in (server.ann, server.bob):
        await server.slash(person, "leave")
    assert ("No winner" in server.board_text(), "🏆" in server.board_text()) == (True, False)


async def test_a_table_to_which_nobody_came_is_no_walkover(server):
    knockout = await Knockout.begin(server, 3)
    table = knockout.channel_of(*knockout.open_games())
    await server.wait(3 * 181)
    assert "# No contest" in server.board_text(table)
