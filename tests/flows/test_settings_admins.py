"""Who may change the settings, and what happens when changes meet."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import discord
import pytest

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.rules import COMBINATIONS, Rules, Scoring
from farkle_bot.model.settings import ServerSettings
from farkle_bot.ui.settings.zones import MOST_GUESSES
from tests.harness.messages import buttons, text
from tests.harness.panel import CHANNEL_SELECT, Panel, form_fields, saved


@pytest.fixture
def second_admin(server):
    return server.member("Eve", manage_guild=True)


async def test_manage_server_is_checked_on_every_control_and_form(server):
    panels = [await Panel.open(server, page=page) for page in ("Scoring", "Rules", "Server")]
    scoring, _, options = panels
    await options.choose(server.channel, kind=CHANNEL_SELECT)
    await options.fill("Change zone", {"Time zone": "chicgo"})
    forms = [
        (await scoring.press("Singles"), {"Single 1": "200"}),
        (await scoring.press("Paste"), {"Rule code": "kcd"}),
    ]
    drafts_before = server.query("SELECT * FROM settings_drafts")
    role = discord.utils.get(server.bot.get_guild(server.guild.id).roles, name="Admin")
    await role.edit(permissions=discord.Permissions.none())

    answers = [await scoring.submit(shown, typed) for shown, typed in forms]
    answers += [await scoring.choose("modern"), await options.choose(kind=CHANNEL_SELECT)]
    for panel in panels:
        for control in buttons(panel.message):
            if not control.get("disabled"):
                answers.append(await server.admin.click(panel.message, custom_id=control["custom_id"]))

    assert len(answers) > 30
    assert {text(answer) for answer in answers} == {"You need the **Manage Server** permission to do that."}
    assert server.query("SELECT * FROM settings_drafts") == drafts_before
    assert saved(server) == ServerSettings()


async def test_the_second_admin_sees_the_first_ones_changes_and_keeps_their_own(server, second_admin):
    first, second = [await Panel.open(server, user, "Rules") for user in (server.admin, second_admin)]
    shown = await second.press("Change")
    await first.fill("Change", {"Target": "5,000", "Opening": "500"})
    await first.press("Save")
    await second.submit(shown, {"Target": "8,000", "Least bank": "300"})

    await second.press("Save")

    assert saved(server).rules == Rules(target=5_000, opening=500)
    for fact in ("someone else changed", "Opening: off → **500**", "Target: 5,000 → **8,000**"):
        assert fact in second.text
    await second.press("Save")
    assert saved(server).rules == Rules(target=8_000, opening=500, least_bank=300)


async def test_of_two_saves_at_once_one_is_shown_the_other(server, second_admin):
    panels = [await Panel.open(server, user) for user in (server.admin, second_admin)]
    await panels[0].choose("modern")
    await panels[1].choose("tavern")

    await server.release(*[await server.hold_press(panel.user, "Save", panel.message) for panel in panels])

    assert saved(server).revision == 1
    assert sorted("someone else changed" in panel.text for panel in panels) == [False, True]


async def test_a_double_tap_on_save_does_not_overwrite_unseen(server, second_admin):
    panel = await Panel.open(server)
    await panel.choose("tavern")
    await Panel.open(server, second_admin, target="5000")
    taps = [await server.hold_press(server.admin, "Save", panel.message) for _ in range(2)]

    for tap in taps:
        await server.release(tap)

    assert saved(server).rules == Rules(target=5_000)
    assert "someone else changed" in panel.text
    assert "Target: 5,000 → **4,000**" in panel.text


async def test_a_double_tap_on_save_saves_once(server):
    panel = await Panel.open(server)
    await panel.choose("modern")

    await server.release(*[await server.hold_press(server.admin, "Save", panel.message) for _ in range(2)])

    assert saved(server) == ServerSettings(rules=PRESETS["modern"], revision=1)
    assert "Not saved" not in panel.text


async def test_an_untouched_panel_catches_up_when_its_page_turns(server, second_admin):
    panel = await Panel.open(server)
    await Panel.open(server, second_admin, target="5000")

    await panel.press("Rules")

    assert "Target: **5,000**" in panel.text


async def test_a_locked_database_refuses_the_save_and_keeps_the_draft(server):
    panel = await Panel.open(server)
    await panel.choose("modern")

    with closing(sqlite3.connect(server.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "database is busy" in text(await panel.press("Save"))
    await panel.press("Save")

    assert saved(server).rules == PRESETS["modern"]


async def test_the_panel_with_the_most_controls_is_within_discords_limits(server):
    panel = await Panel.open(server, page="Rules", scoring="basic")
    await panel.fill("Change", {"Opening": "5,000"})
    await panel.press("Server")

    await panel.fill("Change zone", {"Time zone": "America"})

    assert "cannot be saved" in panel.text
    assert sum(":settings-zone:" in control["custom_id"] for control in buttons(panel.message)) == MOST_GUESSES


async def test_the_panel_with_the_most_text_is_within_discords_limits(server):
    def everything(amount):
        scoring = Scoring(**{name: limit.high - amount for name, limit in COMBINATIONS.items()})
        return Rules(scoring, 19_000 + amount, *[1_000 + amount] * 3, False, True, True, amount // 10)

    channels = [server.guild.create_text_channel(f"room-{number}") for number in range(25)]
    server.channel = server.guild.create_text_channel(
        "no-threads", overwrites={server.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    )
    server.configure(rules=replace(everything(50), final_round=True, piggyback=False), timer=604_798)
    panel = await Panel.open(server, page="Server")
    await panel.choose(*channels[:3], kind=CHANNEL_SELECT)
    await panel.fill("Change timer", {"Turn timer": "6d 23h 59m 59s"})
    await panel.switch("A thread per game")
    await panel.press("Scoring")
    await panel.fill("Paste code", {"Rule code": write_code(everything(100))})
    shown = await panel.press("Pairs")
    await panel.submit(shown, dict.fromkeys(form_fields(shown), "x" * 100))
    assert panel.text.count("must be a multiple") == 5
    theirs = {"locked": True, "hints": True, "time_zone": "America/Argentina/Buenos_Aires", "timer": 604_797}
    server.configure(rules=everything(150), channels=tuple(channel.id for channel in channels[3:6]), **theirs)

    await panel.press("Save")

    assert "someone else changed" in panel.text
    assert "Create Public Threads" in panel.text
    server.configure(channels=tuple(channel.id for channel in channels))
    assert channels[-1].mention in text(await server.slash(server.ann, "settings"))
