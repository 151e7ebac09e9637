"""A tournament outlives crashes, and whatever Discord does to its messages and threads."""

import asyncio
from itertools import count

import pytest

from farkle_bot.play import director
from farkle_bot.store import servers
from farkle_bot.store.database import Database, StorageTrouble
from farkle_bot.store.tournament import Cause, Outcome, Phase
from tests.harness.cups import Cup
from tests.harness.faults import CHANNEL_EDIT, CHANNEL_SEND, TOKEN_EDIT, stall_next

NEW_THREAD = ("POST", "/channels/*/threads")


def die_after_writes(monkeypatch, writes):
    """The director's task dies in place of its next write, and of every later one until the patch is undone."""
    real, made, deaths = Database.write, count(), []

    async def write(self, job, *args):
        if "_work_on" in asyncio.current_task().get_coro().__qualname__ and next(made) >= writes:
            deaths.append(job)
            raise asyncio.CancelledError
        return await real(self, job, *args)

    monkeypatch.setattr(Database, "write", write)
    return deaths


@pytest.mark.parametrize("writes", range(11))  # All that it makes from Start to champion.
async def test_a_crash_at_any_write_strands_nothing_and_plays_no_table_twice(world, monkeypatch, writes):
    cup = await Cup.open(world, 4)
    with monkeypatch.context() as patch:
        deaths = die_after_writes(patch, writes)
        await cup.press(world.ann, "Start")
        champion = None
        while not deaths:
            champion = await cup.win(cup.open_games()[0])

    await world.restart(down_for=600)
    champion = await cup.finish() or champion

    assert f"{champion.name} is the champion!" in cup.text
    assert world.query("SELECT status, count(*) FROM games") == [("finished", 3)]
    assert len(world.channel.threads) == 3
    assert all("your table is ready" in cup.said(thread) for thread in world.channel.threads)
    assert cup.state.wound_up


async def test_a_crash_after_cancelling_still_closes_the_games(world, monkeypatch):
    cup = await Cup.begin(world, 4)
    panel = await cup.ask_to_cancel(world.ann)
    with monkeypatch.context() as patch:
        die_after_writes(patch, 0)
        await world.press(world.ann, "Cancel", panel)
    assert cup.open_games()

    await world.restart()

    assert not cup.open_games()
    assert "cancelled" in cup.text


async def test_a_database_that_refuses_a_table_is_asked_again_at_the_next_sweep(world, monkeypatch):
    def refuse(*_):
        raise StorageTrouble

    cup = await Cup.open(world, 3)
    with monkeypatch.context() as patch:
        patch.setattr(director, "_open_game", refuse)
        await cup.press(world.ann, "Start")
    assert not cup.open_games()
    await world.wait(director.SWEEP)
    assert len(cup.open_games()) == len(world.channel.threads) == 1


async def test_cancelling_while_a_thread_is_being_made_opens_no_game(world, monkeypatch):
    cup = await Cup.open(world, 4)
    panel = await cup.ask_to_cancel(world.ann)
    gate = stall_next(world, monkeypatch, NEW_THREAD)
    await cup.press(world.ann, "Start")
    await world.press(world.ann, "Cancel", panel)

    gate.set()
    await world.env.settle()

    assert world.query("SELECT id FROM games") == []
    assert "cancelled" in cup.text


async def test_a_slow_edit_does_not_leave_the_sheet_behind(world, monkeypatch):
    cup = await Cup.open(world, 1)
    await cup.press(world.bob, "Join")
    gate = stall_next(world, monkeypatch, CHANNEL_EDIT)
    await cup.remove(world.ann, world.bob)
    await cup.press(world.cat, "Join")

    gate.set()
    await world.env.settle()

    assert "Cat" in cup.text


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 160006)])
async def test_when_discord_refuses_a_thread_the_tables_move_to_the_channel(world, status, code):
    cup = await Cup.open(world, 4)
    world.env.inject_error(*NEW_THREAD, status=status, code=code, times=None)
    await cup.press(world.ann, "Start")
    assert [match.channel_id for match in cup.open_games()] == [world.channel.id]
    assert f"{(await cup.finish()).name} is the champion!" in cup.text
    assert sum(request.path.endswith("/threads") for request in world.env.http_requests) == 1


async def test_a_passing_failure_delays_one_table_and_no_other(world):
    cup = await Cup.open(world, 4)
    world.env.inject_error(*NEW_THREAD, status=500, code=0)
    await cup.press(world.ann, "Start")
    assert len(cup.open_games()) == 1
    await world.wait(director.SWEEP)
    assert len(cup.open_games()) == len(world.channel.threads) == 2


async def test_a_deleted_bracket_comes_back(world):
    cup = await Cup.begin(world, 4)
    await world.mod.delete(cup.message)
    winner = await cup.win(cup.open_games()[0])
    assert f"**{winner.name}** beat" in cup.text


async def test_a_name_that_the_servers_filter_refuses_is_left_out(world):
    cup = await Cup.begin(world, 4)
    world.env.inject_error("PATCH", f"/channels/{world.channel.id}/messages/*", status=400, code=200000)
    await cup.win(cup.open_games()[0])
    assert "beat Player " in cup.text
    assert "Ann" not in cup.text


async def test_a_thread_deleted_before_any_throw_moves_its_table_to_the_channel(world):
    cup = await Cup.begin(world, 3)
    [before] = cup.open_games()
    world.env.backend.delete_channel(before.channel_id)
    await world.env.settle()
    [after] = cup.open_games()
    assert (after.channel_id, after.players) == (world.channel.id, before.players)


async def test_a_thread_deleted_in_mid_game_sends_the_leader_through(world):
    cup = await Cup.begin(world, 3)
    [match] = cup.open_games()
    await cup.turn(match, "223346")
    leader = await cup.turn(match, "123346", "1")

    world.env.backend.delete_channel(match.channel_id)
    await world.env.settle()

    assert "100–0 · interrupted" in cup.text
    assert leader in cup.seated(*cup.open_games())


async def test_a_locked_thread_holds_the_bracket_up_for_a_quarter_of_an_hour_and_no_more(world):
    cup = await Cup.begin(world, 3)
    [match] = cup.open_games()
    await cup.turn(match, "123346", "1")
    for method in (CHANNEL_EDIT[0], CHANNEL_SEND[0]):
        world.env.inject_error(method, f"/channels/{match.channel_id}/*", status=403, code=160005, times=None)
    world.env.inject_error(*TOKEN_EDIT, status=403, code=160005)

    await world.wait(181 + director.SWEEP)
    assert "paused" in cup.text
    await world.wait(900)

    assert cup.state.rounds[0][0].outcome is Outcome.INTERRUPTED
    assert len(cup.state.rounds) == 2


@pytest.mark.parametrize("loss", ["deleted", "deleted while down", "bot removed"])
async def test_losing_the_channel_ends_the_tournament_and_all_requests(world, loss):
    cup = await Cup.begin(world, 4)
    if loss == "deleted":
        world.env.backend.delete_channel(world.channel.id)
    elif loss == "bot removed":
        world.query(servers.mark_removed, world.guild.id, world.clock.now())
    else:
        world.env.inject_error("*", "/channels/*", status=404, code=10003, times=None)
        await world.restart()
    await world.env.settle()
    await world.wait(director.SWEEP)
    requests = len(world.env.http_requests)

    await world.wait(600)

    assert (cup.state.phase, cup.state.cause, cup.state.wound_up) == (Phase.CANCELLED, Cause.CHANNEL_LOST, True)
    assert not cup.open_games()
    assert len(world.env.http_requests) == requests


async def test_a_quiet_tournament_costs_no_requests(world):
    await Cup.open(world, 3)
    requests = len(world.env.http_requests)
    await world.wait(10 * director.SWEEP)
    assert len(world.env.http_requests) == requests
