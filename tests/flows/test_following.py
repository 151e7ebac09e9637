"""The board follows the talk, and a player is mentioned only when they have not noticed."""

import gc
import weakref

import pytest

from farkle_bot.store import games
from tests.harness import books, faults
from tests.harness.knockout import Knockout
from tests.harness.messages import buttons, text


@pytest.fixture
async def game(server):
    await server.start(server.ann, server.bob)
    return server


async def talk(server, channel=None):
    await server.cat.send(channel or server.channel, "nice")


def nudges(server):
    return [text(each) for each in server.channel.history(viewer=server.dan) if "it is your turn" in text(each)]


def by_channel(server):
    return [each for each in server.env.http_requests if each.path.startswith("/channels/")]


async def test_a_watched_game_sends_nothing_but_its_answers(game):
    before = len(game.env.http_requests)
    for player in (game.ann, game.bob) * 2:
        await game.wait(19)
        await game.turn(player, "223346")
    assert [request.json["type"] for request in game.env.http_requests[before:]] == [7] * 4


async def test_a_buried_board_moves_between_turns_by_tokens_and_leaves_a_line_each_time(game):
    first, boards = game.board(), set()
    for player in (game.ann, game.bob, game.ann):
        before = game.board().id
        await game.roll(player, "115234")
        await talk(game)
        await game.roll(player, "15234", keep="1")
        assert game.board().id == before
        await game.bank(player)
        assert game.channel.history()[-1].id == game.board().id != before
        assert game.board_text() == game.expected_board_text()
        boards.add(game.board().id)
    assert [each.id for each in game.channel.history() if each.author.bot] == [first.id, *sorted(boards)]
    assert {text(game.message(each)) for each in (first.id, *sorted(boards)[:-1])} == {"-# ⬇️ Game 1 has moved down."}
    assert (buttons(first), by_channel(game)) == ([], [])


async def test_talk_from_before_a_restart_moves_the_board_too(game):
    await talk(game)
    await game.restart()
    await game.turn(game.ann, "223346")
    assert game.channel.history()[-1].id == game.board().id


async def test_a_late_seat_and_a_resignation_are_told_on_the_board_and_not_under_it(game):
    offer = (await game.press(game.cat, "Roll")).response
    request = (await game.press(game.cat, "Ask", offer)).response
    await game.press(game.ann, "Let them in", request)
    assert (await game.slash(game.bob, "leave")).ephemeral
    assert "👋 Cat has joined the game.\n🏳️ Bob has resigned." in game.board_text()
    assert [each.id for each in game.channel.history(viewer=game.dan)] == [game.board().id]


async def test_computers_timeouts_and_results_follow_the_talk_too(server):
    await server.slash(server.ann, "start", computers=2, rules="tavern", target="1000")
    server.chance.script("223346", "223346", "111234")
    await server.press(server.ann, "Roll")
    for _ in range(2):
        await talk(server)
        await server.wait(2.1)
        assert server.channel.history()[-1].id == server.board().id, server.board_text()
    assert ("wins!" in server.board_text(), by_channel(server)) == (True, [])
    books.assert_one_live_board(server)


async def test_a_board_moves_with_no_token_after_a_restart_and_at_a_tournaments_table(server):
    knockout = await Knockout.begin(server, 3)
    table = knockout.channel_of(*knockout.open_games())
    await server.restart()
    await talk(server, channel=table)
    await server.wait(21)
    *_, board, nudge = table.history()
    assert board.id == server.board(table).id
    assert str(board.id) in text(nudge)


@pytest.mark.parametrize("is_result_slow", [False, True])
async def test_a_result_does_not_bury_the_next_table_of_a_tournament(server, monkeypatch, is_result_slow):
    knockout = await Knockout.begin(server, 4, server.channel_without("create_public_threads"))
    [first] = knockout.open_games()
    await talk(server, channel=knockout.channel)
    gate = faults.stall_next(server, monkeypatch, ("POST", "/webhooks/*"))
    if not is_result_slow:
        gate.set()
    await knockout.win(first)
    gate.set()
    await server.env.settle()
    assert server.query(games.load, first.id).location.messages.board_id > first.location.messages.board_id
    assert knockout.channel.history()[-1].id == server.board(knockout.channel).id
    assert "Game 2 has moved down" not in "".join(map(text, knockout.channel.history()))


async def test_the_next_table_of_a_tournament_does_not_wait_for_a_result_that_discord_refuses(server):
    knockout = await Knockout.begin(server, 4, server.channel_without("create_public_threads"))
    [first] = knockout.open_games()
    server.env.inject_error("POST", "/webhooks/*", status=503, times=None)
    await knockout.win(first)
    await server.wait(5)
    [second] = knockout.open_games()
    assert second.location.messages.board_id


async def test_a_slow_result_does_not_bury_a_lobby_that_opened_meanwhile(server, monkeypatch):
    await server.start(server.ann, server.bob, rules="tavern", target="1000")
    gate = faults.stall_next(server, monkeypatch, ("POST", "/webhooks/*"))
    await server.turn(server.ann, "111234", "111")
    await server.slash(server.bob, "start")
    gate.set()
    await server.env.settle()
    assert server.channel.history()[-1].id == server.board().id
    await server.press(server.ann, "Join")
    assert len(server.match().players) == 2


async def test_an_idle_player_is_mentioned_once_and_the_mention_goes_with_their_turn(game):
    await game.turn(game.ann, "223346")
    await game.wait(21)
    [nudge] = nudges(game)
    assert game.bob.mention in nudge
    assert game.env.http_requests[-1].json["allowed_mentions"] == {"users": [game.bob.id], "parse": []}

    await game.roll(game.bob, "115234")
    await game.wait(100)
    assert nudges(game) == [nudge]
    await game.wait(81)
    assert "Bob runs out of time" in game.board_text()
    assert (nudges(game), by_channel(game)) == ([], [])


async def test_a_restart_neither_repeats_a_mention_nor_leaves_one(game):
    await game.wait(21)
    await game.restart()
    await game.wait(30)
    assert len(nudges(game)) == 1
    await game.slash(game.ann, "leave")
    assert not nudges(game)


@pytest.mark.parametrize(
    ("choice", "pace", "seen"),
    [("Always", "normal", [1, 1]), ("When", "normal", [0, 1]), ("Never", "slow", [0, 0]), ("When", "slow", [1, 1])],
)
async def test_each_person_chooses_when_they_are_told(server, choice, pace, seen):
    await server.start(server.ann, server.bob, pace=pace)
    await server.press(server.bob, choice, (await server.slash(server.bob, "games")).response)
    await server.turn(server.ann, "223346")
    at_once = len(nudges(server))
    await server.wait(21)
    assert [at_once, len(nudges(server))] == seen


async def test_a_lone_player_is_never_mentioned(server):
    await server.slash(server.ann, "start", computers=1)
    await server.turn(server.ann, "223346")
    await server.wait(60)
    assert not nudges(server)


async def test_mentions_wait_while_the_global_limit_is_wanted_for_boards(game):
    await game.restart()
    await game.wait(19.5)
    for _ in range(50):
        game.bot.services.boards.budget.spend()
    await game.wait(0.7)
    assert not nudges(game)
    await game.slash(game.mod, "board")
    assert game.board_text() == game.expected_board_text()
    await game.wait(1)
    assert len(nudges(game)) == 1


async def test_a_finished_games_board_is_freed_without_the_garbage_collector(server):
    gc.disable()
    try:
        await server.start(server.ann, rules="tavern", target="1000")
        board = weakref.ref(server.bot.services.boards.of(await server.bot.services.tables.get(1)))
        await server.turn(server.ann, "111234", "111")
        await server.wait(60)
        assert board() is None
    finally:
        gc.enable()
