import asyncio

import pytest

from benchmarks.wire.party import Party
from benchmarks.wire.standin import Fault
from tests.process.helpers import is_current, roll_until_there_is_a_choice, stored


@pytest.fixture
async def party(discord, bot):
    party = Party(discord, people=2)
    await bot.start()
    await party.sit_down()
    return party


async def meet_a_rate_limit(discord, party):
    limit = discord.inject(Fault(f"/channels/{party.channel}/", status=429, retry_after=600, times=1_000))
    discord.inject(Fault(list(discord.interactions.by_token)[-1], status=404))
    await party.slash("board")  # Taking the old one down, with no token to do it, meets it.
    async with asyncio.timeout(30):
        while not (limit.hits and party.look().is_open):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.mark.parametrize("rate_limited", [False, True])
async def test_a_slow_answer_that_lands_last_does_not_leave_an_old_board(discord, bot, party, rate_limited):
    if rate_limited:
        await meet_a_rate_limit(discord, party)
    board = await roll_until_there_is_a_choice(party)
    first, second, *_ = board.enabled("die")
    slow = discord.inject(Fault("callback", delay=0.7))
    overtaken = asyncio.create_task(party.click(board, first))
    await bot.until(lambda: slow.hits)
    assert (await party.click(board, second)).kind == "update"
    assert (await overtaken).kind == "update"
    await bot.until(lambda: is_current(bot, party))
    assert len(set(party.look().selection) ^ set(board.selection)) == 2


async def test_an_answer_that_is_refused_or_dropped_is_still_acknowledged_and_applied_once(discord, bot, party):
    board = await roll_until_there_is_a_choice(party)
    die = board.enabled("die")[0]
    for trouble in ({"status": 429}, {"status": 500}, {"status": 503}, {"drop": True}):
        before = stored(bot, board.game)[0].selection
        fault = discord.inject(Fault("callback", **trouble))
        assert (await party.click(board, die)).kind != "missed", trouble
        await bot.until(lambda: is_current(bot, party))
        assert (fault.hits, len(set(party.look().selection) ^ set(before))) == (1, 1), trouble


async def test_clicks_are_answered_while_their_channel_is_rate_limited_and_others_go_on(discord, bot, party):
    other = Party(discord, party.guild, people=2)
    await meet_a_rate_limit(discord, party)
    await other.sit_down()
    for _ in range(10):
        assert "missed" not in [(await each.step()).kind for each in (party, other)]
    await bot.until(lambda: is_current(bot, party) and is_current(bot, other))


async def test_a_move_whose_interaction_expired_reaches_the_board_another_way(discord, bot, party):
    board = party.look()
    discord.inject(Fault("callback", delay=3.05))
    assert (await party.step()).kind == "missed"
    await bot.until(lambda: party.look().position > board.position)
    assert len(stored(bot, board.game)[1]) == 1
