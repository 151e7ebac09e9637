import asyncio
import signal
import socket

import pytest

from benchmarks.wire.party import Party
from benchmarks.wire.payloads import APPLICATION, TOKEN
from benchmarks.wire.standin import Fault
from farkle_bot.store import schema
from tests.process.helpers import farkle_bot, is_current, sql


async def refusal(bot):
    """The exit code of a bot that does not start, and its one line."""
    code = await bot.run()
    [line] = bot.log().splitlines()
    return code, line


async def test_it_starts_from_a_dot_env_file_and_says_only_what_a_host_needs(discord, bot):
    del bot.variables["DISCORD_TOKEN"], bot.variables["FARKLE_DATABASE"]
    (bot.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nFARKLE_DATABASE=new folder/games.db\n")
    await bot.start()
    await bot.until(lambda: "Shard 0 connected" in bot.log())
    assert await bot.stop(signal.SIGINT) == 0
    log = bot.log()
    assert f"Database: {bot.folder / 'new folder' / 'games.db'}\n" in log
    assert f"client_id={APPLICATION}&scope=bot&permissions=309237697536\n" in log
    assert "WARNING" not in log
    assert log.endswith("Stopped. Every game is saved.\n")


async def test_a_missing_token_is_one_line_and_creates_nothing(discord, bot):
    del bot.variables["DISCORD_TOKEN"]
    code, line = await refusal(bot)
    assert (code, "DISCORD_TOKEN is not set" in line, "setup`" in line) == (78, True, True)
    assert not bot.database.exists()
    assert not discord.requests


async def test_a_refused_token_is_one_line_without_the_token(bot):
    bot.variables["DISCORD_TOKEN"] = "an.old.secret"
    code, line = await refusal(bot)
    assert (code, "Reset Token" in line, "an.old.secret" in line) == (78, True, False)


@pytest.mark.parametrize(
    ("spoil", "word"),
    [
        (lambda path: path.mkdir(), "it is a folder"),
        (lambda path: path.write_text("My shopping list, which is long enough."), "not a database"),
        (lambda path: (schema.prepare(path), sql(path, "PRAGMA user_version = 9999")), "newer farkle-bot"),
    ],
    ids=["folder", "text", "newer"],
)
async def test_an_unusable_database_is_one_line_before_discord_hears_anything(discord, bot, spoil, word):
    spoil(bot.database)
    code, line = await refusal(bot)
    assert (code, word in line, str(bot.database) in line) == (78, True, True)
    assert not discord.requests


async def test_no_network_is_one_line_and_worth_another_try(bot):
    with socket.socket() as deaf:  # Ours, and not listening.
        deaf.bind(("127.0.0.1", 0))
        bot.variables["DISCORD_STANDIN"] = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        code, line = await refusal(bot)
    assert (code, "Cannot reach Discord" in line) == (75, True)


async def test_an_outage_at_discord_is_one_line_and_worth_another_try(discord, bot):
    discord.inject(Fault("/users/@me", status=503))
    code, line = await refusal(bot)
    assert (code, "HTTP 503" in line) == (75, True)


async def test_a_gateway_that_wants_more_shards_ends_the_bot_with_the_fix(discord, bot):
    discord.gateway.close_code = 4011
    assert await bot.run() == 78
    assert bot.log().endswith("Raise --shard-count.\n")


async def test_sigterm_lets_the_click_in_hand_be_answered_and_closes_the_database(discord, bot):
    party = Party(discord)
    await bot.start()
    await party.sit_down()
    slow = discord.inject(Fault("callback", delay=0.2, status=429, retry_after=0.1))
    click = asyncio.create_task(party.step())
    await bot.until(lambda: slow.hits)
    assert await bot.stop() == 0
    assert (await click).kind == "update"
    assert not bot.database.with_name("farkle.db-wal").exists()
    assert is_current(bot, party)


async def test_sigterm_does_not_wait_for_a_discord_that_hangs(discord, bot):
    hung = discord.inject(Fault("/users/@me", delay=600))
    await bot.launch()
    await bot.until(lambda: hung.hits)
    assert await bot.stop() == 0


async def test_a_second_copy_is_refused_even_through_a_link_and_a_killed_one_leaves_no_claim(discord, bot):
    party, link = Party(discord), bot.folder / "link.db"
    await bot.start()
    link.symlink_to(bot.database)
    code, said = await farkle_bot(discord, bot.folder, "run", FARKLE_DATABASE=str(link))
    assert (code, said.count("\n"), "already running" in said) == (75, 1, True)
    assert discord.gateway.identified == [0]
    await bot.stop(signal.SIGKILL)
    await bot.start()
    assert (await party.step()).kind == "message"


async def test_commands_are_synced_only_when_they_changed_or_are_gone(discord, bot):
    async def syncs_after_a_start():
        await bot.start()
        await bot.stop()
        return discord.syncs

    assert await syncs_after_a_start() == 1
    assert await syncs_after_a_start() == 1
    sql(bot.database, "UPDATE synced_commands SET digest = 'of an older release'")
    assert await syncs_after_a_start() == 2
    discord.commands = []
    assert await syncs_after_a_start() == 3
