"""Games where the bot can only answer. The harness fails any test in which it asks for such a channel."""

import json

import pytest

from farkle_bot.model import timing
from farkle_bot.model.match import Reason, Status
from farkle_bot.store import games
from farkle_bot.store.shards import Shards
from tests.harness import faults
from tests.harness.messages import buttons, enabled, faces, text, who_is_up
from tests.harness.server import Server
from tests.slow import slow_except

OTHER_SERVER = 5 << 22
SHORT = {"rules": "tavern", "target": "1000"}


@pytest.fixture(params=[None, OTHER_SERVER], ids=["group DM", "server without the bot"])
def away(server, request):
    """The same people, whose channel is now out of the bot's reach."""
    server.home, server.channel = server.channel, server.channel_elsewhere(guild_id=request.param)
    return server


def synced(server):
    *_, last = (each.json[0] for each in server.env.http_requests if each.method == "PUT")
    return sorted(last["contexts"]), sorted(last["integration_types"])


async def test_user_install_is_declared_only_while_the_application_has_it(server):
    assert synced(server) == ([0, 1, 2], [0, 1])
    server.elsewhere.user_install = False
    await server.restart()
    assert synced(server) == ([0, 1], [0])

    server.elsewhere.user_install = True
    server.env.inject_error("PUT", "/applications/*/commands", status=400, code=50035)
    await server.restart()
    assert synced(server) == ([0, 1], [0])
    await server.restart()
    assert synced(server) == ([0, 1, 2], [0, 1])


async def test_friends_play_with_hints_a_review_and_a_proof_and_no_servers_board_is_touched(away, worker):
    away.configure(timer=60, locked=True)
    await away.start(away.ann, away.bob, **SHORT)
    await away.roll(away.ann, "111234")
    hint = await away.press(away.ann, "Hint")
    await worker.until_solved(away, away.match().rules)
    await away.wait(3)
    await away.bank(away.ann, "111")

    assert ("Ann wins!" in away.board_text(), away.match().timer.seconds) == (True, 180)
    assert "chance of winning" in text(hint)
    assert "Review of game 1" in text(await away.press(away.bob, "Review"))
    assert "Seed `" in text(await away.press(away.cat, "Verify"))
    assert "Nobody is on this board" in text(await away.slash(away.ann, "leaderboard", away.home))
    assert "has not finished a game" in text(await away.slash(away.ann, "stats", away.home))
    assert "is no game 1" in text(await away.slash(away.mod, "void", away.home, game=1))
    assert "is no game 1" in text(await away.slash(away.cat, "review", away.channel_elsewhere(), game=1))


async def test_ones_own_record_is_private_has_no_rank_and_can_be_downloaded_and_erased(away):
    await away.start(away.ann, away.bob, **SHORT)
    await away.turn(away.ann, "223346")
    await away.turn(away.bob, "111234", "111")
    record = await away.slash(away.bob, "stats", away.channel_elsewhere())
    assert (record.ephemeral, "**1 win** of 1" in text(record), "#1" in text(record)) == (True, True, False)
    assert "rating" not in text(record).lower()
    assert "🏅 **Off the mark**" in text(await away.press(away.bob, "All achievements", record.response))
    assert "only your own" in text(await away.slash(away.ann, "stats", player=away.bob))

    panel = (await away.press(away.bob, "Your data")).response  # Bob has not added the app.
    [file] = (await away.press(away.bob, "Download", panel)).response.attachments
    assert [game["score"] for game in json.loads(await file.read())["games"]] == [1_000]
    await away.press(away.bob, "Erase", panel)
    await away.press(away.bob, "Erase it all", panel)
    assert "Bob" not in away.dump()
    assert "wins!" in away.board_text()


@pytest.mark.parametrize(
    "command", ["daily", "tournament", "leaderboard", "settings", "season", "export", "skip", "remove", "void"]
)
async def test_a_command_that_needs_a_server_says_so_in_a_line_with_the_link(away, command):
    [line] = text(await away.slash(away.admin, command)).splitlines()
    assert "needs a server" in line
    assert "scope=bot" in line


async def test_the_rest_work_in_the_bots_own_dm(server):
    ann = server.env.create_user("Ann")
    assert "scope=bot" in text(await ann.slash("farkle help"))
    for command, shown in {"rules": "How to play", "games": "none open", "start": "Join"}.items():
        answer = await ann.slash(f"farkle {command}")
        assert shown in text(answer)
    await server.press(ann, "Start", answer.response)
    assert "/channels/@me/" in text(await ann.slash("farkle games"))


async def test_computers_mentions_and_timers_use_the_newest_token(away):
    await away.slash(away.ann, "start", computers=1, **{"with": away.bob.mention})
    await away.press(away.bob, "Join")
    away.chance.script("223346", "223346")
    await away.press(away.ann, "Roll")
    await away.wait(timing.COMPUTER_PACE + 21)
    assert f"{away.bob.mention}, it is your turn" in text(away.channel.history()[-1])
    await away.wait(160)
    assert "Bob runs out of time" in away.board_text()


@pytest.mark.parametrize("label", slow_except(["Roll", "More", "Bank"], "More"))
async def test_with_no_token_alive_the_game_waits_and_any_click_wakes_it(away, label):
    await away.start(away.ann, away.bob)
    await away.roll(away.ann, "155234")
    await away.select(away.ann, "1")
    await away.restart()
    await away.wait(1_000)
    assert (away.match().timer.paused, away.match().game.turn_number) == ("no token", 1)

    await away.press(away.bob, label)
    await away.wait(170)
    assert (away.match().game.turn_number, away.board_text()) == (1, away.expected_board_text())
    await away.wait(20)
    assert "Ann runs out of time" in away.board_text()


@pytest.mark.slow
async def test_a_silent_table_is_timed_only_while_a_token_lives_and_its_follow_ups_last(away):
    people = [away.ann, *(away.member(f"Player{number}") for number in range(7))]
    await away.start(*people)
    await away.wait(3_600)
    assert [seat.timeouts for seat in away.match().game.seats] == [1, 1, 1, 1, 0, 0, 0, 0]
    await away.jump(timing.EXPIRY)
    await away.wait(30)
    assert away.match().reason is Reason.IDLE
    await away.press(people[4], "Roll")
    assert "Game called off" in away.board_text()

    await away.start(*people, pace="fast")
    await away.wait(45 * 8 + 5)
    assert away.board_text() == away.expected_board_text()
    assert away.match().game.turn_number == 9


async def test_after_a_restart_in_a_computers_turn_refresh_brings_it_on(away):
    await away.slash(away.ann, "start", computers=1)
    await away.turn(away.ann, "223346")
    await away.restart()
    await away.wait(60)
    away.chance.script("223346")
    await away.press(away.ann, "Refresh")
    await away.wait(timing.COMPUTER_PACE + 0.1)
    assert (away.match().game.turn_number, enabled(away.board(), "Roll")) == (3, True)
    assert not any(each.token in away.dump() for each in away.env.backend.interactions.values())


async def test_a_slow_pace_has_no_timer_since_nothing_could_show_it_run_out(away):
    await away.slash(away.ann, "start", pace="slow")
    assert "no turn timer" in away.board_text()


async def test_a_command_brings_a_board_that_nothing_else_can_draw_and_the_old_one_steps_aside(away):
    await away.start(away.ann, away.bob, away.cat)
    old = away.board()
    await away.restart()
    await away.slash(away.ann, "leave")
    assert (away.board().id > old.id, who_is_up(away.board())) == (True, "Bob")

    assert "old board" in text(await away.press(away.bob, "Roll", old))
    assert not buttons(old)
    await away.wait(181)
    assert "Bob runs out of time" in away.board_text()


async def test_a_lobby_that_closed_unseen_says_so_at_the_next_click_and_frees_its_channel(away):
    await away.slash(away.ann, "start")
    await away.wait(timing.IDLE + 30)
    await away.press(away.bob, "Join")
    assert "Lobby closed" in away.board_text()
    await away.start(away.ann, away.bob)


async def test_a_player_who_starts_again_gets_the_board_that_they_cannot_find(away):
    await away.start(away.ann, away.bob)
    buried = away.board()
    assert "already" in text(await away.slash(away.cat, "start"))
    assert away.board().id == buried.id
    await away.slash(away.bob, "start")
    await away.roll(away.ann, "155234")
    assert (away.board().id > buried.id, away.match().id, faces(away.board())) == (True, 1, "123455")


async def test_a_first_board_that_discord_dropped_comes_with_the_next_start(away):
    away.env.inject_error(*faults.CALLBACK, status=500, code=0)
    assert "try again" in text(await away.slash(away.ann, "start", computers=1))
    await away.slash(away.ann, "start", computers=1)
    await away.roll(away.ann, "155234")
    assert (away.match().id, faces(away.board())) == (1, "123455")


async def test_a_token_outlasts_a_failing_discord(away):
    await away.slash(away.ann, "start", computers=1)
    away.env.inject_error(*faults.TOKEN_EDIT, status=503, code=0, times=2)
    away.chance.script("223346", "223346")
    await away.press(away.ann, "Roll")
    await away.wait(10)
    assert enabled(away.board(), "Roll")


async def test_late_seats_away_votes_guests_and_rematches_work(away):
    await away.start(away.ann, away.bob)
    await away.turn(away.ann, "223346")
    [offer] = (await away.press(away.cat, "Roll")).followups
    await away.press(away.ann, "Let", (await away.press(away.cat, "Ask", offer)).response)
    await away.press(away.bob, "Away", (await away.press(away.bob, "More")).followups[0])
    await away.wait(timing.COMPUTER_PACE + 0.1)
    assert who_is_up(away.board()) == "Cat"
    await away.press(away.bob, "Agree", (await away.slash(away.ann, "stop")).response)
    assert "called off" in away.board_text()

    await away.slash(away.ann, "start", **SHORT)
    await away.ann.submit_modal(await away.press(away.ann, "Add guest"), {"name": "Gran"})
    await away.press(away.ann, "Start")
    await away.turn(away.ann, "111234", "111")
    await away.press(away.ann, "Rematch")
    assert [player.name for player in away.match().players] == ["Ann", "Gran"]


@pytest.mark.parametrize("warns", [True, False])
async def test_where_answers_are_forced_private_a_computer_is_offered_with_the_reason(server, warns):
    server.channel = server.channel_elsewhere(guild_id=OTHER_SERVER, hides_answers=True, warns=warns)
    lobby = (await server.slash(server.ann, "start", **SHORT, **{"with": server.bob.mention})).response
    assert (lobby.ephemeral, "Only you can see" in text(lobby), "Jet · Medium" in text(lobby)) == (True,) * 3
    assert "Join" not in [each["label"] for each in buttons(lobby)]
    await server.press(server.ann, "Start", lobby)
    await server.turn(server.ann, "223346", board=lobby)
    server.chance.script("223346")
    await server.wait(timing.COMPUTER_PACE + 0.1)

    await server.restart()
    board = (await server.slash(server.ann, "start")).response  # A reload has taken the first.
    await server.turn(server.ann, "111234", "111", board)
    assert "Ann wins!" in text(board)


async def test_a_private_game_neither_holds_the_channel_nor_shows_to_others(server):
    server.channel = server.channel_elsewhere(guild_id=OTHER_SERVER, hides_answers=True)
    for person in (server.ann, server.bob):
        assert "Only you can see" in text(await server.slash(person, "start", computers=1))
    assert "No game is running" in text(await server.slash(server.mod, "stop"))
    assert "A private game" in text(await server.slash(server.ann, "games"))
    await server.slash(server.ann, "leave")
    assert [server.query(games.load, game).status for game in (1, 2)] == [Status.FINISHED, Status.PLAYING]


async def test_the_roll_call_and_the_purge_leave_these_games_alone(away):
    await away.start(away.ann, away.bob, **SHORT)
    await away.turn(away.ann, "111234", "111")
    await away.restart()
    await away.jump(400 * 86_400)
    assert away.query("SELECT guild_id, removed_at FROM servers") == [(0, None)]
    assert "Seed `" in text(await away.slash(away.ann, "verify"))


async def test_a_game_goes_on_when_its_server_adds_the_bot_or_drops_it_again(server):
    place = server.channel_elsewhere(guild_id=OTHER_SERVER)
    await server.start(server.ann, server.bob, channel=place)
    guild = server.env.create_guild(id=OTHER_SERVER)
    await server.env.settle()
    await server.turn(server.ann, "223346", board=server.board(place))
    server.env.backend.remove_guild(guild.id)
    await server.env.settle()
    await server.turn(server.bob, "223346", board=server.board(place))
    assert server.match(place).game.turn_number == 3


async def test_a_game_left_by_a_removed_bot_gives_way(server):
    await server.start(server.ann, server.bob)
    stranded = server.board()
    server.elsewhere.places[server.channel.id] = server.elsewhere.places[
        server.channel_elsewhere(guild_id=OTHER_SERVER).id
    ]
    assert "no game" in text(await server.press(server.ann, "Roll", stranded))
    await server.slash(server.ann, "start")
    assert (server.query(games.load, 1).reason, server.match().location.guild_id) == (Reason.BOT_REMOVED, 0)


@pytest.mark.parametrize(("guild_id", "owner"), [(None, 0), (OTHER_SERVER, 1)])
async def test_the_process_that_gets_a_games_clicks_is_the_only_one_to_touch_it(tmp_path, guild_id, owner):
    async with Server(tmp_path / "farkle.db", shards=Shards(2, 0, 1)).running() as server:
        server.channel = server.channel_elsewhere(guild_id=guild_id)
        await server.slash(server.ann, "start")
        for shard in (1 - owner, owner):
            server.shards = Shards(2, shard, shard)
            await server.restart()
            await server.wait(timing.IDLE + 60)
            assert server.match().is_open == (shard != owner)


def hide_answers(server, hides, warns=True):
    places = server.elsewhere.places
    places[server.channel.id] = places[server.channel.id]._replace(hides_answers=hides, warns=warns)


@pytest.mark.parametrize("warns", [True, False])
@pytest.mark.parametrize("command", ["board", "leave"])
async def test_an_answer_that_is_hidden_never_becomes_everyones_board(server, command, warns):
    server.channel = server.channel_elsewhere(guild_id=OTHER_SERVER)
    await server.start(server.ann, server.bob, server.dan)
    board = server.board()
    await server.restart()
    hide_answers(server, True, warns)
    answer = await server.slash(server.dan, command)
    hide_answers(server, False)

    assert ("the board stays here" in text(answer)) == (command == "board")
    await server.wait(200)
    await server.roll(server.ann, "123455", board=board)
    assert (server.board().id, faces(board), server.match().game.seat.timeouts) == (board.id, "123455", 0)


@pytest.mark.parametrize("warns", [True, False])
async def test_private_games_share_a_channel_and_each_person_finds_their_own(server, warns):
    server.channel = server.channel_elsewhere(guild_id=OTHER_SERVER, hides_answers=True, warns=warns)
    for person in (server.ann, server.bob):
        await server.slash(person, "start", computers=0, **SHORT)
    for person in (server.ann, server.bob):
        again = await server.slash(person, "start", computers=3)
        assert "the game that you have open here" in text(again)
        await server.turn(person, "111234", "111", again.response)

    assert "Game 1" in text(await server.slash(server.ann, "verify"))
    assert "Game 2" in text(await server.slash(server.bob, "verify"))


async def test_a_private_game_can_be_found_after_its_server_adds_the_bot(server):
    server.channel = server.channel_elsewhere(guild_id=OTHER_SERVER, hides_answers=True)
    await server.slash(server.ann, "start", computers=1)
    server.env.create_guild(id=OTHER_SERVER)
    await server.env.settle()
    hide_answers(server, False)

    assert (await server.slash(server.ann, "board")).ephemeral
    await server.slash(server.ann, "leave")
    assert not server.match().is_open


async def test_a_nickname_in_a_server_without_the_bot_is_not_stored(server):
    server.channel = server.channel_elsewhere(guild_id=OTHER_SERVER)
    await server.slash(server.nicknamed("eve", "SecretNick"), "start", computers=1)
    assert "eve" in server.board_text()
    assert "SecretNick" not in server.dump()


async def test_a_lobby_that_closed_unseen_says_so_when_a_form_is_asked_for(away):
    lobby = (await away.slash(away.ann, "start")).response
    await away.restart()
    await away.wait(timing.IDLE + 60)
    await away.press(away.ann, "Add guest", lobby)
    assert "Lobby closed" in text(lobby)


async def test_a_refusal_is_never_edited_into_the_board_after_two_answers_failed(away, monkeypatch):
    await away.start(away.ann, away.bob)
    await away.roll(away.ann, "111523")
    board = away.board()
    away.env.inject_error(*faults.CALLBACK, status=503, times=2)
    gate = faults.stall_next(away, monkeypatch, faults.TOKEN_EDIT)  # So that the refusal lands first.

    refusal = await away.press(away.bob, "5")
    gate.set()
    await away.wait(5)

    assert "not your turn" in text(refusal)
    [refused] = [each for each in away.env.http_requests if "not your turn" in str(each.json)]
    token = refused.path.split("/")[-2]
    assert not [each for each in away.env.http_requests if each.method == "PATCH" and token in each.path]
    await away.bank(away.ann, "111")
    assert (away.board().id, who_is_up(away.board())) == (board.id, "Bob")
