"""A button does what its label says, or is refused."""

from dataclasses import replace

import pytest

from farkle_bot.engine.presets import CLASSIC
from tests.harness import daily
from tests.harness.messages import enabled, selected, text


async def test_bank_on_a_second_board_of_a_run_is_refused_and_redrawn_once_the_selection_has_changed(server):
    first = await daily.begin(server, server.ann)
    await server.roll(server.ann, "111523", board=first)
    second = await daily.card(server, server.ann)
    await server.wait(1)
    await server.select(server.ann, "5", first)

    answer = await server.press(server.ann, "Bank 1,050", second)

    assert "selected dice had changed" in text(answer)
    assert (server.match().game.seat.score, selected(second), enabled(second, "Bank 50")) == (0, "5", True)


@pytest.mark.parametrize("label", ["Bank 100", "Roll 5"])
async def test_a_press_that_overtakes_the_drawing_of_a_toggle_is_refused(server, label):
    await server.start(server.ann, server.bob)
    await server.roll(server.ann, "152236")
    await server.select(server.ann, "1")
    press, before = await server.hold_press(server.ann, label), server.match().game
    await server.select(server.ann, "15")
    await server.release(press)
    assert ("selected dice had changed" in text(press), server.match().game) == (True, before)


@pytest.mark.parametrize(("label", "target"), [("Use the new settings", 3_000), ("Start", 1_000)])
async def test_a_rematch_offers_the_servers_new_rules_once(server, label, target):
    server.configure(rules=replace(CLASSIC, target=1_000, final_round=False))
    await server.slash(server.ann, "start", computers=1)
    await server.turn(server.ann, "111234", "111")
    server.configure(rules=replace(CLASSIC, target=3_000))

    await server.press(server.ann, "Rematch")
    assert (server.match().status, "new settings" in server.board_text()) == ("lobby", True)
    await server.press(server.ann, label)
    if label != "Start":
        assert "new settings" not in server.board_text()
        await server.press(server.ann, "Start")
    await server.roll(server.ann, "152236")
    await server.slash(server.ann, "leave")

    await server.press(server.ann, "Rematch")
    assert (server.match().status, server.match().rules.target) == ("playing", target)
