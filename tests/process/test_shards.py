import asyncio
import time

from benchmarks.wire.party import Party
from benchmarks.wire.payloads import text
from benchmarks.wire.process import RUN, BotProcess
from tests.process.helpers import farkle_bot, sql, stored


async def test_two_processes_share_a_database_and_each_minds_only_its_own_games_and_timers(discord, tmp_path):
    even, odd = Party(discord, people=2), Party(discord, people=2)
    async with (
        BotProcess(discord, tmp_path, (*RUN, "--shard-count", "2", "--shards", "0-0"), "zero") as zero,
        BotProcess(discord, tmp_path, (*RUN, "--shard-count", "2", "--shards", "1"), "one") as one,
    ):
        await asyncio.gather(zero.launch(), one.launch())  # Both at once, on a database that is not there yet.
        await zero.until(lambda: sorted(discord.gateway.identified) == [0, 1], 60)
        assert discord.syncs == 1
        await asyncio.gather(even.sit_down(), odd.sit_down())
        for _ in range(5):
            assert "missed" not in [answer.kind for answer in await asyncio.gather(even.step(), odd.step())]

        code, said = await farkle_bot(discord, tmp_path, "run", "--shard-count", "4", "--shards", "3")
        assert (code, "minds shard 1 of 2" in said) == (75, True)

        lobbies = [Party(discord, party.guild, people=2) for party in (even, odd)]
        for lobby in lobbies:
            await lobby.step()
        assert [await zero.stop(), await one.stop()] == [0, 0]
        overdue = time.time() - 60
        sql(zero.database, "UPDATE open_games SET due = ? WHERE channel_id IN (?, ?)", overdue, *ids(lobbies))
        paused = "UPDATE games SET state = json_set(state, '$.timer.paused', 'no access') WHERE channel_id IN (?, ?)"
        sql(zero.database, paused, *ids(lobbies))  # Such a game ends at its deadline, with no time of grace.
        odd_before = stored(zero, odd.look().game), [discord.requests[p.channel] for p in (odd, lobbies[1])]

        await zero.start()
        await zero.until(lambda: not is_open(zero, lobbies[0]) and "Ready as" in zero.log())
        assert (await even.step()).kind != "missed"
        for command in ("review", "verify"):
            for game in range(1, 5):
                said = text(discord.messages.get((await even.slash(command, game=game)).message_id))
                assert ("is no game" in said) == (str(stored(zero, game)[0].location.guild_id) == odd.guild)
        assert (stored(zero, odd.look().game), [discord.requests[p.channel] for p in (odd, lobbies[1])]) == odd_before
        assert sql(zero.database, "SELECT due FROM open_games WHERE channel_id = ?", ids(lobbies)[1]) == [(overdue,)]

        await one.start()
        await one.until(lambda: not is_open(one, lobbies[1]))
        assert (await odd.step()).kind != "missed"


def ids(parties):
    return [int(party.channel) for party in parties]


def is_open(bot, party):
    return sql(bot.database, "SELECT 1 FROM open_games WHERE channel_id = ?", int(party.channel))
