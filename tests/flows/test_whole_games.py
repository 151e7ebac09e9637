"""Whole games, played on the buttons."""

import pytest

from farkle_bot.engine.dice import seed_hash, throw
from farkle_bot.engine.log import replay
from farkle_bot.model.match import Status
from farkle_bot.store import games
from tests.harness.messages import buttons, enabled, faces, selected, text


def assert_replays_with_fair_dice(server, match):
    log = server.query(games.load_log, match)
    steps = list(replay(log))
    assert steps[-1].after == match.game
    assert all(each.step.dice == throw(log.seed, log.anchor, each.before, each.step.move) for each in steps)


@pytest.mark.parametrize("rules", ["classic", "modern"])
async def test_two_people_play_to_the_end(server, rules):
    lobby = (await server.slash(server.ann, "start", rules=rules, target="3k")).response
    assert seed_hash(server.match().dice.seed) in text(lobby)
    await server.press(server.bob, "Join")
    await server.press(server.ann, "Start")
    assert server.match().dice.seed.hex() not in server.board_text()

    match = await server.play_out(server.ann, server.bob)

    [winner] = match.game.winners
    assert match.game.seats[winner].score >= 3_000
    assert f"{match.players[winner].name} wins!" in server.board_text()
    assert seed_hash(match.dice.seed)[:8] not in server.board_text()
    assert match.dice.seed.hex() in text(await server.press(server.cat, "Verify"))
    assert match.dice.anchor == lobby.id
    assert_replays_with_fair_dice(server, match)
    assert [message.id for message in server.channel.history()] == [lobby.id, server.board().id]
    assert text(lobby) == "-# ⬇️ Game 1 has moved down."


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
async def test_a_person_plays_each_computer_to_the_end(server, level):
    server.chance.first = 1
    await server.slash(server.ann, "start", computers=1, level=level, target="2000")

    match = await server.play_out(server.ann)

    assert match.status is Status.FINISHED
    assert match.players[1].level == level
    assert match.game.seats[1].turns >= 1
    assert_replays_with_fair_dice(server, match)


@pytest.mark.parametrize("rules", ["boxed", "tavern", "zilch", "basic"])
async def test_the_other_presets_play_to_the_end(server, rules):
    await server.slash(server.ann, "start", computers=2, rules=rules, target="1,500")

    assert_replays_with_fair_dice(server, await server.play_out(server.ann))


async def test_bank_waits_for_the_opening(server):
    await server.start(server.ann, server.bob, opening="500")

    await server.roll(server.ann, "333246")
    assert "A first Bank takes **500** or more" in server.board_text()
    assert (selected(server.board()), enabled(server.board(), "Bank")) == ("333", False)
    await server.roll(server.ann, "112")
    await server.bank(server.ann, "11")
    await server.turn(server.bob, "223346")
    await server.turn(server.ann, "523346", "5")

    assert server.match().game.seats[0].score == 550


async def reach_the_final_round(server):
    """Ann has 4,900 and Bob banks to 5,200; Cat is up."""
    await server.start(server.ann, server.bob, server.cat, target="5000")
    await server.roll(server.ann, "111115")
    await server.roll(server.ann, "444423", keep="111115")
    await server.roll(server.ann, "52", keep="4444")
    await server.bank(server.ann)
    await server.roll(server.bob, "444444")
    await server.roll(server.bob, "111123", keep="444444")
    await server.bank(server.bob, "1111")


async def test_everyone_else_gets_one_final_turn_and_can_overtake(server):
    await reach_the_final_round(server)
    assert "Final round!" in server.board_text()
    assert "**5,250** needed to pass Bob" in server.board_text()
    await server.turn(server.cat, "123346", "1")
    assert "**350** needed to beat Bob and win" in server.board_text()

    await server.turn(server.ann, "333526", "3335")

    assert "Ann wins!" in server.board_text()
    assert [seat.turns for seat in server.match().game.seats] == [2, 1, 1]


async def test_equal_top_scores_are_a_draw(server):
    await reach_the_final_round(server)
    await server.turn(server.cat, "223346")

    await server.turn(server.ann, "333246", "333")

    assert "A draw between Ann and Bob" in server.board_text()


@pytest.mark.parametrize("ending", ["farkles", "leaves", "times out"])
async def test_the_leader_wins_when_the_last_player_does_not_score(server, ending):
    await reach_the_final_round(server)
    await server.turn(server.cat, "123346", "1")

    if ending == "farkles":
        await server.turn(server.ann, "223346")
    elif ending == "leaves":
        await server.slash(server.ann, "leave")
    else:
        await server.wait(181)

    assert "Bob wins!" in server.board_text()


async def test_a_new_game_can_start_after_the_winning_bank(server):
    await server.start(server.ann, server.bob, rules="tavern", target="1000")
    await server.turn(server.ann, "111234", "111")
    assert [button["label"] for button in buttons(server.board())] == ["Rematch", "Review", "Verify"]

    answer = await server.slash(server.bob, "start")

    assert not answer.ephemeral
    assert server.match().status is Status.LOBBY


async def test_the_old_buttons_work_after_a_restart_mid_turn(server):
    await server.start(server.ann, server.bob, target="2000")
    await server.roll(server.ann, "115234")
    await server.select(server.ann, "1")
    board = server.board()

    await server.restart(down_for=3_600)

    assert (faces(board), selected(board)) == ("112345", "1")
    await server.bank(server.ann, "115", board)
    assert server.match().game.seats[0].score == 250
    assert (await server.play_out(server.ann, server.bob)).status is Status.FINISHED


async def test_a_computer_plays_on_after_a_restart(server):
    server.chance.first = 1
    server.chance.script("111456")
    await server.slash(server.ann, "start", computers=1)
    await server.wait(1)

    await server.restart(down_for=600)
    await server.wait(3)

    assert "Jet banks **1,050**" in server.board_text()
