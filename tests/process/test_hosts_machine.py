"""A wrong date, a sleep, a crash loop and a second copy, as the real process meets them."""

import asyncio
import time

import pytest

from benchmarks.midnight import next_midnight, store_a_day
from benchmarks.wire.party import Party
from benchmarks.wire.standin import Fault
from farkle_bot.ui.faces import EMOJI_NAMES
from tests.process.helpers import farkle_bot, sql

DAY = 86_400
OTHER_COPY = "Another copy of the bot"


async def until_idle(discord, bot):
    """Wait for the last request of a start, since the answer to any of them would tell the time."""
    await bot.until(lambda: "Ready" in bot.log() and len(discord.emojis) == len(EMOJI_NAMES), 45)


def beat(bot):
    return sql(bot.database, "SELECT coalesce(max(alive_at), 0) FROM heartbeats")[0][0]


@pytest.mark.parametrize(("wrong_by", "word"), [(10 * DAY, "ahead"), (-60 * DAY, "behind")])
async def test_a_start_with_a_wrong_date_goes_by_the_date_of_discords_answer(discord, bot, wrong_by, word):
    store_a_day(discord, bot.database, 1, closes_at := time.time() + 3_600)
    sql(bot.database, "INSERT INTO servers (guild_id) VALUES (1)")
    bot.set_clock(wrong_by)
    await bot.start()
    await bot.until(lambda: sql(bot.database, "SELECT 1 FROM servers WHERE removed_at"))
    assert await bot.stop() == 0
    now = pytest.approx(time.time(), abs=30)
    assert (beat(bot), sql(bot.database, "SELECT removed_at FROM servers WHERE guild_id = 1")) == (now, [(now,)])
    assert sql(bot.database, "SELECT due FROM agenda") == [(closes_at,)]
    assert not list(discord.messages.every())
    assert f"{word}. The bot goes by Discord's time" in bot.log()


async def test_the_doctor_tells_of_a_wrong_date(discord, bot):
    discord.set_clock(-DAY - 600)
    code, said = await farkle_bot(discord, bot.folder, "doctor")
    assert (code, "tip  This machine's clock is 1 day, 0:10:0" in said) == (0, True)


async def test_a_laptop_that_wakes_asks_for_the_time_though_nobody_clicks(discord, bot):
    store_a_day(discord, bot.database, 1, closes_at := next_midnight() + DAY)
    bot.set_clock(0)
    await bot.start()
    await until_idle(discord, bot)
    discord.set_clock(slept := round(closes_at - time.time()) + 60)
    bot.set_clock(slept)
    await bot.until(lambda: list(discord.messages.every()), 45)


async def test_a_new_connection_brings_the_time_before_a_removal_is_dated(discord, bot):
    store_a_day(discord, bot.database, 1, time.time() + 90 * DAY)
    sql(bot.database, "INSERT INTO servers (guild_id) VALUES (2)")
    await bot.start()
    await until_idle(discord, bot)
    # The first connection's roll call must be over, or it would be the one to date the removal.
    await bot.until(lambda: sql(bot.database, "SELECT 1 FROM servers WHERE guild_id = 2 AND removed_at"), 45)
    sql(bot.database, "INSERT INTO servers (guild_id) VALUES (1)")
    discord.set_clock(60 * DAY)
    await discord.gateway.hang_up()
    removal = "SELECT removed_at FROM servers WHERE guild_id = 1 AND removed_at"
    await bot.until(lambda: sql(bot.database, removal), 45)
    assert sql(bot.database, removal) == [(pytest.approx(time.time() + 60 * DAY, abs=30),)]


async def test_with_few_connections_left_it_waits_until_discord_renews_them(discord, bot):
    discord.identifies_left, discord.identifies_renewed_in = 3, 1
    await bot.launch()
    await bot.until(lambda: bot.log().count("only 3 more times") >= 2)
    assert (discord.gateway.identified, beat(bot)) == ([], 0)
    discord.identifies_left = 1_000
    await bot.until(lambda: discord.gateway.identified)


async def test_it_can_be_stopped_while_it_waits(discord, bot):
    discord.identifies_left = 0
    await bot.launch()
    await bot.until(lambda: "waits 60 min" in bot.log())
    assert (await bot.stop(), discord.gateway.identified) == (0, [])


async def test_a_running_bot_never_uses_the_last_connections(discord, bot):
    await bot.start()
    await bot.until(lambda: "Ready" in bot.log())
    discord.identifies_left = 2
    await discord.gateway.hang_up()
    assert (await bot.wait(), discord.gateway.identified) == (75, [0])
    assert "used up today's connections" in bot.log()


async def test_the_log_says_once_that_another_copy_answers_first(discord, bot):
    party = Party(discord)
    await bot.start()
    discord.inject(Fault("callback", delay=0.5, times=10))
    for number in (1, 2):
        asking = asyncio.create_task(discord.interactions.slash(discord.interactions.moderator, party.channel, "help"))
        await bot.until(lambda number=number: len(discord.interactions.by_token) == number)
        discord.interactions.callback({"type": 5}, list(discord.interactions.by_token)[-1])
        await asking
        await bot.until(lambda number=number: bot.log().count("did not take an answer") == number)
    assert bot.log().count(OTHER_COPY) == 1


async def test_its_own_answer_that_landed_but_seemed_to_fail_is_not_taken_for_another_copys(discord, bot):
    party = Party(discord)
    await bot.start()
    failed = discord.inject(Fault("callback", status=502))
    asking = asyncio.create_task(discord.interactions.slash(discord.interactions.moderator, party.channel, "help"))
    await bot.until(lambda: failed.hits)
    discord.interactions.callback({"type": 5}, list(discord.interactions.by_token)[-1])
    await asking
    await bot.until(lambda: "40060" in bot.log())
    assert OTHER_COPY not in bot.log()


async def test_an_odd_database_path_is_one_line_and_creates_nothing(discord, bot):
    code, said = await farkle_bot(discord, bot.folder, "run", FARKLE_DATABASE="sqlite:///x.db")
    assert (code, said.count("\n"), "is an address" in said) == (78, 1, True)
    assert [file.name for file in bot.folder.iterdir()] == ["command.log"]
