"""`/farkle settings` with options, which save at once."""

from dataclasses import replace

import pytest

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.rules import Rules
from farkle_bot.store.servers import ServerSettings
from tests.harness.messages import text
from tests.harness.panel import saved

MODERN, TAVERN = PRESETS["modern"], PRESETS["tavern"]


async def test_options_save_at_once_and_show_the_result(world):
    answer = await world.slash(world.admin, "settings", scoring="Modern", target="5k", opening="500")

    assert saved(world).rules == replace(MODERN, target=5_000, opening=500)
    assert "modern scoring · first to 5,000 · opening 500" in text(answer)
    assert "2,500` Two triplets" in text(answer)


@pytest.mark.parametrize(
    ("before", "options", "after", "told"),
    [
        (CLASSIC, {"scoring": "Kingdom Come"}, TAVERN, "Target: 10,000 → **4,000**"),
        (CLASSIC, {"scoring": "tavern", "target": "6000"}, replace(TAVERN, target=6_000), "→ **6,000**"),
        (TAVERN, {"scoring": "greed"}, CLASSIC, "Final round: off → **on**"),
        (
            Rules(target=5_000, opening=350),
            {"scoring": "modern"},
            replace(MODERN, target=5_000, opening=350),
            "own target 5,000 and opening 350 stayed",
        ),
        (
            Rules(target=5_000, opening=350),
            {"scoring": "modern", "opening": "off"},
            replace(MODERN, target=5_000),
            "own target 5,000 stayed",
        ),
        (Rules(target=5_000), {"scoring": "tavern"}, TAVERN, "Target: 5,000 → **4,000**"),
        (Rules(rounds=10), {"scoring": "tavern"}, TAVERN, "Fixed rounds: 10 → **off**"),
        (Rules(rounds=10), {"target": "5000"}, Rules(target=5_000), "Fixed rounds: 10 → **off**"),
        (Rules(opening=350), {"scoring": write_code(MODERN)}, MODERN, "Opening: 350 → **off**"),
        (CLASSIC, {"target": "10k"}, CLASSIC, "set already"),
    ],
)
async def test_no_house_rule_comes_or_goes_unannounced(world, before, options, after, told):
    world.configure(rules=before, locked=True, timer=60)

    answer = await world.slash(world.admin, "settings", **options)

    assert (saved(world).rules, saved(world).locked, saved(world).timer) == (after, True, 60)
    assert told in text(answer)


async def test_a_bad_option_saves_none_of_them(world):
    for options, told in [
        ({"scoring": "modern", "target": "999"}, "Target must be a multiple of 50 from 1,000 to 20,000"),
        ({"scoring": "yahtzee", "target": "5000"}, "No rules go by that name"),
        ({"scoring": "basic", "opening": "5000"}, "Lower the opening"),
    ]:
        assert told in text(await world.slash(world.admin, "settings", **options))
    assert saved(world) == ServerSettings()


async def test_options_take_manage_server(world):
    assert "Manage Server" in text(await world.slash(world.mod, "settings", target="5000"))
    assert saved(world) == ServerSettings()


async def test_another_server_is_untouched(world):
    other = world.env.create_guild()

    await world.slash(world.admin, "settings", scoring="zilch")

    assert (saved(world).rules, saved(world, other).rules) == (PRESETS["zilch"], CLASSIC)


async def test_scoring_suggests_presets_by_their_other_names(world):
    choices = await world.admin.autocomplete(world.channel, "farkle settings", "scoring", "kingd")

    assert [choice["value"] for choice in choices] == ["tavern"]
