"""Resigning, stopping, and what moderators can do."""

from dataclasses import replace

import pytest

from farkle_bot.engine.presets import CLASSIC
from farkle_bot.model.match import Reason, Status
from tests.harness.messages import enabled, text, who_is_up


@pytest.fixture
async def game(server):
    """Ann, Bob and Cat are playing, and Ann has rolled."""
    await server.start(server.ann, server.bob, server.cat)
    await server.roll(server.ann, "111523")
    return server


async def test_the_rest_play_on_when_the_host_leaves_and_the_last_seat_wins(game):
    assert (await game.slash(game.ann, "leave")).ephemeral
    assert "Ann has resigned" in game.board_text()
    assert who_is_up(game.board()) == "Bob"
    assert enabled(game.board(), "Roll 6 dice")
    assert "have left" in text(await game.press(game.ann, "Roll"))

    await game.slash(game.cat, "leave")
    assert "Bob wins!" in game.board_text()


async def test_with_no_game_the_commands_say_so(server):
    for command in ("leave", "stop", "board"):
        assert "No game is running" in text(await server.slash(server.ann, command))


async def test_a_bystander_can_end_nothing(game):
    before = game.match()
    for command in ("leave", "stop", "skip", "remove", "void"):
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

    await game.press(game.cat, "Agree", request)

    assert game.match().reason is Reason.AGREED
    assert "called the game off" in text(request)


def vote_cards(server):
    return [message for message in server.channel.history() if "Call the game off?" in text(message)]


async def test_any_move_takes_a_vote_back_and_its_card_goes(server):
    server.configure(rules=replace(CLASSIC, piggyback=True))
    await server.start(server.bob, server.ann)
    await server.turn(server.bob, "111523", "111")
    late = await server.hold_press(server.bob, "Agree", (await server.slash(server.ann, "stop")).response)

    await server.press(server.ann, "Piggyback")

    assert (server.match().seating.stop_votes, vote_cards(server)) == ((), [])
    assert "lapsed" in text(*await server.release(late))
    assert server.match().is_open


async def test_votes_are_counted_again_when_a_seat_empties(game):
    for voter in (game.bob, game.cat):
        await game.slash(voter, "stop")
    assert len(vote_cards(game)) == 1

    await game.slash(game.ann, "leave")

    assert (game.match().reason, vote_cards(game)) == (Reason.AGREED, [])
    assert game.query("SELECT * FROM entries") == []


async def test_someone_who_stops_a_game_against_computers_is_told_that_they_resigned(server):
    await server.slash(server.ann, "start", computers=2)
    await server.roll(server.ann, "111523")
    assert "resigned" in text(await server.slash(server.ann, "stop"))


async def test_a_moderator_skips_a_turn(game):
    answer = await game.slash(game.mod, "skip")
    assert (answer.response.id, answer.ephemeral) == (game.board().id, False)
    assert "A moderator ends Ann's turn, which banks **1,050**" in game.board_text()
    assert game.match().game.seats[0].timeouts == 0


async def test_a_moderator_removes_a_named_player_or_whoever_is_up(game):
    assert "nobody who is playing" in text(await game.slash(game.mod, "remove", player=game.dan))
    assert "Cat was removed" in text(await game.slash(game.mod, "remove", player=game.cat))
    assert "Ann was removed" in text(await game.slash(game.mod, "remove"))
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
    assert "already void" in text(await game.slash(game.mod, "void", game=1))


async def test_a_second_press_of_agree_leaves_the_card_that_says_so(game):
    await game.slash(game.ann, "stop")
    await game.slash(game.cat, "stop")
    card = game.message(game.match().location.messages.vote_id)
    for press in [await game.hold_press(game.bob, "Agree", card) for _ in range(2)]:
        await game.release(press)
    assert "called the game off" in text(card)
    assert card.id in [message.id for message in game.channel.history()]
