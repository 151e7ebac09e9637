"""`/farkle scorepad`, through the whole bot."""

import pytest

from tests.flows.test_restoring import back_up, restore
from tests.harness import faults
from tests.harness.messages import button, components, text, who_is_up


async def open_pad(server, players="Gran, Tom", channel=None, **options):
    return (await server.slash(server.ann, "scorepad", channel, players=players, **options)).response


async def enter(server, pad, *labels, user=None):
    for label in labels:
        answer = await server.press(user or server.ann, label, pad)
    return answer


async def type_total(server, pad, total):
    return await server.ann.submit_modal(await enter(server, pad, "Type total"), {"total": total})


def has_chart(message):
    return any(part["type"] == 12 for part in components(message))


@pytest.mark.parametrize("place", [None, {}, {"guild_id": 77 << 22}], ids=["server", "group DM", "user install"])
async def test_a_whole_game_across_a_restart_with_undo_from_the_result_and_another_after_it(server, place):
    channel = server.channel if place is None else server.channel_elsewhere(**place)
    pad = await open_pad(server, f"Gran, {server.bob.mention}", channel, target="2000")
    await enter(server, pad, *"444")
    assert "**Gran picks three 4s** (+400)\n`4 4 4` · 3 dice left" in text(pad)
    await enter(server, pad, "Roll on", "2")
    assert "these do not: 2" in text(await enter(server, pad, "Roll on"))
    await enter(server, pad, "2", "2")
    assert "Hot dice!" in text(pad)
    await enter(server, pad, "Bank 600")
    assert ("Gran banks 600" in text(pad), who_is_up(pad)) == (True, "Bob")

    await server.restart(down_for=30 * 86_400)
    assert "kept by **Ann** and **Bob**" in text(await enter(server, pad, "Farkle", user=server.cat))
    await enter(server, pad, "Farkle", user=server.bob)
    assert "multiple of 50" in text(await type_total(server, pad, "1,425"))
    await type_total(server, pad, "1 450")
    assert "Final round!" in text(pad)
    await enter(server, pad, "1", "Bank 100")
    assert all(words in text(pad) for words in ("Gran wins!", "By 1,950 points", "**Best turn:** 1,450 by Gran"))
    assert has_chart(pad)

    await enter(server, pad, "Undo")
    assert (who_is_up(pad), has_chart(pad), pad.attachments) == ("Bob", False, [])
    await enter(server, pad, "Bank 100")
    presses = [await server.hold_press(server.bob, "Play again", pad) for _ in range(2)]
    await server.release(*presses)
    [again] = server.messages_saying("Your roll, Gran", channel)
    await enter(server, again, "Farkle")
    assert (who_is_up(again), has_chart(pad)) == ("Bob", True)
    assert not server.query("SELECT 1 FROM games")


async def test_a_refused_command_names_the_cause_and_repeats_what_was_typed(server):
    role = server.guild.create_role("Family")
    causes = {
        "Ann Bob": "at least two players",
        "Ann, \u200b": "at least two players",
        "1,2,3,4,5,6,7,8,9": "That is 9 players",
        "Tom, Gran, tom": "**tom** is there twice",
        f"Ann, {role.mention}": "not roles",
        f"Ann, {server.bot.user.mention}": "is a bot",
    }
    for players, cause in causes.items():
        answer = await open_pad(server, players)
        assert answer.ephemeral
        assert cause in text(answer)
        assert text(answer).endswith(f"`/farkle scorepad players:{players}`")
    assert text(await open_pad(server, "A`n, B", target="7")).endswith("players:A’n, B target:7`")
    assert not server.query("SELECT 1 FROM pads")


async def test_quick_taps_all_count_and_a_doubled_press_is_refused(server):
    pad = await open_pad(server)
    await server.release(*[await server.hold_press(server.ann, face, pad) for face in "1115"])
    assert button(pad, "Bank")["label"] == "Bank 1,050"
    _, second = await server.release(*[await server.hold_press(server.ann, "Bank", pad) for _ in range(2)])
    assert "had changed" in text(second)
    assert who_is_up(pad) == "Tom"


async def test_a_pad_that_missed_its_answer_is_redrawn_by_the_next_press(server):
    pad = await open_pad(server)
    server.env.inject_error(*faults.CALLBACK, status=500, code=0, times=1)
    await enter(server, pad, "Farkle")
    assert who_is_up(pad) == "Gran"
    assert "had changed" in text(await enter(server, pad, "Farkle"))
    assert who_is_up(pad) == "Tom"


async def test_move_down_leaves_one_pad_even_if_pressed_twice_and_holds_no_channel(server):
    pad = await open_pad(server)
    await enter(server, pad, "5")
    await server.start(server.ann, server.bob)
    await server.release(*[await server.hold_press(server.ann, "Move down", pad) for _ in range(2)])
    [moved] = server.messages_saying("Gran")
    assert ("has moved down" in text(pad), moved.id > server.board().id) == (True, True)
    await enter(server, moved, "Bank 50")
    assert who_is_up(moved) == "Tom"


async def test_names_stay_text_and_give_way_to_numbers_if_a_filter_refuses_them(server):
    pad = await open_pad(server, "**Gran**, a.com")
    assert r"\*\*Gran" in text(pad)
    assert "a.com" not in text(pad)
    server.env.inject_error(*faults.CALLBACK, status=400, code=200000, times=1)
    await enter(server, pad, "Farkle")
    assert who_is_up(pad) == "Player 2"


async def test_its_buttons_say_so_once_its_owner_is_erased(server):
    pad = await open_pad(server, f"Gran, {server.bob.mention}")
    await server.erase(server.ann)
    assert "was erased" in text(await enter(server, pad, "1", user=server.bob))
    assert "Gran" not in server.dump()


@pytest.mark.parametrize("is_in_server", [True, False])
async def test_board_brings_a_pad_back_and_retires_its_old_message(server, is_in_server):
    channel = server.channel if is_in_server else server.channel_elsewhere()
    old = await open_pad(server, f"Gran, {server.bob.mention}", channel)
    await enter(server, old, "5")
    new = (await server.slash(server.bob, "board", channel)).response
    await enter(server, old, "Farkle")
    assert "has moved down" in text(old)
    await enter(server, new, "Bank 50")
    assert who_is_up(new) == "Bob"


async def test_board_prefers_a_game_of_ones_own_to_a_pad_and_a_pad_to_the_game_of_others(server):
    await open_pad(server, f"Gran, {server.bob.mention}")
    await server.start(server.ann, server.cat)
    shown = [text(await server.slash(user, "board")) for user in (server.ann, server.bob, server.dan)]
    assert ["Score pad" in each for each in shown] == [False, True, False]


async def test_a_restored_pad_goes_back_to_its_backup_without_whoever_was_erased_since(server):
    pad = await open_pad(server, f"Gran, {server.bob.mention}")
    await type_total(server, pad, "350")
    backup = back_up(server)
    await type_total(server, pad, "500")
    lost = await open_pad(server)
    await server.erase(server.bob)
    await restore(server, backup)

    assert "had changed" in text(await enter(server, pad, "Farkle"))
    assert ("350" in text(pad), "500" in text(pad), "Bob" in server.dump()) == (True, False, False)
    await open_pad(server)
    assert "was erased" in text(await enter(server, lost, "Farkle"))
