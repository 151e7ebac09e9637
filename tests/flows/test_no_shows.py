"""A game counts only among those who came."""

from tests.harness.books import counted
from tests.harness.knockout import Knockout
from tests.harness.messages import text


async def test_the_others_play_on_for_their_ratings_when_one_leaves_before_the_first_die(server):
    await server.start(server.ann, server.bob, server.cat, rules="tavern", target="1000")
    await server.slash(server.cat, "leave")
    await server.turn(server.ann, "111234", "111")
    assert counted(server) == {"Ann", "Bob"}
    assert "counts only among the others" in server.board_text()
    assert "`1,020?`" in text(await server.slash(server.ann, "leaderboard", by="rating"))


async def test_a_table_to_which_nobody_came_is_no_walkover(server):
    knockout = await Knockout.begin(server, 3)
    table = knockout.channel_of(*knockout.open_games())
    await server.wait(3 * 181)
    assert "# No contest" in server.board_text(table)
