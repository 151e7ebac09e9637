"""What the board shows, and what its buttons do."""

from dataclasses import replace

import pytest

from farkle_bot.engine.presets import CLASSIC
from tests.harness.messages import button, buttons, components, dice, enabled, faces, selected, text


@pytest.fixture
async def game(server):
    await server.start(server.ann, server.bob)
    return server


def moves(server):
    return [move for (move,) in server.query("SELECT move FROM moves ORDER BY game_id, number")]


def notices(server):
    return [message for message in server.channel.history(viewer=server.dan) if "your turn" in message.content]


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
    assert not enabled(game.board(), "Bank")


async def test_the_board_follows_the_selection(game):
    await game.roll(game.ann, "522216")

    await game.select(game.ann, "22")
    assert "must score" in game.board_text()
    assert not enabled(game.board(), "Roll")
    assert not enabled(game.board(), "Bank")

    await game.select(game.ann, "2225")
    for expected in ("three 2s + a 5 = **250**", "Turn total **250**", "2 dice left", "44% farkle risk"):
        assert expected in game.board_text()
    assert enabled(game.board(), "Roll 2 dice")
    assert enabled(game.board(), "Bank 250")
    assert dice(game.board())[0]["emoji"] != dice(game.board())[4]["emoji"]

    await game.roll(game.ann, "13")
    assert "`2 2 2 5`" in game.board_text()
    assert enabled(game.board(), "Bank 350")


async def test_one_tap_selects_all_that_scores(game):
    await game.roll(game.ann, "522216")
    await game.press(game.ann, "Select all")
    assert selected(game.board()) == "12225"


async def test_buttons_keep_their_places(game):
    def layout():
        rows = [part for part in components(game.board()) if part["type"] == 1]
        return [[control["custom_id"].split(":")[1] for control in row["components"]] for row in rows]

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
    await game.press(game.ann, "Select all")
    assert "Hot dice" in game.board_text()
    assert enabled(game.board(), "Roll 6 dice")


async def test_a_farkle_shows_its_dice_and_the_loss_through_the_next_turn(game):
    await game.roll(game.ann, "111555")
    await game.roll(game.ann, "15234", keep="1")
    await game.roll(game.ann, "2346", keep="5")
    await game.roll(game.bob, "152346")
    for expected in ("Farkle!", "Ann lost 150", "`2 3 4 6`"):
        assert expected in game.board_text()


async def test_a_computer_shows_its_roll_its_keep_and_its_score(server):
    server.chance.first = 1
    server.chance.script("446666", "555234")
    await server.slash(server.ann, "start", computers=1, rules="modern")
    await server.wait(2)
    assert selected(server.board()) == "446666"
    assert "four of a kind and a pair = **1,500**" in server.board_text()
    assert [part["label"] for part in buttons(server.board()) if not part.get("disabled")] == ["Scoring"]

    await server.wait(4)

    for expected in ("`2 3 4 5 5 5`", "`5 5 5` +500", "banked +2,000, now 2,000"):
        assert expected in server.board_text()


async def test_computers_edit_the_board_no_faster_than_once_in_two_seconds(server):
    server.chance.first = 1
    await server.slash(server.ann, "start", computers=3)
    before = len(server.env.http_requests)
    await server.wait(10)
    assert len(server.env.http_requests) - before == len(moves(server)) == 5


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


async def test_the_next_player_is_pinged_by_one_live_notice(game):
    await game.turn(game.ann, "223346")
    [notice] = notices(game)
    assert f"<@{game.bob.id}>" in notice.content
    sent = [request.json for request in game.env.http_requests if request.path.endswith("/messages")][-1]
    assert sent["allowed_mentions"] == {"users": [game.bob.id], "parse": []}

    await game.restart()
    await game.roll(game.bob, "115234")
    assert [each.id for each in notices(game)] == [notice.id]

    await game.bank(game.bob, "1")
    assert [f"<@{game.ann.id}>" in each.content for each in notices(game)] == [True]

    await game.slash(game.ann, "leave")
    assert not notices(game)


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
