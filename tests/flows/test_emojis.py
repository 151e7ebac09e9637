"""The dice and the bars: uploaded once, shown on the board, and never in a game's way."""

import io
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from farkle_bot.client import FarkleBot
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.store.shards import Shards
from farkle_bot.ui.emojis.draw import draw_bar, draw_die
from farkle_bot.ui.faces import BARS, DICE, EMOJI_NAMES, picture
from farkle_cogs.emojis import RETRY_PAUSES
from tests.harness.messages import buttons, dice
from tests.harness.server import Server

ROUTE = "/applications/*/emojis"


@pytest.fixture
async def server(tmp_path):
    async with Server(tmp_path / "farkle.db", emojis=True).running() as running:
        yield running


def uploads(server):
    return [r.json["name"] for r in server.env.http_requests if r.method == "POST" and r.path.endswith("/emojis")]


def shown(server):
    return [part["emoji"]["name"] for part in buttons(server.board()) if part.get("emoji", {}).get("id")]


async def test_each_face_is_uploaded_once_and_a_lost_one_again(server):
    await server.restart()
    assert uploads(server) == list(EMOJI_NAMES)

    _, lost = server.env.backend.application_emojis.popitem()
    await server.restart()
    assert uploads(server) == [*EMOJI_NAMES, lost.name]


async def test_buttons_keep_their_digits_and_show_each_dies_state(server):
    await server.start(server.ann, server.bob)
    await server.roll(server.ann, "152346")
    await server.roll(server.ann, "15224", keep="1")
    await server.select(server.ann, "5")

    assert [(die["label"], die["emoji"]["name"]) for die in dice(server.board())] == [
        *[("1", "die_1_scoring"), ("2", "die_2_plain"), ("2", "die_2_plain")],
        *[("4", "die_4_plain"), ("5", "die_5_aside")],
    ]
    assert shown(server)[5] == "die_1_aside"


async def test_text_stands_in_for_a_set_that_is_not_whole_until_a_failed_upload_is_made_good(server):
    server.env.backend.application_emojis.popitem()
    server.env.inject_error("POST", ROUTE, status=500)
    await server.restart()
    await server.start(server.ann, server.bob, target="2000")
    await server.turn(server.ann, "111234", "111")
    assert "🟥🟥▫️▫️ 1,000 👑 Ann" in server.board_text()
    assert ":die_1_aside:" in server.board_text()

    await server.wait(RETRY_PAUSES[0])
    await server.roll(server.bob, "122346")
    assert re.findall(r"<:(\w+):", server.board_text()) == ["red_3", "red_3", *["bar_empty"] * 6]


async def test_a_farkle_is_shown_in_red_dice(server):
    await server.start(server.ann, server.bob)
    await server.turn(server.ann, "223346")
    assert re.findall(r"<:die_(\d)_farkle:", server.board_text()) == list("223346")


async def test_a_refusal_is_not_tried_again(server):
    server.env.inject_error("GET", ROUTE, status=403, code=50001)
    await server.restart()
    await server.jump(RETRY_PAUSES[0])
    assert not server.bot.services.boards.faces.complete


async def test_other_processes_wait_for_the_first_ones_uploads(server):
    uploaded = server.env.backend.application_emojis
    emoji_id, emoji = uploaded.popitem()
    await server.bot.close_services()
    server.bot = FarkleBot(server.database, shards=Shards(2, 1, 1), clock=server.clock)
    await server.env.restart_bot(server.bot)
    assert uploads(server) == list(EMOJI_NAMES)
    assert not server.bot.services.boards.faces.complete

    uploaded[emoji_id] = emoji
    await server.wait(RETRY_PAUSES[0])
    assert server.bot.services.boards.faces.complete


async def test_the_longest_board_and_result_fit_in_a_message(server):
    """Names that differ only at the end are not cut short, and each of their characters needs an escape."""
    rules = replace(CLASSIC, target=1_000, opening=500, least_bank=300, farkle_penalty=1_000)
    server.configure(rules=replace(rules, must_roll_hot_dice=True, piggyback=True))
    players = [server.member("_" * 31 + mark) for mark in "*~|`[]#>"]
    await server.start(*players)
    for player in players:
        await server.turn(player, "223346")
    await server.turn(players[0], "111234", "111")
    await server.roll(players[1], "111152")
    await server.roll(players[1], "1", keep="11115")
    for player in players[1:]:
        await server.slash(player, "stop")
    assert len(shown(server)) == 6
    assert len(server.board_text().encode("utf-16-le")) // 2 < 3_600

    await server.play_out(*players)
    assert len(server.board_text().encode("utf-16-le")) // 2 < 3_600


def test_the_shipped_pictures_are_what_the_code_draws():
    for name in EMOJI_NAMES:
        drawn = draw_die(*DICE[name]) if name in DICE else draw_bar(*BARS[name])
        shipped = Image.open(io.BytesIO(picture(name)))
        assert shipped.size == (128, 128)
        assert max(most for _, most in ImageChops.difference(shipped, drawn).getextrema()) < 32, name


def test_the_pictures_are_read_without_pillow():
    code = "import sys, farkle_cogs.emojis as cog; cog.picture('die_1_plain'); sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
