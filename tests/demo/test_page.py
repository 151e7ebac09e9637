"""What the demo adds to SimCord's page, in a real browser."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from farkle_bot.demo.server import running
from farkle_bot.ui.language import say, speaking
from tests.demo.browser import CHROMIUM, PHONE, Tab, chromium

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium or Chrome was found on the PATH")


async def is_light(element, style):
    colour = await element.evaluate(f"element => getComputedStyle(element).{style}")
    red, green, blue = map(int, re.findall(r"\d+", colour)[:3])
    return min(red, green, blue) > 127


async def choose(tab, menu, label):
    await menu.click()
    await tab.settled()  # A menu of roles asks for them as it opens, and the page drops a choice made meanwhile.
    await tab.page.locator(".select-option:visible").filter(has_text=label).first.click()
    await tab.settled()


async def test_the_page_follows_the_browsers_light_or_dark_theme(tmp_path):
    async with running(tmp_path / "demo.db") as demo, chromium() as browser:
        await demo.players[0].slash(demo.channel, "farkle settings")
        tab = await Tab.open(browser, demo.preview.url, PHONE)
        for theme in ("light", "dark"):
            await tab.page.emulate_media(color_scheme=theme)
            for element in (
                tab.channel.locator(".component-container").last,
                tab.button("Server"),
                tab.page.locator("body"),
            ):
                assert await is_light(element, "backgroundColor") == (theme == "light")
                assert await is_light(element, "color") == (theme == "dark")


async def test_a_menu_shows_what_the_bot_last_put_in_it(tmp_path):
    async with running(tmp_path / "demo.db") as demo, chromium() as browser:
        await demo.players[0].slash(demo.channel, "farkle settings")
        tab, live = await Tab.open(browser, demo.preview.url, PHONE, 2_000), asyncio.create_task(demo.keep_live())
        menus = tab.channel.locator(".select-trigger")
        for _ in range(2):  # A menu that still held the choice would not send it again.
            await choose(tab, menus.first, "Modern")
            await expect(tab.channel).to_contain_text("Unsaved changes")
            await tab.press("Discard")
            await expect(menus.first).not_to_contain_text("Modern")

        await tab.press("Server")
        await choose(tab, menus.first, "Polski")
        await expect(menus.first).to_contain_text("Polski")
        await tab.press("Discard")
        await expect(menus.first).to_contain_text("auto", ignore_case=True)

        await tab.press("Events")
        await choose(tab, menus.nth(1), "Players")
        await expect(tab.channel).to_contain_text("Unsaved changes")
        await expect(menus.nth(1)).to_contain_text("Players")
        await tab.press("Discard")
        await expect(menus.nth(1)).to_contain_text("Choose a role")
        live.cancel()


async def test_the_command_list_follows_the_demos_language(tmp_path):
    async with running(tmp_path / "demo.db") as demo, chromium() as browser:
        tab, live = await Tab.open(browser, demo.preview.url, PHONE), asyncio.create_task(demo.keep_live())
        for switches, code in enumerate(("de", "es", "en"), 1):
            await demo.players[0].slash(demo.channel, "demo", language=code)
            await expect(tab.channel.get_by_text("Done.")).to_have_count(switches)
            await tab.settled()
            await tab.page.locator("#channel-composer-input").fill("/farkle leaderboard")
            with speaking(code):
                description = say("This server's best players and records")
            await expect(tab.page.locator(".command-entry-description").first).to_have_text(description)
            await tab.slash("leaderboard")
        await expect(tab.cards).to_have_count(3)
        live.cancel()
