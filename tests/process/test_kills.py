import asyncio
import signal
import time
from contextlib import closing

from benchmarks.audit import Witness, leaderboard_faults
from benchmarks.midnight import next_midnight, store_a_day
from benchmarks.wire.party import Party
from benchmarks.wire.standin import Fault
from farkle_bot.store.schema import connect_to_read
from tests.process.helpers import is_current, roll_until_there_is_a_choice, sql, stored


async def test_after_a_kill_mid_turn_the_old_buttons_work_on_the_same_dice(discord, bot):
    party = Party(discord, people=2)
    await bot.start()
    await party.sit_down()
    board = await roll_until_there_is_a_choice(party)
    first, second, *_ = board.enabled("die")
    await party.click(board, first)
    await bot.stop(signal.SIGKILL)
    await bot.start()
    assert (await party.click(board, second)).kind == "update"
    tapped = {board.buttons["die"].index(die) for die in (first, second)}
    await bot.until(lambda: set(party.look().selection) == tapped ^ set(board.selection))
    assert party.look().dice == board.dice


async def test_a_roll_killed_between_commit_and_reply_is_shown_and_cannot_be_thrown_again(discord, bot):
    party = Party(discord)
    await bot.start()
    await party.sit_down()
    board = party.look()
    [roll] = board.enabled("roll")
    lost = discord.inject(Fault("callback", delay=600))
    click = asyncio.create_task(party.click(board, roll))
    await bot.until(lambda: lost.hits)
    await bot.stop(signal.SIGKILL)
    discord.interactions.stop_waiting()
    assert (await click).kind == "missed"
    _, steps = stored(bot, board.game)
    assert (len(steps), party.look().position) == (1, board.position)

    await bot.start()
    await bot.until(lambda: is_current(bot, party))
    assert (await party.click(board, roll)).kind == "message"
    assert stored(bot, board.game)[1] == steps


async def test_a_computer_killed_in_its_turn_plays_on(discord, bot):
    party = Party(discord, computers=1)
    await bot.start()
    await party.sit_down()
    while await party.step():
        pass
    board = party.look()
    await bot.stop(signal.SIGKILL)
    match, steps = stored(bot, board.game)
    assert match.player_up.level

    await bot.start()
    await bot.until(lambda: party.look().position > board.position and len(stored(bot, board.game)[1]) > len(steps))
    assert stored(bot, board.game)[1][: len(steps)] == steps


async def test_the_soaks_audit_passes_a_true_game_and_catches_each_kind_of_harm(discord, bot):
    party, witness = Party(discord, people=2), Witness()
    discord.messages.watchers.append(witness.see)
    await bot.start()
    await party.sit_down()
    board = party.look()
    await party.click(board, board.buttons["roll"][0])
    await party.slash("leave")
    await bot.until(lambda: not party.look().is_open)
    await bot.stop()

    def faults():
        with closing(connect_to_read(bot.database)) as db:
            return "\n".join([*witness.at_the_end(db), *leaderboard_faults(db)])

    assert "nobody pressed" in faults()
    witness.pressed.add((board.game, board.position, "roll"))
    assert faults() == ""
    sql(bot.database, "UPDATE standings SET wins = wins + 1")
    assert "the leaderboard has" in faults()
    sql(bot.database, "UPDATE moves SET dice = iif(dice = '111111', '555555', '111111') WHERE number = 1")
    assert "not those of its seed" in faults()
    sql(bot.database, "DELETE FROM moves")
    harm = faults()
    assert all(word in harm for word in ("was rewritten", "does not lead to its stored state", "people saw"))
    sql(bot.database, "DELETE FROM games")
    assert "shown, but not stored" in faults()


async def test_kills_at_midnight_neither_lose_nor_double_a_servers_news(discord, bot):
    channels = store_a_day(discord, bot.database, 12, closes_at := next_midnight())
    discord.set_clock(round(closes_at - time.time()) + 1)

    def editions():
        return [sum(each["channel_id"] == channel for each in discord.messages.every()) for channel in channels]

    for sent in (1, 5):
        await bot.start()
        await bot.until(lambda least=sent: sum(editions()) >= least)
        await bot.stop(signal.SIGKILL)
    sql(bot.database, "UPDATE posted SET landed = 0")  # As if each kill had come before Discord's answer.
    sql(bot.database, "UPDATE agenda SET due = 0")
    await bot.start()
    await bot.until(
        lambda: sql(bot.database, "SELECT count(*) FROM posted WHERE landed AND what LIKE 'news%'") == [(12,)]
    )
    assert editions() == [1] * 12
