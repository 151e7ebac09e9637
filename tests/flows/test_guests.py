"""Guests and friends at one table."""

from farkle_bot.model import timing
from tests.harness.books import counted
from tests.harness.messages import text, walk

FARKLE = "223346"


async def bring(server, user, names):
    return await user.submit_modal(await server.press(user, "Add guest"), {"name": names})


async def test_two_households_play_one_game_and_a_rematch(server):
    ann, bob = server.ann, server.bob
    await server.slash(ann, "start", rules="tavern", target="1000", **{"with": bob.mention})
    assert "needs a name" in text(await bring(server, ann, " \u3164, "))
    await bring(server, bob, " **Kim ,Gone,")
    await bring(server, ann, "Gran")
    assert "Two players would be called" in text(await bring(server, bob, "gran"))
    menu = next(part for part in walk({"components": server.board().components}) if "options" in part)
    await bob.select(server.board(), [menu["options"][-1]["value"]], custom_id=menu["custom_id"])
    assert [player.name for player in server.match().players] == ["Ann", "Gran", "Bob", "**Kim"]

    await server.press(ann, "Start")
    await server.turn(ann, FARKLE)
    await server.restart()
    await server.wait(timing.NUDGE_AFTER + 1)
    assert server.pinged_by("your guest's turn") == [{ann.id}]
    assert "not your turn" in text(await server.press(bob, "Roll"))
    await server.turn(ann, "111234", "111")
    assert ("Gran wins!" in server.board_text(), counted(server)) == (True, set())

    await server.press(bob, "Rematch")
    await server.press(ann, "Join")
    await server.press(bob, "Start")
    await server.erase(ann)
    assert ("Gran" in server.dump(), "Kim" in server.board_text(), server.match().is_open) == (False, True, True)


async def test_start_is_refused_if_a_guest_came_as_it_was_pressed(server):
    await server.slash(server.ann, "start")
    press = await server.hold_press(server.ann, "Start")
    await bring(server, server.bob, "Kim")
    await server.release(press)
    assert ("not ranked" in text(press), server.match().game) == (True, None)


async def test_nobody_is_mentioned_at_once_for_a_turn_on_the_phone_that_they_hold(server):
    await server.slash(server.ann, "start", pace="slow")
    await bring(server, server.bob, "Kim")
    await server.press(server.ann, "Start")
    for user in (server.ann, server.bob):
        await server.turn(user, FARKLE)
    await server.wait(1)
    assert (server.pinged_by("it is your turn")[-1], server.pinged_by("your guest's turn")) == ({server.bob.id}, [])
