"""A game ends with a new message, which gets its picture afterwards."""

import asyncio
import io
from types import SimpleNamespace

import discord
import pytest
from PIL import Image, ImageColor

from farkle_bot.delivery.boards import Boards
from farkle_bot.delivery.tokens import Token
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store import games
from farkle_bot.ui.colours import SEAT_COLOURS
from tests.harness import daily, faults
from tests.harness.fakes import blank_picture
from tests.harness.messages import buttons, components, text
from tests.harness.server import Server

SHORT = {"rules": "tavern", "target": "1000"}


def has_picture(message):
    return any("items" in part for part in components(message))


async def comeback(server, first, second, channel=None):
    """The first seat leads and then farkles, and the second wins on its second turn."""
    await server.turn(first, "666234", "666", server.board(channel))
    await server.turn(second, "444236", "444", server.board(channel))
    await server.roll(first, "222346", board=server.board(channel))
    await server.roll(first, "346", board=server.board(channel))
    await server.turn(second, "111234", "111", server.board(channel))


async def test_the_result_is_a_new_message_that_tells_the_game_and_the_board_shrinks(server):
    await server.start(server.ann, server.bob, **SHORT)
    board = server.board()
    await comeback(server, server.ann, server.bob)

    assert [each.id for each in server.channel.history()] == [board.id, server.board().id]
    assert (text(board), buttons(board)) == ("-# ⬇️ Game 1 has moved down.", [])
    for expected in (
        "🏆 Bob wins!\n-# By 800 points",
        "Bob took the lead for good with 1,000 in round 2",
        "**Best turn:** 1,000 by Bob",
        "**Worst farkle:** 200 lost by Ann\n`3 4 6`",
        "🏅 Bob: **Off the mark**\n-# Win a game",
    ):
        assert expected in server.board_text()
    [ratings] = [line for line in server.board_text().splitlines() if "Ratings" in line]
    assert ratings.replace("\xa0", " ").endswith("Bob: 1,020 (+20) · Ann: 980 (−20)")
    assert not [each for each in server.env.http_requests if each.path.startswith("/channels/")]


@pytest.mark.no_shortcuts
async def test_the_picture_has_a_line_in_each_seats_colour(tmp_path):
    async with Server(tmp_path / "farkle.db", real_pictures=True).running() as server:
        await server.start(server.ann, server.bob, **SHORT)
        await comeback(server, server.ann, server.bob)
        [attachment] = server.board().attachments
        picture = Image.open(io.BytesIO(await attachment.read()))
    drawn = {colour for _, colour in picture.getcolors(1 << 20)}
    assert [ImageColor.getrgb(each.rgb) in drawn for each in SEAT_COLOURS[:3]] == [True, True, False]


async def test_the_result_does_not_wait_for_its_picture(server, monkeypatch):
    drawn = asyncio.Event()

    async def slow_picture(*args):
        await server.env.external_wait(drawn.wait(), reason="a slow picture")
        return await blank_picture(*args)

    monkeypatch.setattr(Boards, "race_picture", slow_picture)
    await server.start(server.ann, server.bob, **SHORT)
    await comeback(server, server.ann, server.bob)
    assert ("Bob wins!" in server.board_text(), has_picture(server.board())) == (True, False)
    await server.slash(server.mod, "void")
    drawn.set()
    await server.env.settle()
    assert ("voided" in server.board_text(), has_picture(server.board())) == (True, True)
    monkeypatch.undo()


@pytest.mark.parametrize("trouble", [Refused(Why.TOO_BUSY), ChildProcessError(), None])
async def test_a_picture_that_fails_leaves_the_result_whole(server, monkeypatch, trouble):
    async def failing_picture(*args):
        if trouble:
            raise trouble
        patched.setattr(Token, "edit", too_large)
        return await blank_picture(*args)

    async def too_large(token, view, files=(), edit=Token.edit):
        if files:
            raise discord.HTTPException(SimpleNamespace(status=400, reason=""), {"code": 40005})
        await edit(token, view)

    await server.start(server.ann, server.bob, **SHORT)
    with monkeypatch.context() as patched:
        patched.setattr(Boards, "race_picture", failing_picture)
        await comeback(server, server.ann, server.bob)
    assert (server.board_text(), has_picture(server.board())) == (server.expected_board_text(), False)


async def test_a_result_that_a_crash_cut_off_takes_the_boards_place_and_buries_no_later_game(server, monkeypatch):
    await server.start(server.ann, server.bob, **SHORT)
    board = server.board()
    faults.stall_next(server, monkeypatch, ("POST", "/webhooks/*"))
    await comeback(server, server.ann, server.bob)
    lobby = (await server.slash(server.cat, "start")).response
    await server.crash(after_steps=0, down_for=5)
    await server.wait(1)
    assert [each.id for each in server.channel.history()] == [board.id, lobby.id]
    assert ("Bob wins!" in text(board), has_picture(board)) == (True, True)


@pytest.mark.parametrize("has_follow_ups_left", [True, False])
async def test_in_a_group_dm_the_result_is_new_unless_discord_allows_no_more_messages(server, has_follow_ups_left):
    chat = server.channel_elsewhere()
    await server.start(server.ann, server.bob, channel=chat, **SHORT)
    board = server.board(chat)
    if not has_follow_ups_left:
        server.env.inject_error("POST", "/webhooks/*", status=400, code=40094, times=None)
    await comeback(server, server.ann, server.bob, chat)
    result = server.board(chat)
    assert ("Bob wins!" in text(result), has_picture(result), result.id != board.id) == (
        True,
        True,
        has_follow_ups_left,
    )


async def test_a_result_that_had_to_stand_in_place_is_not_announced_again(server):
    await server.start(server.ann, server.bob, **SHORT)
    for route in (("POST", "/webhooks/*"), faults.CHANNEL_SEND):
        server.env.inject_error(*route, status=503)
    await server.turn(server.ann, "111234", "111")
    await server.wait(2)
    server.env.backend.faults.clear()
    await server.restart()
    await server.wait(2)
    assert ["Ann wins!" in text(each) for each in server.channel.history()] == [True]


async def test_a_private_run_ends_in_place_with_its_picture(server):
    board = await daily.run(server, server.ann, banks=3)
    assert ("Daily run over: 3,000" in text(board), has_picture(board)) == (True, True)


async def test_the_tally_follows_people_through_rematches_and_leaves_out_a_void_game(server):
    async def rematch(winner, loser):
        await server.press(winner, "Rematch")
        await server.press(loser, "Join")
        await server.turn(winner, "111234", "111")

    await server.start(server.ann, server.bob, **SHORT)
    await server.turn(server.ann, "111234", "111")
    assert "🔁" not in server.board_text()
    await rematch(server.bob, server.ann)
    await server.restart()
    await rematch(server.bob, server.ann)
    assert "**After 3 games:** 2 wins for Bob and 1 win for Ann" in server.board_text()
    second = server.message(server.query(games.load, 2).location.messages.board_id)
    assert "🔁" in text(second)
    await server.slash(server.mod, "void", game=2)
    assert "🔁" not in text(second)
    await rematch(server.ann, server.bob)
    assert "**After 3 games:** 2 wins for Ann and 1 win for Bob" in server.board_text()

    await server.start(server.ann, server.bob, **SHORT)
    await server.turn(server.ann, "111234", "111")
    assert "🔁" not in server.board_text()


async def test_a_computer_has_its_place_in_the_tally(server):
    await server.slash(server.ann, "start", computers=1, **SHORT)
    for game in range(2):
        if game:
            await server.press(server.ann, "Rematch")
        await server.turn(server.ann, "223346")
        server.chance.script("111234")
        await server.wait(2.1)
    assert "**After 2 games:** 2 wins for 🤖\xa0Jet" in server.board_text()
