"""A start with a wrong date closes, reveals, cancels and purges nothing, and leaves no trace for the next."""

import pytest

from farkle_bot.store import servers
from tests.harness.messages import text

HOUR, DAY = 3_600, 86_400


async def start_with(server, wrong_by):
    server.clock.wrong_by = wrong_by
    await server.restart()
    await server.wait(45)


@pytest.mark.parametrize("wrong_by", [DAY, 10 * DAY, -60 * DAY])
async def test_the_day_stays_open_and_its_seed_secret(server, wrong_by):
    board = (await server.slash(server.ann, "daily")).response
    await server.press(server.ann, "Play", board)
    for each in (wrong_by, 0):
        await start_with(server, each)
        assert not (await server.slash(server.bob, "verify", game=1)).response.attachments
        assert "1 January" in text(await server.slash(server.bob, "daily"))
    assert server.query("SELECT day FROM daily_days") == [("2026-01-01",)]
    assert server.query("SELECT game_id FROM open_games") == [(1,)]


@pytest.mark.parametrize("wrong_by", [DAY, 10 * DAY, -60 * DAY])
async def test_tonights_tournament_and_the_news_keep_their_times(server, wrong_by):
    server.configure(news_channel=server.channel.id)
    await server.slash(server.admin, "tournament", at="20:00")
    await server.wait(45)
    planned = (
        "SELECT live, json_extract(state, '$.starts_at') FROM tournaments",
        "SELECT due FROM agenda WHERE duty = 'news'",
    )
    before = [server.query(each) for each in planned]
    assert all(before)
    for each in (wrong_by, 0):
        await start_with(server, each)
        assert [server.query(each) for each in planned] == before
        assert server.query("SELECT alive_at FROM heartbeats") == [(pytest.approx(server.clock.monotonic(), abs=20),)]


@pytest.mark.parametrize("dates", [(-60 * DAY, 0), (0, 60 * DAY)])
async def test_a_server_that_removed_the_bot_keeps_its_thirty_days(server, dates):
    await server.bot.services.db.write(servers.meet, gone := 1 << 40)
    for wrong_by in dates:
        await start_with(server, wrong_by)
    assert server.query(f"SELECT removed_at IS NOT NULL FROM servers WHERE guild_id = {gone}") == [(1,)]
    await server.jump(30 * DAY + HOUR)
    assert server.query(f"SELECT 1 FROM servers WHERE guild_id = {gone}") == []
