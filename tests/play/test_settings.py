"""Saving a server's settings by the command's options."""

from dataclasses import replace

import pytest

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.rules import Rules
from farkle_bot.model.settings import ServerSettings
from farkle_bot.play.games import TypedRules
from farkle_bot.ui.settings.panel import kept_note, saved_note
from tests.play.room import ADMIN, GUILD, MOD
from tests.play.words import refusal

MODERN, TAVERN = PRESETS["modern"], PRESETS["tavern"]


async def save(room, actor, scoring=None, target=None, opening=None):
    """Return the note that says what was saved."""
    saved = await room.play.settings.save_options(actor, TypedRules(scoring, target, opening), language=None)
    return saved_note(saved.before, saved.draft.base) + kept_note(saved.kept)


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
async def test_no_house_rule_comes_or_goes_unannounced(room, before, options, after, told):
    room.configure(rules=before, locked=True, timer=60)

    assert told in await save(room, ADMIN, **options)

    saved = await room.play.settings.of(GUILD)
    assert (saved.rules, saved.locked, saved.timer) == (after, True, 60)


async def test_a_refused_option_saves_none_of_them(room):
    for actor, options, told in [
        (ADMIN, {"scoring": "modern", "target": "999"}, "Target must be a multiple of 50 from 1,000 to 20,000"),
        (ADMIN, {"scoring": "yahtzee", "target": "5000"}, "No rules go by that name"),
        (ADMIN, {"scoring": "basic", "opening": "5000"}, "Lower the opening"),
        (MOD, {"target": "5000"}, "Manage Server"),
    ]:
        assert told in await refusal(save(room, actor, **options))
    assert await room.play.settings.of(GUILD) == ServerSettings()


async def test_another_server_is_untouched(room):
    await save(room, ADMIN, scoring="zilch")
    assert [(await room.play.settings.of(each)).rules for each in (GUILD, 2)] == [PRESETS["zilch"], CLASSIC]
