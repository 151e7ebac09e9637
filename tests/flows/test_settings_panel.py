"""The settings panel, used on its buttons, menus and forms."""

import re
from dataclasses import replace

import discord
import pytest

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.ranges import Times
from farkle_bot.engine.rules import COMBINATIONS, Rules, Scoring
from farkle_bot.model.settings import ServerSettings
from farkle_bot.store import drafts
from farkle_cogs import panel as panel_cog
from tests.harness import faults
from tests.harness.messages import button, buttons, text
from tests.harness.panel import CHANNEL_SELECT, STRING_SELECT, Panel, form_fields, saved

SCORING_FORMS = ["Singles", "Three 1s", "Three 4s", "4–6 of a kind", "Straights", "Pairs"]


async def test_everyone_may_look(server):
    server.configure(rules=replace(PRESETS["zilch"], target=5_000), timer=90, channels=(server.channel.id,))

    answer = await server.slash(server.ann, "settings")

    assert answer.ephemeral
    assert [each["label"] for each in buttons(answer.response)] == ["Game nights"]
    for fact in ("zilch scoring", "5,000", "Least bank 300", "1 minute and 30 seconds", server.channel.mention):
        assert fact in text(answer)
    assert server.query("SELECT * FROM settings_drafts") == []


async def test_a_preset_shows_its_table_and_odds_before_it_is_saved(server):
    panel = await Panel.open(server)
    assert "%" not in panel.text
    assert not panel.enabled("Save")

    await panel.choose("tavern")

    for fact in ("750` Straight 2-6", "Scoring: classic → **tavern**", "Target: 10,000 → **4,000**"):
        assert fact in panel.text
    await panel.press("See the odds")
    assert "**6 dice**: 2.3% → **3.1%** farkle" in panel.text
    assert "**1 die**: 66.7% farkle" in panel.text
    assert saved(server).rules == CLASSIC
    await panel.press("Save")
    assert saved(server).rules == PRESETS["tavern"]
    assert "Saved" in panel.text
    assert "Unsaved" not in panel.text
    assert "**6 dice**: 3.1% farkle" in panel.text


async def test_the_presets_menu_shows_the_preset_in_force_and_tells_them_all_apart(server):
    options = (await Panel.open(server, scoring="modern")).menu(STRING_SELECT)["options"]
    assert [each["label"] for each in options if each.get("default")] == ["Modern"]
    assert len({each["description"] for each in options}) == len(PRESETS)
    assert not any("/" in each["label"] for each in options)

    options = (await Panel.open(server, target="3000")).menu(STRING_SELECT)["options"]
    assert not any(each.get("default") for each in options)


async def test_a_preset_names_the_unsaved_house_rules_that_it_replaces(server):
    panel = await Panel.open(server, page="Rules")
    await panel.fill("Change", {"Target": "5k"})
    await panel.press("Scoring")

    await panel.choose("modern")

    assert "replaced your unsaved changes: Target 5,000" in panel.text


async def test_every_combination_can_be_changed_and_the_next_game_scores_by_it(server):
    panel = await Panel.open(server)
    for label in SCORING_FORMS:
        shown = await panel.press(label)
        await panel.submit(shown, dict.fromkeys(form_fields(shown), "450"))
    await panel.fill("4–6 of a kind", {"Four of a kind": "x3", "Five of a kind": "Off", "Six of a kind": "5 000"})
    await panel.press("Save")

    sets = {"four_of_a_kind": Times(3), "five_of_a_kind": 0, "six_of_a_kind": 5_000}
    assert saved(server).rules == Rules(Scoring(**dict.fromkeys(COMBINATIONS, 450) | sets))
    await server.start(server.ann, server.bob)
    await server.turn(server.ann, "222234", "2222")
    assert server.match().game.seats[0].score == 1_350


async def test_two_quick_switches_both_show(server, monkeypatch):
    panel = await Panel.open(server, page="Rules")
    faults.slow_once(monkeypatch, panel_cog, "_why_unplayable")
    await server.release(*[await server.hold(panel.click_beside(name)) for name in ("Final round", "Piggyback")])
    assert re.findall(r"(Final round|Piggyback): \*\*(\w+)", panel.text) == [
        ("Final round", "off"),
        ("Piggyback", "on"),
    ]


async def test_every_house_rule_can_be_set(server):
    panel = await Panel.open(server, page="Rules")
    amounts = {"Target": "5.000", "Opening": "1k", "Least bank": "300", "Three-farkle penalty": "-500"}
    await panel.fill("Change", amounts | {"Fixed rounds": "10"})
    for name in ("Final round", "Hot dice must be rolled", "Piggyback"):
        await panel.switch(name)
    await panel.press("Save")

    assert saved(server).rules == Rules(
        Scoring(), 5_000, 1_000, 300, 500, final_round=False, must_roll_hot_dice=True, piggyback=True, rounds=10
    )
    assert "Target: **5,000** (unused with fixed rounds)" in panel.text


async def test_a_wrong_amount_names_its_field_and_range_and_the_rest_is_kept(server):
    panel = await Panel.open(server)

    await panel.fill("Straights", {"Straight 1-6": "@everyone **lots", "Straight 1-5": "500", "Straight 2-6": "775"})

    assert "Straight 1-6 must be a multiple of 50 from 50 to 5,000, or off" in panel.text
    assert "Straight 2-6 must be a multiple of 50 from 50 to 5,000, or off, not 775" in panel.text
    assert "everyone" not in panel.text
    await server.restart()
    shown = await panel.press("Fix it")
    assert [field["value"] for field in form_fields(shown).values()] == ["@everyone **lots", "500", "775"]
    await panel.submit(shown, {"Straight 1-6": "2k", "Straight 2-6": "750"})
    assert "must be" not in panel.text
    await panel.press("Save")
    assert saved(server).rules.scoring == Scoring(straight=2_000, low_straight=500, high_straight=750)


async def test_saving_past_a_mistake_says_what_was_left_out(server):
    panel = await Panel.open(server, page="Rules")
    await panel.fill("Change", {"Target": "50", "Opening": "500"})

    await panel.press("Save")

    assert saved(server).rules == Rules(opening=500)
    assert "could not be taken: Target" in panel.text


async def test_the_singles_can_swap_but_not_both_be_off(server):
    panel = await Panel.open(server)
    await panel.fill("Singles", {"Single 1": "off", "Single 5": "off"})
    assert "cannot both be off" in panel.text
    assert not panel.enabled("Save")

    await panel.fill("Fix it", {"Single 1": "100"})
    await panel.fill("Singles", {"Single 1": "off", "Single 5": "100"})
    await panel.press("Save")

    assert saved(server).rules.scoring == Scoring(single_one=0, single_five=100)


async def test_rules_that_would_hardly_end_cannot_be_saved_and_the_draft_survives(server):
    panel = await Panel.open(server)
    await panel.choose("basic")
    await panel.press("Rules")

    await panel.fill("Change", {"Opening": "5,000", "Target": "6,000"})

    assert "cannot be saved" in panel.text
    assert "Lower the opening" in panel.text
    assert not panel.enabled("Save")
    stored = server.env.backend.get_message(server.channel.id, panel.message.id)
    button(stored, "Save")["disabled"] = False  # The greyed button must not be the only guard.
    await panel.press("Save")
    assert saved(server).rules == CLASSIC
    await panel.fill("Change", {"Opening": "1,000"})
    await panel.press("Save")
    assert saved(server).rules == replace(PRESETS["basic"], opening=1_000, target=6_000)


async def test_a_merge_that_would_hardly_end_cannot_be_saved(server):
    server.configure(rules=replace(CLASSIC, opening=500))
    panel = await Panel.open(server, page="Rules")
    await panel.fill("Change", {"Opening": "3,000"})
    await Panel.open(server, scoring="basic")

    await panel.press("Save")

    assert "someone else changed" in panel.text
    assert "cannot be saved" in panel.text
    assert saved(server).rules.opening == 500


async def test_a_code_from_another_server_can_be_pasted(server):
    theirs = Rules(Scoring(straight=3_000, four_of_a_kind=Times(3)), rounds=8, piggyback=True)
    code = write_code(theirs)
    panel = await Panel.open(server)

    await panel.fill("Paste code", {"Rule code": code[:-1]})
    assert "damaged or cut short" in panel.text
    await panel.fill("Fix it", {"Rule code": f" `{code.lower()}` "})
    assert "damaged" not in panel.text
    await panel.press("Save")

    assert saved(server).rules == theirs
    assert code in panel.text


async def test_reset_and_discard_change_only_the_draft(server):
    server.configure(rules=PRESETS["zilch"], timer=60, locked=True)
    before = saved(server)
    panel = await Panel.open(server)

    await panel.press("Reset")
    assert "Least bank: 300 → **off**" in panel.text
    await panel.press("Discard")
    assert "Unsaved" not in panel.text
    assert saved(server) == before

    await panel.press("Reset")
    await panel.press("Save")
    assert saved(server) == ServerSettings(timer=60, locked=True, revision=2)
    await panel.press("Server")
    await panel.press("Reset")
    await panel.press("Save")
    assert saved(server) == ServerSettings(revision=3)


async def test_the_server_page_sets_what_new_games_obey(server):
    games = server.guild.create_text_channel("games")
    panel = await Panel.open(server, page="Server")
    await panel.fill("Change timer", {"Turn timer": "1:30"})
    await panel.fill("Change zone", {"Time zone": "chicago"})
    await panel.switch("Hints between people")
    await panel.switch("Lock the rules")
    await panel.choose(games, kind=CHANNEL_SELECT)
    await panel.press("Save")

    assert saved(server) == ServerSettings(
        timer=90, time_zone="America/Chicago", hints=True, locked=True, channels=(games.id,), revision=1
    )
    assert games.mention in text(await server.slash(server.ann, "start"))
    assert "locked" in text(await server.slash(server.ann, "start", games, target="5k"))
    await server.slash(server.ann, "start", games)
    assert (server.match(games).timer.seconds, server.match(games).setup.hints) == (90, True)


async def test_a_misspelt_time_zone_offers_close_matches(server):
    panel = await Panel.open(server, page="Server")
    await panel.fill("Change zone", {"Time zone": "new yrok"})

    await panel.press("New York")
    await panel.press("Save")

    assert saved(server).time_zone == "America/New_York"


async def test_a_change_of_channels_names_those_that_come_and_go(server):
    old, new, *same = (server.guild.create_text_channel(f"room-{number}") for number in range(6))
    server.configure(channels=tuple(channel.id for channel in (old, *same)))
    panel = await Panel.open(server, page="Server")

    await panel.choose(new, *same, kind=CHANNEL_SELECT)

    assert f"Channels: added {new.mention}; removed {old.mention}" in panel.text


async def test_a_deleted_channel_is_pointed_out_and_can_be_cleared(server):
    games = server.guild.create_text_channel("games")
    server.configure(channels=(games.id,))
    await server.env.settle()
    await server.bot.get_channel(games.id).delete()
    panel = await Panel.open(server, page="Server")
    assert "1 of them has been deleted" in panel.text
    assert not panel.menu(CHANNEL_SELECT).get("default_values")

    await panel.press("Any channel")
    await panel.press("Save")

    assert saved(server).channels == ()


@pytest.mark.parametrize("allowed", [True, False])
async def test_a_thread_per_game_names_the_missing_permission_with_an_invite_link(server, allowed):
    overwrite = discord.PermissionOverwrite(create_public_threads=allowed)
    server.channel = server.guild.create_text_channel("games", overwrites={server.guild.default_role: overwrite})
    panel = await Panel.open(server, page="Server")

    await panel.switch("A thread per game")
    await panel.press("Save")

    assert saved(server).threads
    assert ("**Create Public Threads**" in panel.text) is not allowed
    assert ("permissions=309237697536" in panel.text) is not allowed


async def test_a_running_game_keeps_the_rules_that_it_began_with(server):
    await server.start(server.ann, server.bob)
    await Panel.open(server, scoring="boxed", target="1,000")
    await server.restart()

    await server.turn(server.ann, "111234", "111")

    assert (server.match().rules, server.match().game.seats[0].score) == (CLASSIC, 1_000)
    assert "Final round" not in server.board_text()
    other = server.guild.create_text_channel("other")
    await server.slash(server.cat, "start", other)
    assert server.match(other).rules == replace(PRESETS["boxed"], target=1_000)


async def test_a_panel_and_its_open_form_outlive_a_restart(server):
    panel = await Panel.open(server)
    await panel.choose("modern")
    shown = await panel.press("Singles")

    await server.restart(down_for=60)
    await panel.submit(shown, {"Single 5": "100"})
    await server.restart(down_for=86_400)
    await panel.press("Save")

    assert saved(server).rules.scoring == replace(PRESETS["modern"].scoring, single_five=100)


async def test_an_old_draft_is_forgotten_and_its_panel_says_so(server):
    panel = await Panel.open(server)
    await panel.choose("modern")

    await server.jump(drafts.KEPT_FOR + 1)

    assert server.query("SELECT * FROM settings_drafts") == []
    assert "expired" in text(await panel.press("Save"))
    assert saved(server).rules == CLASSIC
