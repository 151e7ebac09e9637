"""What the board shows, and what its buttons do."""

from dataclasses import replace

import pytest

from farkle_bot.engine.dice import seed_hash
from farkle_bot.engine.presets import CLASSIC
from tests.harness.messages import button, buttons, components, dice, enabled, faces, selected, text


@pytest.fixture
async def game(server):
    await server.start(server.ann, server.bob)
    return server


def moves(server):
    return [move for (move,) in server.query("SELECT move FROM moves ORDER BY game_id, number")]


async def test_a_turn_opens_with_roll(game):
    assert game.board().flags.components_v2
    assert "Ann's turn" in game.board_text()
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
    for expected in ("turn · 250**", "44% farkle risk"):
        assert expected in game.board_text()
    assert enabled(game.board(), "Roll 2 dice")
    assert enabled(game.board(), "Bank 250")
    assert dice(game.board())[0]["emoji"] != dice(game.board())[4]["emoji"]

    await game.roll(game.ann, "13")
    assert enabled(game.board(), "Bank 350")


async def test_a_select_all_that_was_posted_still_selects(game):
    await game.roll(game.ann, "522216")
    click = await game.hold_press(game.ann, "Bank")
    click.held[0][1]["data"]["custom_id"] = "fk:all:1:1.1"
    await game.release(click)
    assert selected(game.board()) == "12225"


@pytest.mark.parametrize(
    ("roll", "labels"),
    [
        ("152346", ["Keep 1 · roll 5", "Keep 15 · roll 4", "Keep all 1,500 · roll 6"]),
        ("222156", ["Keep 1 · roll 5", "Keep 1222 · roll 2", "Keep all 350 · roll 1"]),
        ("552346", ["Keep 5 · roll 5", "Keep all 100 · roll 4"]),
    ],
)
async def test_the_keeps_on_offer_follow_one_rule_and_wait_while_dice_are_selected(game, roll, labels):
    await game.roll(game.ann, roll)
    assert [part["label"] for part in buttons(game.board()) if part["label"].startswith("Keep")] == labels
    await game.select(game.ann, "5")
    assert not any(enabled(game.board(), label) for label in labels)


@pytest.mark.parametrize(
    ("label", "move"), [("Keep 1 ", "roll 1"), ("Keep all", "roll 12225"), ("Bank 350", "bank 12225")]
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


async def test_buttons_keep_their_places(game):
    def layout():
        rows = [part for part in components(game.board()) if part["type"] == 1]
        return [
            [each for control in row["components"] if (each := control["custom_id"].split(":")[1]) != "keep"]
            for row in rows
        ]

    first = layout()
    await game.roll(game.ann, "111523")
    assert layout() == first
    await game.roll(game.ann, "52", keep="1115")
    assert layout() == first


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


async def test_hot_dice_are_a_moment(game):
    await game.roll(game.ann, "123456")
    await game.select(game.ann, "123456")
    assert "Hot dice" in game.board_text()
    assert enabled(game.board(), "Roll 6 dice")


async def test_a_farkle_shows_its_dice_and_the_loss_through_the_next_turn(game):
    await game.roll(game.ann, "111555")
    await game.roll(game.ann, "15234", keep="1")
    await game.roll(game.ann, "2346", keep="5")
    await game.roll(game.bob, "152346")
    for expected in ("Farkle!", "Ann lost 150", "2346"):
        assert expected in game.board_text()


async def test_a_computers_whole_turn_is_one_drawing_with_every_roll_and_keep(server):
    server.chance.first = 1
    server.chance.script("446666", "555234")
    await server.slash(server.ann, "start", computers=1, rules="modern")
    assert [part["label"] for part in buttons(server.board()) if not part.get("disabled")] == ["Scoring", "Leave"]
    await server.wait(2.1)
    assert "banked +2,000\n-# **446666** › **555**234\n" in server.board_text()


async def test_three_computers_take_six_seconds_and_three_edits(server):
    server.chance.first = 1
    await server.slash(server.ann, "start", computers=3)
    before = len(server.env.http_requests)
    await server.wait(6.1)
    assert (len(server.env.http_requests) - before, "Ann's turn" in server.board_text()) == (3, True)


@pytest.mark.parametrize("lobby", [True, False])
async def test_the_whole_hash_is_published_once_before_the_first_die(server, lobby):
    await server.slash(server.ann, "start", **({} if lobby else {"computers": 0}))
    whole = seed_hash(server.match().seed)
    assert whole in server.board_text()
    await (server.press(server.ann, "Start") if lobby else server.turn(server.ann, "115234", "1"))
    assert (whole in server.board_text(), whole[:8] in server.board_text()) == (False, True)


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
    assert "over" in text(late)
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
    assert game.match().anchor == first.id
    assert second.id not in [message.id for message in game.channel.history()]


async def test_piggyback_is_offered_on_the_board(server):
    server.configure(rules=replace(CLASSIC, piggyback=True))
    await server.start(server.ann, server.bob)
    await server.turn(server.ann, "111234", "111")
    assert button(server.board(), "Piggyback")["label"] == "Piggyback 3 dice"

    server.chance.script("523")
    await server.press(server.bob, "Piggyback")

    assert enabled(server.board(), "Bank 1,050")


async def test_the_farkle_streak_and_its_penalty_show(server):
    server.configure(rules=replace(CLASSIC, farkle_penalty=500))
    await server.slash(server.ann, "start", computers=0)
    await server.turn(server.ann, "111234", "111")
    await server.turn(server.ann, "223346")
    await server.turn(server.ann, "223346")
    assert "2/3" in server.board_text()
    await server.turn(server.ann, "223346")
    assert "−500" in server.board_text()


async def test_fixed_rounds_count_down_and_end_on_time(server):
    server.configure(rules=replace(CLASSIC, rounds=1))
    await server.start(server.ann, server.bob)
    assert "round 1 of 1" in server.board_text()
    await server.turn(server.ann, "123346", "1")
    assert "150 wins" in server.board_text()
    await server.turn(server.bob, "223346")
    assert "Ann wins!" in server.board_text()


async def test_an_unknown_button_is_answered(game):
    click = await game.hold_press(game.ann, "Roll")
    click.held[0][1]["data"]["custom_id"] = "fk:roll:not-a-number:1.0"
    await game.release(click)
    assert "does not know that button" in text(click)


@pytest.mark.parametrize(("keep", "label"), [("1", "Bank 100 (loses)"), ("111", "Bank 1,000"), ("1115", "Bank 1,050")])
async def test_a_last_bank_that_must_lose_says_so(server, keep, label):
    await server.start(server.ann, server.bob, target="1000")
    await server.turn(server.ann, "111234", "111")
    await server.roll(server.bob, "111523")
    await server.select(server.bob, keep)
    assert button(server.board(), "Bank")["label"] == label
