"""Add, under Game nights in the settings. The simulated Discord begins on Thursday 1 January 2026."""

from datetime import time

import discord
import pytest
from simcord.backend.models import Overwrite

from farkle_bot.model.nights import Repeat
from farkle_bot.model.tournament import Format
from farkle_bot.store import nights
from tests.flows.test_nights import stamp
from tests.harness import faults
from tests.harness.messages import buttons, text
from tests.harness.panel import Panel, saved


def stored(server):
    return server.query(nights.in_server, server.guild.id)


async def form(server, user=None):
    panel = await Panel.open(server, user, page="Game nights")
    await panel.press("Add")
    return panel


@pytest.fixture
def in_london(server):
    server.configure(time_zone="Europe/London")


async def test_a_family_sets_its_rules_and_fridays_at_eight_with_one_command(server):
    panel = await Panel.open(server)
    await panel.fill("Pairs & more", {"Three pairs": "750"})
    await panel.press("Rules")
    await panel.fill("Change these", {"Target": "5,000", "Opening": "500"})
    await panel.press("Game nights")
    assert "Press **Add**" in panel.text
    await panel.press("Add")
    assert (panel.enabled("Add this night"), "Choose your time zone" in panel.text) == (False, True)
    await panel.pick("settings-pick", "America/Chicago")
    assert f"<t:{stamp('2026-01-03T02:00')}:F>" in panel.text
    await panel.press("Add this night")

    [night] = stored(server)
    assert (night.format, night.repeat, night.at) == (Format.TABLE, Repeat.WEEKLY, time(20))
    assert (saved(server).time_zone, saved(server).rules.target) == ("America/Chicago", 10_000)
    assert "Target: 10,000 → **5,000**" in panel.text
    await panel.press("Save")
    rules = saved(server).rules
    assert (rules.target, rules.opening, rules.scoring.three_pairs) == (5_000, 500, 750)

    [card] = server.channel.history(viewer=server.ann)
    for user in (server.ann, server.bob):
        await server.press(user, "I'm in", card)
    await server.jump_to("2026-01-03T02:00")
    match = server.match()
    assert (match.rules, {player.name for player in match.players}) == (rules, {"Ann", "Bob"})


async def test_the_picks_outlast_a_misspelt_zone_and_a_restart(server):
    other = server.guild.create_text_channel("evenings")
    panel = await form(server)
    for action, value in {"day": "0", "hour": "19", "channel": other, "kind": "knockout"}.items():
        await panel.pick(f"night-{action}", value)
    await panel.press(":30")
    await panel.fill("Another city", {"Time zone": "warsw"})
    await server.restart()
    await panel.press("Warsaw")
    await panel.press("Add this night")

    assert "announced in" in panel.text
    assert "A standing game night" in text(other.last_message)
    assert f"<t:{stamp('2026-01-05T18:30')}:F>" in text(other.last_message)


async def test_a_server_that_chose_utc_is_not_asked_again(server):
    panel = await Panel.open(server, page="Server")
    await panel.fill("Change zone", {"Time zone": "utc"})
    await panel.press("Save")
    panel = await form(server)
    assert panel.enabled("Add this night")
    assert "Another city" not in [each["label"] for each in buttons(panel.message)]


@pytest.mark.usefixtures("in_london")
@pytest.mark.parametrize(
    ("denied", "words"), [("bot", "The bot cannot post"), ("admin", "You cannot write"), (None, "channel is gone")]
)
async def test_a_refused_channel_keeps_the_other_picks(server, denied, words):
    other = server.guild.create_text_channel("other")
    panel = await form(server)
    await panel.pick("night-hour", "18")
    await panel.pick("night-channel", other)
    if denied:
        who = server.bot.user if denied == "bot" else server.admin
        server.env.backend.set_overwrite(other.id, Overwrite(who.id, 1, 0, discord.Permissions.view_channel.flag))
    else:
        server.env.backend.delete_channel(other.id)
    await panel.press("Add this night")
    assert (words in panel.text, stored(server)) == (True, [])

    await panel.pick("night-channel", server.channel)
    await panel.press("Add this night")
    assert [night.at for night in stored(server)] == [time(18)]


@pytest.mark.usefixtures("in_london")
@pytest.mark.parametrize("is_one_admin", [True, False])
async def test_a_double_press_or_two_admins_at_once_add_and_announce_one_night(server, is_one_admin):
    first = await form(server)
    second = first if is_one_admin else await form(server, server.member("Other", manage_guild=True))
    presses = [await server.hold_press(each.user, "Add this night", each.message) for each in (first, second)]
    await server.release(*presses)
    await server.wait(1)
    assert len(stored(server)) == len(server.channel.history(viewer=server.ann)) == 1
    assert "✅" in first.text + second.text


@pytest.mark.usefixtures("in_london")
async def test_a_first_night_that_has_moved_is_shown_before_it_is_added(server):
    panel = await form(server)
    server.configure(time_zone="Europe/Berlin")
    await panel.press("Add this night")
    assert (f"<t:{stamp('2026-01-02T19:00')}:F>" in panel.text, stored(server)) == (True, [])
    await panel.press("Add this night")
    assert stored(server)


@pytest.mark.usefixtures("in_london")
async def test_the_admin_is_told_if_the_announcement_fails(server):
    panel = await form(server)
    await panel.pick("night-kind", "sprint")
    server.env.inject_error(*faults.CHANNEL_SEND, status=500, code=0, times=1)
    await panel.press("Add this night")
    assert ("did not take its announcement" in panel.text, len(stored(server))) == (True, 1)


async def test_help_leads_an_admin_to_add_and_tells_others_who_can(server):
    card = (await server.slash(server.admin, "help")).response
    assert "Press **Add**" in text(await server.press(server.admin, "Game nights", card))
    card = (await server.slash(server.ann, "help")).response
    assert "Someone with Manage Server" in text(await server.press(server.ann, "Game nights", card))
