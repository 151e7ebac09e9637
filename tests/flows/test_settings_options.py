"""`/farkle settings` with options, which save at once."""

from dataclasses import replace

import pytest

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.rules import Rules
from farkle_bot.model.settings import ServerSettings
from tests.harness.messages import text
from tests.harness.panel import saved

MODERN, TAVERN = PRESETS["modern"], PRESETS["tavern"]


async def test_options_save_at_once_and_show_the_result(server):
    answer = await server.slash(server.admin, "settings", scoring="Modern", target="5k", opening="500")

    assert saved(server).rules == replace(MODERN, target=5_000, opening=500)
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
            "stayed: Target 5,000 and Opening 350.",
        ),
        (
            Rules(target=5_000, opening=350),
            {"scoring": "modern", "opening": "off"},
            replace(MODERN, target=5_000),
            "stayed: Target 5,000.",
        ),
        (Rules(target=5_000), {"scoring": "tavern"}, TAVERN, "Target: 5,000 → **4,000**"),
        (Rules(rounds=10), {"scoring": "tavern"}, TAVERN, "Fixed rounds: 10 → **off**"),
        (Rules(rounds=10), {"target": "5000"}, Rules(target=5_000), "Fixed rounds: 10 → **off**"),
        (Rules(opening=350), {"scoring": write_code(MODERN)}, MODERN, "Opening: 350 → **off**"),
        (CLASSIC, {"target": "10k"}, CLASSIC, "set already"),
    ],
)
async def test_no_house_rule_comes_or_goes_unannounced(server, before, options, after, told):
    server.configure(rules=before, locked=True, timer=60)

    answer = await server.slash(server.admin, "settings", **options)

    assert (saved(server).rules, saved(server).locked, saved(server).timer) == (after, True, 60)
    assert told in text(answer)


async def test_a_bad_option_saves_none_of_them(server):
    for options, told in [
        ({"scoring": "modern", "target": "999"}, "Target must be a multiple of 50 from 1,000 to 20,000"),
        ({"scoring": "yahtzee", "target": "5000"}, "No rules go by that name"),
        ({"scoring": "basic", "opening": "5000"}, "Lower the opening"),
    ]:
        assert told in text(await server.slash(server.admin, "settings", **options))
    assert saved(server) == ServerSettings()


async def test_options_take_manage_server(server):
    assert "Manage Server" in text(await server.slash(server.mod, "settings", target="5000"))
    assert saved(server) == ServerSettings()


async def test_another_server_is_untouched(server):
    other = server.env.create_guild()

    await server.slash(server.admin, "settings", scoring="zilch")

    assert (saved(server).rules, saved(server, other).rules) == (PRESETS["zilch"], CLASSIC)


async def test_scoring_suggests_presets_by_their_other_names(server):
    choices = await server.admin.autocomplete(server.channel, "farkle settings", "scoring", "kingd")

    assert [choice["value"] for choice in choices] == ["tavern"]
