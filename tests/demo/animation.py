"""Makes the README's animation of one good turn, from the demo: `python -m tests.demo.animation`."""

import asyncio
import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from farkle_bot.demo.server import running
from tests.demo.browser import PHONE, Tab, chromium
from tests.demo.screenshots import THREE
from tests.demo.tour import Tour
from tests.harness.fakes import ScriptedChance

ANIMATION = Path(__file__).parents[2] / "docs" / "images" / "turn.gif"
SCALE = 1.5
AVATAR_COLUMN, AUTHOR_LINES = 60, 50
PRESS_MS = 550


async def one_good_turn(tour):
    """Gives each moment's length in milliseconds, and the label of the button that is pressed next."""
    fox, owl, otter = tour.demo.players
    tour.board = await tour.slash(fox, "start", target="5000")
    for player in (owl, otter):
        await tour.press(player, "join")
    await tour.press(fox, "start")
    table = await tour.demo.bot.services.tables.find(tour.demo.channel.id)
    await table.apply(lambda match: match.with_seating(marks=()))  # Nobody is a newcomer, so there are no tips.
    await tour.bank(fox, "111234 111")
    await tour.bank(owl, "111155 111155", "555234 555")
    await tour.bank(otter, "224466 224466")
    await tour.bank(fox, "444236")
    await tour.bank(owl, "222346")
    await tour.roll(otter, "555234", "555")
    await tour.roll(otter, "346")
    yield 2_400, "Roll 6"
    await tour.roll(fox, "234446")
    yield 2_000, "Keep"
    await tour.keep(fox, "444", "115")
    yield 2_400, "Keep all"
    await tour.keep(fox, "115", "223366")
    yield 3_000, "Bank"
    await tour.press(fox, "bank")
    yield 3_500, None


async def take_frames(tour, tab):
    async def shot():
        whole = Image.open(io.BytesIO(await tab.cards.last.screenshot())).convert("RGB")
        return whole.crop((int(AVATAR_COLUMN * SCALE), int(AUTHOR_LINES * SCALE), whole.width, whole.height))

    frames = []
    async for length, label in one_good_turn(tour):
        await tour.demo.redraw()
        await asyncio.sleep(0.7)  # The page polls.
        await tab.settled()
        frames.append((await shot(), length))
        if label:
            await tab.button(label).evaluate("button => button.style.boxShadow = 'inset 0 0 0 3px white'")
            frames.append((await shot(), PRESS_MS))
            await tab.button(label).evaluate("button => button.style.boxShadow = ''")
    return frames


def save(frames):
    """Every frame stands on the foot of the picture, as a board does in a chat."""
    width, height = (max(frame.size[axis] for frame, _ in frames) + 12 for axis in (0, 1))
    pages = []
    for frame, _ in frames:
        pages.append(page := Image.new("RGB", (width, height), frame.getpixel((0, 0))))
        page.paste(frame, (0, height - frame.height - 12))
    pages[0].save(ANIMATION, save_all=True, append_images=pages[1:], duration=[ms for _, ms in frames], loop=0)


async def main():
    chance = ScriptedChance()
    with TemporaryDirectory() as scratch:
        async with running(Path(scratch, "demo.db"), THREE, chance) as demo, chromium() as browser:
            tab = await Tab.open(browser, demo.preview.url, PHONE, 1_200, SCALE)
            save(await take_frames(Tour(demo, chance), tab))


if __name__ == "__main__":
    asyncio.run(main())
