"""A tournament outlives crashes, and whatever Discord does to its messages and threads."""

import asyncio
from itertools import count

import pytest

from farkle_bot.delivery.tournament_jobs import TournamentJobs
from farkle_bot.model.knockout import cancel
from farkle_bot.model.refusals import Why
from farkle_bot.model.tournament import Cause, Outcome, Phase
from farkle_bot.play import tournaments
from farkle_bot.store import posted, servers
from farkle_bot.store import tournaments as stored
from farkle_bot.store.database import Database, StorageTrouble
from tests.harness.faults import CHANNEL_EDIT, CHANNEL_SEND, TOKEN_EDIT, stall_next
from tests.harness.knockout import Knockout
from tests.slow import slow_except

NEW_THREAD = ("POST", "/channels/*/threads")


def die_after_writes(monkeypatch, writes):
    """A tournament's task dies in place of its next write, and of every later one until the patch is undone."""
    real, made, deaths = Database.submit, count(), []

    async def submit(self, job, *, synced):
        if "Scheduler." in asyncio.current_task().get_coro().__qualname__ and next(made) >= writes:
            deaths.append(job)
            raise asyncio.CancelledError
        return await real(self, job, synced=synced)

    monkeypatch.setattr(Database, "submit", submit)
    return deaths


@pytest.mark.parametrize("writes", slow_except(range(22), 4, 10))  # They span Start to champion.
async def test_a_crash_at_any_write_strands_nothing_and_plays_no_table_twice(server, monkeypatch, writes):
    knockout = await Knockout.open(server, 4)
    with monkeypatch.context() as patch:
        deaths = die_after_writes(patch, writes)
        await knockout.press(server.ann, "Start")
        champion = None
        while not deaths:
            champion = await knockout.win(knockout.open_games()[0])

    await server.restart(down_for=600)
    champion = await knockout.finish() or champion

    assert f"{champion.name} is the champion!" in knockout.text
    assert server.query("SELECT status, count(*) FROM games") == [("finished", 3)]
    assert len(server.channel.threads) == 3
    assert all("your table is ready" in knockout.said(thread) for thread in server.channel.threads)
    assert knockout.state.wound_up


async def test_a_crash_after_cancelling_still_closes_the_games(server):
    knockout = await Knockout.begin(server, 4)
    server.query(stored.change, knockout.state.id, lambda now: cancel(now, Cause.ORGANISER))

    await server.restart()

    assert not knockout.open_games()
    assert "cancelled" in knockout.text


async def test_a_database_that_refuses_a_table_is_asked_again_at_the_next_sweep(server, monkeypatch):
    def refuse(*_):
        raise StorageTrouble(Why.DISK_FULL)

    knockout = await Knockout.open(server, 3)
    with monkeypatch.context() as patch:
        patch.setattr(tournaments, "_open_game", refuse)
        await knockout.press(server.ann, "Start")
    assert not knockout.open_games()
    await server.wait(tournaments.CHECK_EVERY)
    assert len(knockout.open_games()) == len(server.channel.threads) == 1


async def test_cancelling_while_a_thread_is_being_made_opens_no_game(server, monkeypatch):
    knockout = await Knockout.open(server, 4)
    panel = await knockout.ask_to_cancel(server.mod)
    gate = stall_next(server, monkeypatch, NEW_THREAD)
    await knockout.press(server.ann, "Start")
    await server.press(server.mod, "Cancel", panel)

    gate.set()
    await server.env.settle()

    assert server.query("SELECT id FROM games") == []
    assert "cancelled" in knockout.text


async def test_a_thread_that_is_slow_to_come_holds_up_neither_the_bracket_nor_cancelling(server, monkeypatch):
    knockout = await Knockout.begin(server, 8)
    panel = await knockout.ask_to_cancel(server.mod)
    *firsts, last = knockout.open_games()
    for match in firsts:
        await knockout.win(match)
    made, real = count(), TournamentJobs._open_thread

    async def second_is_slow(*args):
        if next(made):
            await server.env.external_wait(asyncio.Event().wait(), reason="a long 429")
        return await real(*args)

    monkeypatch.setattr(TournamentJobs, "_open_thread", second_is_slow)
    await knockout.win(last)
    [semi_final] = knockout.open_games()
    assert "Semi-finals" in knockout.text
    assert "your table is ready" in knockout.said(knockout.channel_of(semi_final))

    await server.press(server.mod, "Cancel", panel)

    assert not knockout.open_games()
    assert "cancelled" in knockout.text
    assert server.query("SELECT count(DISTINCT game_id) FROM entries") == [(4,)]


async def test_a_slow_call_holds_up_no_other_table(server, monkeypatch):
    knockout = await Knockout.open(server, 4)
    gate = stall_next(server, monkeypatch, CHANNEL_SEND)
    await knockout.press(server.ann, "Start")
    assert ["your table is ready" in knockout.said(each) for each in server.channel.threads] == [False, True]
    gate.set()
    await server.env.settle()
    assert len(server.pinged_by("your table is ready")) == 2


async def test_a_call_is_remembered_for_as_long_as_its_tournament_lasts(server):
    knockout = await Knockout.begin(server, 3)
    now = server.clock.now()
    for day in range(1, 21):
        server.query(posted.mark_done, server.guild.id, f"news {day}", now + day * 86_400)

    def calls_kept():
        server.query(posted.forget_old, server.shards, now + 21 * 86_400)
        return [key for key in server.query(posted.done_in, server.guild.id) if key.startswith("call")]

    assert calls_kept()
    await knockout.finish()
    assert not calls_kept()


async def test_a_slow_edit_does_not_leave_the_sheet_behind(server, monkeypatch):
    knockout = await Knockout.open(server, 1)
    await knockout.press(server.bob, "Join")
    gate = stall_next(server, monkeypatch, TOKEN_EDIT)
    await knockout.remove(server.ann, server.bob)
    await knockout.press(server.cat, "Join")

    gate.set()
    await server.env.settle()

    assert "Cat" in knockout.text


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 160006)])
async def test_when_discord_refuses_a_thread_the_tables_move_to_the_channel(server, status, code):
    knockout = await Knockout.open(server, 4)
    server.env.inject_error(*NEW_THREAD, status=status, code=code, times=None)
    await knockout.press(server.ann, "Start")
    assert [match.location.channel_id for match in knockout.open_games()] == [server.channel.id]
    assert f"{(await knockout.finish()).name} is the champion!" in knockout.text
    assert sum(request.path.endswith("/threads") for request in server.env.http_requests) == 1


async def test_a_passing_failure_delays_one_table_and_no_other(server):
    knockout = await Knockout.open(server, 4)
    server.env.inject_error(*NEW_THREAD, status=500, code=0)
    await knockout.press(server.ann, "Start")
    assert knockout.state.rounds[0][1].game_id
    await server.wait(tournaments.CHECK_EVERY)
    assert len(knockout.open_games()) == len(server.channel.threads) == 2


async def test_a_failed_thread_is_asked_for_again_though_the_calendar_is_set_back(server):
    knockout = await Knockout.open(server, 4)
    server.env.inject_error(*NEW_THREAD, status=500, code=0, times=4)
    await knockout.press(server.ann, "Start")
    assert not knockout.open_games()
    clock = server.bot.services.clock
    clock.compare(clock.now() - 3_600, greatest_age=0)
    await server.wait(4 * tournaments.CHECK_EVERY)
    assert len(knockout.open_games()) == 2


async def test_a_deleted_bracket_comes_back(server):
    knockout = await Knockout.begin(server, 4)
    await server.mod.delete(knockout.message)
    winner = await knockout.win(knockout.open_games()[0])
    assert f"**{winner.name}** beat" in knockout.text


async def test_a_name_that_the_servers_filter_refuses_is_left_out(server):
    knockout = await Knockout.begin(server, 4)
    await server.restart()  # With no click's token, the bracket is edited through its channel.
    server.env.inject_error("PATCH", f"/channels/{server.channel.id}/messages/*", status=400, code=200000)
    await knockout.win(knockout.open_games()[0])
    assert "beat Player " in knockout.text
    assert "Ann" not in knockout.text


async def test_a_thread_deleted_before_any_throw_moves_its_table_to_the_channel(server):
    knockout = await Knockout.begin(server, 3)
    [before] = knockout.open_games()
    server.env.backend.delete_channel(before.location.channel_id)
    await server.env.settle()
    [after] = knockout.open_games()
    assert (after.location.channel_id, after.players) == (server.channel.id, before.players)


async def test_a_locked_thread_holds_the_bracket_up_for_a_quarter_of_an_hour_and_no_more(server):
    knockout = await Knockout.begin(server, 3)
    [match] = knockout.open_games()
    await knockout.turn(match, "123346", "1")
    for method in (CHANNEL_EDIT[0], CHANNEL_SEND[0]):
        server.env.inject_error(method, f"/channels/{match.location.channel_id}/*", status=403, code=160005, times=None)
    server.env.inject_error(*TOKEN_EDIT, status=403, code=160005)

    await server.wait(181 + tournaments.CHECK_EVERY)
    assert "paused" in knockout.text
    await server.wait(900)

    [moved] = knockout.open_games()
    assert (moved.id, moved.location.channel_id, moved.timer.paused) == (match.id, server.channel.id, None)
    await knockout.win(moved)
    assert knockout.state.rounds[0][0].outcome is Outcome.WON


@pytest.mark.parametrize("loss", ["deleted", "deleted while down", "bot removed"])
async def test_losing_the_channel_ends_the_tournament_and_all_requests(server, loss):
    knockout = await Knockout.begin(server, 4)
    if loss == "deleted":
        server.env.backend.delete_channel(server.channel.id)
    elif loss == "bot removed":
        server.query(servers.mark_removed, server.guild.id, server.clock.now())
    else:
        server.env.inject_error("*", "/channels/*", status=404, code=10003, times=None)
        await server.restart()
    await server.env.settle()
    await server.wait(tournaments.CHECK_EVERY)
    requests = len(server.env.http_requests)

    await server.wait(600)

    assert (knockout.state.phase, knockout.state.cause, knockout.state.wound_up) == (
        Phase.CANCELLED,
        Cause.CHANNEL_LOST,
        True,
    )
    assert not knockout.open_games()
    assert len(server.env.http_requests) == requests


async def test_a_quiet_tournament_costs_no_requests(server):
    await Knockout.open(server, 3)
    requests = len(server.env.http_requests)
    await server.wait(10 * tournaments.CHECK_EVERY)
    assert len(server.env.http_requests) == requests


async def test_a_table_whose_thread_goes_during_its_call_is_called_in_the_channel(server, monkeypatch):
    knockout = await Knockout.open(server, 3)
    gate = stall_next(server, monkeypatch, CHANNEL_SEND)
    await knockout.press(server.ann, "Start")
    server.env.backend.delete_channel(knockout.open_games()[0].location.channel_id)
    await server.env.settle()
    gate.set()
    await server.env.settle()
    assert "table is ready" in knockout.said()
