"""The rules from abroad, from the panel to the board and the record."""

import pytest

from farkle_bot.engine.fields import AllAlike
from farkle_bot.engine.presets import FIRST_PRESETS, PRESETS
from farkle_bot.engine.ranges import Times
from farkle_bot.engine.record import verify
from farkle_bot.model.settings import adopt_preset
from tests.flows.test_coach import attachment
from tests.harness import daily
from tests.harness.knockout import Knockout
from tests.harness.messages import buttons, components, enabled, faces, text
from tests.harness.panel import STRING_SELECT, Panel, saved


async def test_an_admin_sets_them_on_the_panel(server):
    panel = await Panel.open(server)
    await panel.fill("Pairs", {"Full house": "+250"})
    await panel.press("Rules")
    await panel.press("More rules")
    await panel.switch("Exact finish")
    await panel.switch("Confirm")
    for menu, value in zip(
        [p for p in components(panel.message) if p["type"] == STRING_SELECT], ("5", "ones"), strict=True
    ):
        await server.admin.select(panel.message, [value], custom_id=menu["custom_id"])
    await panel.press("Save")
    assert saved(server).rules == PRESETS["classic"].with_values(
        {"full_house": Times(1, 250), "exact_finish": True, "confirm": True, "dice": 5, "all_alike_wins": AllAlike.ONES}
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in PRESETS if name not in FIRST_PRESETS])
async def test_each_new_preset_is_played_out_with_a_computer_and_verifies(server, name):
    await server.slash(server.ann, "start", computers=1, level="hard", rules=name, target="1000")
    assert (await server.play_out(server.ann)).winners
    verify(await attachment(await server.slash(server.ann, "verify")))


async def test_an_exact_finish_on_the_board(server):
    await server.start(server.ann, server.bob, rules="le 5000", target="1000", opening="off")
    await server.roll(server.ann, "23456")
    await server.select(server.ann, "23456")
    assert (faces(server.board()), enabled(server.board(), "Bank")) == ("23456", False)
    await server.roll(server.ann, "11123")
    assert "of exactly **1,000**" in server.board_text()
    await server.select(server.ann, "111")
    assert "That would pass the target" in server.board_text()
    await server.roll(server.ann, "523", keep="11")
    assert "Bank now to win" in server.board_text()
    await server.bank(server.ann)
    assert server.match().winners == [0]


async def test_a_combination_must_be_confirmed_on_the_board_and_a_timeout_respects_that(server):
    server.configure(rules=PRESETS["classic"].with_values({"confirm": True}))
    await server.start(server.ann, server.bob)
    await server.roll(server.ann, "144423")
    assert "Bank 100" in [each["label"] for each in buttons(server.board())]
    await server.select(server.ann, "1444")
    assert (enabled(server.board(), "Bank"), "must roll" in server.board_text()) == (False, True)
    await server.wait(181)
    assert server.match().game.seats[0].score == 100


async def test_all_alike_wins_from_behind_but_not_a_daily_run(server):
    server.configure(rules=PRESETS["diez mil"])
    await server.start(server.ann, server.bob)
    await server.turn(server.ann, "11123", "111")
    await server.roll(server.bob, "33333")
    assert (server.match().winners, "all alike" in server.board_text()) == ([1], True)

    board = await daily.begin(server, server.ann)
    await server.roll(server.ann, "33333", board=board)
    assert (faces(board), "Round 1 of 10" in text(board)) == ("33333", True)


@pytest.mark.parametrize("is_behind", [True, False])
async def test_whoever_rolls_all_alike_goes_through_in_a_knockout(server, is_behind):
    await server.slash(server.ann, "tournament", rules="diez mil", target="2000")
    knockout = Knockout(server, server.channel)
    knockout.people = {user.id: user for user in (server.ann, server.bob, server.cat)}
    for user, label in ((server.bob, "Join"), (server.cat, "Join"), (server.ann, "Start")):
        await knockout.press(user, label)
    [match] = knockout.open_games()
    await knockout.turn(match, *(("11123", "111") if is_behind else ("22346",)))
    lucky = await knockout.turn(match, "22222")
    await server.wait(3)
    [line] = [line for line in knockout.text.splitlines() if " beat " in line]
    assert (line.startswith(f"✅ **{lucky.name}** beat"), line.endswith("all alike wins")) == (True, True)


async def test_a_roll_that_only_overshoots_says_so(server):
    await server.start(server.ann, server.bob, rules="cinq mille", target="1000", opening="off")
    await server.roll(server.ann, "23456")
    await server.roll(server.ann, "23666", keep="23456")
    assert "Those dice would pass the target. Ann loses **750**." in server.board_text()


def test_a_new_preset_takes_no_servers_own_rules_for_its_extras():
    own = {"least_bank": 300, "farkle_penalty": 500}
    near_zonk = PRESETS["classic"].with_values({"five_of_a_kind": Times(3), "six_of_a_kind": Times(4), **own})
    assert adopt_preset(near_zonk, PRESETS["modern"]) == PRESETS["modern"].with_values(own)
    assert adopt_preset(PRESETS["zonk"], PRESETS["modern"]) == PRESETS["modern"]
