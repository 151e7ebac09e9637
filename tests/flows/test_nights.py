"""Tournaments at a set time, and standing game nights. The simulated Discord begins on Thursday 1 January 2026."""

from datetime import UTC, datetime

import pytest
from simcord.backend.models import Overwrite

from farkle_bot.model import knockout
from farkle_bot.model.tournament import Cause, Phase
from farkle_bot.store import nights, tournaments
from tests.harness.knockout import Knockout
from tests.harness.messages import buttons, text
from tests.harness.panel import Panel
from tests.harness.sprint import Sprint


def stamp(moment):
    return int(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp())


def starts(server):
    rows = server.query("SELECT json_extract(state, '$.starts_at') FROM tournaments ORDER BY id")
    return [datetime.fromtimestamp(each, UTC).strftime("%m-%d %H:%M") for (each,) in rows]


async def planned(server, *others):
    """A knockout at 20:00 today, which Ann organises."""
    await server.slash(server.ann, "tournament", at="8pm", rules="tavern", target="1000")
    knockout = Knockout(server, server.channel)
    knockout.people = {each.id: each for each in (server.ann, *others)}
    for user in others:
        await knockout.press(user, "Join")
    return knockout


async def nightly(server, at="20:00", repeat="daily"):
    return await server.slash(server.admin, "tournament", at=at, repeat=repeat, format="sprint")


async def listing(server, user):
    return (await server.press(user, "Game nights", (await server.slash(server.ann, "settings")).response)).response


async def test_it_reminds_once_and_starts_by_itself(server):
    knockout = await planned(server, server.bob, server.cat)
    assert f"<t:{stamp('2026-01-01T20:00')}:" in knockout.text
    await server.jump_to("2026-01-01T19:49")
    assert not server.pinged_by("⏰")
    await server.jump_to("2026-01-01T19:50")
    await server.restart(down_for=200)
    await server.jump_to("2026-01-01T19:59:58")
    assert server.pinged_by("⏰") == [set(knockout.people)]
    assert knockout.state.phase is Phase.SIGN_UP
    await server.wait(3)
    assert f"{(await knockout.finish()).name} is the champion" in knockout.text


async def test_it_says_when_too_few_came(server):
    knockout = await planned(server, server.bob)
    await server.jump_to("2026-01-01T20:00")
    await server.restart()
    assert "Too few came" in knockout.text
    assert server.pinged_by("Too few came, so") == [set()]


@pytest.mark.parametrize(("late", "phase"), [(600, Phase.PLAYING), (3_600, Phase.CANCELLED)])
async def test_after_downtime_it_starts_late_or_not_at_all_and_sends_no_stale_reminder(server, late, phase):
    knockout = await planned(server, server.bob, server.cat)
    await server.restart(down_for=20 * 3_600 + late)
    await server.wait(30)
    assert (knockout.state.phase, server.pinged_by("⏰")) == (phase, [])
    assert ("bot was down" in knockout.text) == (knockout.state.cause is Cause.MISSED)


@pytest.mark.parametrize(
    ("user", "options", "words"),
    [
        ("ann", {"at": "8"}, "Press the time that you mean"),
        ("ann", {"at": "yesterday 20:00"}, "has passed"),
        ("admin", {"repeat": "daily"}, "needs `at`"),
    ],
)
async def test_a_refusal_names_its_cause_and_opens_nothing(server, user, options, words):
    answer = await server.slash(getattr(server, user), "tournament", **options)
    assert (answer.ephemeral, words in text(answer)) == (True, True)
    assert not server.query("SELECT 1 FROM tournaments UNION ALL SELECT 1 FROM nights")


async def test_a_weekly_night_keeps_its_local_hour_across_summer_time(server):
    server.configure(time_zone="Europe/Berlin")
    await server.jump_to("2026-03-23T12:00")
    assert f"<t:{stamp('2026-03-27T19:00')}:" in text(await nightly(server, "friday 20:00", "weekly"))
    assert starts(server) == []
    for moment in ("03-26T19:00", "03-27T19:00", "04-02T17:59"):
        await server.jump_to(f"2026-{moment}")
        assert starts(server) == ["03-27 19:00"]
    await server.jump_to("2026-04-02T18:00")
    assert starts(server) == ["03-27 19:00", "04-03 18:00"]


async def test_a_night_pauses_after_three_empty_ones_in_a_row_and_can_be_resumed(server):
    await nightly(server)
    sprint = Sprint(server, server.channel)
    for day in range(1, 8):
        await server.jump_to(f"2026-01-0{day}T14:00")
        players = (server.ann, server.bob) if day == 3 else ()
        for user in players:
            await sprint.press(user, "Join")
        await server.jump_to(f"2026-01-0{day}T20:00")
        for user in players:
            await sprint.run(user, banks=1)
    assert starts(server) == [f"01-0{day} 20:00" for day in range(1, 7)]
    assert len(server.messages_saying("is paused")) == 1

    assert not buttons(await listing(server, server.ann))
    shown = (await (await Panel.open(server, page="Events")).press("Game nights")).response
    assert "Paused" in text(shown)
    await server.press(server.admin, "Resume", shown)
    await server.jump_to("2026-01-08T14:00")
    assert starts(server)[6:] == ["01-08 20:00"]


async def test_nights_are_listed_and_cancelled(server):
    await nightly(server)
    assert "already has" in text(await nightly(server, "friday 20:00", "weekly"))
    shown = (await server.press(server.admin, "Game nights", server.channel.last_message)).response
    assert f"<t:{stamp('2026-01-01T20:00')}:" in text(shown)
    await server.press(server.admin, "Cancel", shown)
    await server.jump_to("2026-01-01T15:00")
    assert ("None yet" in text(shown), starts(server), server.query("SELECT * FROM agenda")) == (True, [], [])


async def test_a_week_of_downtime_opens_one_night_and_counts_none_as_empty(server):
    await nightly(server)
    await server.jump_to("2026-01-01T15:00")
    await server.restart(down_for=7 * 86_400)
    await server.wait(120)
    assert starts(server) == ["01-01 20:00", "01-08 20:00"]
    assert server.query(nights.in_server, server.guild.id)[0].empty == 0


@pytest.mark.slow
async def test_a_crash_at_any_step_opens_each_night_once_and_pings_once(server):
    role = server.guild.create_role("Players", mentionable=True)
    server.configure(ping_role=role.id)
    await nightly(server)
    for day, steps in enumerate(range(0, 120, 12), 1):
        await server.jump_to(f"2026-01-{day:02}T13:59:58")
        await server.env.advance_time(2)
        server.clock.wake_due()
        await server.crash(steps, down_for=5)
        await server.wait(60)
        await server.press(server.mod, "Cancel", await Knockout(server, server.channel).ask_to_cancel(server.mod))
        assert (len(starts(server)), len(server.messages_saying("sign-up is open"))) == (day, day)
    assert len(server.messages_saying("Tournament cancelled")) == day
    assert not server.messages_saying("Farkle sprint")


@pytest.mark.parametrize("is_deleted", [True, False])
async def test_a_night_that_loses_its_channel_pauses_and_the_next_admin_is_told(server, is_deleted):
    channel, backend = server.guild.create_text_channel("night"), server.env.backend
    await server.slash(server.admin, "tournament", channel, at="20:00", repeat="daily")
    if is_deleted:
        backend.delete_channel(channel.id)
    else:
        backend.set_overwrite(channel.id, Overwrite(server.bot.user.id, 1, 0, 1 << 11))
    await server.jump_to("2026-01-01T14:00")

    panel = await Panel.open(server)
    assert ("paused a game night" in panel.text, starts(server)) == (True, [])
    await panel.press("Events")
    refusal = await server.press(server.admin, "Resume", (await panel.press("Game nights")).response)
    assert ("deleted" if is_deleted else "Send Messages") in text(refusal)


async def test_nights_in_one_channel_are_an_hour_apart_and_all_held(server):
    await nightly(server)
    assert "within an hour" in text(await nightly(server, "20:30"))
    await nightly(server, "today 21:00", "weekly")
    for moment in ("14:01", "20:01", "20:03"):
        await server.jump_to(f"2026-01-01T{moment}")
    assert sorted(starts(server)) == ["01-01 20:00", "01-01 21:00"]


async def test_the_list_shows_tonight_only_while_it_is_on(server):
    await server.jump_to("2026-01-01T15:00")
    await nightly(server)
    assert str(stamp("2026-01-01T20:00")) in text(await listing(server, server.ann))
    server.query(tournaments.change, 1, lambda tonight: knockout.cancel(tonight, Cause.MODERATOR))
    assert str(stamp("2026-01-02T20:00")) in text(await listing(server, server.ann))
