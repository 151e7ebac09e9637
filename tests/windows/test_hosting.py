"""A host's life on Windows, from the first double-click to a restored backup."""

import asyncio
import re
import shutil

import aiohttp
import pytest

from benchmarks.wire.party import Party
from benchmarks.wire.payloads import TOKEN, text
from tests.process.helpers import is_current, roll_until_there_is_a_choice, sql
from tests.windows import wine
from tests.windows.console import ENTER, LAUNCHER, Console, plain_text

SHOW_THE_GUARD = """
import socket, discord
from asyncio.windows_events import IocpProactor
print(discord.http.Route.BASE, discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY)
print([each.__module__ for each in (socket.getaddrinfo, socket.socket.connect, IocpProactor.connect)])
"""


class Host:
    def __init__(self, discord, folder):
        self.discord = discord
        self.folder = folder

    def window(self, *arguments, name="command"):
        window = Console(self.discord, self.folder, *LAUNCHER, *arguments, name=name)
        window.database = self.folder / "games" / "färkle.db"
        return window

    async def command(self, *arguments):
        """Return the exit code, and all that was printed."""
        async with self.window(*arguments) as window:
            await window.launch()
            await window.until(lambda: not window.running, 240)
            return await window.wait(), window.log()


@pytest.fixture
async def host(discord, download):
    """The bot is installed, and the guard is shown to be loaded in its Python before any test can start it."""
    host = Host(discord, download)
    code, shown = await host.command("--version")
    assert (code, "version" in shown) == (0, True), shown
    async with Console(discord, download, ".venv/Scripts/python.exe", "-P", "-c", SHOW_THE_GUARD) as probe:
        await probe.run()
    assert f"{discord.url}/api/v10 {discord.gateway.url}" in probe.log()
    assert str(["sitecustomize"] * 3) in probe.log()
    shutil.rmtree(download / "games", ignore_errors=True)
    (download / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nFARKLE_DATABASE=games\\färkle.db\n", "cp1252")
    yield host
    for log in download.glob("*.log"):
        shown = plain_text(log.read_text())
        log.unlink()
        assert not [word for word in (TOKEN, "Traceback", "ERROR", "WARNING") if word in shown], shown


def moves(database):
    return sql(database, "SELECT count(*) FROM moves")


async def stop(bot):
    bot.press_ctrl_c()
    await bot.wait()
    assert "Stopped. Every game is saved." in bot.log()


async def press(party, action):
    board = party.look()
    await party.click(board, board.buttons[action][0])


async def play_to_the_end(party):
    async with asyncio.timeout(120):
        while party.look().is_open:
            await party.step()
            await asyncio.sleep(0.05)


async def test_a_whole_game_outlives_a_restart_and_a_restore(discord, host):
    party = Party(discord, target="2000")
    async with host.window(name="bot") as bot:
        await bot.start()
        await bot.shows("Ready as")
        assert wine.windows_path(bot.database) in bot.log()
        await party.sit_down()
        board = await roll_until_there_is_a_choice(party)
        await press(party, "hint")
        await bot.until(lambda: any("Points given up" in text(each) for each in discord.messages.every()), 60)

        assert (await host.command("backup", "mid game.db"))[0] == 0
        code, shown = await host.command("restore", "mid game.db")
        assert (code, "Stop it first" in shown) == (75, True), shown
        code, shown = await host.command("run")
        assert (code, "already running" in shown) == (75, True), shown
        await stop(bot)

        await bot.start()
        assert (party.look().position, party.look().dice) == (board.position, board.dice)
        await play_to_the_end(party)
        await press(party, "review")
        await bot.until(lambda: ["review.png"] in [each.get("uploaded") for each in discord.messages.every()], 60)
        assert is_current(bot, party)
        assert (await host.command("backup", "ended.db"))[0] == 0
        await bot.kill()

        code, shown = await host.command("restore", "mid game.db")
        assert (code, "Restored" in shown) == (0, True), shown
        assert moves(bot.database) == moves(host.folder / "mid game.db") < moves(host.folder / "ended.db")
        await bot.start()
        await bot.until(lambda: list(host.folder.glob("games/*.backups/*.db")))
        await stop(bot)


async def test_a_double_click_with_no_token_goes_through_setup_to_a_running_bot(discord, host):
    (host.folder / ".env").write_text("FARKLE_DATABASE=games\\färkle.db\r\n", "cp1252")
    party = Party(discord)
    async with host.window(name="bot") as bot:
        await bot.launch()
        await bot.shows("Paste")
        await asyncio.sleep(1)
        bot.type(TOKEN + ENTER)
        for question, answer in (("Go ahead?", ""), ("Who runs this bot?", "Zoë Ł"), ("write to you?", "")):
            await bot.shows(question)
            bot.type(answer + ENTER)
        await bot.shows("Ready as")
        await party.sit_down()
        await stop(bot)
    assert "Zoë Ł" in (host.folder / "privacy-policy.md").read_text()
    code, shown = await host.command("setup", "--yes")
    assert (code, "Nothing needs changing" in shown, r".\run-on-windows run" in shown) == (0, True, True), shown
    assert (await host.command("doctor"))[0] == 0


async def test_the_demo_installs_what_it_lacks_and_serves_its_page(host):
    async with host.window("demo", "--no-browser") as demo:
        await demo.launch()
        await demo.shows("Ctrl-C stops the demo.", 240)
        address = re.search(r"Play at (\S+)", demo.log())[1]
        async with aiohttp.request("GET", address) as page:
            assert (page.status, page.content_type) == (200, "text/html")
        demo.press_ctrl_c()
        await demo.wait()
