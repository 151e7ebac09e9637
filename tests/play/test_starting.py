"""Starting a game, the lobby, rematches, and whose a game is to see."""

import asyncio
from dataclasses import replace

import pytest

from farkle_bot.ai.levels import Level
from farkle_bot.engine.codes import write_code
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.model.location import NO_SERVER
from farkle_bot.model.match import Status
from tests.play.room import ANN, BOB, CAT, CHANNEL, GUILD
from tests.play.words import board_text, refusal


def names(room):
    return [player.name for player in room.match.players]


async def test_with_computers_it_begins_at_once_at_medium(room):
    await room.open(ANN, computers=2)
    assert room.match.status is Status.PLAYING
    assert names(room) == ["Ann", "Medium computer", "Medium computer 2"]


async def test_the_first_player_is_drawn_by_lot(room):
    room.chance.first = None
    firsts = set()
    for _ in range(12):
        await room.open(ANN, computers=2)
        firsts.add(room.match.game.current)
        await room.games.stop(ANN)
    assert firsts == {0, 1, 2}


async def test_options_win_over_a_preset_and_that_over_the_server(room):
    room.configure(rules=replace(PRESETS["modern"], target=5_000))
    for options, expected in [
        ({}, replace(PRESETS["modern"], target=5_000)),
        ({"opening": "500"}, replace(PRESETS["modern"], target=5_000, opening=500)),
        ({"rules": "Kingdom Come", "target": "2,000"}, replace(PRESETS["tavern"], target=2_000)),
        ({"rules": write_code(replace(CLASSIC, piggyback=True))}, replace(CLASSIC, piggyback=True)),
    ]:
        await room.open(ANN, **options)
        assert room.match.rules == expected
        await room.games.stop(ANN)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "5025"}, "multiple of 50"),
        ({"rules": "poker"}, "classic"),
        ({"opening": "5k"}, "Lower the opening"),
        ({"invited": [ANN.user_id]}, "already have a seat"),
        ({"invited": range(1, 9)}, "room for 7"),
    ],
)
async def test_bad_options_name_the_cause_and_open_nothing(room, options, cause):
    assert cause in await refusal(room.open(ANN, **options))
    assert room.id is None


async def test_locked_rules_and_their_pace_cannot_be_overridden(room):
    room.configure(locked=True)
    assert "locked" in await refusal(room.open(ANN, target="5000"))
    assert "locked" in await refusal(room.open(ANN, pace="slow"))
    assert room.id is None
    await room.open(ANN, target="10k", pace="normal")


async def test_a_server_can_limit_games_to_chosen_channels_and_their_threads(room):
    room.configure(channels=(20,))
    assert "<#20>" in await refusal(room.open(ANN))
    assert room.id is None
    await room.open(ANN._replace(channel_id=20))
    await room.open(ANN._replace(channel_id=21, parent_id=20))


async def test_a_player_can_play_in_several_channels_at_once(room):
    first = await room.open(ANN, computers=1)
    ann_elsewhere = ANN._replace(channel_id=20)
    await room.open(ann_elsewhere, computers=1)

    await room.turn(ann_elsewhere, "111234", "111")

    assert [match.game.seats[0].score for match in (first.match, room.match)] == [0, 1_000]


async def test_a_servers_game_is_for_that_server(room):
    await room.open(ANN)
    assert "no game 1" in await refusal(room.games.join(BOB._replace(guild_id=GUILD + 1), room.id))
    assert "no game 1" in await refusal(room.play.finder.stored_match(ANN._replace(guild_id=NO_SERVER), room.id))
    await room.games.join(BOB._replace(channel_id=CHANNEL + 1), room.id)


async def test_a_game_outside_servers_is_for_its_players_and_its_channel(room):
    ann, bob = (actor._replace(guild_id=NO_SERVER) for actor in (ANN, BOB))
    await room.open(ann)
    assert "no game 1" in await refusal(room.games.join(bob._replace(channel_id=CHANNEL + 1), room.id))
    await room.games.join(bob, room.id)
    await room.play.finder.stored_match(bob._replace(channel_id=CHANNEL + 1), room.id)


async def test_a_double_click_on_join_seats_once(room):
    await room.open(ANN)
    _, second = await asyncio.gather(room.games.join(BOB, room.id), refusal(room.games.join(BOB, room.id)))
    assert "already in" in second
    assert names(room) == ["Ann", "Bob"]


async def test_the_last_seat_is_given_once(room):
    await room.open(ANN)
    for _ in range(6):
        await room.games.add_computer(ANN, room.id)

    _, second = await asyncio.gather(room.games.join(BOB, room.id), refusal(room.games.join(CAT, room.id)))

    assert "8 seats are taken" in second
    assert names(room)[7:] == ["Bob"]
    assert "The table is full" in board_text(room)


async def test_only_the_host_runs_the_lobby(room):
    await room.open(ANN)
    await room.games.join(BOB, room.id)
    games, before = room.games, room.match
    for action, *arguments in [
        (games.begin,),
        (games.add_computer,),
        (games.unseat, ""),
        (games.set_level, Level.HARD),
        (games.set_rules, ("zilch",)),
        (games.take_settings,),
        (games.own_lobby,),
    ]:
        assert "Only the host" in await refusal(action(BOB, room.id, *arguments))
    assert room.match == before


async def test_a_rematch_against_computers_begins_at_once(room):
    await room.open(ANN, computers=1, level=Level.HARD)
    await room.games.leave(ANN)
    await room.rematch(ANN)
    assert (room.match.status, names(room)) == (Status.PLAYING, ["Ann", "Hard computer"])


async def test_a_rematch_keeps_a_chosen_pace(room):
    await room.start(ANN, BOB, pace="fast", rules="tavern", target="1000")
    await room.turn(ANN, "111234", "111")
    await room.rematch(BOB)
    assert (room.id, room.match.timer.seconds) == (2, 45)
