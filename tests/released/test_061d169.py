"""What only the first release left behind still works. `061d169/record.py` made the files."""

import re

import pytest

from farkle_bot.store import games
from tests.harness.messages import text
from tests.released.upgraded import FIRST
from tests.slow import slow_except


@pytest.fixture
def release():
    return FIRST


async def test_every_kind_of_game_is_stored(server):
    assert {(match.kind, match.status) for match in server.stored_games()} == {
        *(("game", status) for status in ("lobby", "playing", "finished", "called off", "void")),
        *((kind, status) for kind in ("daily", "tournament") for status in ("playing", "finished")),
    }


@pytest.mark.parametrize("name", slow_except(["vote", "practice", "piggyback", "computers"], "piggyback"))
async def test_a_running_game_is_carried_on_from_its_old_board(server, name):
    await server.carry_on(server.channels[name])


async def test_an_upgrade_welcomes_nobody(server):
    await server.wait(60)
    assert server.query("SELECT met FROM servers") == [(1,)]
    assert not server.query("SELECT 1 FROM posted WHERE what NOT LIKE 'call %'")


async def test_awards_that_were_stored_as_text_still_show(server):
    match = server.query(games.load, 1)
    awards = re.findall("🏅.*", text(server.as_recorded(match.location.messages.board_id)))
    assert awards
    assert all(award in server.drawn_text(match) for award in awards)
