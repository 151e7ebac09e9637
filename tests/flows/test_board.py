"""What the board shows, and what its buttons do."""

from dataclasses import replace

import pytest

from farkle_bot.engine.dice import seed_hash
from farkle_bot.engine.moves import read_dice, write_dice
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.engine.scoring import keeps
from tests.harness.messages import button, buttons, components, dice, enabled, faces, selected, text


@pytest.fixture
async def game(server):
    await server.start(server.ann, server.bob)
    return server


def moves(server):
    return [move for (move,) in server.query("SELECT move FROM moves ORDER BY game_id, number")]


async def test_a_turn_opens_with_roll(game):
    assert game.board().flags.components_v2
    assert "You go first, Ann" in game.board_text()
    assert (faces(game.board()), enabled(game.board(), "Roll 6 dice"), enabled(game.board(), "Bank")) == (
        "",
        True,
        False,
    )


async def test_only_dice_that_can_score_are_enabled(game):
    await game.roll(game.ann, "522216")

    assert [(die["label"], not die.get("disabled")) for die in dice(game.board())] == [
        *[("1", True), ("2", True), ("2", True), ("2", True), ("5", True), ("6", False)]
    ]
    assert not enabled(game.board(), "Roll")


async def test_the_board_follows_the_selection(game):
    await game.roll(game.ann, "522216")

    await game.select(game.ann, "22")
    assert "must score" in game.board_text()
    assert not enabled(game.board(), "Roll")
    assert not enabled(game.board(), "Bank")

    await game.select(game.ann, "2225")
    for expected in ("Ann picks three 2s and a 5", "At stake: **250**", "44%\xa0rolling\xa02"):
        assert expected in game.board_text()
    assert enabled(game.board(), "Roll 2 dice")
    assert enabled(game.board(), "Bank 250")
    assert dice(game.board())[0]["emoji"] != dice(game.board())[4]["emoji"]

    await game.roll(game.ann, "13")
    assert enabled(game.board(), "Bank 350")


@pytest.mark.parametrize(
    ("roll", "labels"),
    [
        ("152346", ["Keep a 1 (+100), roll 5", "Keep 1·5 (+150), roll 4", "Keep all (+1,500), roll 6"]),
        ("222156", ["Keep a 1 (+100), roll 5", "Keep 1·2·2·2 (+300), roll 2", "Keep 1·2·2·2·5 (+350), roll 1"]),
        ("552346", ["Keep a 5 (+50), roll 5", "Keep two 5s (+100), roll 4"]),
        ("122346", ["Keep a 1 (+100), roll 5"]),
    ],
)
async def test_the_keeps_on_offer_say_what_they_take_and_work_whatever_is_selected(game, roll, labels):
    await game.roll(game.ann, roll)
    assert [part["label"] for part in buttons(game.board()) if part["label"].startswith("Keep")] == labels
    await game.select(game.ann, roll[0])
    await game.wait(0.51)
    await game.press(game.ann, labels[-1])
    assert moves(game)[-1] == f"roll {write_dice(keeps(CLASSIC.scoring, read_dice(roll))[0].dice)}"


@pytest.mark.parametrize(
    ("label", "move"), [("Keep a 1", "roll 1"), ("Keep 1·2·2·2·5", "roll 12225"), ("Bank 350", "bank 12225")]
)
async def test_one_tap_plays_a_roll_but_not_before_it_can_have_been_seen(game, label, move):
    await game.roll(game.ann, "522216")
    assert "just landed" in text(await game.press(game.ann, label))
    await game.wait(0.51)
    await game.release(await game.hold_press(game.ann, label), await game.hold_press(game.ann, label))
    assert moves(game) == ["roll", move]


async def test_a_bank_of_one_tap_takes_the_best_keep_that_may_be_banked(server):
    server.configure(rules=replace(CLASSIC, must_roll_hot_dice=True, opening=500))
    await server.start(server.ann, server.bob)
    await server.roll(server.ann, "111555")
    assert enabled(server.board(), "Bank 1,100")
    await server.bank(server.ann)
    await server.roll(server.bob, "152246")
    assert (moves(server)[1], enabled(server.board(), "Bank")) == ("bank 11155", False)


async def test_the_buttons_come_last_with_roll_and_bank_always_in_one_place(game):
    def actions():
        kinds = [part["type"] for part in components(game.board())]
        assert set(kinds[kinds.index(1) :]) == {1, 2}
        rows = [part for part in components(game.board()) if part["type"] == 1]
        return [[control["custom_id"].split(":")[1] for control in row["components"]] for row in rows]

    assert actions() == [["roll", "bank"], ["more"]]
    await game.roll(game.ann, "111523")
    rolled = actions()
    assert rolled[-2:] == [["roll", "bank"], ["more"]]
    await game.select(game.ann, "115")
    assert actions() == rolled


async def test_hint_and_back_appear_only_when_they_are_of_use(server):
    def helpers():
        *_, last_row = (part for part in components(server.board()) if part["type"] == 1)
        return [each["label"] for each in last_row["components"]]

    server.configure(hints=True)
    await server.start(server.ann, server.bob)
    assert helpers() == ["More"]
    await server.roll(server.ann, "111523")
    assert helpers() == ["More", "Hint"]
    await server.press(server.bob, "Away", (await server.press(server.bob, "More")).response)
    assert helpers() == ["More", "Hint", "Back"]


async def test_a_preselected_roll_cannot_be_played_for_half_a_second(game):
    await game.roll(game.ann, "123346")
    assert selected(game.board()) == "1"

    await game.wait(0.4)
    for label in ("Roll", "Bank"):
        answer = await game.press(game.ann, label)
        assert answer.ephemeral
        assert "just landed" in text(answer)
    assert moves(game) == ["roll"]

    await game.wait(0.11)
    await game.press(game.ann, "Bank 100")
    assert moves(game) == ["roll", "bank 1"]


@pytest.mark.parametrize("by_toggles", [True, False])
async def test_hot_dice_and_their_combination_are_named_however_they_are_kept(game, by_toggles):
    await game.roll(game.ann, "123456")
    assert "🔥 Hot dice!\n**Ann rolls a straight!**" in game.board_text()
    for roll, cheer in (
        ("224466", "🔥 Hot dice!\nAnn kept a straight"),
        ("122346", "second time!\nAnn kept three pairs"),
    ):
        if by_toggles:
            await game.roll(game.ann, roll, keep=faces(game.board()))
        else:
            await game.wait(0.51)
            game.chance.script(roll)
            await game.press(game.ann, "Keep all")
        assert cheer in game.board_text()


async def test_a_farkle_and_its_dice_stay_through_computers_and_a_restart_until_a_person_rolls(server):
    await server.slash(server.ann, "start", computers=2)
    await server.roll(server.ann, "444236")
    await server.roll(server.ann, "346")
    server.chance.script("666234", "122346", "22346")
    await server.wait(2.1)
    await server.restart()
    await server.wait(2.1)
    for expected in (
        "💥 Farkle! `3 4 6`\nNo die scores. Ann loses **400**.",
        "Jet banks **600**.\n🤖\xa0Zip farkles and loses **100**.\n**`1`** 2 2 3 4 6 a 1 (+100)\n`2 2 3 4 6` 💥",
        "Jet leads by 600",
    ):
        assert expected in server.board_text()
    await server.roll(server.ann, "152236")
    assert "arkle!" not in server.board_text()


async def test_the_final_round_is_announced_with_what_each_last_turn_needs(server):
    await server.start(server.ann, server.bob, server.cat, target="1000")
    await server.turn(server.ann, "444236", "444")
    await server.turn(server.bob, "111234", "111")
    for expected in ("### 🏁 Final round!", "beat Bob's 1,000", "**1,050** needed to pass Bob"):
        assert expected in server.board_text()
    await server.roll(server.cat, "666234")
    assert "**600** of the **1,050** needed to pass Bob" in server.board_text()


async def test_a_name_that_begins_with_a_digit_does_not_run_into_its_score(server):
    fifty = server.member("50 Cent")
    await server.start(fifty, server.bob)
    await server.turn(fifty, "223346")
    assert "0 · 50 Cent" in server.board_text()


async def test_a_computers_whole_turn_is_one_drawing_with_every_roll_and_keep(server):
    server.chance.first = 1
    server.chance.script("446666", "555234")
    await server.slash(server.ann, "start", computers=1, rules="modern")
    assert [part["label"] for part in buttons(server.board()) if not part.get("disabled")] == ["More"]
    await server.wait(2.1)
    assert (
        "Jet banks **2,000**.\n**`4 4 6 6 6 6`** four of a kind and a pair (+1,500)\n🔥 Hot dice!\n"
        "**`5 5 5`** 2 3 4 three 5s (+500)\n"
    ) in server.board_text()
    assert "2,000 👑 Jet _Medium_" in server.board_text()


async def test_three_computers_take_six_seconds_and_three_edits(server):
    server.chance.first = 1
    await server.slash(server.ann, "start", computers=3)
    before = len(server.env.http_requests)
    await server.wait(6.1)
    assert (len(server.env.http_requests) - before, "Your roll, Ann" in server.board_text()) == (3, True)


@pytest.mark.parametrize("lobby", [True, False])
async def test_the_hash_is_shown_before_the_first_die_and_no_hex_after_it(server, lobby):
    await server.slash(server.ann, "start", **({} if lobby else {"computers": 0}))
    whole = seed_hash(server.match().dice.seed)
    assert f"check afterwards that the dice were fair: `{whole}`" in server.board_text()
    if lobby:
        await server.press(server.ann, "Start")
        assert whole in server.board_text()
    await server.roll(server.ann, "115234")
    assert whole[:6] not in server.board_text()


async def test_a_click_that_does_not_end_the_turn_is_one_request(game):
    before = len(game.env.http_requests)
    await game.roll(game.ann, "115234")
    await game.select(game.ann, "1")
    await game.roll(game.ann, "15234")
    assert [request.json["type"] for request in game.env.http_requests[before:]] == [7, 7, 7]


@pytest.mark.parametrize(("who", "why"), [("bob", "not your turn"), ("cat", "not in this game")])
async def test_the_wrong_person_gets_a_private_word(game, who, why):
    await game.roll(game.ann, "115234")
    before = game.match()
    answer = await game.press(getattr(game, who), "1")
    assert answer.ephemeral
    assert why in text(answer)
    assert game.match() == before


@pytest.mark.parametrize("label", ["Roll", "Bank"])
async def test_a_double_click_acts_once(game, label):
    await game.roll(game.ann, "115234")
    await game.select(game.ann, "11")

    first, second = await game.release(await game.hold_press(game.ann, label), await game.hold_press(game.ann, label))

    assert moves(game) == ["roll", f"{label.lower()} 11"]
    assert (first.ephemeral, second.ephemeral) == (False, True)
    assert "earlier roll" in text(second)


async def test_three_dice_tapped_at_once_all_count(game):
    await game.roll(game.ann, "444256")
    board = game.board()
    taps = [await game.hold(game.ann.click(board, custom_id=die["custom_id"])) for die in dice(board)[1:4]]

    await game.release(*taps)

    assert selected(board) == "444"
    assert enabled(board, "Bank 400")


async def test_a_finished_games_die_does_not_drive_the_next_game(game):
    await game.roll(game.ann, "115234")
    late = await game.hold_press(game.ann, "1")
    await game.slash(game.bob, "leave")
    await game.start(game.ann, game.bob)
    await game.roll(game.ann, "115234")
    before = game.match()

    await game.release(late)

    assert late.ephemeral
    assert "nothing changed" in text(late)
    assert game.match() == before


async def test_the_board_can_be_posted_again_and_the_old_one_is_retired(game):
    await game.roll(game.ann, "115234")
    first, late = game.board(), await game.hold_press(game.ann, "1")

    second = (await game.slash(game.cat, "board")).response
    third = (await game.slash(game.cat, "board")).response
    await game.release(late)

    assert (faces(third), selected(third), game.board().id) == ("112345", "", third.id)
    assert str(third.id) in text(late)
    assert not buttons(first)
    assert game.match().dice.anchor == first.id
    assert (text(second), buttons(second)) == ("-# ⬇️ Game 1 has moved down.", [])


async def test_piggyback_is_offered_on_the_board(server):
    server.configure(rules=replace(CLASSIC, piggyback=True))
    await server.start(server.ann, server.bob)
    await server.turn(server.ann, "111234", "111")
    assert button(server.board(), "Piggyback")["label"] == "Piggyback 1,000, roll 3"

    server.chance.script("523")
    await server.press(server.bob, "Piggyback")

    assert enabled(server.board(), "Bank 1,050")


async def test_the_farkle_streak_and_its_penalty_show(server):
    server.configure(rules=replace(CLASSIC, farkle_penalty=500))
    await server.slash(server.ann, "start", computers=0)
    await server.turn(server.ann, "111234", "111")
    await server.turn(server.ann, "223346")
    await server.turn(server.ann, "223346")
    assert "Farkles in a row: 2 for Ann" in server.board_text()
    assert "One more farkle takes **500**" in server.board_text()
    await server.turn(server.ann, "223346")
    assert "third farkle in a row takes **500**" in server.board_text()


async def test_fixed_rounds_count_down_and_end_on_time(server):
    server.configure(rules=replace(CLASSIC, rounds=1))
    await server.start(server.ann, server.bob)
    assert "Round 1 of 1" in server.board_text()
    await server.turn(server.ann, "123346", "1")
    assert "**150** needed to beat Ann and win" in server.board_text()
    await server.turn(server.bob, "223346")
    assert "Ann wins!" in server.board_text()


async def test_an_unknown_button_is_answered(game):
    click = await game.hold_press(game.ann, "Roll")
    click.held[0][1]["data"]["custom_id"] = "fk:roll:not-a-number:1.0"
    await game.release(click)
    assert "no longer in use" in text(click)


@pytest.mark.parametrize(("keep", "words"), [("1", "would lose the game"), ("1115", "Bank now to win")])
async def test_a_last_bank_says_whether_it_loses_or_wins(server, keep, words):
    await server.start(server.ann, server.bob, target="1000")
    await server.turn(server.ann, "111234", "111")
    await server.roll(server.bob, "111523")
    await server.select(server.bob, keep)
    assert words in server.board_text()
