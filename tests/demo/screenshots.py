"""Retakes the screenshots, from the demo with scripted dice: `python -m tests.demo.screenshots FOLDER [LANGUAGE]`.

FOLDER gets every scene at phone and desktop width, for three players and for a full table of long names.
In English, the README's picture is replaced too.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from farkle_bot.demo.server import PLAYERS, running
from farkle_bot.model import timing
from farkle_bot.model.settings import ServerSettings
from farkle_bot.store import servers
from tests.demo.browser import DESKTOP, PHONE, Tab, chromium
from tests.harness import messages
from tests.harness.fakes import ScriptedChance

README_PICTURE = Path(__file__).parents[2] / "docs" / "images" / "board.png"
TABLES = {
    "three": list(PLAYERS)[:3],
    "full": [f"{name} with a Most Wonderfully Long Name"[:32] for name in PLAYERS],
}


class Tour:
    def __init__(self, demo, chance):
        self.demo, self.chance = demo, chance
        self.board = None

    async def slash(self, player, command, **options):
        return (await player.slash(self.demo.channel, f"farkle {command}", **options)).response

    async def press(self, player, label):
        """By its English label, whatever the board's language."""
        ids = (each["custom_id"] for each in messages.buttons(self.board))
        await player.click(
            self.board, custom_id=next(key for key in ids if key.split(":")[1] == label.split()[0].lower())
        )

    async def roll(self, player, dice, keep=""):
        """Roll `dice`, and then select `keep` unless the bot has."""
        self.chance.script(dice)
        await self.press(player, "Roll")
        if messages.selected(self.board):
            await asyncio.sleep(timing.UNSEEN + 0.05)
        else:
            await self.select(player, keep)

    async def select(self, player, keep):
        for face in keep:
            die = next(d for d in messages.dice(self.board) if d["label"] == face and d["style"] != messages.GREEN)
            await player.click(self.board, custom_id=die["custom_id"])

    async def bank(self, player, *rolls):
        for dice in rolls:
            await self.roll(player, *dice.split())
        await self.press(player, "Bank")


async def scenes(tour):
    """Plays one game, and gives each scene's name while it is the channel's newest card."""
    first, second, third, *rest = tour.demo.players
    tour.board = await tour.slash(first, "start", target="5000", opening="500" if rest else "off")
    for player in (second, third, *rest):
        await tour.press(player, "Join")
    yield "lobby"
    await tour.press(first, "Start")
    yield "first-turn"
    await tour.roll(first, "112345")
    yield "first-roll"
    await tour.select(first, "11")
    await tour.roll(first, "1115", "1115")
    yield "hot-dice"
    await tour.bank(first, "444236")
    await tour.roll(second, "555234", "555")
    await tour.roll(second, "346")
    yield "farkle"
    await tour.bank(third, "123456 123456", "111346 111")
    for player in rest:
        await tour.bank(player, "666234")
    await tour.bank(first, "111234 111")
    await tour.bank(second, "666125 6661")
    await tour.roll(third, "122346")
    await tour.roll(third, "14445", "444")
    yield "turn"
    await tour.select(third, "15")
    await tour.bank(third, "444444 444444")
    await tour.roll((rest or [first])[0], "122346")
    yield "final-round"
    await tour.bank((rest or [first])[0])
    for player in [*rest, first, second][1:]:
        await tour.roll(player, "223346")
    yield "result"
    for command in ("leaderboard", "rules", "odds", "settings", "help", "daily"):
        await tour.slash(first, command)
        yield command


async def coach_scenes(tour):
    """A few timid games under rules from abroad, and what the coach makes of them."""
    first, second, *_ = tour.demo.players
    for game in range(4):
        tour.board = await tour.slash(first, "start", rules="diez mil", target="2000")
        await tour.press(second, "Join")
        await tour.press(first, "Start")
        for turn in range(4):
            await tour.roll(
                first, *(("11123", "111") if turn < game // 2 else ("12346",) if turn % 2 else ("12256", "15"))
            )
            if (game, turn) == (0, 0):
                yield "five-dice"
            await tour.press(first, "Bank")
            await tour.roll(second, "22346")
        await tour.slash(second, "leave")
    await tour.slash(first, "review")
    await asyncio.sleep(4)  # For the solver.
    yield "review"
    tour.board = await tour.slash(first, "coach")
    yield "coach"
    tour.board = (await first.click(tour.board, custom_id="fk:drills")).response
    yield "drill"
    await tour.press(first, "drill-bank")
    yield "drill-answer"
    tour.board = await tour.slash(first, "settings")
    for page in ("rules", "more"):
        ids = (each["custom_id"] for each in messages.buttons(tour.board))
        await first.click(tour.board, custom_id=next(key for key in ids if key.split(":")[-1].startswith(page)))
        yield f"settings-{page}"


async def habit_scenes(tour):
    """From the welcome to the next day's news, by way of a sprint."""
    demo, (first, second, *_) = tour.demo, tour.demo.players

    async def click(player, message, label):
        return (await player.click(message, custom_id=messages.button(message, label)["custom_id"])).response

    await first.slash(demo.channel, "demo", welcome=True)
    yield "welcome"
    await click(first, demo.channel.history()[-1], "Set up")
    yield "set-up"
    await click(first, await tour.slash(first, "settings"), "Events")
    yield "events"
    await demo.bot.services.db.write(servers.save, first.guild.id, ServerSettings(news_channel=demo.channel.id))
    sheet = await tour.slash(first, "tournament", format="sprint", at="in 1h")
    await click(second, sheet, "Join")
    yield "sprint-sign-up"
    await click(first, sheet, "Start")
    yield "sprint-begun"
    for player, dice in ((first, "111234 111"), (second, "444236")):
        tour.board = await click(player, sheet, "Play")
        for _ in range(5):
            await tour.bank(player, dice)
    await tour.slash(first, "tournament", at="friday 20:00", repeat="weekly")
    yield "night"
    await demo.move_clock(demo.clock.now() + 86_400)
    yield "news"


async def all_scenes(tour, language):
    for each in (scenes, coach_scenes, habit_scenes)[: 3 if language == "en" else 2]:
        async for scene in each(tour):
            yield scene


async def take(folder, language):
    folder.mkdir(parents=True, exist_ok=True)
    async with chromium() as browser:
        for table, names in TABLES.items():
            chance = ScriptedChance()
            with TemporaryDirectory() as scratch:
                async with running(Path(scratch, "demo.db"), names, chance) as demo:
                    demo.speak(language)
                    tabs = {w: await Tab.open(browser, demo.preview.url, w, 1_600, 2) for w in (PHONE, DESKTOP)}
                    async for scene in all_scenes(Tour(demo, chance), language):
                        await demo.redraw()
                        await asyncio.sleep(0.7)  # The page polls.
                        for width, tab in tabs.items():
                            await tab.settled()
                            message = tab.channel.locator("article", has=tab.page.locator(".component-container")).last
                            await message.screenshot(path=folder / f"{table}-{scene}-{width}.png")
                    for tab in tabs.values():
                        await tab.page.close()


if __name__ == "__main__":
    output, spoken = Path(sys.argv[1]), [*sys.argv[2:], "en"][0]
    asyncio.run(take(output, spoken))
    if spoken == "en":
        README_PICTURE.write_bytes((output / f"three-turn-{PHONE}.png").read_bytes())
