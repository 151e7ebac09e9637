"""The private card behind More, and the other ways to How to play."""

import pytest

from farkle_bot.engine.dice import seed_hash
from tests.harness import daily
from tests.harness.messages import buttons, text


def labels(message):
    return [each["label"] for each in buttons(message)]


async def more(server, user, board=None):
    answer = await server.press(user, "More", board)
    [card] = answer.followups or [answer.response]
    assert card.ephemeral
    return card


async def test_a_player_gets_every_way_out_and_an_onlooker_a_way_in(server):
    await server.start(server.ann, server.bob)
    assert labels(await more(server, server.bob)) == ["Scoring", "How to play", "Verify", "Away", "Leave"]
    assert labels(await more(server, server.cat)) == ["Scoring", "How to play", "Verify", "Ask for a seat"]


async def test_the_scoring_table_lights_up_what_the_dice_show(server):
    await server.start(server.ann, server.bob)
    await server.roll(server.ann, "122223")
    lit = [line for line in text(await more(server, server.bob)).splitlines() if line.endswith("👈")]
    assert lit == [
        "`1` **100 · Single 1** 👈",
        "`2 2 2` **200 · Three 2s** 👈",
        "`2 2 2 2` **400 · Four of a kind** 👈",
    ]


@pytest.mark.parametrize("where", ["server", "group DM", "daily run"])
async def test_the_pages_turn_in_place_leave_the_board_alone_and_give_the_hash_but_not_the_seed(server, where):
    if where == "daily run":
        board, channel = await daily.begin(server, server.ann), server.channel
    else:
        channel = server.channel_elsewhere() if where == "group DM" else server.channel
        await server.start(server.ann, server.bob, channel=channel)
        board = server.board(channel)
    await server.roll(server.ann, "152236", board=board)
    card, shown, seed = await more(server, server.ann, board), text(board), server.match(channel).dice.seed
    await server.restart()
    for label, words in (("How to play", "How to play Farkle"), ("Verify", seed_hash(seed)), ("Scoring", "👈")):
        await server.press(server.ann, label, card)
        assert words in text(card)
        assert seed.hex() not in text(card)
    assert text(board).partition("⏳")[0] == shown.partition("⏳")[0]


async def test_the_verify_command_gives_the_hash_of_a_channels_first_game_while_it_runs(server):
    await server.start(server.ann, server.bob)
    await server.roll(server.ann, "152236")
    assert seed_hash(server.match().dice.seed) in text(await server.slash(server.cat, "verify"))


async def test_leave_asks_on_a_card_of_its_own_so_that_a_double_tap_cannot_resign(server):
    await server.start(server.ann, server.bob)
    card = await more(server, server.bob)
    asking = (await server.press(server.bob, "Leave", card)).response
    assert ("Resign" in labels(card), labels(asking)) == (False, ["Resign"])


async def test_how_to_play_in_a_lobby_follows_its_rules(server):
    await server.slash(server.ann, "start", rules="cinq mille")
    guide = text(await server.press(server.cat, "How to play"))
    for expected in ("**Roll** 5 dice.", "**`1 5`** 2 2 3", "exactly **5,000**", "`1 1 1 5 5`"):
        assert expected in guide


async def test_guests_are_guided_with_the_newcomer_who_brought_them(server):
    await server.slash(server.ann, "start")
    await server.ann.submit_modal(await server.press(server.ann, "Add guest"), {"name": "Gran"})
    await server.press(server.ann, "Start")
    await server.turn(server.ann, "223346")
    assert "**Your roll, Gran**\n-# 💡 New to Farkle?" in server.board_text()


async def test_help_leads_to_a_game_a_lobby_the_guide_and_the_leaderboard(server):
    card = (await server.slash(server.ann, "help")).response
    guide = (await server.press(server.ann, "How to play", card)).response
    await server.press(server.ann, "Scoring", guide)
    assert "Three pairs" in text(guide)
    assert "Nobody is on this board yet." in text(await server.press(server.ann, "Leaderboard", card))
    lobby = await server.press(server.ann, "Play with friends", card)
    assert (lobby.ephemeral, server.match().status) == (False, "lobby")
    await server.slash(server.ann, "stop")
    await server.press(server.ann, "Play now", card)
    assert server.match().status == "playing"
