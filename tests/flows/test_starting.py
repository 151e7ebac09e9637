"""`/farkle start`, the lobby and Rematch."""

from dataclasses import replace

import pytest

from farkle_bot.engine.presets import PRESETS
from farkle_bot.model.match import Status
from tests.harness.messages import components, enabled, selected, text


def names(server):
    return [player.name for player in server.match().players]


def no_games(server):
    return server.query("SELECT count(*) FROM games") == [(0,)]


async def test_the_options_reach_the_game_and_a_bad_one_gets_a_private_word(server):
    answer = await server.slash(server.ann, "start", target="5025")
    assert answer.ephemeral
    assert "multiple of 50" in text(answer)
    assert no_games(server)

    await server.slash(server.ann, "start", rules="modern", target="2,000", opening="300", computers=2)
    assert server.match().rules == replace(PRESETS["modern"], target=2_000, opening=300)
    assert names(server) == ["Ann", "Medium computer", "Medium computer 2"]


async def test_suggestions(server):
    async def suggested(option, typed):
        return [
            choice["value"] for choice in await server.ann.autocomplete(server.channel, "farkle start", option, typed)
        ]

    assert await suggested("target", "") == ["5,000", "10,000"]
    assert await suggested("target", "3k") == ["3,000", "5,000", "10,000"]
    assert await suggested("opening", "") == ["off", "500"]
    assert await suggested("rules", "") == list(PRESETS)
    assert await suggested("rules", "KINGDOM") == ["tavern"]
    assert await suggested("rules", "FK-1J34AB") == ["FK-1J34AB"]


async def test_a_second_start_links_to_the_running_game(server):
    first, second = await server.release(
        *[await server.hold(user.slash(server.channel, "farkle start")) for user in (server.ann, server.bob)]
    )
    opened, refused = (second, first) if first.ephemeral else (first, second)
    assert (opened.ephemeral, refused.ephemeral) == (False, True)
    assert f"/{server.channel.id}/{opened.response.id}" in text(await server.slash(server.cat, "start"))
    assert server.query("SELECT count(*) FROM games") == [(1,)]


async def test_the_host_sets_every_computers_level(server):
    await server.slash(server.ann, "start", level="easy")
    await server.press(server.ann, "Add computer")
    [menu] = [part for part in components(server.board()) if part["type"] == 3]
    await server.ann.select(server.board(), ["hard"], custom_id=menu["custom_id"])
    await server.press(server.ann, "Add computer")
    await server.press(server.ann, "Add computer")
    await server.press(server.ann, "Remove computer")
    assert names(server) == ["Ann", "Hard computer", "Hard computer 2"]


async def test_the_next_person_becomes_host_and_the_last_one_closes_the_lobby(server):
    await server.slash(server.ann, "start")
    await server.press(server.ann, "Add computer")
    await server.press(server.bob, "Join")
    await server.press(server.ann, "Leave")
    assert "Bob · host" in server.board_text()

    await server.slash(server.bob, "leave")

    assert "Lobby closed" in server.board_text()
    assert not (await server.slash(server.cat, "start")).ephemeral


async def test_a_rematch_waits_for_everyone_and_inherits_only_the_rules(server):
    await server.start(server.ann, server.bob, target="1000", opening="500")
    await server.turn(server.ann, "111234", "111")
    await server.turn(server.bob, "223346")
    result, old = server.board(), server.match()
    assert "this game's players" in text(await server.press(server.cat, "Rematch", result))

    await server.release(*[await server.hold_press(server.ann, "Rematch", result) for _ in range(2)])
    assert server.match().status is Status.LOBBY
    await server.press(server.bob, "Rematch", result)

    match = server.match()
    assert (match.id, match.status, match.rules) == (old.id + 1, Status.PLAYING, old.rules)
    assert match.dice.seed != old.dice.seed
    assert match.game.last_turns is None
    assert {(seat.score, seat.opened, seat.farkles) for seat in match.game.seats} == {(0, False, 0)}
    await server.roll(server.ann, "333246")
    assert (selected(server.board()), enabled(server.board(), "Bank")) == ("333", False)


async def test_each_game_can_open_its_own_thread(server):
    server.configure(threads=True, channels=(server.channel.id,))
    answers = [await server.slash(user, "start", computers=1, target="1000") for user in (server.ann, server.bob)]

    threads = server.channel.threads
    assert [thread.mention in text(answer) for thread, answer in zip(threads, answers, strict=True)] == [True, True]
    assert (await server.play_out(server.ann, channel=threads[0])).status is Status.FINISHED
    assert not (await server.press(server.ann, "Rematch", server.board(threads[0]))).ephemeral


@pytest.mark.parametrize(
    ("permission", "name", "threads"),
    [
        ("view_channel", "View Channel", False),
        ("send_messages", "Send Messages", False),
        ("create_public_threads", "Create Public Threads", True),
    ],
)
async def test_a_missing_permission_is_named_before_a_game_starts(server, permission, name, threads):
    server.configure(threads=threads)
    answer = await server.slash(server.ann, "start", server.channel_without(permission))
    assert answer.ephemeral
    assert name in text(answer)
    assert no_games(server)
