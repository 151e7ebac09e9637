"""Whole games, played on the buttons."""

import pytest

from farkle_bot.engine.dice import seed_hash, throw
from farkle_bot.engine.log import replay
from farkle_bot.store import games
from farkle_bot.store.match import Status
from tests.harness.messages import buttons, enabled, faces, selected, text


def assert_replays_with_fair_dice(world, match):
    log = world.query(games.load_log, match)
    steps = list(replay(log))
    assert steps[-1].after == match.game
    assert all(each.step.dice == throw(log.seed, log.anchor, each.before, each.step.move) for each in steps)


@pytest.mark.parametrize("rules", ["classic", "modern"])
async def test_two_people_play_to_the_end(world, rules):
    lobby = (await world.slash(world.ann, "start", rules=rules, target="3k")).response
    assert seed_hash(world.match().seed) in text(lobby)
    await world.press(world.bob, "Join")
    await world.press(world.ann, "Start")
    assert world.match().seed.hex() not in world.board_text()

    match = await world.play_out(world.ann, world.bob)

    [winner] = match.game.winners
    assert match.game.seats[winner].score >= 3_000
    assert f"{match.players[winner].name} wins!" in world.board_text()
    assert match.seed.hex() in world.board_text()
    assert match.anchor == lobby.id
    assert_replays_with_fair_dice(world, match)
    assert [message.id for message in world.channel.history()] == [lobby.id]


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
async def test_a_person_plays_each_computer_to_the_end(world, level):
    world.chance.first = 1
    await world.slash(world.ann, "start", computers=1, level=level, target="2000")

    match = await world.play_out(world.ann)

    assert match.status is Status.FINISHED
    assert match.players[1].level == level
    assert match.game.seats[1].turns >= 1
    assert_replays_with_fair_dice(world, match)


@pytest.mark.parametrize("rules", ["boxed", "tavern", "zilch", "basic"])
async def test_the_other_presets_play_to_the_end(world, rules):
    await world.slash(world.ann, "start", computers=2, rules=rules, target="1,500")

    assert_replays_with_fair_dice(world, await world.play_out(world.ann))


async def test_bank_waits_for_the_opening(world):
    await world.start(world.ann, world.bob, opening="500")
    assert world.board_text().count("not opened") == 2

    await world.roll(world.ann, "333246")
    assert "500 to open" in world.board_text()
    assert not enabled(world.board(), "Bank 300")
    await world.roll(world.ann, "112")
    await world.bank(world.ann, "11")
    await world.turn(world.bob, "223346")
    await world.turn(world.ann, "523346", "5")

    assert world.match().game.seats[0].score == 550
    assert world.board_text().count("not opened") == 1


async def reach_the_final_round(world):
    """Ann has 4,900 and Bob banks to 5,200; Cat is up."""
    await world.start(world.ann, world.bob, world.cat, target="5000")
    await world.roll(world.ann, "111115")
    await world.roll(world.ann, "444423", keep="111115")
    await world.roll(world.ann, "52", keep="4444")
    await world.bank(world.ann)
    await world.roll(world.bob, "444444")
    await world.roll(world.bob, "111123", keep="444444")
    await world.bank(world.bob, "1111")


async def test_everyone_else_gets_one_final_turn_and_can_overtake(world):
    await reach_the_final_round(world)
    assert "Final round · 5,200 to beat" in world.board_text()
    assert "5,250 takes the lead" in world.board_text()
    await world.turn(world.cat, "123346", "1")
    assert "350 wins" in world.board_text()

    await world.turn(world.ann, "333526", "3335")

    assert "Ann wins!" in world.board_text()
    assert [seat.turns for seat in world.match().game.seats] == [2, 1, 1]


async def test_equal_top_scores_are_a_draw(world):
    await reach_the_final_round(world)
    await world.turn(world.cat, "223346")

    await world.turn(world.ann, "333246", "333")

    assert "A draw between Ann and Bob" in world.board_text()


@pytest.mark.parametrize("ending", ["farkles", "leaves", "times out"])
async def test_the_leader_wins_when_the_last_player_does_not_score(world, ending):
    await reach_the_final_round(world)
    await world.turn(world.cat, "123346", "1")

    if ending == "farkles":
        await world.turn(world.ann, "223346")
    elif ending == "leaves":
        await world.slash(world.ann, "leave")
    else:
        await world.wait(181)

    assert "Bob wins!" in world.board_text()


async def test_a_new_game_can_start_after_the_winning_bank(world):
    await world.start(world.ann, world.bob, rules="tavern", target="1000")
    await world.turn(world.ann, "111234", "111")
    assert [button["label"] for button in buttons(world.board())] == ["Rematch", "Review"]

    answer = await world.slash(world.bob, "start")

    assert not answer.ephemeral
    assert world.match().status is Status.LOBBY


async def test_the_old_buttons_work_after_a_restart_mid_turn(world):
    await world.start(world.ann, world.bob, target="2000")
    await world.roll(world.ann, "115234")
    await world.select(world.ann, "1")
    board = world.board()

    await world.restart(down_for=3_600)

    assert (faces(board), selected(board)) == ("112345", "1")
    await world.bank(world.ann, "115", board)
    assert world.match().game.seats[0].score == 250
    assert (await world.play_out(world.ann, world.bob)).status is Status.FINISHED


async def test_a_computer_plays_on_after_a_restart(world):
    world.chance.first = 1
    world.chance.script("111456")
    await world.slash(world.ann, "start", computers=1)
    await world.wait(2)
    assert faces(world.board()) == "111456"

    await world.restart(down_for=600)
    await world.wait(3)

    assert "Medium computer banked +1,050" in world.board_text()
