"""`/farkle settings` with options, which save at once."""

from dataclasses import replace

from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.rules import Rules
from tests.harness.messages import text
from tests.harness.panel import saved

MODERN = PRESETS["modern"]


async def test_options_save_at_once_and_show_the_result(server):
    server.configure(rules=Rules(piggyback=True))

    answer = await server.slash(server.admin, "settings", scoring="Modern", target="5k", opening="500")

    assert saved(server).rules == replace(MODERN, target=5_000, opening=500, piggyback=True)
    assert "modern scoring · first to 5,000 · opening 500" in text(answer)
    assert "Target: 10,000 → **5,000**" in text(answer)
    assert "stayed: Piggyback" in text(answer)
    assert "2,500` Two triplets" in text(answer)


async def test_scoring_suggests_presets_by_their_other_names(server):
    choices = await server.admin.autocomplete(server.channel, "farkle settings", "scoring", "kingd")

    assert [choice["value"] for choice in choices] == ["tavern"]
