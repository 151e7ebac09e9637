"""An open table, from its card to its tally. The simulated Discord begins on Thursday 1 January 2026."""

import aiohttp
import pytest

from farkle_bot.model import open_table, timing
from farkle_bot.model.match import Status
from farkle_bot.model.tournament import Cause, Phase
from farkle_bot.store import games, nights
from tests.harness import faults
from tests.harness.evening import Evening
from tests.harness.messages import text


async def weekly(server, at="wednesday 20:00"):
    await server.slash(server.admin, "tournament", format="table", at=at, repeat="weekly")
    return Evening(server, server.channel)


async def wind_down(server):
    await server.jump(open_table.STAYS_OPEN)
    await server.wait(31)


async def test_a_weekly_night_takes_people_at_once_reminds_them_and_seats_them(server):
    evening = await weekly(server)
    evening.people = {each.id: each for each in (server.ann, server.bob, server.cat)}
    for user in (server.ann, server.bob, server.dan):
        await evening.press(user, "I'm in")
    await evening.press(server.dan, "I'm out")
    assert "already in" in text(await evening.press(server.ann, "I'm in"))
    await server.slash(server.admin, "settings", scoring="tavern", target="1000")
    assert ("Every week" in evening.text, "1,000" in evening.text) == (True, True)

    await server.jump_to("2026-01-07T19:50")
    assert server.pinged_by("⏰") == [{server.ann.id, server.bob.id}]
    await server.press(server.cat, "I'm in", server.channel.last_message)
    await server.restart(down_for=700)
    await server.wait(31)
    assert server.pinged_by(", your table is ready") == [set(evening.people)]
    await evening.finish()
    assert (server.match().is_ranked, "Ann · 1 win" in evening.text) == (True, True)

    await wind_down(server)
    assert (evening.state.phase, evening.state.champion) == (Phase.FINISHED, None)
    assert "Thanks for playing" in evening.text
    assert server.query(nights.in_server, server.guild.id)[0].empty == 0
    await server.jump_to("2026-01-13T20:00")
    assert "Nobody is in yet" in evening.text
    evening.assert_plain_words()


async def test_many_people_play_in_threads_and_a_latecomer_asks_at_the_smallest_table(server):
    evening = await Evening.begin(server, 9)
    assert (evening.sizes(), len(evening.channel.threads)) == ([5, 4], 2)
    assert sorted(map(len, server.pinged_by(", your table is ready"))) == [4, 5]
    assert all(f"<#{thread.id}>" in evening.text for thread in evening.channel.threads)
    assert len(server.messages_saying("is playing in")) == 1

    smaller = evening.open_games()[1]
    assert "asked for a seat" in text(await evening.press(server.bob, "Ask for a seat"))
    await server.press(evening.seated(smaller)[0], "Let them in", evening.channel_of(smaller).last_message)
    await server.wait(31)
    assert (evening.sizes(), "Bob" in evening.text) == ([5, 5], True)
    evening.assert_plain_words()


@pytest.mark.parametrize("is_foreseen", [True, False])
async def test_without_threads_the_first_eight_play_and_the_rest_are_told(server, is_foreseen):
    channel = server.channel_without("create_public_threads") if is_foreseen else server.channel
    server.env.inject_error("POST", "/channels/*/threads", status=403, code=50013, times=None)
    evening = await Evening.open(server, 10, channel)
    assert ("first 8 play" in evening.text, "No seat for now**\nPlayer8 · Player9" in evening.text) == (
        is_foreseen,
    ) * 2
    await evening.press(server.ann, "Start")
    *seated, ninth, tenth = evening.people.values()
    assert [evening.seated(match) for match in evening.open_games()] == [seated]
    assert server.pinged_by("it is full") == [{ninth.id, tenth.id}]
    assert "No seat is free" in text(await evening.press(ninth, "Ask for a seat"))

    await evening.finish()
    await evening.press(ninth, "Ask for a seat")
    lobby = server.match(channel)
    assert (evening.seated(lobby), len(lobby.seating.invited)) == ([ninth], 7)


async def play_until_the_third_is_out(server, evening):
    for patience in timing.WAITS_TO_ARRIVE:
        for _ in range(2):
            await evening.turn(server.match(), "223346")
        await server.wait(patience + 1)


@pytest.mark.parametrize("timer", [0, 180])
async def test_someone_who_does_not_come_is_soon_out_loses_nothing_and_is_not_awaited(server, timer):
    server.configure(timer=timer)
    evening = await Evening.begin(server, 3)
    ann, second, absent = evening.people.values()
    await play_until_the_third_is_out(server, evening)
    assert server.match().people == [0, 1]
    await evening.finish()
    assert server.query("SELECT count(*) FROM entries") == [(2,)]
    await server.press(ann, "Rematch")
    assert server.match().seating.invited == (second.id,)
    await server.press(absent, "Rematch", server.message(server.query(games.load, 1).location.messages.board_id))
    await server.press(second, "Join")
    assert (server.match().status, evening.sizes()) == (Status.PLAYING, [3])


async def test_someone_who_comes_after_all_gets_a_late_seat_and_the_rematch_keeps_the_tally(server):
    evening = await Evening.begin(server, 3)
    ann, second, late = evening.people.values()
    await play_until_the_third_is_out(server, evening)
    await evening.press(late, "Ask for a seat")
    await server.press(ann, "Let them in", server.channel.last_message)
    assert "(2)" not in server.board_text()
    await evening.finish()

    await server.press(late, "Rematch")
    await evening.press(evening.person("Eve"), "Ask for a seat")
    for user in (ann, second):
        await server.press(user, "Join")
    assert await evening.finish() is late
    assert "After 2 games:** 1 win for Player2 and 1 win for Ann" in server.board_text()
    assert all(words in evening.text for words in ("After 2 games", "Player2 · 1 win", "Eve · 0 wins"))

    await wind_down(server)
    await server.slash(server.mod, "void")
    await server.wait(31)
    assert "After 1 game" in evening.text


async def test_one_person_gets_a_lobby_that_a_latecomer_joins(server):
    evening = await Evening.begin(server, 1)
    assert server.pinged_by("only you so far") == [{server.ann.id}]
    await evening.press(server.bob, "Ask for a seat")
    await server.press(server.ann, "Start")
    assert (server.match().status, evening.sizes()) == (Status.PLAYING, [2])


async def test_with_nobody_in_it_stays_open_for_a_while_and_then_counts_as_empty(server):
    evening = await weekly(server, "today 20:00")
    await server.jump_to("2026-01-01T20:00")
    assert "Take a seat before it closes" in evening.text
    assert "Your seat is here" in text(await evening.press(server.bob, "Ask for a seat"))
    await server.press(server.bob, "Leave")
    await wind_down(server)
    assert "Nobody played this time" in evening.text
    assert server.query(nights.in_server, server.guild.id)[0].empty == 1


async def test_a_busy_channel_sends_it_to_a_thread(server):
    await server.start(server.cat, server.dan)
    evening = await Evening.begin(server, 2)
    [thread] = evening.channel.threads
    assert evening.seated(server.match(thread)) == list(evening.people.values())


@pytest.mark.parametrize("comes_free", [True, False])
async def test_without_threads_it_waits_for_a_busy_channel_and_says_so(server, comes_free):
    channel = server.channel_without("create_public_threads")
    server.configure(timer=0)
    await server.start(server.cat, server.dan, channel=channel)
    evening = await Evening.begin(server, 2, channel)
    assert server.pinged_by("⏳ Another game")[-1] == set(evening.people)
    assert "You are in" in text(await evening.press(server.bob, "Ask for a seat"))
    if comes_free:
        await server.slash(server.cat, "stop", channel)
        assert evening.sizes() == [3]
    else:
        await server.jump(open_table.LONGEST_WAIT + 31)
        assert (evening.state.cause, len(server.pinged_by("is called off")[-1])) == (Cause.CHANNEL_BUSY, 3)


async def test_a_deleted_thread_calls_off_its_game_alone(server):
    evening = await Evening.begin(server, 9)
    lost, other = evening.open_games()
    server.env.backend.delete_channel(lost.location.channel_id)
    await server.wait(31)
    assert ([match.id for match in evening.open_games()], len(evening.state.evening.open_games)) == ([other.id], 1)
    assert "asked for a seat" in text(await evening.press(server.ann, "Ask for a seat"))


async def test_an_erased_player_leaves_and_may_come_again(server):
    evening = await Evening.begin(server, 3)
    *_, erased = evening.people.values()
    await server.erase(erased)
    assert (erased.name not in evening.text, str(erased.id) not in server.dump()) == (True, True)
    await evening.finish()
    await evening.press(erased, "Ask for a seat")
    assert erased.name in evening.text


async def test_a_moderator_at_one_table_may_rule_at_another(server):
    evening = await Evening.open(server, 8)
    await evening.press(server.mod, "I'm in")
    await evening.press(server.ann, "Start")
    first, second = map(evening.channel_of, evening.open_games())
    assert not (await server.slash(server.mod, "skip", first)).ephemeral
    assert "game of your own" in text(await server.slash(server.mod, "skip", second))


async def test_it_is_called_off_by_whoever_opened_it_until_it_begins(server):
    evening = await Evening.open(server, 2)
    assert "who opened this table" in text(await evening.press(server.bob, "Call it off"))
    assert "already has an open table" in text(await server.slash(server.bob, "tournament", format="sprint"))
    await server.press(server.ann, "Call it off", (await evening.press(server.ann, "Call it off")).response)
    assert set(evening.people) in server.pinged_by("is called off")

    evening = await Evening.open(server, 2)
    question = (await evening.press(server.ann, "Call it off")).response
    await evening.press(server.ann, "Start")
    assert "has begun" in text(await server.press(server.ann, "Call it off", question))
    await server.slash(server.bob, "tournament", format="sprint")
    assert evening.state.is_sprint


async def test_cancelling_a_night_takes_down_a_card_that_nobody_is_on_and_undo_posts_another(server):
    evening = await weekly(server)
    listed = (await evening.press(server.admin, "Game nights")).response
    await server.press(server.admin, "Cancel", listed)
    assert "called off" in evening.text
    await server.press(server.admin, "Undo", listed)
    await server.wait(16)
    assert (evening.state.id, evening.state.phase) == (2, Phase.SIGN_UP)


@pytest.mark.slow
@pytest.mark.parametrize("steps", range(0, 160, 20))
async def test_a_crash_at_the_hour_seats_nobody_twice(server, steps):
    evening = await Evening.open(server, 9, at="20:00")
    await server.jump_to("2026-01-01T19:59:58")
    await server.env.advance_time(2)
    server.clock.wake_due()
    await server.crash(steps, down_for=5)
    await server.wait(45)
    assert (evening.sizes(), len(evening.channel.threads)) == ([5, 4], 2)
    assert all(match.location.messages.board_id for match in evening.open_games())


async def test_its_job_rests_while_discord_refuses_the_first_board(server, monkeypatch):
    evening = await weekly(server, "20:00")
    for user in (server.ann, server.bob):
        await evening.press(user, "I'm in")

    async def refuse_boards(method, path):
        if path.endswith("/messages") and server.pinged_by(", your table is ready"):
            raise aiohttp.ClientError

    with monkeypatch.context() as patch:
        faults.intercept_requests(patch, refuse_boards)
        await server.jump_to("2026-01-01T20:00")
        await server.wait(31)  # A job that kept waking itself would never let this return.
        assert server.match().location.messages.board_id is None
    await server.wait(120)
    assert server.match().location.messages.board_id
