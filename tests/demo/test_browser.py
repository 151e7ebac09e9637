"""The demo as a person meets it: in a real browser."""

import asyncio
import signal

import pytest
from playwright.async_api import expect

from farkle_bot.demo.server import NEXT_EVENT, NEXT_THREAD, SERVER, running
from farkle_bot.model import timing
from farkle_bot.play.heavy import HeavyWork
from tests.demo.browser import CHROMIUM, PHONE, Tab, chromium, demo_process
from tests.demo.tour import Tour
from tests.harness.fakes import ScriptedChance

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium or Chrome was found on the PATH")


async def test_the_command_serves_a_game_and_stops_cleanly(tmp_path):
    async with demo_process(tmp_path) as (process, url), chromium() as browser:
        assert url.startswith("http://127.0.0.1:")
        tab = await Tab.open(browser, url)
        await tab.press("Start")
        await expect(tab.channel).to_contain_text("Game 1")
        await expect(tab.button("More")).to_be_visible()
        process.send_signal(signal.SIGINT)
        _, errors = await process.communicate()
    assert (process.returncode, errors) == (0, b"")
    assert not (tmp_path / "real.db").exists()


async def test_a_game_against_a_computer_is_played_to_the_end(tmp_path, monkeypatch):
    monkeypatch.setattr(timing, "COMPUTER_PACE", 0.2)
    monkeypatch.setattr(timing, "UNSEEN", 0)
    chance = ScriptedChance()
    chance.script("223346", "223346", "111246")
    async with running(tmp_path / "demo.db", chance=chance) as demo, chromium() as browser:
        live = asyncio.create_task(demo.keep_live())
        await demo.players[0].slash(demo.channel, "farkle start", computers=1, rules="tavern", target="1000")
        tab = await Tab.open(browser, demo.preview.url)
        await tab.press("Roll")
        await expect(tab.channel).to_contain_text("Jet farkles")
        await tab.press("Roll")
        assert await tab.channel.locator(".component-button img").first.evaluate("image => image.naturalWidth") > 0
        await tab.press("Bank")

        await expect(tab.channel).to_contain_text("Fox wins!")
        live.cancel()


async def test_on_a_phone_a_refused_command_leaves_the_message_box_free_for_the_next_game(tmp_path, monkeypatch):
    monkeypatch.setattr(timing, "UNSEEN", 0)
    chance = ScriptedChance()
    async with running(tmp_path / "demo.db", chance=chance) as demo, chromium() as browser:
        tab = await Tab.open(browser, demo.preview.url, PHONE)
        live = asyncio.create_task(demo.keep_live())  # A result is posted after the click has been answered.
        for game in (1, 2):
            await tab.slash("stop")
            await expect(tab.channel.get_by_text("in this channel")).to_have_count(game)
            await tab.slash("start", computers="1", rules="tavern", target="1000")
            chance.script("111246")
            await tab.press("Roll")
            await tab.press("Bank")
            await expect(tab.cards.filter(has_text="Fox wins!")).to_have_count(game)
        live.cancel()


async def test_a_private_answer_that_comes_late_is_scrolled_into_view(tmp_path, monkeypatch):
    may_answer, run = asyncio.Event(), HeavyWork.run

    async def held(*args):
        await may_answer.wait()
        return await run(*args)

    monkeypatch.setattr(HeavyWork, "run", held)
    async with running(tmp_path / "demo.db") as demo, chromium() as browser:
        fox = demo.players[0]
        await fox.slash(demo.channel, "farkle rules")
        await demo.redraw()
        tab = await Tab.open(browser, demo.preview.url, PHONE, height=700)
        await tab.channel.get_by_text("How to play Farkle").scroll_into_view_if_needed()
        await fox.slash(demo.channel, "farkle odds")
        live = asyncio.create_task(demo.keep_live())
        await expect(tab.channel.get_by_text("Thinking…")).to_be_attached()
        may_answer.set()
        await expect(tab.channel.get_by_text("Odds with")).to_be_in_viewport()
        live.cancel()


async def test_a_double_tap_cannot_reach_the_button_that_erases(tmp_path):
    async with running(tmp_path / "demo.db") as demo, chromium() as browser:
        await demo.players[0].slash(demo.channel, "farkle privacy")
        tab = await Tab.open(browser, demo.preview.url, PHONE)
        asking = await tab.button("Erase…").bounding_box()
        await tab.press("Erase…")
        assert (await tab.button("Erase it all").bounding_box())["x"] > asking["x"] + asking["width"]


async def test_on_a_shared_phone_buttons_stay_put_forms_work_and_answers_come_into_view(tmp_path):
    chance = ScriptedChance()
    async with running(tmp_path / "demo.db", chance=chance) as demo, chromium() as browser:
        tour, fox = Tour(demo, chance), demo.players[0]
        tour.board = await tour.slash(fox, "start", rules="modern")
        tab = await Tab.open(browser, demo.preview.url, PHONE)
        await tab.become("Owl")
        await tab.press("Join")
        await tab.press("Start")
        await expect(tab.channel).to_contain_text("Only you can see this")
        await tab.become("Fox")
        await expect(tab.channel).not_to_contain_text("Only you can see this")
        await tab.press("Start")
        await tour.follow()

        async def places(showing):
            """How far Roll is from the side and from the foot of the board, to which a chat is pinned."""
            await demo.redraw()
            await expect(tab.games.last).to_contain_text(showing)
            await tab.settled()
            return await tab.page.evaluate(  # In one step, since a redraw replaces the button.
                """() => {
                    const buttons = [...document.querySelectorAll("#channel-message-list .component-button")];
                    const button = buttons.findLast(each => each.textContent.includes("Roll"));
                    const [inner, card] = [button, button.closest("article")].map(e => e.getBoundingClientRect());
                    return [inner.left - card.left, card.bottom - inner.bottom];
                }"""
            )

        opening = pytest.approx(await places("You go first"), abs=4)
        await tour.roll(fox, "446666")
        assert await places("Farkle risk") == opening
        await tour.select(fox, "4")
        assert await places("must score") == opening
        await tour.select(fox, "46666")
        assert await places("Hot dice") == opening
        await tour.roll(fox, "111552", "11155")
        assert await places("2,600") == opening
        await tour.roll(fox, "2")
        assert await places("Farkle!") == opening

        await tab.slash("settings")
        await tab.press("Singles")
        await tab.page.locator("#modal-root input").first.fill("150")
        await tab.page.get_by_role("button", name="Submit").click()
        await expect(tab.cards.last).to_contain_text("100 → 150")
        await tab.cards.first.scroll_into_view_if_needed()
        await tab.slash("rules")
        await expect(tab.channel.get_by_text("How to play Farkle")).to_be_in_viewport()


async def test_the_demo_switches_language_and_goes_to_a_group_dm(tmp_path):
    async with running(tmp_path / "demo.db") as demo, chromium() as browser:
        tab, live = await Tab.open(browser, demo.preview.url, PHONE), asyncio.create_task(demo.keep_live())
        await demo.players[0].slash(demo.channel, "demo", language="de", chat="group DM")
        await expect(tab.page.get_by_text("group-dm").first).to_be_visible()
        await tab.slash("start", computers="1")
        await expect(tab.cards.last).to_contain_text("Spiel 1")
        await tab.slash("leaderboard")
        await expect(tab.channel).to_contain_text("scope=bot")
        assert not demo.elsewhere.refused
        live.cancel()


async def test_the_demos_clock_moves_on_through_a_game_night_and_the_news_and_stays_there(tmp_path):
    async with running(tmp_path / "demo.db", chance=(chance := ScriptedChance())) as demo, chromium() as browser:
        fox, tour = demo.players[0], Tour(demo, chance)
        tab, live = await Tab.open(browser, demo.preview.url, PHONE), asyncio.create_task(demo.keep_live())
        await fox.slash(demo.channel, "demo", welcome=True, clock=NEXT_EVENT)
        await expect(tab.channel).to_contain_text("Nothing is planned")
        for label in ("Set up", "Turn on"):
            await tab.press(label)
        await tour.slash(fox, "tournament", format="sprint", at="in 55 min")
        await tab.become("Owl")
        await tab.press("Join")
        an_hour_on = demo.clock.now() + 3_600
        await fox.slash(demo.channel, "demo", clock="an hour on")
        await expect(tab.channel).to_contain_text("The tournament starts")
        await expect(tab.channel).to_contain_text("has begun")
        while demo.clock.now() < an_hour_on:  # A click that meets a jump of the clock expires.
            await tab.page.wait_for_timeout(50)
        await tab.press("Play")
        chance.script("223346")
        await tab.press("Roll")
        await fox.slash(demo.channel, "demo", clock="a day on")
        await expect(tab.channel).to_contain_text("Yesterday")
        await demo.move_clock(moved_to := demo.clock.now() + 3 * 86_400)
        live.cancel()
    async with running(tmp_path / "demo.db") as demo:
        assert 0 <= demo.clock.now() - moved_to < 300


async def test_the_page_follows_a_knockout_into_its_thread_and_back(tmp_path):
    chance = ScriptedChance()
    async with running(tmp_path / "demo.db", chance=chance) as demo, chromium() as browser:
        live = asyncio.create_task(demo.keep_live())
        tour, (fox, *others) = Tour(demo, chance), demo.players[:3]
        sheet = await tour.slash(fox, "tournament")
        for player in others:
            await tour.click(player, sheet, "cup-join")
        tab = await Tab.open(browser, demo.preview.url)
        await tab.press("Start")
        await expect(tab.button("More")).to_be_visible(timeout=15_000)
        assert [demo.channel.id] == [thread.id for thread in demo.chats[SERVER].threads]
        await tab.press("More")
        await expect(tab.button("Leave")).to_be_visible()
        await fox.slash(demo.channel, "demo", chat=SERVER)
        await expect(tab.button("More")).to_have_count(0)
        await fox.slash(demo.channel, "demo", chat=NEXT_THREAD)
        await expect(tab.button("More")).to_be_visible()
        live.cancel()
