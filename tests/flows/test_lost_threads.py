"""Deleting a table's thread gains nobody anything: the same game carries on in the tournament's channel."""

import pytest

from farkle_bot.model import timing
from farkle_bot.model.tournament import Outcome, Place
from farkle_bot.play.tournaments import CHECK_EVERY
from farkle_bot.store import games, tournaments
from tests.harness import books
from tests.harness.faults import CHANNEL_EDIT, stall_next
from tests.harness.knockout import Knockout
from tests.harness.messages import text


async def delete_thread(server, match):
    server.env.backend.delete_channel(match.location.channel_id)
    await server.env.settle()


@pytest.mark.parametrize("keep", ["1", None], ids=["100-0", "0-0"])
async def test_the_final_carries_on_in_the_channel_with_its_scores_and_dice(server, keep):
    knockout = await Knockout.begin(server, 3)
    await knockout.win(*knockout.open_games())
    await knockout.turn(*knockout.open_games(), "123346" if keep else "223346", keep)
    [before] = knockout.open_games()

    await delete_thread(server, before)

    [after] = knockout.open_games()
    assert (after.id, after.game, after.dice.seed, after.dice.anchor) == (
        before.id,
        before.game,
        before.dice.seed,
        before.dice.anchor,
    )
    assert server.board_text() == server.expected_board_text()
    assert server.pinged_by("table is ready")[-1] == {player.user_id for player in before.players}
    assert len(server.messages_saying("table is ready")) == 1
    assert "playing here" in knockout.text
    assert f"{(await knockout.win(after)).name} is the champion!" in knockout.text
    assert server.match().is_ranked


async def test_two_tables_without_threads_take_turns_through_a_restart(server):
    knockout = await Knockout.begin(server, 4)
    first, second = knockout.open_games()
    await knockout.turn(second, "123346", "1")
    before = server.query(games.load, second.id)
    await delete_thread(server, first)
    await delete_thread(server, second)
    await server.restart(60)

    await knockout.win(first)

    assert (server.match().id, server.match().game) == (second.id, before.game)
    assert f"{(await knockout.finish()).name} is the champion!" in knockout.text


async def test_holding_the_channel_for_a_week_does_not_undo_the_game(server):
    knockout = await Knockout.begin(server, 3)
    [match] = knockout.open_games()
    await knockout.turn(match, "123346", "1")
    server.configure(timer=0)
    await server.start(server.bob, server.cat)
    await delete_thread(server, match)

    await server.jump(timing.EXPIRY - 3_600)
    await server.turn(server.bob, "223346")
    await server.jump(7_200)
    await server.wait(CHECK_EVERY)

    assert server.query(games.load, match.id).is_open


async def test_a_late_failure_in_the_old_thread_does_not_stop_the_moved_game(server, monkeypatch):
    knockout = await Knockout.begin(server, 3)
    [match] = knockout.open_games()
    await server.restart()  # With no click's token, the board is edited through its channel.
    gate = stall_next(server, monkeypatch, CHANNEL_EDIT)
    await server.wait(match.timer.seconds - 1)
    await delete_thread(server, match)

    gate.set()
    await server.env.settle()

    assert f"{(await knockout.finish()).name} is the champion!" in knockout.text


async def test_a_table_that_an_earlier_release_stored_as_interrupted_is_still_drawn(server):
    knockout = await Knockout.begin(server, 3)
    await knockout.win(*knockout.open_games())
    stored = knockout.state.pairing(Place(0, 0)).but(outcome=Outcome.INTERRUPTED)
    server.query(tournaments.change, knockout.state.id, lambda now: now.with_pairing(Place(0, 0), stored))
    await server.restart()
    await knockout.finish()
    assert "interrupted" in knockout.text


async def test_a_board_left_in_a_thread_that_refuses_edits_takes_no_move(server):
    knockout = await Knockout.begin(server, 3)
    [match] = knockout.open_games()
    thread = next(each for each in server.channel.threads if each.id == match.location.channel_id)
    left_behind = server.message(match.location.messages.board_id, thread)
    await server.restart()  # With no click's token, the board is edited through its channel.
    server.env.inject_error(*CHANNEL_EDIT, status=403, code=50013)
    await server.wait(match.timer.seconds)
    await server.jump(timing.IDLE)
    await server.wait(CHECK_EVERY)

    player = knockout.people[match.player_up.user_id]
    answer = await server.press(player, "Roll", left_behind)

    assert (server.match().id, server.match().thrown) == (match.id, False)
    assert str(server.match().location.messages.board_id) in text(answer)
    books.assert_one_live_board(server)
