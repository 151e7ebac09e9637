"""Several games in one channel: what each person sees, and what the channel shows."""

import discord
import pytest

from farkle_bot.model import timing
from farkle_bot.store import games
from tests.harness.messages import buttons, enabled, faces, text

SHORT = {"rules": "tavern", "target": "1000"}
WHY = "already shows a one-player game"


def labels(message):
    return [each["label"] for each in buttons(message)]


def board_of(server, game_id):
    return server.message(server.query(games.load, game_id).location.messages.board_id)


async def choose(server, user, question, game_id):
    [chosen] = (each for each in buttons(question.response) if each["custom_id"].split(":")[2] == str(game_id))
    return await user.click(question.response, custom_id=chosen["custom_id"])


@pytest.fixture(params=["server", "group DM"])
async def chat(request, server):
    """Ann has the channel's solo board."""
    if request.param == "group DM":
        server.channel = server.channel_elsewhere()
    await server.slash(server.ann, "start", computers=1)
    return server


async def test_a_second_player_plays_in_private_gets_the_board_back_and_shares_once(chat):
    answer = await chat.slash(chat.bob, "start", computers=1, **SHORT)
    assert (answer.response.ephemeral, WHY in text(answer)) == (True, True)
    chat.chance.script("223346", "223346")
    await chat.press(chat.bob, "Roll", answer.response)
    await chat.wait(timing.COMPUTER_PACE + 0.1)
    assert enabled(answer.response, "Roll")

    await chat.restart()
    assert "the game that you have open here" in text(await chat.slash(chat.bob, "start", computers=2))
    board = (await chat.slash(chat.bob, "board")).response
    await chat.turn(chat.bob, "111234", "111", board)
    assert (board.ephemeral, "Bob wins!" in text(board), chat.messages_saying("Bob")) == (True, True, [])

    shared = (await chat.press(chat.bob, "Share", board)).response
    assert "already shared" in text(await chat.press(chat.bob, "Share", board))
    assert [each.id for each in chat.messages_saying("Bob wins!")] == [shared.id]
    assert labels(shared) == labels(board) != []
    assert "Share" not in labels(board)
    assert WHY in text(await chat.press(chat.bob, "Rematch", shared))


async def test_a_private_board_whose_id_a_crash_took_can_still_be_played(chat):
    board = (await chat.slash(chat.bob, "start", computers=1)).response
    chat.query("UPDATE games SET state = json_remove(state, '$.dice.anchor', '$.location.messages') WHERE id = 2")
    await chat.restart()

    await chat.roll(chat.bob, "111234", board=board)

    match = chat.query(games.load, 2)
    assert (match.thrown, match.dice.anchor) == (True, board.id)


async def test_a_double_tap_on_share_posts_one_message(chat):
    board = (await chat.slash(chat.bob, "start", computers=1, **SHORT)).response
    await chat.turn(chat.bob, "111234", "111", board)
    await chat.release(*[await chat.hold_press(chat.bob, "Share", board) for _ in range(2)])
    assert ["Bob wins!" in text(each) for each in chat.messages_saying("Game 2")] == [True]


async def test_a_shared_result_shows_that_it_was_voided(server):
    await server.slash(server.ann, "start", computers=1)
    board = (await server.slash(server.bob, "start", computers=1, **SHORT)).response
    await server.turn(server.bob, "111234", "111", board)
    shared = (await server.press(server.bob, "Share", board)).response
    await server.slash(server.mod, "void")
    assert "voided this result" in text(shared)


async def test_a_lobby_that_is_started_alone_shrinks_and_goes_on_in_private(chat):
    lobby = (await chat.slash(chat.bob, "start")).response
    board, why = (await chat.press(chat.bob, "Start", lobby)).followups
    assert ("goes on in private" in text(lobby), board.ephemeral, WHY in text(why)) == (True, True, True)
    await chat.roll(chat.bob, "155234", board=board)
    assert (faces(board), labels(lobby)) == ("123455", ["Continue"])
    assert "private to its player" in text(await chat.press(chat.cat, "Continue", lobby))
    assert not (await chat.slash(chat.cat, "start")).ephemeral


async def test_an_idle_board_steps_aside_and_its_player_continues_from_it(chat):
    await chat.roll(chat.ann, "111523")
    old = chat.board()
    await chat.wait(timing.IDLE)
    assert not (await chat.slash(chat.bob, "start", computers=1)).ephemeral
    if not chat.match().location.guild_id:  # There only a click can shrink it.
        assert "private to its player" in text(await chat.press(chat.cat, "Bank", old))
    board = (await chat.press(chat.ann, "Continue", old)).response
    assert (board.ephemeral, faces(board), "goes on in private" in text(old)) == (True, "111235", True)


@pytest.mark.parametrize("command", ["leave", "remove"])
async def test_the_last_person_at_a_table_alone_gets_its_private_board(server, command):
    await server.slash(server.ann, "start", computers=1)
    await server.slash(server.bob, "start")
    for user, label in ((server.cat, "Join"), (server.bob, "Add computer"), (server.bob, "Start")):
        await server.press(user, label)
    await server.turn(server.bob, "223346")
    await server.turn(server.cat, "223346")
    old = server.board()

    user, options = (server.bob, {}) if command == "leave" else (server.mod, {"player": server.bob})
    answer = await server.slash(user, command, **options)
    await server.wait(60)

    assert ("👉" in text(answer), labels(old)) == (False, ["Continue"])
    assert server.query(games.load, 2).timer.paused
    server.chance.script("223346")
    board = (await server.press(server.cat, "Continue", old)).response
    await server.wait(timing.COMPUTER_PACE + 0.1)
    assert (enabled(board, "Roll"), labels(old)) == (True, ["Continue"])


async def test_whoever_finds_the_friends_table_taken_is_offered_a_seat_and_a_computer(chat):
    await chat.slash(chat.bob, "start")
    offer = (await chat.slash(chat.cat, "start")).response
    assert labels(offer) == ["Join", "Play now", "Play with guests"]
    await chat.press(chat.cat, "Join", offer)
    assert ("You have a seat" in text(offer), "Cat" in chat.board_text()) == (True, True)

    await chat.press(chat.bob, "Start")
    offer = (await chat.slash(chat.dan, "start")).response
    assert labels(offer) == ["Ask for a seat", "Play now", "Play with guests"]
    assert WHY in text(await chat.press(chat.dan, "Play now", offer))


async def test_a_family_on_one_phone_plays_while_the_friends_table_is_taken(chat):
    await chat.slash(chat.bob, "start")
    offer = (await chat.slash(chat.cat, "start")).response
    form = await chat.press(chat.cat, "Play with guests", offer)
    board = (await chat.cat.submit_modal(form, {"name": "Kim, Tom"})).response
    assert ("On Cat's phone: Kim and Tom" in text(board), board.ephemeral, enabled(board, "Roll")) == (True,) * 3

    assert "needs a name" in text(await chat.slash(chat.dan, "start", guests=" , "))
    board = (await chat.slash(chat.dan, "start", guests="Gran", **SHORT)).response
    await chat.turn(chat.dan, "223346", board=board)
    await chat.turn(chat.dan, "111234", "111", board)
    assert "Gran wins!" in text(board)


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("stop", {}, "called the game off"),
        ("skip", {}, "Jet is rolling"),
        ("remove", {}, "No contest"),
        ("board", {}, "Ann"),
        ("rules", {"public": True}, "10,000"),
        ("odds", {}, "%"),
        ("score", {"dice": "2 2 3 3 4 4"}, "hree pairs"),
        ("verify", {}, "Game 1"),
    ],
)
async def test_a_command_that_cannot_tell_asks_and_the_button_does_it(server, command, options, words):
    await server.slash(server.ann, "start", computers=1)
    await server.start(server.bob, server.cat, **SHORT)
    friends = server.match()
    question = await server.slash(server.mod, command, **options)
    assert (question.ephemeral, "Which game" in text(question)) == (True, True)
    assert words in text(await choose(server, server.mod, question, 1))
    assert server.match().game == friends.game


async def test_someone_in_two_games_chooses_which_to_leave(server):
    await server.slash(server.ann, "start", computers=1)
    await server.start(server.ann, server.bob)
    await choose(server, server.ann, await server.slash(server.ann, "leave"), 1)
    assert server.query("SELECT game_id FROM open_games") == [(2,)]


async def test_two_boards_follow_the_talk_once_and_not_each_other(server):
    await server.slash(server.ann, "start", computers=0)
    await server.start(server.bob, server.cat)
    await server.dan.send(server.channel, "nice")
    for user in (server.bob, server.cat) * 2:
        await server.turn(server.ann, "223346", board=board_of(server, 1))
        await server.turn(user, "223346")
    assert len(server.messages_saying("has moved down")) == 2


async def test_the_list_of_games_has_only_the_tables_that_one_can_see(server):
    hidden = {server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    allowed = dict.fromkeys((server.bot.user, server.ann), discord.PermissionOverwrite(view_channel=True))
    secret = server.guild.create_text_channel("secret", overwrites=hidden | allowed)
    await server.slash(server.ann, "start", secret)
    await server.slash(server.bob, "start")
    for user in (server.cat, server.mod):
        await server.slash(user, "start", computers=1)

    elsewhere = server.guild.create_text_channel("other")
    listed = (await server.slash(server.dan, "games", elsewhere)).response
    assert f"[Join](<https://discord.com/channels/{server.guild.id}/{server.channel.id}/{server.board().id}>)" in text(
        listed
    )
    assert [words in text(listed) for words in ("[Watch]", "Cat", "Mod", "Ann")] == [True, True, False, False]


async def test_a_private_threads_table_is_listed_only_for_those_in_the_thread(server):
    backend, kind = server.env.backend, discord.ChannelType.private_thread.value
    backend.create_thread(server.channel.id, "secret", server.ann.id, type=kind)
    [thread] = server.channel.threads
    for user in (server.bot.user, server.bob):
        backend.add_thread_member(thread.id, user.id)
    await server.slash(server.ann, "start", thread)
    assert ["[Join]" in text(await server.slash(user, "games")) for user in (server.bob, server.cat)] == [True, False]
