"""Whole games, played on the buttons."""

from farkle_bot.engine.dice import seed_hash, throw
from farkle_bot.engine.log import replay
from farkle_bot.model.match import Status
from farkle_bot.store import games
from tests.harness.messages import buttons, faces, selected, text


def assert_replays_with_fair_dice(server, match):
    log = server.query(games.load_log, match)
    steps = list(replay(log))
    assert steps[-1].after == match.game
    assert all(each.step.dice == throw(log.seed, log.anchor, each.before, each.step.move) for each in steps)


async def test_two_people_play_to_the_end(server):
    lobby = (await server.slash(server.ann, "start", target="3k")).response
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
