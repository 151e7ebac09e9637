import pytest

from tests.process.helpers import farkle_bot, free_port


@pytest.fixture
def port(bot):
    bot.variables["FARKLE_METRICS"] = str(free_port())
    return bot.variables["FARKLE_METRICS"]


async def test_it_passes_while_the_bot_runs_and_fails_once_it_has_stopped(discord, bot, port):
    await bot.start()
    await bot.until(lambda: "Ready as" in bot.log())
    through_no_proxy = {"FARKLE_METRICS": f"0.0.0.0:{port}", "http_proxy": discord.url}
    assert await farkle_bot(discord, bot.folder, "health", **through_no_proxy) == (0, "ok\n")
    await bot.stop()
    code, said = await farkle_bot(discord, bot.folder, "health", FARKLE_METRICS=port)
    assert (code, said.count("\n"), f"No bot answers at http://127.0.0.1:{port}" in said) == (1, 1, True)


async def test_it_fails_while_the_bot_waits_to_connect(discord, bot, port):
    discord.identifies_left = 10
    await bot.launch()
    await bot.until(lambda: "before it connects" in bot.log())
    assert await farkle_bot(discord, bot.folder, "health", FARKLE_METRICS=port) == (1, "starting\n")


async def test_it_names_the_setting_that_it_needs(discord, tmp_path):
    code, said = await farkle_bot(discord, tmp_path, "health")
    assert (code, "FARKLE_METRICS" in said) == (78, True)
