"""Remakes everything in docs/images from the demo: `make pictures`.

The scenes follow the examples in docs/playing.md and docs/admin.md, so a change to one needs the same in the other.
"""

import asyncio
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from farkle_bot.demo.server import running
from tests.demo import animation
from tests.demo.browser import CHROMIUM, PHONE, Tab, chromium
from tests.demo.screenshots import THREE
from tests.demo.tour import Tour
from tests.harness.fakes import ScriptedChance

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SCALE = 2
TALLER_THAN_ANY_MESSAGE = 2_000
CROPPED_ABOVE = {"family-rules": "Unsaved changes"}
"""These messages are longer than a phone's screen, so their pictures begin at the given words."""
REST_OF_THE_GAME = (
    (["111234 111"], ["224466 224466", "155236 155"]),
    (["666234"], ["555523 5555"]),
    (["123456 123456", "444236"], ["111523 1115"]),
    (["155236 155"], ["666623 6666"]),
    (["333326 3333"], ["444423 4444"]),
    (["666612 66661"], ["113355 113355", "222346"]),
    (["555123 5551"], ["666523 6665"]),
    (["111155 111155", "666234"], ["444126 4441"]),
    (["555123 5551"], ["666125 66615"]),
)
"""Each round has Fox's turn and Owl's, as rolls with the dice that are kept. Fox wins by 10,050 to 9,350."""


async def player_scenes(tour):
    """Plays the worked example and the rest of its game, and gives each picture's name while it is on the screen."""
    fox, owl, _ = tour.demo.players
    card = await tour.slash(fox, "help")
    tour.board = (await tour.press_label(fox, "Play with friends", card)).response
    await tour.press_label(owl, "Join", tour.board)
    await tour.press(fox, "start")
    await tour.roll(fox, "124446")
    yield "first-roll"
    await tour.keep(fox, "1444", "35")
    yield "second-roll"
    await tour.press_label(fox, "Bank 550", tour.board)
    await tour.follow()
    await tour.roll(owl, "233346", "333")
    await tour.roll(owl, "246")
    yield "farkle"
    for foxs_rolls, owls_rolls in REST_OF_THE_GAME:
        await tour.bank(fox, *foxs_rolls)
        await tour.bank(owl, *owls_rolls)
    await asyncio.sleep(3)  # For the chart.
    yield "result"


async def admin_scenes(tour):
    """Sets a family's rules, plans its night, and turns on the news."""
    fox, owl, otter = tour.demo.players
    panel = await tour.slash(fox, "settings")
    await tour.fill(fox, "Pairs & more", panel, {"Three pairs": "750"})
    await tour.press_label(fox, "Rules", panel)
    await tour.fill(fox, "Change these numbers", panel, {"Target": "5000", "Opening": "500"})
    yield "family-rules"
    for label in ("Save", "Game nights", "Add"):
        await tour.press_label(fox, label, panel)
    await tour.choose(fox, "Choose a city…", panel, "America/Chicago")
    tour.demo.preview.timezone = "America/Chicago"  # The page then shows the first night by the same clock.
    yield "new-night"
    panel = await tour.slash(fox, "settings")
    await tour.press_label(fox, "Events", panel)
    await tour.choose(fox, "Choose a channel…", panel, tour.demo.channel)
    await tour.press_label(fox, "Save", panel)
    for player, dice in ((fox, "555236 555"), (owl, "666125 66615"), (otter, "555123 5551")):
        tour.board = await tour.slash(player, "daily")
        await tour.press(player, "daily-play")
        for _ in range(10):
            await tour.bank(player, dice)
    await tour.demo.move_clock(tour.demo.clock.now() + 86_400)
    yield "news"


@asynccontextmanager
async def new_demo(browser, scale):
    """Gives a tour of an empty demo, and a phone that shows it."""
    chance = ScriptedChance()
    with TemporaryDirectory() as scratch:
        async with running(Path(scratch, "demo.db"), THREE, chance) as demo:
            tab = await Tab.open(browser, demo.preview.url, PHONE, TALLER_THAN_ANY_MESSAGE, scale)
            yield Tour(demo, chance), tab
            await tab.page.close()


async def main():
    async with chromium() as browser:
        for scenes in (player_scenes, admin_scenes):
            async with new_demo(browser, SCALE) as (tour, tab):
                async for name in scenes(tour):
                    await tab.catch_up(tour.demo)
                    picture = await tab.newest_card_picture(CROPPED_ABOVE.get(name))
                    picture.quantize(method=Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)
        async with new_demo(browser, animation.SCALE) as (tour, tab):
            animation.save(await animation.take_frames(tour, tab), IMAGES / "turn.gif")


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("The pictures need Chromium or Chrome on the PATH.")
    asyncio.run(main())
