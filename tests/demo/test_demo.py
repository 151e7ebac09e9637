"""The demo's server and its database, without a browser."""

import asyncio
import subprocess
import sys
import time
from datetime import timedelta

import pytest
from click.testing import CliRunner

from farkle_bot import client
from farkle_bot.cli import main
from farkle_bot.delivery import replies
from farkle_bot.demo import live
from farkle_bot.demo.server import running
from farkle_bot.demo.storage import claim
from farkle_bot.play.worker import Worker
from farkle_bot.settings import SetupError
from farkle_bot.store import servers
from tests.demo.tour import Tour
from tests.harness.fakes import ScriptedChance
from tests.harness.faults import until
from tests.harness.messages import enabled, text


async def win_a_game(demo, chance):
    tour, (fox, owl, *_) = Tour(demo, chance), demo.players
    tour.board = await tour.slash(fox, "start", rules="tavern", target="1000")
    await tour.press(owl, "join")
    await tour.press(fox, "start")
    await tour.bank(fox, "111246 111")
    assert "Fox wins!" in text(tour.board)


@pytest.mark.parametrize("unfinished", ["start", "tournament"])
async def test_a_second_start_opens_a_fresh_lobby_and_keeps_the_results(tmp_path, caplog, unfinished):
    chance = ScriptedChance()
    async with running(tmp_path / "demo.db", chance=chance) as demo:
        await win_a_game(demo, chance)
        assert not (await demo.players[2].slash(demo.channel, f"farkle {unfinished}")).ephemeral
        await demo.bot.services.db.write(servers.save, demo.channel.guild.id, servers.ServerSettings(threads=True))
        ids = [demo.channel.id, *(player.id for player in demo.players)]

    async with running(tmp_path / "demo.db") as demo:
        await demo.open_lobby()
        [lobby] = demo.channel.history(viewer=demo.players[0])
        assert enabled(lobby, "Start")
        assert "Jet · Medium" in text(lobby)
        assert [demo.channel.id, *(player.id for player in demo.players)] == ids
        assert "Fox" in text(await demo.players[1].slash(demo.channel, "farkle leaderboard"))
    assert [record.message for record in caplog.records if record.name.startswith("farkle")] == []


@pytest.mark.slow
async def test_every_command_is_answered(tmp_path):
    required = {"farkle score": {"dice": "11155"}, "farkle void": {"game": 1}, "farkle scorepad": {"players": "Al, Bo"}}
    chance = ScriptedChance()
    async with running(tmp_path / "demo.db", chance=chance) as demo:
        await win_a_game(demo, chance)
        commands = [command.qualified_name for command in demo.bot.tree.get_command("farkle").commands]
        assert len(commands) > 15
        for command in commands:
            answer = await demo.players[0].slash(demo.channel, command, **required.get(command, {}))
            assert answer.acknowledged, command


async def test_stopping_in_the_middle_of_heavy_work_logs_no_error(tmp_path, monkeypatch, logged_errors):
    run, chance = Worker.run, ScriptedChance()
    monkeypatch.setattr(client, "_LAST_ANSWERS", 0)
    async with running(tmp_path / "demo.db", chance=chance) as demo:
        await win_a_game(demo, chance)
        monkeypatch.setattr(replies, "DEFER_AFTER", 0)
        monkeypatch.setattr(Worker, "run", lambda worker, *_: run(worker, time.sleep, 600))
        await demo.players[0].slash(demo.channel, "farkle verify")
        heavy = demo.bot.services.heavy
        await until(lambda: heavy.worker._process)
    await until(lambda: not heavy.is_busy)
    assert not logged_errors


async def test_the_past_is_forgotten_but_not_the_board(tmp_path, monkeypatch):
    async with running(tmp_path / "demo.db") as demo:
        fox, backend = demo.players[0], demo.discord.backend
        board = (await fox.slash(demo.channel, "farkle start")).response
        for _ in range(live.KEPT_MESSAGES + 2):
            await fox.slash(demo.channel, "farkle odds")
            await fox.send(demo.channel, "hello")
        monkeypatch.setattr(live, "_TOKEN_LIFE", timedelta(seconds=-1))
        await demo.redraw()

        assert len(demo.channel.history(viewer=fox)) == 2 * live.KEPT_MESSAGES + 1
        assert (backend.transcript, backend.http_requests, backend.interactions) == ([], [], {})
        await fox.click(board, label="Start")
        await until(lambda: "Your roll, Fox" in text(demo.channel.history()[-1]))


async def test_slow_background_work_holds_up_no_click(tmp_path):
    async with running(tmp_path / "demo.db") as demo:

        @demo.bot.listen()
        async def on_interaction(_):
            demo.bot.services.background.start(asyncio.Event().wait())

        assert "How to play" in text(await demo.players[0].slash(demo.channel, "farkle rules"))


async def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / "demo.db").write_text("not a database, however long this file may be")
    with pytest.raises(SetupError, match=r"demo\.db\. Delete it"):
        await running(tmp_path / "demo.db").__aenter__()


def test_a_second_demo_at_once_gets_a_throwaway_database(tmp_path):
    kept = tmp_path / "demo.db"
    with claim(kept) as first, claim(kept) as second:
        assert first == kept != second
    assert not second.parent.exists()


def test_a_missing_extra_is_one_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    result = CliRunner().invoke(main, ["demo"])
    assert result.exit_code == SetupError.exit_code
    [line] = result.stderr.splitlines()
    assert "make demo" in line


def test_a_hosted_bot_does_not_load_the_simulator():
    code = "import sys, farkle_bot.cli.run, farkle_bot.cli.demo, farkle_bot.client; sys.exit('simcord' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
