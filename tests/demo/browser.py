"""Drives the demo's page in headless Chromium."""

import asyncio
import io
import os
import re
import shutil
import sys
from contextlib import asynccontextmanager

from PIL import Image, ImageOps
from playwright.async_api import async_playwright, expect

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
SMALL_PHONE, PHONE, DESKTOP = 320, 375, 1280
_QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"]
_PATIENCE_MS = 60_000
_SENDS = 5
_MARGIN = 16

expect.set_options(timeout=_PATIENCE_MS)


@asynccontextmanager
async def demo_process(home):
    """Runs `farkle-bot demo` with its data under `home`, and gives the process and its address."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "farkle_bot", "demo", "--no-browser"),
        env=os.environ | {"HOME": str(home), "XDG_DATA_HOME": str(home), "FARKLE_DATABASE": str(home / "real.db")},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(_PATIENCE_MS / 1000):
            while b"http://" not in (line := await process.stdout.readline()):
                assert line, (await process.stderr.read()).decode()
        yield process, line.split()[-1].decode()
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{feature}" for feature in _QUIET)]
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        try:
            yield browser
        finally:
            await browser.close()


class Tab:
    def __init__(self, page):
        self.page = page
        self.channel = page.locator("#channel-message-list")
        self.cards = self.channel.locator("article", has=page.locator(".component-container"))
        self.games = self.cards.filter(has_text="Game ")

    @classmethod
    async def open(cls, browser, url, width=DESKTOP, height=1_000, scale=1, theme="dark"):
        viewport = {"width": width, "height": height}
        page = await browser.new_page(viewport=viewport, device_scale_factor=scale, color_scheme=theme)
        page.set_default_timeout(_PATIENCE_MS)
        await page.goto(url)
        tab = cls(page)
        await tab.settled()
        return tab

    async def settled(self):
        """Wait until the page takes clicks again, with its pictures loaded."""
        while not await self.page.evaluate("window.simcordPreview?.ready && !window.simcordPreview.pendingAction"):
            await self.page.wait_for_timeout(10)

    async def catch_up(self, demo):
        """Wait until the page shows what was done in `demo` behind its back."""
        await demo.redraw()
        await asyncio.sleep(0.7)  # The page polls.
        await self.settled()

    async def newest_card_picture(self, from_words=None):
        """The newest card with a margin and without its author. `from_words` leaves out all that is above them."""
        card = self.cards.last.locator(".message-components")
        picture = Image.open(io.BytesIO(await card.screenshot())).convert("RGB")
        if from_words:
            whole, words = await card.bounding_box(), await card.get_by_text(from_words).bounding_box()
            top = round((words["y"] - whole["y"]) / whole["height"] * picture.height) - _MARGIN
            picture = picture.crop((0, top, *picture.size))
        background = picture.getpixel((picture.width - 1, picture.height - 1))  # A card's corners are round.
        return ImageOps.expand(picture, _MARGIN, background)

    def button(self, label):
        """The newest button whose label has `label` in it."""
        return self.channel.locator(".component-button").filter(has_text=re.compile(re.escape(label))).last

    async def press(self, label):
        await self.button(label).click()
        await self.settled()

    async def become(self, name):
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self.settled()

    async def slash(self, command, **options):
        await self.page.locator("#channel-composer-input").fill(f"/farkle {command}")
        await self.page.get_by_role("option").filter(has_text=f"/farkle {command}").first.click()
        await self.settled()
        for name, value in options.items():
            await self.page.locator(".command-ghost").click()
            await self.page.locator(".command-suggestion").filter(has_text=name).first.click()
            await self.page.locator(".command-pill").filter(has_text=name).locator("input").fill(value)
            await self.page.evaluate("new Promise(done => setTimeout(done, 500))")  # It asks for suggestions late.
            await self.settled()
        await expect(send := self.page.locator("#send-message")).to_be_in_viewport(ratio=1)
        # The page drops a click made while it is busy, such as with its own new height.
        for _ in range(_SENDS):
            await send.click()
            await self.settled()
            if not await self.page.locator(".command-chip").count():
                return
        raise AssertionError(f"/farkle {command} stays in the message box")

    async def next_press(self):
        """What a cautious player presses next on the newest board, once there is anything to press."""
        while True:
            board = self.games.last
            labels = await board.locator(".component-button:enabled .button-label").all_inner_texts()
            for wanted in ("Rematch", "Bank", "Roll"):
                if any(label.startswith(wanted) for label in labels):
                    return wanted
            await asyncio.sleep(0.05)
