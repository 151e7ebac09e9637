"""Boards, measured in a real browser on the narrowest phone."""

import time
from dataclasses import replace

import pytest

from farkle_bot.ai.levels import Level
from farkle_bot.demo.server import running
from farkle_bot.engine.game import Offer, Seat, Turn
from farkle_bot.engine.rules import Rules
from farkle_bot.model import lobby
from farkle_bot.model.match import Player
from farkle_bot.model.pad import Pad
from farkle_bot.model.timing import Moment
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.game.pad import draw_pad
from farkle_bot.ui.game.screens import draw
from farkle_bot.ui.language import LANGUAGES
from tests.demo.browser import CHROMIUM, SMALL_PHONE, Tab, chromium
from tests.demo.screenshots import FULL_TABLE
from tests.model.sheets import entered
from tests.ui.gallery.props import changed, match_in, playing, with_guests

FAULTS = """all => all.map(message => {
    const faults = [], top = part => Math.round(part.getBoundingClientRect().top);
    const right = message.getBoundingClientRect().right;
    for (const row of message.querySelectorAll(".component-row")) {
        if (new Set([...row.children].map(top)).size > 1) faults.push(`wrapped: ${row.innerText}`);
    }
    for (const label of message.querySelectorAll(".button-label")) {
        const isCut = label.scrollWidth > label.clientWidth || label.getBoundingClientRect().right > right;
        if (isCut) faults.push(`cut off: ${label.innerText}`);
    }
    const emojis = [...message.querySelectorAll("img.custom-emoji")];
    const bars = emojis.filter(each => !each.closest(".component-container, button"));
    const lanes = [...new Set(bars.map(top))];
    const hasWrapped = lanes.some((y, index) => index && y - lanes[index - 1] > 30);
    if (lanes.length !== 8 || hasWrapped) faults.push(`race: ${lanes}`);
    return faults;
})"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium or Chrome was found on the PATH")


def full_boards(code):
    """A full table of the longest names and a computer, with the widest buttons of an ordinary game."""
    players = tuple(Player(seat + 1, name) for seat, name in enumerate(FULL_TABLE[:7]))
    match = lobby.add_computer(match_in(code, players, Rules()), Level.MEDIUM)
    match = match.but(players=(*players[:3], match.players[-1], *players[3:]))  # The last line's wrap is not measured.
    seats = (Seat(score=9_950), *(Seat(computer=bool(each.level), score=8_850) for each in match.players[1:]))

    def board(*roll, offer=None, current=0, **changes):
        game = playing(match, turn=Turn(roll, len(roll), 8_000 * bool(roll), offer=offer), current=current).game
        game = replace(game, seats=seats)
        return changed(playing(match), game=game, id=1, due=180, **changes)

    yield board(offer=Offer(1_250, 4), hints=True, away=(1,))
    yield from (board(1, 1, 1, 3, 5, 5), board(2, 2, 2, 2, 2, 3), board(1, 1, 1, 1, 5, 5, selection=tuple(range(6))))
    yield board(1, 2, 2, 2, 2, 5, hints=True, away=(1,), marks=(0, 3, 2, 1))
    yield from (board(current=1), board(current=3))
    yield with_guests(board(1, 1, 1, 3, 5, 5, current=7), 0, 0, 1, 2)


def full_pad(code):
    players = tuple(Player(None, name) for name in FULL_TABLE)
    return Pad(1, 1, 1, code, players[0], players, entered("=9950 111111", seats=8))


async def test_a_full_table_fits_the_narrowest_phone_with_nothing_wrapped_or_cut_off(tmp_path):
    faults = {}
    async with running(tmp_path / "demo.db") as demo, chromium() as browser:
        channel = demo.bot.get_channel(demo.channel.id)
        context = RenderContext(Moment(time.time(), 0), demo.bot.services.boards.faces, lambda *_: None)
        for code in LANGUAGES:
            demo.speak(code)
            posted = [(await channel.send(view=draw(each, context))).id for each in full_boards(code)]
            posted.append((await channel.send(view=draw_pad(full_pad(code), context.faces))).id)
            await demo.discord.redraw(demo.preview, spare=posted)
            tab = await Tab.open(browser, demo.preview.url, SMALL_PHONE, height=6_000)
            measured = (await tab.cards.evaluate_all(FAULTS))[-len(posted) :]
            assert len(measured) == len(posted)
            faults |= {(code, number): found for number, found in enumerate(measured) if found}
            await tab.page.close()
    assert not faults, str(faults)
