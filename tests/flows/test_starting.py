"""`/farkle start`, the lobby and Rematch."""

from dataclasses import replace

import pytest

from farkle_bot.engine.codes import write_code
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.store.match import Status
from tests.harness.messages import components, enabled, text


def names(world):
    return [player.name for player in world.match().players]


def no_games(world):
    return world.query("SELECT count(*) FROM games") == [(0,)]


async def test_with_computers_it_begins_at_once_at_medium(world):
    await world.slash(world.ann, "start", computers=2)
    assert world.match().status is Status.PLAYING
    assert names(world) == ["Ann", "Medium computer", "Medium computer 2"]


async def test_the_first_player_is_drawn_by_lot(world):
    world.chance.first = None
    firsts = set()
    for _ in range(12):
        await world.slash(world.ann, "start", computers=2)
        firsts.add(world.match().game.current)
        await world.slash(world.ann, "stop")
    assert firsts == {0, 1, 2}


async def test_options_win_over_a_preset_and_that_over_the_server(world):
    world.configure(rules=replace(PRESETS["modern"], target=5_000))
    for options, expected in [
        ({}, replace(PRESETS["modern"], target=5_000)),
        ({"opening": "500"}, replace(PRESETS["modern"], target=5_000, opening=500)),
        ({"rules": "Kingdom Come", "target": "2,000"}, replace(PRESETS["tavern"], target=2_000)),
        ({"rules": write_code(replace(CLASSIC, piggyback=True))}, replace(CLASSIC, piggyback=True)),
    ]:
        await world.slash(world.ann, "start", **options)
        assert world.match().rules == expected
        await world.slash(world.ann, "stop")


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"target": "5025"}, "multiple of 50"), ({"rules": "poker"}, "classic"), ({"opening": "5k"}, "Lower the opening")],
)
async def test_bad_options_name_the_cause_and_open_nothing(world, options, cause):
    answer = await world.slash(world.ann, "start", **options)
    assert answer.ephemeral
    assert cause in text(answer)
    assert no_games(world)


async def test_suggestions(world):
    async def suggested(option, typed):
        return [
            choice["value"] for choice in await world.ann.autocomplete(world.channel, "farkle start", option, typed)
        ]

    assert await suggested("target", "") == ["5,000", "10,000"]
    assert await suggested("target", "3k") == ["3,000", "5,000", "10,000"]
    assert await suggested("opening", "") == ["off", "500"]
    assert await suggested("rules", "") == list(PRESETS)
    assert await suggested("rules", "KINGDOM") == ["tavern"]
    assert await suggested("rules", "FK-1J34AB") == ["FK-1J34AB"]


async def test_locked_rules_cannot_be_overridden(world):
    world.configure(locked=True)
    assert "locked" in text(await world.slash(world.ann, "start", target="5000"))
    assert no_games(world)
    assert not (await world.slash(world.ann, "start", target="10k")).ephemeral


async def test_a_second_start_links_to_the_running_game(world):
    first, second = await world.release(
        *[await world.hold(user.slash(world.channel, "farkle start")) for user in (world.ann, world.bob)]
    )
    opened, refused = (second, first) if first.ephemeral else (first, second)
    assert (opened.ephemeral, refused.ephemeral) == (False, True)
    assert f"/{world.channel.id}/{opened.response.id}" in text(await world.slash(world.cat, "start"))
    assert world.query("SELECT count(*) FROM games") == [(1,)]


async def test_a_player_can_play_in_several_channels_at_once(world):
    other = world.guild.create_text_channel("more-dice")
    await world.start(world.ann, world.bob)
    await world.start(world.ann, world.cat, channel=other)

    await world.turn(world.ann, "111234", "111", world.board(other))

    assert [world.match(channel).game.seats[0].score for channel in (world.channel, other)] == [0, 1_000]


async def test_a_double_click_on_join_seats_once(world):
    await world.slash(world.ann, "start")
    _, second = await world.release(*[await world.hold_press(world.bob, "Join") for _ in range(2)])
    assert "already in" in text(second)
    assert names(world) == ["Ann", "Bob"]


async def test_the_last_seat_is_given_once(world):
    await world.slash(world.ann, "start")
    for _ in range(6):
        await world.press(world.ann, "Add computer")

    _, second = await world.release(*[await world.hold_press(user, "Join") for user in (world.bob, world.cat)])

    assert second.ephemeral
    assert "8 seats are taken" in text(second)
    assert names(world)[7:] == ["Bob"]
    assert not enabled(world.board(), "Join")


@pytest.mark.parametrize("label", ["Start", "Add computer"])
async def test_only_the_host_runs_the_lobby(world, label):
    await world.slash(world.ann, "start")
    await world.press(world.bob, "Join")
    before = world.match()
    assert "Only the host" in text(await world.press(world.bob, label))
    assert world.match() == before


async def test_the_host_picks_each_computers_level(world):
    await world.slash(world.ann, "start", level="easy")
    await world.press(world.ann, "Add computer")
    [menu] = [part for part in components(world.board()) if part["type"] == 3]
    await world.ann.select(world.board(), ["hard"], custom_id=menu["custom_id"])
    await world.press(world.ann, "Add computer")
    await world.press(world.ann, "Add computer")
    await world.press(world.ann, "Remove computer")
    assert names(world) == ["Ann", "Easy computer", "Hard computer"]


async def test_the_next_person_becomes_host_and_the_last_one_closes_the_lobby(world):
    await world.slash(world.ann, "start")
    await world.press(world.ann, "Add computer")
    await world.press(world.bob, "Join")
    await world.press(world.ann, "Leave")
    assert "👑 Bob" in world.board_text()

    await world.slash(world.bob, "leave")

    assert "Lobby closed" in world.board_text()
    assert not (await world.slash(world.cat, "start")).ephemeral


async def test_a_rematch_waits_for_everyone_and_inherits_only_the_rules(world):
    await world.start(world.ann, world.bob, target="1000", opening="500")
    await world.turn(world.ann, "111234", "111")
    await world.turn(world.bob, "223346")
    result, old = world.board(), world.match()
    assert "this game's players" in text(await world.press(world.cat, "Rematch", result))

    await world.release(*[await world.hold_press(world.ann, "Rematch", result) for _ in range(2)])
    assert world.match().status is Status.LOBBY
    await world.press(world.bob, "Rematch", result)

    match = world.match()
    assert (match.id, match.status, match.rules) == (old.id + 1, Status.PLAYING, old.rules)
    assert match.seed != old.seed
    assert match.game.last_turns is None
    assert {(seat.score, seat.opened, seat.farkles) for seat in match.game.seats} == {(0, False, 0)}
    await world.roll(world.ann, "333246")
    assert not enabled(world.board(), "Bank 300")


async def test_a_rematch_against_computers_begins_at_once(world):
    await world.slash(world.ann, "start", computers=1, level="hard")
    await world.slash(world.ann, "leave")
    await world.press(world.ann, "Rematch")
    assert (world.match().status, names(world)) == (Status.PLAYING, ["Ann", "Hard computer"])


async def test_a_server_can_limit_games_to_chosen_channels(world):
    chosen = world.guild.create_text_channel("games")
    world.configure(channels=(chosen.id,))
    assert chosen.mention in text(await world.slash(world.ann, "start"))
    assert no_games(world)
    assert not (await world.slash(world.ann, "start", chosen)).ephemeral


async def test_each_game_can_open_its_own_thread(world):
    world.configure(threads=True, channels=(world.channel.id,))
    answers = [await world.slash(user, "start", computers=1, target="1000") for user in (world.ann, world.bob)]

    threads = world.channel.threads
    assert [thread.mention in text(answer) for thread, answer in zip(threads, answers, strict=True)] == [True, True]
    assert (await world.play_out(world.ann, channel=threads[0])).status is Status.FINISHED
    assert not (await world.press(world.ann, "Rematch", world.board(threads[0]))).ephemeral


@pytest.mark.parametrize(
    ("permission", "name", "threads"),
    [
        ("view_channel", "View Channel", False),
        ("send_messages", "Send Messages", False),
        ("create_public_threads", "Create Public Threads", True),
    ],
)
async def test_a_missing_permission_is_named_before_a_game_starts(world, permission, name, threads):
    world.configure(threads=threads)
    answer = await world.slash(world.ann, "start", world.channel_without(permission))
    assert answer.ephemeral
    assert name in text(answer)
    assert no_games(world)
