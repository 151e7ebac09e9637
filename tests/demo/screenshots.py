"""Takes screenshots of the demo: `python -m tests.demo.screenshots FOLDER [LANGUAGE [TOUR…]]`.

FOLDER gets every scene in a dark theme at 375 pixels and in a light one at 320. A game is played by three players and
by a full table of long names.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from farkle_bot.demo.server import NEXT_THREAD, PLAYERS, SERVER, running
from farkle_bot.store import servers
from tests.demo.browser import PHONE, SMALL_PHONE, Tab, chromium
from tests.demo.tour import Tour
from tests.harness import messages
from tests.harness.fakes import ScriptedChance
from tests.harness.panel import form_fields

THREE = list(PLAYERS)[:3]
FULL_TABLE = [f"{name} with a Most Wonderfully Long Name"[:32] for name in PLAYERS]
THEMES = {PHONE: "dark", SMALL_PHONE: "light"}


async def game_scenes(tour):
    """Plays one game, and gives each scene's name while it is the channel's newest card."""
    first, second, third, *rest = tour.demo.players
    tour.board = await tour.slash(first, "start", target="5000", opening="500" if rest else "off")
    for player in (second, third, *rest):
        await tour.press(player, "join")
    yield "lobby"
    await tour.press(first, "start")
    yield "first-turn"
    await tour.roll(first, "112345")
    yield "first-roll"
    await tour.select(first, "11")
    await tour.roll(first, "1115", "1115")
    yield "hot-dice"
    await tour.bank(first, "444236")
    yield "bank"
    await tour.roll(second, "555234", "555")
    await tour.roll(second, "346")
    yield "farkle"
    await tour.bank(third, "123456 123456", "111346 111")
    for player in rest:
        await tour.bank(player, "666234")
    await tour.bank(first, "111234 111")
    await tour.bank(second, "666125 6661")
    await tour.roll(third, "122346")
    await tour.roll(third, "14445")
    yield "turn"
    await tour.select(third, "444")
    yield "picked"
    await tour.select(third, "15")
    await tour.bank(third, "444444 444444")
    yield "final-round"
    await tour.roll((rest or [first])[0], "122346")
    yield "last-turn"
    await tour.bank((rest or [first])[0])
    for player in [*rest, first, second][1:]:
        await tour.roll(player, "223346")
    yield "result"
    for command in ("leaderboard", "stats"):
        await tour.slash(first, command)
        await asyncio.sleep(2)  # For the profile's chart.
        yield command


async def computer_scenes(tour):
    """A newcomer's first game against two computers, and a rematch."""
    first = tour.demo.players[0]
    tour.board = await tour.slash(first, "start", computers=2, target="3000")
    yield "first-turn"
    await tour.roll(first, "224466")
    yield "three-pairs"
    await tour.keep(first, "224466", "152236")
    yield "after-hot-dice"
    card = (await tour.click(first, tour.board, "more")).response
    yield "more"
    for page in ("rules", "verify"):
        await tour.click(first, card, page)
        yield f"more-{page}"
    await tour.click(first, card, "leaving")
    yield "leave"
    tour.board = await tour.slash(first, "board")
    await tour.keep(first, "15", "2346")
    tour.chance.script("223346", "123346", "55523")
    yield "computer-up"
    await tour.computers_play()
    yield "after-computers"
    await tour.roll(first, "111555", "111555")
    await tour.bank(first, "666623 6666", "15 15", "444236")
    tour.chance.script("223346", "123346", "22346")
    await tour.computers_play()
    tour.board = (await tour.click(first, tour.demo.channel.history()[-1], "rematch")).response
    await tour.bank(first, "444236")
    tour.chance.script("666234", "223346")
    await tour.computers_play()
    await tour.bank(first, "111155 111155", "555236 555")
    tour.chance.script("123346", "22346", "223346")
    await tour.computers_play()
    yield "rematch-result"


async def guest_scenes(tour):
    """Three people and five guests, of whom one household leaves."""
    first, second, third, *_ = tour.demo.players
    tour.board = await tour.slash(first, "start", **{"with": f"{second.mention} {third.mention}"})
    await tour.slash(first, "board")
    yield "invited"
    await tour.follow()
    guests = ("Great-Grandmother Wilhelmina, Uncle Maximilian", "Little Bartholomew", "Cousin Evangeline, Tom")
    for player, names in zip((first, second, third), guests, strict=True):
        await player.submit_modal(await tour.press(player, "guest"), {"name": names})
    yield "lobby"
    await tour.press(first, "start")
    await tour.bank(first, "444236")
    await tour.roll(first, "112345")
    yield "turn"
    await tour.slash(first, "leave")
    await tour.slash(second, "board")
    await tour.follow()
    yield "left"


async def card_scenes(tour):
    first = tour.demo.players[0]
    for command in ("rules", "odds", "settings", "help", "daily"):
        tour.board = await tour.slash(first, command)
        yield command
    await tour.press(first, "daily-play")
    await tour.bank(first, "444236")
    await tour.roll(first, "155236")
    yield "daily-run"
    await tour.select(first, "155")
    await tour.bank(first)
    for turn in range(8):
        await (tour.bank(first, "666234") if turn % 3 else tour.roll(first, "223346"))
    yield "daily-result"
    await tour.press(first, "daily")
    yield "daily-ranking"


async def coach_scenes(tour):
    """A few timid games under rules from abroad, and what the coach makes of them."""
    first, second, *_ = tour.demo.players
    for game in range(4):
        tour.board = await tour.slash(first, "start", rules="diez mil", target="2000")
        await tour.press(second, "join")
        await tour.press(first, "start")
        for turn in range(4):
            await tour.roll(
                first, *(("11123", "111") if turn < game // 2 else ("12346",) if turn % 2 else ("12256", "15"))
            )
            if (game, turn) == (0, 0):
                yield "five-dice"
            await tour.press(first, "bank")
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

    async def click(player, message, action):
        return (await tour.click(player, message, action)).response

    await first.slash(demo.channel, "demo", welcome=True)
    yield "welcome"
    await click(first, demo.channel.history()[-1], "setup")
    yield "set-up"
    panel = await tour.slash(first, "settings")
    ids = (each["custom_id"] for each in messages.buttons(panel))
    await first.click(panel, custom_id=next(key for key in ids if key.endswith(":events")))
    yield "events"
    ids = (each["custom_id"] for each in messages.buttons(panel))
    await first.click(panel, custom_id=next(key for key in ids if key.endswith(":champion")))
    yield "champions-role"
    await click(first, panel, "settings-make-role")
    yield "role-made"
    saved = await demo.bot.services.db.read(servers.load, first.guild.id)
    await demo.bot.services.db.write(servers.save, first.guild.id, saved.but(news_channel=demo.channel.id))
    sheet = await tour.slash(first, "tournament", format="sprint", at="in 1h")
    await click(second, sheet, "cup-join")
    yield "sprint-sign-up"
    await click(first, sheet, "cup-start")
    yield "sprint-begun"
    for player, dice in ((first, "111234 111"), (second, "444236")):
        tour.board = await click(player, sheet, "sprint-play")
        for _ in range(5):
            await tour.bank(player, dice)
    await asyncio.sleep(1)
    yield "sprint-over"
    night = await tour.slash(first, "tournament", at="friday 20:00", repeat="weekly")
    yield "night"
    listed = await click(first, night, "nights")
    await click(first, listed, "night-cancel")
    yield "night-cancelled"
    await demo.move_clock(demo.clock.now() + 86_400)
    yield "news"


async def open_table_scenes(tour):
    """A weekly open table, from its first card to its tally."""
    demo, (first, second, third) = tour.demo, tour.demo.players
    card = await tour.slash(first, "tournament", format="table", at="in 3h", repeat="weekly", target="1000")
    yield "new"
    for player in (first, second):
        await tour.click(player, card, "table-in")
    yield "in"
    await demo.move_clock(demo.clock.now() + 3 * 3_600 - 300)
    yield "reminder"
    await demo.move_clock(demo.clock.now() + 365)  # The start was rounded up to a minute.
    await asyncio.sleep(2)  # For the call, and then the board.
    tour.board = card
    await tour.follow()
    await tour.bank(first, "111234 111")
    await tour.roll(second, "223346")
    await tour.click(third, card, "table-seat")
    await asyncio.sleep(1)
    yield "rematch"
    await tour.slash(first, "tournament")
    await asyncio.sleep(1)
    yield "playing"


async def pad_scenes(tour):
    """A game with real dice."""
    first, second, *_ = tour.demo.players

    async def enter(*presses):
        for press in presses:
            if press.isdigit():
                for face in press:
                    await first.click(pad, custom_id=messages.button(pad, face)["custom_id"])
            else:
                await tour.click(first, pad, f"pad-{press}")

    pad = await tour.slash(first, "scorepad", players=f"Gran, {second.mention}, Tom", target="3000", opening="500")
    yield "new"
    await enter("144")
    yield "half-tapped"
    await enter("4", "roll")
    yield "rolled-on"
    await enter("15")
    yield "hot-dice"
    await enter("bank")
    yield "bank"
    await enter("1", "roll", "farkle")
    yield "farkle"
    await enter("111", "bank", "11115", "roll", "5", "roll", "333", "bank", "55")
    yield "last-turn"
    await enter("farkle", "666", "bank")
    await asyncio.sleep(2)  # For the chart.
    yield "result"


async def family_scenes(tour):
    """A parent sets the family's rules and a night on Fridays."""
    first = tour.demo.players[0]
    panel = await tour.slash(first, "settings")
    yield "scoring"

    async def press(ending):
        ids = (each["custom_id"] for each in messages.buttons(panel))
        return await first.click(panel, custom_id=next(key for key in ids if key.endswith(ending)))

    async def fill(form, **typed):
        shown = await press(form)
        held = {field["custom_id"]: field.get("value") for field in form_fields(shown).values()}
        await first.submit_modal(shown, held | typed)

    await fill(":six", three_pairs="750")
    await press(":rules")
    await fill(":amounts", target="5,000", opening="500")
    yield "rules"
    await press(":nights")
    yield "nights"
    await tour.click(first, panel, "night-add")
    yield "new-night"
    menus = (part.get("custom_id", "") for part in messages.components(panel))
    await first.select(panel, ["America/Chicago"], custom_id=next(key for key in menus if key.endswith(":time_zone")))
    await press(":30")
    yield "picked"
    await tour.click(first, panel, "night-save")
    await asyncio.sleep(1)
    yield "announced"


async def knockout_scenes(tour):
    """Eight people with long names, at one table."""
    first, *others = players = tour.demo.players
    sheet = await tour.slash(first, "tournament", rules="tavern", target="1000")
    for player in others:
        await tour.click(player, sheet, "cup-join")
    yield "sign-up"
    await tour.click(first, sheet, "cup-start")
    await asyncio.sleep(2)
    yield "table"
    tour.board = sheet
    await tour.follow()
    tour.demo.go_to(SERVER)
    yield "bracket"
    tour.demo.go_to(NEXT_THREAD)
    await tour.demo.redraw()
    by_id = {player.id: player for player in players}
    for dice in (*["444236"] * len(others), "111234 111"):
        await tour.bank(by_id[(await tour.match()).player_up.user_id], dice)
    await asyncio.sleep(2)
    tour.demo.go_to(SERVER)
    yield "champion"


async def busy_channel_scenes(tour):
    first, second, third = tour.demo.players
    await tour.slash(second, "start", computers=1)
    await tour.slash(third, "start", rules="zilch")
    await tour.slash(first, "start")
    yield "ways-to-play"
    await tour.slash(first, "games")
    yield "tables"
    await tour.slash(first, "stop")
    yield "which-game"
    tour.board = await tour.slash(first, "start", computers=1, rules="tavern", target="1000")
    yield "private-board"
    tour.board = await tour.slash(first, "board")
    await tour.bank(first, "111234 111")
    yield "private-result"
    await tour.press(first, "share")
    yield "shared"


TOURS = {
    "pad": (THREE, pad_scenes),
    "three": (THREE, game_scenes),
    "full": (FULL_TABLE, game_scenes),
    "computers": (THREE, computer_scenes),
    "guests": (FULL_TABLE, guest_scenes),
    "cards": (THREE, card_scenes),
    "busy": (THREE, busy_channel_scenes),
    "coach": (THREE, coach_scenes),
    "habits": (THREE, habit_scenes),
    "open-table": (THREE, open_table_scenes),
    "family": (THREE, family_scenes),
    "knockout": (FULL_TABLE, knockout_scenes),
}


async def take(browser, folder, name, language):
    (players, scenes), chance = TOURS[name], ScriptedChance()
    with TemporaryDirectory() as scratch:
        async with running(Path(scratch, "demo.db"), players, chance) as demo:
            demo.speak(language)
            url = demo.preview.url
            tabs = {width: await Tab.open(browser, url, width, 2_000, theme=theme) for width, theme in THEMES.items()}
            async for scene in scenes(Tour(demo, chance)):
                await demo.redraw()
                await asyncio.sleep(0.7)  # The page polls.
                for width, tab in tabs.items():
                    await tab.settled()
                    await tab.cards.last.screenshot(path=folder / f"{name}-{scene}-{width}.png")
            for tab in tabs.values():
                await tab.page.close()


async def main(folder, language="en", *names):
    Path(folder).mkdir(parents=True, exist_ok=True)  # noqa: ASYNC240
    async with chromium() as browser:
        for name in names or TOURS:
            await take(browser, Path(folder), name, language)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
