"""After a restore, dice that players may have seen win them nothing."""

import pytest

from farkle_bot.model.match import Status
from farkle_bot.store import daily as days
from farkle_bot.store.league import entries
from tests.flows.test_restoring import back_up, restore
from tests.harness import daily
from tests.harness.messages import text

NOTE = "these dice may be known"


@pytest.mark.parametrize("since", ["nothing", "a roll", "the end", "lost", "a roll and a restore"])
async def test_a_game_is_ranked_only_if_it_had_got_no_further(server, since):
    await server.start(server.ann, server.bob, rules="tavern", target="1000")
    backup = back_up(server)
    if "a roll" in since:
        await server.roll(server.ann, "111234")
    if since == "the end":
        await server.turn(server.ann, "111234", "111")
    if "a restore" in since:
        await restore(server, backup)

    await restore(server, backup, "lost" if since == "lost" else "restore")

    is_known = since != "nothing"
    await server.slash(server.ann, "board")
    assert (NOTE in server.board_text()) == is_known
    await server.turn(server.ann, "111234", "111")
    assert (server.match().status, NOTE in server.board_text()) == (Status.FINISHED, is_known)
    assert len(server.query(entries.of_game, server.match().id)) == (0 if is_known else 2)


async def test_a_daily_run_that_had_got_further_is_not_ranked(server):
    board = await daily.begin(server, server.ann)
    backup = back_up(server)
    await server.turn(server.ann, "111234", "111", board=board)
    await restore(server, backup)
    board = await daily.card(server, server.ann)
    for _ in range(10):
        await server.turn(server.ann, "223346", board=board)
    assert server.query(days.ranking, daily.today(server)) == []
    assert NOTE in text(await daily.card(server, server.ann))


@pytest.mark.parametrize("then", ["nothing", "an erasure", "a restore"])
async def test_a_daily_run_that_was_lost_gets_no_second_try(server, then):
    await daily.begin(server, server.bob)
    backup = back_up(server)
    await daily.begin(server, server.ann)
    if then == "an erasure":
        await server.erase(server.ann)
    elif then == "a restore":
        await restore(server, backup)
    await restore(server, backup)
    assert "You had today's run" in text(await server.press(server.ann, "Play", await daily.card(server, server.ann)))


async def test_a_day_that_began_after_the_backup_has_new_dice_and_can_be_played_again(server):
    await server.start(server.ann, server.bob)
    backup = back_up(server)
    await daily.begin(server, server.ann)
    await restore(server, backup)
    await daily.begin(server, server.ann)
    assert server.query(days.run_of, daily.today(server), server.ann.id)
