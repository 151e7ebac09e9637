"""`/farkle leaderboard`, through the real bot."""

from tests.harness.messages import text


async def quick_win(world, winner, *losers, channel=None):
    await world.start(winner, *losers, channel=channel, rules="tavern", target="1000")
    await world.turn(winner, "111234", "111", world.board(channel))


async def test_a_result_is_on_the_leaderboard_once_after_a_restart(world):
    await quick_win(world, world.ann, world.bob)
    assert "**Ann**: rating 1,020 (+20) · 🏅 Off the mark" in world.board_text()
    assert "**Bob**: rating 980 (−20)" in world.board_text()

    await world.restart()
    shown = text(await world.slash(world.bob, "leaderboard"))

    assert "🥇 Ann · **1 win** in 1 game" in shown
    assert "**Bob** is **#2** of 2" in shown
