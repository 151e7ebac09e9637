"""Erasing works at once, reaches everything, and gains nobody anything."""

import json

import pytest

from farkle_bot.model import timing
from farkle_bot.model.erasure import UNRATED_DAYS
from farkle_bot.model.match import Status
from farkle_bot.model.tournament import Phase
from farkle_bot.play import erasure
from farkle_bot.store import games, people, privacy
from farkle_bot.store.erasure_list import ErasureList
from farkle_bot.store.league import entries, members
from farkle_bot.store.shards import Shards
from tests.harness import books, daily, faults
from tests.harness.knockout import Knockout
from tests.harness.messages import text
from tests.harness.server import Server
from tests.harness.sprint import Sprint

DAY = 86_400
SHORT = {"rules": "tavern", "target": "1000"}


@pytest.fixture
def eve(server):
    return server.member("Evelyn")


async def warning(server, user):
    return text(await server.press(user, "Erase", (await server.slash(user, "privacy")).response))


def erase_in_another_process(server, user):
    now = server.bot.services.clock.moment()
    server.query("PRAGMA foreign_keys = ON")
    server.query(erasure.erase, user.id, now, now.calendar)


def rating_of(server, user):
    return server.query(entries.career_before, server.query(members.find, server.guild.id, user.id)).lifetime


async def test_a_running_game_is_resigned_after_the_card_has_said_so(server, eve):
    await server.start(server.ann, eve)
    await server.roll(server.ann, "111234")
    assert f"You resign your game in <#{server.channel.id}>" in await warning(server, eve)

    assert "Done" in text(await server.erase(eve))

    assert (server.match().status, server.match().winners) == (Status.FINISHED, [0])
    assert server.board_text() == server.expected_board_text()
    assert rating_of(server, server.ann).points == 1_020
    books.assert_nothing_of(server, [eve])


async def test_a_lobby_is_left_and_goes_on(server, eve):
    await server.slash(eve, "start")
    await server.press(server.bob, "Join")
    assert "You leave the lobby" in await warning(server, eve)
    await server.erase(eve)
    assert ([player.name for player in server.match().players], "Evelyn" in server.board_text()) == (["Bob"], False)
    books.assert_nothing_of(server, [eve])


@pytest.mark.parametrize("has_resigned", [False, True])
async def test_the_others_play_on(server, eve, has_resigned):
    await server.start(eve, server.ann, server.bob, **SHORT)
    await server.roll(eve, "111234")
    if has_resigned:
        await server.slash(eve, "leave")
    assert ("You resign" in await warning(server, eve)) != has_resigned
    await server.erase(eve)
    books.assert_nothing_of(server, [eve])
    assert (await server.play_out(server.ann, server.bob)).status is Status.FINISHED
    books.assert_leaderboards_equal_a_rebuild(server)


async def test_two_erased_seats_do_not_share_a_win(server, eve):
    await server.start(server.ann, server.bob, eve, **SHORT)
    await server.turn(server.ann, "223346")
    await server.turn(server.bob, "223346")
    await server.turn(eve, "111234", "111")
    await server.press(server.ann, "Rematch")
    for each in (server.bob, eve):
        await server.press(each, "Join")
    await server.roll(server.ann, "111234")
    for each in (eve, server.bob):
        await server.erase(each)
    assert server.match().highlights.recap.series_wins == (1, 0, 0)


async def test_another_processs_erasure_is_shown_at_the_next_sweep(server, eve):
    await server.start(eve, server.ann, server.bob)
    erase_in_another_process(server, eve)
    await server.wait(timing.SWEEP)
    assert (server.match().player_up.name, server.board_text()) == ("Ann", server.expected_board_text())
    books.assert_nothing_of(server, [eve])


@pytest.mark.parametrize("rivals", [1, 2])
async def test_the_timer_of_someone_whom_another_process_erased_hits_nobody_else(server, eve, rivals):
    server.configure(timer=50)
    await server.start(eve, *[server.ann, server.bob][:rivals])
    await server.wait(49.5)
    erase_in_another_process(server, eve)
    await server.wait(2)
    assert server.query("SELECT move FROM moves") == [("resign 0",)]


async def test_a_computer_whose_game_another_process_ended_plays_no_more(server, eve):
    await server.slash(eve, "start", computers=1)
    await server.turn(eve, "223346")
    erase_in_another_process(server, eve)
    await server.wait(timing.COMPUTER_PACE + 1)
    assert server.query("SELECT move FROM moves") == [("roll",), ("resign 0",)]


async def test_a_game_of_another_shard_is_resigned_and_left_for_that_shard_to_show(tmp_path):
    async with Server(tmp_path / "farkle.db", shards=Shards(2, 0, 1)).running() as server:
        user, guilds = server.env.create_user("Evelyn"), [server.env.create_guild(shard_id=n) for n in range(2)]
        here, there = (guild.create_text_channel("dice") for guild in guilds)
        eve_here, eve_there = (server.admit(user, guild) for guild in guilds)
        await server.env.settle()
        await server.start(eve_there, server.member("Ann", guilds[1]), channel=there)
        await server.roll(eve_there, "111234", board=server.board(there))
        server.shards = Shards(2, 0, 0)
        await server.restart()

        await server.erase(eve_here, here)

        assert (server.match(there).status, "Evelyn" in server.board_text(there)) == (Status.FINISHED, True)
        server.shards = Shards(2, 1, 1)
        await server.restart(down_for=3_600)
        await server.wait(1)
        assert server.board_text(there) == server.expected_board_text(there)


async def test_the_guests_of_a_lobby_that_one_left_are_downloaded_and_erased(server, eve):
    await server.slash(eve, "start")
    await eve.submit_modal(await server.press(eve, "Add guest"), {"name": "Granny"})
    await server.slash(eve, "leave")
    assert [game["guests"] for game in json.loads(server.query(privacy.export, eve.id))["games"]] == [["Granny"]]
    await server.erase(eve)
    assert "Granny" not in server.dump()


async def test_a_game_outside_servers_goes_with_its_last_player(server, eve):
    server.channel = server.channel_elsewhere()
    await server.start(server.ann, eve, **SHORT)
    await server.turn(server.ann, "111234", "111")
    await server.erase(eve)
    assert server.match().status is Status.FINISHED
    await server.erase(server.ann)
    await server.wait(timing.HORIZON)
    assert str(server.channel.id) not in server.dump()
    assert not server.query("SELECT 1 FROM games UNION SELECT 1 FROM moves UNION SELECT 1 FROM entries")


@pytest.mark.parametrize("by", ["this process", "another"])
async def test_a_running_game_outside_servers_goes_too(server, eve, by):
    server.channel = server.channel_elsewhere(eve)
    await server.slash(eve, "start", computers=1)
    await server.turn(eve, "223346")
    if by == "another":
        erase_in_another_process(server, eve)
    else:
        await server.erase(eve)
    await server.wait(timing.HORIZON)
    assert str(server.channel.id) not in server.dump()
    books.assert_nothing_of(server, [eve])


async def test_losing_and_erasing_again_and_again_gives_a_friend_no_rating(server, eve):
    for _ in range(5):
        await server.start(server.ann, eve)
        await server.roll(server.ann, "111234")
        await server.slash(eve, "leave")
        await server.erase(eve)
        await server.jump(DAY)
    assert (rating_of(server, server.ann).points, rating_of(server, server.ann).provisional) == (1_020, True)

    await server.jump((UNRATED_DAYS - 5) * DAY)
    assert not server.query("SELECT 1 FROM holds UNION SELECT 1 FROM hold_key")
    books.assert_leaderboards_equal_a_rebuild(server)
    await server.start(server.ann, eve, **SHORT)
    await server.turn(server.ann, "111234", "111")
    assert rating_of(server, eve).games == 1


async def test_the_others_at_the_table_of_someone_who_came_back_are_rated_among_themselves(server, eve):
    await server.start(server.cat, eve, **SHORT)
    await server.turn(server.cat, "111234", "111")
    await server.erase(eve)
    await server.start(eve, server.ann, server.bob)
    await server.turn(eve, "223346")
    await server.erase(eve)
    await server.slash(server.bob, "leave")
    assert [rating_of(server, each).points for each in (server.ann, server.bob)] == [1_020, 980]
    books.assert_leaderboards_equal_a_rebuild(server)


async def test_erasing_does_not_put_someone_back_on_the_boards(server, eve):
    await server.slash(eve, "start")
    server.query(people.set_off_boards, server.guild.id, eve.id, True)
    await server.erase(eve)
    books.assert_nothing_of(server, [eve])
    await server.slash(eve, "start")
    assert server.query(people.is_off_boards, server.guild.id, eve.id)
    assert not server.query("SELECT 1 FROM holds")


@pytest.mark.parametrize("turns", [0, 2, 10])
async def test_there_is_no_second_daily_run_and_its_hash_goes_with_the_day(server, eve, turns):
    await daily.run(server, eve, banks=1, turns=turns)
    assert ("Your run in" in await warning(server, eve)) == (turns < 10)
    await server.erase(eve)
    await server.restart()

    assert "erased or lost" in text(await server.press(eve, "Play", await daily.card(server, eve)))

    books.assert_nothing_of(server, [eve])
    assert [hold["kind"] for hold in json.loads(server.query(privacy.export, eve.id))["after_erasing"]] == ["daily run"]
    await server.jump(DAY)
    assert not server.query("SELECT 1 FROM holds")
    await daily.begin(server, eve)
    assert server.query(games.open_for, eve.id)


@pytest.mark.parametrize("turns", [2, 5])
async def test_there_is_no_second_run_in_a_sprint(server, eve, turns):
    sprint = await Sprint.begin(server, eve, server.bob)
    await sprint.run(eve, banks=2, turns=turns)
    assert "You withdraw from the tournament" in await warning(server, eve)
    await server.erase(eve)

    assert "cannot join it again" in text(await sprint.press(eve, "Play"))

    books.assert_nothing_of(server, [eve])
    await sprint.run(server.ann, banks=1)
    await sprint.run(server.bob)
    await server.wait(600)
    assert sprint.state.entrants[sprint.state.champion].name == "Ann"
    assert not server.query("SELECT 1 FROM holds")


async def test_a_knockout_goes_on_without_its_erased_organiser(server):
    knockout = await Knockout.begin(server, 4)
    await server.erase(server.ann)
    await server.wait(1)
    assert str(server.ann.id) not in server.dump()
    assert await knockout.finish() is not server.ann


async def test_a_sign_up_passes_to_the_next_entrant_or_closes(server):
    sprint = await Sprint.open(server, server.bob)
    assert "You stop organising" in await warning(server, server.ann)
    await server.erase(server.ann)
    assert (sprint.state.organiser.name, "Ann" in sprint.text) == ("Bob", False)
    await server.erase(server.bob)
    assert sprint.state.phase is Phase.CANCELLED


async def test_someone_who_was_removed_from_a_sign_up_cannot_erase_their_way_back(server, eve):
    sprint = await Sprint.open(server, eve)
    await sprint.remove(server.ann, eve)
    await server.erase(eve)
    assert "cannot join it again" in text(await sprint.press(eve, "Join"))


async def test_an_erasure_that_failed_is_not_carried_out_by_the_next_start(server, eve):
    await server.start(server.ann, eve)
    async with faults.disk_full(server):
        said = text(await server.erase(eve))
    await server.restart()
    assert ("Evelyn" in server.dump()) == ("Nothing changed" in said)


async def test_a_damaged_list_of_erasures_stops_no_erasure(server, eve):
    ErasureList(server.database).path.write_bytes(b"\xff" * 9_000)
    assert "Done" in text(await server.erase(eve))


async def test_a_game_deleted_while_boards_catch_up_after_a_restart_holds_up_no_other(server):
    await server.slash(server.ann, "start", server.channel_elsewhere(), computers=0)
    await server.wait(1)
    await server.start(server.bob, server.cat)
    await server.restart()
    await server.erase(server.ann)
    await server.wait(1)
    assert server.query("SELECT id FROM games") == [(2,)]
