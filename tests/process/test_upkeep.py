"""Backups, the doctor and the metrics."""

import asyncio
import signal
import socket

import aiohttp
import pytest

from benchmarks.wire.party import Party
from benchmarks.wire.process import BotProcess
from farkle_bot.store import schema
from tests.process.helpers import farkle_bot, free_port, sql, stored


async def test_a_backup_taken_during_play_restores_to_a_game_that_goes_on(discord, bot, tmp_path):
    party = Party(discord, people=2, target="20000")
    await bot.start()
    await party.sit_down()
    await party.step()
    backup = asyncio.create_task(farkle_bot(discord, tmp_path, "backup", "copy.db"))
    while not backup.done():
        assert (await party.step()).kind != "missed"
        await asyncio.sleep(0.05)
    assert backup.result()[0] == 0
    game = party.look().game
    await bot.stop(signal.SIGKILL)
    _, played = stored(bot, game)

    async with BotProcess(discord, tmp_path / "new machine") as restored:
        assert (await farkle_bot(discord, restored.folder, "restore", str(tmp_path / "copy.db")))[0] == 0
        assert sql(restored.database, "PRAGMA integrity_check") == [("ok",)]
        _, kept = stored(restored, game)
        assert kept
        assert kept == played[: len(kept)]
        await restored.start()
        code, said = await farkle_bot(discord, restored.folder, "restore", str(tmp_path / "copy.db"))
        assert (code, "Stop it first" in said) == (75, True)
        await party.slash("board")
        async with asyncio.timeout(20):
            while len(stored(restored, game)[1]) == len(kept):
                await party.step()


async def test_the_doctor_passes_a_running_bot_without_connecting(discord, bot):
    await bot.start()
    code, said = await farkle_bot(discord, bot.folder, "doctor")
    assert (code, [line[:3] for line in said.splitlines()]) == (0, ["ok "] * 3 + ["tip"] * 3)
    assert "a bot is running on it for every server" in said
    assert discord.gateway.identified == [0]


async def test_the_doctor_names_every_fault_at_once(discord, bot):
    schema.prepare(bot.database)
    with bot.database.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)
    code, said = await farkle_bot(discord, bot.folder, "doctor", DISCORD_TOKEN="wrong", FARKLE_METRIC="9108")
    settings, database, token = said.splitlines()
    assert code == 78
    assert "Did you mean FARKLE_METRICS?" in settings
    assert "is damaged. Restore a backup." in database
    assert "Reset Token" in token


@pytest.mark.parametrize(
    ("portal", "starts", "word"),
    [
        ({"interactions_endpoint_url": "http://localhost/"}, 1_000, "Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, 1_000, "Code Grant"),
        ({}, 12, "only 12 more times"),
    ],
)
async def test_the_doctor_finds_what_is_wrong_on_discords_side_and_creates_nothing(discord, bot, portal, starts, word):
    discord.application |= portal
    discord.identifies_left = starts
    code, said = await farkle_bot(discord, bot.folder, "doctor")
    assert (bool(code), said.count("\n"), word in said) == (True, 3, True)
    assert [file.name for file in bot.folder.iterdir()] == ["command.log"]


async def test_metrics_count_clicks_and_health_follows_the_connection(discord, bot):
    party, port = Party(discord), free_port()
    bot.variables["FARKLE_METRICS"] = str(port)
    await bot.start()
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:

        async def get(path):
            async with session.get(path) as response:
                return response.status, await response.text()

        await party.sit_down()
        await party.step()
        await bot.until(lambda: "Ready as" in bot.log())
        assert await get("/health") == (200, "ok\n")
        _, metrics = await get("/metrics")
        assert {
            'farkle_interactions_total{type="component"} 1.0',
            "farkle_acknowledgement_seconds_count 2.0",
            "farkle_open_games 1.0",
            "farkle_healthy 1.0",
        } <= set(metrics.splitlines())
        assert "token" not in metrics

        await discord.gateway.hang_up()
        async with asyncio.timeout(20):
            while await get("/health") != (503, "not connected to Discord: shard 0\n"):
                assert bot.running
    assert await bot.stop() == 0  # While it is reconnecting.


async def test_a_metrics_port_that_is_taken_is_one_line(discord, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, said = await farkle_bot(discord, tmp_path, "run", FARKLE_METRICS=str(taken.getsockname()[1]))
    assert (code, said.count("\n"), "Change FARKLE_METRICS" in said) == (75, 1, True)
