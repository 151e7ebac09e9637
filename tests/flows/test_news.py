"""The day's news. The simulated Discord begins on Thursday 1 January 2026, at midnight in UTC."""

import pytest
from simcord.backend.models import Overwrite

from farkle_bot.store import privacy
from farkle_bot.store.shards import Shards
from tests.harness.daily import begin, card, run
from tests.harness.faults import CHANNEL_SEND
from tests.harness.messages import enabled, text
from tests.harness.panel import CHANNEL_SELECT, Panel, saved
from tests.harness.server import Server
from tests.harness.sprint import Sprint
from tests.slow import slow_except

NEWS = "📰"
HOUR = 3_600


@pytest.fixture
def paper(server):
    server.configure(news_channel=server.channel.id)
    return server


def editions(server, channel=None):
    return [text(each) for each in server.messages_saying(NEWS, channel)]


async def duel(server, winner, loser, dice="111234", keep="111"):
    await server.start(loser, winner, rules="tavern", target="1000")
    await server.roll(loser, "555234")
    await server.roll(loser, "234", "555")
    await server.turn(winner, dice, keep)
    assert not server.match().is_open


async def test_news_is_off_until_a_channel_is_chosen(server):
    await run(server, server.ann, banks=1)
    await server.jump_to("2026-01-02T00:00")
    assert editions(server) == []

    await run(server, server.ann, banks=1)
    panel = await Panel.open(server, page="Events")
    await panel.choose(server.channel, kind=CHANNEL_SELECT)
    await panel.press("Save")
    await server.jump_to("2026-01-03T00:00")
    assert "2 January" in editions(server)[-1]


async def test_the_news_has_the_podium_the_best_strategy_the_streak_and_no_pings(paper):
    await duel(paper, paper.ann, paper.bob)
    await paper.jump_to("2026-01-02T09:00")
    evil = paper.member("@everyone **x**")
    for user, banks in ((paper.ann, 2), (evil, 10), (paper.bob, 1), (paper.cat, 0)):
        await run(paper, user, banks)
    await paper.jump_to("2026-01-02T23:59:58")
    assert len(editions(paper)) == 1
    await paper.wait(3)

    first, second = editions(paper)
    assert ("1 game" in first, "in a row" in first, "best strategy" in first) == (True, False, False)
    assert [line.split("` ")[-1][:1] for line in second.splitlines()[1:4]] == ["🥇", "🥈", "🥉"]
    assert ("Ann" in second, "Cat" in second, "**x**" in second, "4 daily runs" in second) == (True, False, False, True)
    assert " beat it!" in second
    assert "**2 days** in a row" in second
    assert paper.pinged_by(NEWS) == [set(), set()]
    answer = await paper.press(paper.dan, "Play", paper.messages_saying(NEWS)[-1])
    assert "3 January" in text(answer)


async def test_a_day_without_play_has_no_news_and_ends_the_streak(paper):
    await run(paper, paper.ann, turns=1)
    await paper.jump_to("2026-01-02T00:00")
    await card(paper, paper.ann)
    await paper.slash(paper.ann, "start")
    await paper.jump_to("2026-01-03T00:00")
    assert len(editions(paper)) == 1
    await run(paper, paper.ann, turns=1)
    await paper.jump_to("2026-01-04T00:00")
    assert ["in a row" in each for each in editions(paper)] == [False, False]


async def test_once_a_week_it_has_the_table_the_climber_and_the_extremes(paper):
    await duel(paper, paper.ann, paper.bob)
    await duel(paper, paper.ann, paper.cat, "111123", "1111")
    for day in range(2, 8):  # Nobody plays on Sunday the 4th, so the week waits for Tuesday's news.
        await paper.jump_to(f"2026-01-0{day}T00:00")
        if day in (5, 6):
            await duel(paper, paper.dan, paper.ann, "111111", "111111")

    assert ["Last week" in each for each in editions(paper)] == [False, True, False]
    week = editions(paper)[1]
    assert ("Ann · 2 wins" in week, "Dan" in week) == (True, False)
    for line in ("**Ann** climbed most", "Biggest turn: **2,000** by Ann", "lost **500**"):
        assert line in week


@pytest.mark.parametrize("way", slow_except(["button", "privacy", "erased"], "button"))
async def test_a_person_can_be_left_out(paper, way):
    await duel(paper, paper.cat, paper.dan)
    await paper.jump_to("2026-01-02T00:00")
    await paper.jump_to("2026-01-04T09:00")
    await duel(paper, paper.ann, paper.bob, "111111", "111111")
    await run(paper, paper.ann, banks=10)
    await run(paper, paper.bob, banks=1)
    if way == "button":
        assert (await paper.press(paper.ann, "Leave me out", paper.messages_saying(NEWS)[0])).ephemeral
    elif way == "privacy":
        await paper.press(paper.ann, "Leave me out", (await paper.slash(paper.ann, "privacy")).response)
    else:
        assert "Done" in text(await paper.erase(paper.ann))
    await paper.jump_to("2026-01-05T00:00")

    _, latest = editions(paper)
    assert ("Last week" in latest, "Bob" in latest, "Ann" in latest) == (True, True, False)


async def test_the_choice_is_in_ones_data_and_can_be_taken_back(paper):
    panel = (await paper.slash(paper.ann, "privacy")).response
    await paper.press(paper.ann, "Leave me out", panel)
    assert paper.query(privacy.export, paper.ann.id).count(b'"in_the_news": false') == 1
    await paper.press(paper.ann, "Name me", panel)
    await run(paper, paper.ann, turns=1)
    await paper.jump_to("2026-01-02T00:00")
    assert "Ann" in editions(paper)[0]


async def test_midnight_is_the_servers_own_and_so_is_the_language(paper):
    paper.configure(time_zone="Asia/Tokyo", language="de")
    await run(paper, paper.ann, turns=1)
    await paper.jump_to("2026-01-01T23:59+09:00")
    assert editions(paper) == []
    await paper.jump_to("2026-01-02T00:00+09:00")
    assert "1. Januar" in editions(paper)[0]


async def test_a_change_of_zone_never_shows_a_day_that_is_still_open_nor_any_day_twice(paper):
    await paper.jump_to("2026-01-01T12:00")
    await run(paper, paper.ann, turns=1)
    paper.configure(time_zone="Asia/Tokyo")
    await paper.jump_to("2026-01-01T23:59")
    assert editions(paper) == []
    await paper.jump_to("2026-01-02T00:00")
    for zone in ("America/Los_Angeles", "UTC", "Pacific/Kiritimati"):
        await duel(paper, paper.ann, paper.bob)
        paper.configure(time_zone=zone)
        await paper.jump(6 * HOUR)
        await paper.wait(30)
    assert [each.splitlines()[0][-9:] for each in editions(paper)] == ["1 January", "2 January"]


@pytest.mark.parametrize(("hours", "expected"), [(30, 1), (45, 0), (24 * 5, 0)])
async def test_after_downtime_news_comes_late_or_not_at_all(paper, hours, expected):
    await run(paper, paper.ann, turns=1)
    await paper.restart(down_for=hours * HOUR)
    await paper.wait(60)
    await paper.restart()
    await paper.wait(60)
    assert len(editions(paper)) == expected


@pytest.mark.slow
@pytest.mark.parametrize("down_for", [5, 600])
async def test_a_crash_at_any_step_never_doubles_the_news(paper, down_for):
    """Only a crash between noting the message and sending it, with a long time down, can lose it."""
    told = []
    for day, steps in enumerate(range(0, 60, 4), 2):
        await duel(paper, paper.ann, paper.bob)
        await paper.jump_to(f"2026-01-{day - 1:02}T23:59:58")
        await paper.env.advance_time(2)
        paper.clock.wake_due()
        await paper.crash(steps, down_for)
        await paper.wait(60)
        told.append(sum(f"· {day - 1} January" in each for each in editions(paper)))
    assert max(told) == 1
    assert told.count(0) <= (len(told) // 2 if down_for > 120 else 0)


async def test_news_that_discord_fails_to_take_is_sent_again(paper):
    await run(paper, paper.ann, turns=1)
    paper.env.inject_error(*CHANNEL_SEND, status=503, code=0, times=2)
    await paper.jump_to("2026-01-02T00:00")
    await paper.wait(120)
    assert len(editions(paper)) == 1


async def test_a_name_that_a_filter_refuses_does_not_cost_the_news(paper):
    await run(paper, paper.ann, turns=1)
    paper.env.inject_error(*CHANNEL_SEND, status=400, code=200000, times=1)
    await paper.jump_to("2026-01-02T00:00")
    [edition] = editions(paper)
    assert "Ann" not in edition


async def test_each_shard_tells_its_own_servers_and_no_other(tmp_path):
    async with Server(tmp_path / "farkle.db", shards=Shards(2, 0, 1)).running() as server:
        guilds = [server.env.create_guild(shard_id=shard) for shard in range(2)]
        channels = [guild.create_text_channel("news") for guild in guilds]
        await server.env.settle()
        for guild, channel in zip(guilds, channels, strict=True):
            server.configure(guild, news_channel=channel.id)
            await server.slash(player := server.member("Eve", guild), "start", channel, computers=0, target="1000")
            await server.play_out(player, channel=channel)
        for layout, expected in ((Shards(2, 1, 1), [0, 1]), (Shards(2, 0, 1), [1, 1])):
            server.shards = layout
            await server.restart()
            await server.jump(13 * HOUR + 12 * HOUR * (layout.first == 1))
            await server.wait(30)
            assert [len(editions(server, each)) for each in channels] == expected


@pytest.mark.parametrize(
    ("loss", "cause"), [("deleted", "was deleted"), ("denied", "Send Messages"), ("refused", "Send Messages")]
)
async def test_a_lost_channel_switches_the_news_off_and_the_next_admin_is_told(server, loss, cause):
    channel, backend = server.guild.create_text_channel("news"), server.env.backend
    server.configure(news_channel=channel.id)
    await run(server, server.ann, turns=1)
    if loss == "deleted":
        backend.delete_channel(channel.id)
    elif loss == "denied":
        backend.set_overwrite(channel.id, Overwrite(server.bot.user.id, 1, 0, 1 << 11))
    else:
        server.env.inject_error(*CHANNEL_SEND, status=403, code=50013, times=1)
    await server.jump_to("2026-01-02T00:00")
    await server.restart()

    assert saved(server).news_channel == 0
    assert cause not in text(await server.slash(server.ann, "settings"))
    assert [cause in (await Panel.open(server)).text for _ in range(2)] == [True, False]


async def test_a_channel_where_the_bot_cannot_post_is_refused_at_once(server):
    panel = await Panel.open(server, page="Events")
    await panel.choose(server.channel_without("send_messages"), kind=CHANNEL_SELECT)
    assert ("Send Messages" in panel.text, panel.enabled("Save")) == (True, False)


async def test_share_shows_a_runs_turns_only_once_its_day_has_closed(server):
    board = await begin(server, server.ann)
    for turn in [("111234", "111"), ("555234", "555"), ("122346", "1"), *[("223346",)] * 7]:
        await server.turn(server.ann, *turn, board=board)
    early = await server.press(server.ann, "Share", await card(server, server.ann))
    assert "🟥" not in text(early)

    await server.jump_to("2026-01-02T00:00")
    closed = (await server.press(server.ann, "Ranking", board)).response
    assert "🟪🟩🟨🟥🟥\n🟥🟥🟥🟥🟥" in text(await server.press(server.ann, "Share", closed))
    assert not enabled((await server.press(server.ann, "Ranking", board)).response, "Share")


async def test_a_start_with_the_clock_a_year_out_does_not_bring_the_news_again(paper):
    await run(paper, paper.ann, banks=1)
    await paper.jump_to("2026-01-02T00:10")
    for wrong_by in (365 * 24 * HOUR, 0):
        paper.clock.wrong_by = wrong_by
        await paper.restart(down_for=600)
        await paper.wait(60)
    assert len(editions(paper)) == 1


async def test_the_news_play_button_works_outside_the_game_channels(server):
    await run(server, server.ann)
    news = server.guild.create_text_channel("news")
    server.configure(news_channel=news.id, channels=(server.channel.id,))
    await server.jump_to("2026-01-02T00:00")
    board = (await server.press(server.bob, "Play", server.messages_saying(NEWS, news)[0])).response
    await server.press(server.bob, "Play", board)
    assert enabled(board, "Roll")


async def test_a_sprints_champion_is_news_and_one_still_running_gives_nothing_away(paper):
    await Sprint.won_by(paper, paper.bob, paper.ann)
    await paper.jump_to("2026-01-04T23:55")
    sprint = await Sprint.begin(paper, paper.cat)
    board = (await sprint.press(paper.cat, "Play")).response
    for _ in range(5):
        await paper.turn(paper.cat, "111134", "1111", board=board)
    await paper.jump_to("2026-01-05T00:00")
    [edition] = editions(paper)
    assert ("**1,000** by Bob" in edition, "Cat" in edition) == (True, False)
    await sprint.run(paper.ann)
    await paper.jump_to("2026-01-06T00:00")
    assert "Cat is the champion!" in editions(paper)[-1]
