"""Resigning, stopping, and what moderators can do."""

import pytest

from farkle_bot.store.match import Reason, Status
from tests.harness.messages import enabled, text


@pytest.fixture
async def game(world):
    """Ann, Bob and Cat are playing, and Ann has rolled."""
    await world.start(world.ann, world.bob, world.cat)
    await world.roll(world.ann, "111523")
    return world


async def test_the_rest_play_on_when_the_host_leaves_and_the_last_seat_wins(game):
    await game.slash(game.ann, "leave")
    assert "Bob's turn" in game.board_text()
    assert enabled(game.board(), "Roll 6 dice")
    assert "have left" in text(await game.press(game.ann, "Roll"))

    await game.slash(game.cat, "leave")
    assert "Bob wins!" in game.board_text()


async def test_someone_else_leaving_does_not_disturb_the_turn(game):
    await game.select(game.ann, "111")
    bank, due = await game.hold_press(game.ann, "Bank"), game.match().due
    await game.wait(2)
    await game.slash(game.cat, "leave")
    assert game.match().due == due

    await game.release(bank)
    assert game.match().game.seats[0].score == 1_000


@pytest.mark.parametrize("command", ["leave", "stop", "board"])
async def test_with_no_game_the_commands_say_so(world, command):
    assert "No game is running" in text(await world.slash(world.ann, command))


@pytest.mark.parametrize("command", ["leave", "stop", "skip", "remove", "void"])
async def test_a_bystander_can_end_nothing(game, command):
    before = game.match()
    assert (await game.slash(game.dan, command)).ephemeral
    assert game.match() == before


async def test_a_moderator_calls_a_game_off(game):
    await game.slash(game.mod, "stop")
    assert game.match().reason is Reason.MODERATOR
    assert "A moderator stopped it" in game.board_text()


async def test_stopping_takes_every_player(game):
    request = (await game.slash(game.ann, "stop")).response
    assert "already asked" in text(await game.press(game.ann, "Agree", request))
    assert (await game.press(game.dan, "Agree", request)).ephemeral
    await game.press(game.bob, "Agree", request)
    assert game.match().status is Status.PLAYING
    assert "Ann and Bob asked to stop" in game.board_text()

    await game.slash(game.cat, "stop")

    assert game.match().reason is Reason.AGREED


async def test_playing_on_takes_a_vote_back(game):
    request = (await game.slash(game.ann, "stop")).response
    await game.bank(game.ann, "111")
    assert "lapsed" in text(await game.press(game.bob, "Agree", request))
    assert game.match().stop_votes == ()


async def test_players_who_have_left_have_no_say_in_stopping(game):
    await game.slash(game.ann, "stop")
    request = (await game.slash(game.bob, "stop")).response
    await game.slash(game.cat, "leave")
    assert game.match().status is Status.PLAYING
    await game.press(game.bob, "Agree", request)
    assert game.match().reason is Reason.AGREED


@pytest.mark.parametrize("who", ["ann", "mod"])
async def test_stopping_against_computers_is_resigning_once_dice_are_thrown(world, who):
    user = getattr(world, who)
    await world.slash(user, "start", computers=2)
    await world.slash(user, "stop")
    assert world.match().status is Status.CALLED_OFF

    await world.slash(user, "start", computers=2)
    await world.roll(user, "111523")
    assert "resigned" in text(await world.slash(user, "stop"))
    assert (world.match().status, world.match().game.winners) == (Status.FINISHED, (1, 2))


async def test_a_moderator_cannot_use_their_powers_on_their_own_game(world):
    await world.start(world.ann, world.mod)
    await world.roll(world.ann, "111523")

    await world.slash(world.mod, "stop")
    assert "another moderator" in text(await world.slash(world.mod, "skip"))
    assert "another moderator" in text(await world.slash(world.mod, "remove", player=world.ann))
    assert (world.match().status, world.match().game.current) == (Status.PLAYING, 0)

    await world.slash(world.mod, "leave")
    assert "another moderator" in text(await world.slash(world.mod, "void"))
    assert world.match().status is Status.FINISHED


async def test_a_moderator_skips_a_turn(game):
    await game.slash(game.mod, "skip")
    assert "Ann was skipped and banked +1,050" in game.board_text()
    assert game.match().game.seats[0].timeouts == 0


async def test_a_moderator_removes_a_named_player_or_whoever_is_up(game):
    assert "nobody who is playing" in text(await game.slash(game.mod, "remove", player=game.dan))
    assert "Cat" in text(await game.slash(game.mod, "remove", player=game.cat))
    assert "Ann" in text(await game.slash(game.mod, "remove"))
    assert "Bob wins!" in game.board_text()


async def test_a_moderator_voids_a_result_of_their_own_server_once(game):
    assert "No game has finished" in text(await game.slash(game.mod, "void"))
    assert "no result" in text(await game.slash(game.mod, "void", game=1))
    await game.slash(game.ann, "leave")
    await game.slash(game.cat, "leave")
    elsewhere = game.env.create_guild("Elsewhere")
    stranger, channel = game.member("Eve", elsewhere, manage_messages=True), elsewhere.create_text_channel("dice")
    assert "no game 1" in text(await game.slash(stranger, "void", channel, game=1))

    await game.slash(game.mod, "void")

    assert game.match().status is Status.VOID
    assert "voided" in game.board_text()
    assert "no result" in text(await game.slash(game.mod, "void", game=1))
