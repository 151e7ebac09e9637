"""What the demo adds to SimCord's page, in a real browser."""

import re

import pytest

from farkle_bot.demo.server import running
from tests.demo.browser import CHROMIUM, PHONE, Tab, chromium

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium or Chrome was found on the PATH")


async def is_light(element, style):
    colour = await element.evaluate(f"element => getComputedStyle(element).{style}")
    red, green, blue = map(int, re.findall(r"\d+", colour)[:3])
    return min(red, green, blue) > 127


async def test_the_page_follows_the_browsers_light_or_dark_theme(tmp_path):
    async with running(tmp_path / "demo.db") as demo, chromium() as browser:
        await demo.players[0].slash(demo.channel, "farkle settings")
        tab = await Tab.open(browser, demo.preview.url, PHONE)
        for theme in ("light", "dark"):
            await tab.page.emulate_media(color_scheme=theme)
            for element in (tab.cards.last, tab.button("Server"), tab.page.locator("body")):
                assert await is_light(element, "backgroundColor") == (theme == "light")
                assert await is_light(element, "color") == (theme == "dark")
