"""Measures the menus of the settings and the leaderboard on the narrowest phone, in every language."""

import pytest
from discord import SelectOption, ui

from farkle_bot.demo.server import running
from farkle_bot.ui.language import LANGUAGES, speaking
from farkle_bot.ui.parts import card, row
from tests.demo.browser import CHROMIUM, Tab, chromium
from tests.harness.payloads import walk
from tests.ui.gallery.leagues import league_screens
from tests.ui.gallery.settings import settings_screens

NARROW_PHONE = 320
MENUS_A_CARD = 19
"""With their rows and their container, these are all that Discord's 40 components have room for."""
MEASURES = "labels => labels.map(label => [label.textContent, label.scrollWidth > label.clientWidth])"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium or Chrome was found on the PATH")


def texts_of_closed_menus(code):
    """A closed menu shows its placeholder or, if it holds a setting's value, the label of any of its options."""
    with speaking(code):
        settings, leagues = parts_of(settings_screens(code)), parts_of(league_screens(code))
    placeholders = {part["placeholder"] for part in (*settings, *leagues) if part.get("placeholder")}
    values = {option["label"] for part in settings for option in part.get("options", ())}
    return placeholders | values


def parts_of(screens):
    cards = (screen for screen in screens if isinstance(screen, ui.LayoutView))
    return [part for each in cards for part in walk({"components": each.to_components()})]


def menu_showing(text, number):
    return row(ui.Select(custom_id=str(number), options=[SelectOption(label=text, default=True)]))


async def test_no_menus_value_or_placeholder_is_cut_off(tmp_path):
    too_long = "A value that is much too long for a phone"
    texts = [too_long, *sorted({text for code in LANGUAGES for text in texts_of_closed_menus(code)})]
    menus = [menu_showing(text, number) for number, text in enumerate(texts)]
    async with running(tmp_path / "demo.db") as demo, chromium() as browser:
        channel = demo.bot.get_channel(demo.channel.id)
        for start in range(0, len(menus), MENUS_A_CARD):
            await channel.send(view=card(*menus[start : start + MENUS_A_CARD]))
        tab = await Tab.open(browser, demo.preview.url, NARROW_PHONE)
        is_cut = dict(await tab.channel.locator(".select-value-label").evaluate_all(MEASURES))
    assert list(is_cut) == texts
    assert [text for text in texts if is_cut[text]] == [too_long]
