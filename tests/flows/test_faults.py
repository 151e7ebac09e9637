"""Discord or the disk lets the bot down, and the game goes on from its last saved move or ends cleanly."""

import asyncio
from itertools import pairwise

import pytest

from farkle_bot.delivery import replies
from farkle_bot.delivery.boards import Board
from farkle_bot.delivery.live import LiveMessage
from farkle_bot.delivery.sender import Sender
from farkle_bot.model import timing
from farkle_bot.model.match import Reason, Status
from farkle_bot.store.league import results
from tests.harness.faults import (
    CALLBACK,
    CHANNEL_EDIT,
    CHANNEL_SEND,
    TOKEN_EDIT,
    database_locked,
    disk_full,
    stall_next,
)
from tests.harness.messages import button, buttons, enabled, faces, selected, text, who_is_up


@pytest.fixture
async def game(server):
    """Ann has rolled 1 1 1 2 3 5 against Bob."""
    await server.start(server.ann, server.bob)
    await server.roll(server.ann, "111523")
    return server


@pytest.fixture
async def game_of_three(server):
    """Cat plays too, so that the game goes on if Ann leaves."""
    await server.start(server.ann, server.bob, server.cat)
    await server.roll(server.ann, "111523")
    return server


async def end_anns_turn(server, command):
    """After "leave" the board is edited where it stands. "skip" is answered with a blank, which becomes the board."""
    await server.slash(server.ann if command == "leave" else server.mod, command)


def fail(server, route, status, code=0, times=1):
    server.env.inject_error(*route, status=status, code=code, times=times)


def mend(server):
    server.env.backend.faults[:] = [fault for fault in server.env.backend.faults if "emojis" in fault["path"]]


async def click(server, user, label):
    """A press that the bot may be unable to answer."""
    return await user.click(server.board(), custom_id=button(server.board(), label)["custom_id"])


@pytest.mark.parametrize("command", ["board", "start"])
async def test_a_deleted_board_comes_back_with_the_same_dice(game, command):
    old = game.board()
    await game.mod.delete(old)

    await game.slash(game.cat, command)

    assert game.board().id != old.id
    assert faces(game.board()) == "111235"
    await game.bank(game.ann, "111")


async def test_a_deleted_board_comes_back_with_the_same_dice_before_the_turn_runs_out(game):
    await game.mod.delete(game.board())
    await game.wait(175 + timing.GRACE - 1)
    assert faces(game.board()) == "111235"
    await game.wait(7)
    assert who_is_up(game.board()) == "Bob"


@pytest.mark.parametrize(("status", "code"), [(403, 160005), (400, 50035), (400, 200000)])
async def test_a_board_that_discord_will_not_take_pauses_the_game_and_costs_no_turn(game, status, code):
    for route in (TOKEN_EDIT, CHANNEL_EDIT):
        fail(game, route, status, code, times=None)
    await game.wait(300)
    await game.slash(game.cat, "leave")
    requests = len(game.env.http_requests)

    await game.wait(600)

    assert game.match().timer.paused
    assert game.query("SELECT move FROM moves") == [("roll",)]
    assert len(game.env.http_requests) == requests


async def test_a_deleted_channel_closes_its_game_and_stops_its_timers(game):
    game.env.backend.delete_channel(game.channel.id)
    await game.env.settle()
    requests = len(game.env.http_requests)

    await game.wait(600)

    assert game.match().reason is Reason.CHANNEL_GONE
    assert len(game.env.http_requests) == requests


async def test_a_deleted_thread_closes_its_game(server):
    server.configure(threads=True)
    await server.slash(server.ann, "start")
    [thread] = server.channel.threads
    server.env.backend.delete_channel(thread.id)
    await server.env.settle()
    assert server.match(thread).reason is Reason.CHANNEL_GONE


async def test_a_channel_deleted_while_the_bot_was_down_is_found_out(game):
    fail(game, CHANNEL_EDIT, 404, 10003, times=None)
    await game.restart()
    assert game.match().reason is Reason.CHANNEL_GONE


@pytest.mark.parametrize(("status", "code"), [(400, 50083), (429, 30046)])
async def test_an_archived_thread_or_a_worn_out_board_gets_a_new_board(game, status, code):
    old = game.board()
    await game.restart()  # So that it has no token.
    fail(game, CHANNEL_EDIT, status, code)
    await game.wait(181)
    assert game.board().id != old.id
    assert faces(game.board()) == "111235"


@pytest.mark.parametrize("code", [50001, 50013, 160005])
async def test_without_access_the_game_pauses_until_someone_comes_back(game, code):
    await game.select(game.ann, "111")
    fail(game, CHANNEL_EDIT, 403, code, times=None)
    await game.restart()
    requests = len(game.env.http_requests)

    await game.wait(900)
    assert len(game.env.http_requests) == requests
    assert game.match().timer.paused

    mend(game)
    answer = await game.press(game.ann, "Bank 1,000")
    assert "was paused" in text(answer)
    assert who_is_up(game.board()) == "Bob"
    await game.wait(181)
    assert "Bob runs out of time" in game.board_text()


async def test_a_game_that_stays_out_of_reach_ends_and_says_why(game):
    fail(game, CHANNEL_EDIT, 403, 50001, times=None)
    await game.restart()
    await game.jump(timing.EXPIRY + 1)
    assert game.match().reason is Reason.NO_ACCESS

    mend(game)
    assert "could no longer post" in text(await game.press(game.ann, "1"))


async def test_a_refused_notice_is_not_tried_again(game):
    fail(game, CHANNEL_SEND, 403, 50013, times=None)
    await game.restart()
    await game.wait(21)
    requests = len(game.env.http_requests)
    await game.wait(60)
    assert len(game.env.http_requests) == requests
    assert game.env.http_requests[-1].method == "POST"
    assert not game.match().timer.paused


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_removed_servers_games_close_and_its_data_goes_after_30_days(game, while_down):
    await game.slash(game.bob, "leave")
    await game.start(game.ann, game.bob)
    if while_down:
        del game.env.backend.guilds[game.guild.id]
        fail(game, CHANNEL_EDIT, 403, 50001, times=None)
        await game.restart()
    else:
        game.env.backend.emit("GUILD_DELETE", {"id": str(game.guild.id)})
        await game.env.settle()
    assert game.match().timer.paused if while_down else game.match().reason is Reason.BOT_REMOVED

    await game.jump(29 * 86_400)
    assert game.query("SELECT count(*) FROM games") == [(2,)]
    await game.jump(2 * 86_400)

    assert str(game.guild.id) not in game.dump()
    assert str(game.ann.id) not in game.dump()


async def test_a_server_that_takes_the_bot_back_keeps_its_data(game):
    guild = game.bot.get_guild(game.guild.id)
    game.bot.dispatch("guild_remove", guild)
    await game.env.settle()
    game.bot.dispatch("guild_join", guild)
    await game.jump(31 * 86_400)
    assert game.query("SELECT count(*) FROM games") == [(1,)]


@pytest.mark.parametrize(("status", "code"), [(500, 0), (503, 0), (429, 0), (404, 10062)])
async def test_a_move_whose_answer_fails_is_kept_and_drawn(game, status, code):
    await game.select(game.ann, "111")
    fail(game, CALLBACK, status, code)
    await click(game, game.ann, "Bank")
    assert game.match().game.seats[0].score == 1_000
    assert who_is_up(game.board()) == "Bob"


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 200000), (500, 0)])
async def test_a_start_whose_answer_fails_still_gets_its_board(server, status, code):
    fail(server, CALLBACK, status, code)
    answer = await server.ann.slash(server.channel, "farkle start", computers=1)
    assert answer.acknowledged == (code != 10062)
    assert server.match().dice.anchor == server.board().id
    await server.roll(server.ann)


@pytest.mark.parametrize(("command", "shown_meanwhile"), [("leave", "Ann"), ("skip", None)])
async def test_the_board_catches_up_when_discord_recovers(game_of_three, command, shown_meanwhile):
    game = game_of_three
    for route in (TOKEN_EDIT, CHANNEL_EDIT):
        fail(game, route, 502, times=None)
    await end_anns_turn(game, command)
    await game.wait(20)
    assert who_is_up(game.board()) == shown_meanwhile
    mend(game)
    await game.wait(30)
    assert who_is_up(game.board()) == "Bob"


async def test_a_board_that_is_behind_is_remembered_through_one_restart_after_another(server):
    await server.slash(server.ann, "start", computers=1)
    for route in (CALLBACK, TOKEN_EDIT, CHANNEL_EDIT):
        fail(server, route, 502, times=None)
    server.chance.script("111523")
    await click(server, server.ann, "Roll")
    for _ in range(2):
        await server.wait(120)
        await server.restart(down_for=120)
    assert faces(server.board()) == ""

    mend(server)
    await server.restart()

    assert faces(server.board()) == "111235"


@pytest.mark.parametrize("step", [(LiveMessage, "adopt"), (LiveMessage, "_advance"), (Sender, "take_down")])
@pytest.mark.parametrize("command", ["board", "tournament"])
async def test_a_crash_while_a_message_is_posted_again_leaves_one_that_is_live(server, monkeypatch, command, step):
    async def killed(*_):
        await server.env.external_wait(asyncio.Event().wait(), reason="killed")

    await server.slash(server.ann, "start" if command == "board" else command)
    await server.wait(120)
    with monkeypatch.context() as patch:
        patch.setattr(*step, killed)
        await server.slash(server.ann, command)

    await server.restart()

    [live] = filter(buttons, server.channel.history())
    await server.press(server.bob, "Join", server.message(live.id))
    assert "Bob" in text(server.message(live.id))


async def test_a_restart_leaves_boards_that_are_right_alone(server):
    await server.slash(server.ann, "start", computers=1)
    await server.wait(120)
    await server.restart(down_for=120)
    assert not [request for request in server.env.http_requests if request.path.startswith("/channels/")]


@pytest.mark.parametrize(("command", "move"), [("leave", "resign 0"), ("skip", "skip")])
async def test_nobody_times_out_of_a_turn_that_discord_never_showed(game_of_three, command, move):
    game = game_of_three
    for route in (TOKEN_EDIT, CHANNEL_EDIT, CHANNEL_SEND):
        fail(game, route, 502, times=None)
    await end_anns_turn(game, command)
    await game.wait(900)
    assert game.query("SELECT move FROM moves") == [("roll",), (move,)]

    mend(game)
    while who_is_up(game.board()) != "Bob":
        await game.wait(5)
    await game.wait(timing.GRACE - 6)
    assert who_is_up(game.board()) == "Bob"
    await game.wait(12)
    assert "Bob runs out of time" in game.board_text()


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015)])
@pytest.mark.parametrize("command", ["leave", "skip"])
async def test_a_dead_token_gives_way_to_the_channel_route(game_of_three, command, status, code):
    game = game_of_three
    fail(game, TOKEN_EDIT, status, code, times=None)
    await end_anns_turn(game, command)
    assert who_is_up(game.board()) == "Bob"
    assert not game.match().timer.paused


@pytest.mark.parametrize("channel_is_stalled", [False, True])
async def test_answers_that_land_out_of_order_end_on_the_newest_state(game, monkeypatch, channel_is_stalled):
    if channel_is_stalled:
        stall_next(game, monkeypatch, CHANNEL_EDIT)
        await game.restart()
    gate = stall_next(game, monkeypatch, CALLBACK)
    await click(game, game.ann, "1")
    await game.press(game.ann, "5")
    assert selected(game.board()) == "15"

    gate.set()
    await game.env.settle()

    assert selected(game.board()) == "15"
    assert enabled(game.board(), "Bank 150")


async def test_a_stalled_edit_holds_up_neither_clicks_nor_other_channels(game, monkeypatch):
    other = game.guild.create_text_channel("other")
    gate = stall_next(game, monkeypatch, CHANNEL_EDIT)
    await game.restart()

    await game.bank(game.ann, "111")
    assert who_is_up(game.board()) == "Bob"
    await game.slash(game.cat, "start", other, computers=1, target="1000")
    assert (await game.play_out(game.cat, channel=other)).status is Status.FINISHED

    gate.set()
    await game.env.settle()
    assert game.board_text() == game.expected_board_text()


async def test_a_slow_answer_on_a_board_that_has_moved_does_not_freeze_the_new_one(game_of_three, monkeypatch):
    game = game_of_three
    old, gate = game.board(), stall_next(game, monkeypatch, CALLBACK)
    await click(game, game.ann, "5")
    await game.slash(game.bob, "board")
    gate.set()
    await game.env.settle()

    await end_anns_turn(game, "leave")

    assert who_is_up(game.board()) == "Bob"
    assert "⬇️" in text(old)


@pytest.mark.parametrize("slow_part", ["the answer", "the save before it"])
async def test_a_crash_just_after_a_slow_answer_on_an_old_board_leaves_one_that_is_live(game, monkeypatch, slow_part):
    async def killed_after_landing(reply, view, update=replies.Reply.update):
        await update(reply, view)
        await game.env.external_wait(asyncio.Event().wait(), reason="killed")

    async def late_answer(board, reply, answer=Board.answer):
        await game.env.external_wait(gate.wait(), reason="a slow disk")
        await answer(board, reply)

    old = game.board()
    with monkeypatch.context() as patch:
        patch.setattr(replies.Reply, "update", killed_after_landing)
        if slow_part == "the answer":
            gate = stall_next(game, patch, CALLBACK)
        else:
            gate = asyncio.Event()
            patch.setattr(Board, "answer", late_answer)
        await click(game, game.ann, "5")
        await game.slash(game.bob, "board")
        assert not buttons(game.message(old.id))
        gate.set()
        await game.env.settle()

    await game.crash(after_steps=0, down_for=0)

    assert [message.id for message in filter(buttons, game.channel.history())] == [game.board().id]


async def test_the_half_second_counts_from_when_a_slow_roll_is_shown(game, monkeypatch):
    await game.select(game.ann, "111")
    game.chance.script("523")
    gate = stall_next(game, monkeypatch, CALLBACK)
    await click(game, game.ann, "Roll")
    await game.wait(1)
    gate.set()
    await game.env.settle()
    assert "just landed" in text(await game.press(game.ann, "Bank"))


async def test_a_notice_that_is_tried_again_carries_the_same_nonce(game):
    fail(game, CHANNEL_SEND, 502)
    await game.restart()
    await game.wait(23)
    *_, failed, sent = [request.json for request in game.env.http_requests if request.path.endswith("/messages")]
    assert (failed["nonce"], failed["enforce_nonce"]) == (sent["nonce"], True)


async def test_a_stalled_notice_does_not_hold_up_the_board(game, monkeypatch):
    stall_next(game, monkeypatch, ("POST", "/webhooks/*"))
    await game.bank(game.ann, "111")
    await game.wait(181)
    assert "Bob runs out of time" in game.board_text()


async def test_a_board_refused_for_a_name_is_drawn_without_names(game):
    fail(game, CALLBACK, 400, 200000)
    await game.press(game.ann, "5")
    assert who_is_up(game.board()) == "Player 1"


@pytest.mark.parametrize("fault", ["locked", "full"])
async def test_an_unwilling_database_refuses_the_click_and_changes_nothing(game, fault):
    await game.select(game.ann, "111")
    before, shown = game.match(), game.board_text()

    if fault == "locked":
        with database_locked(game):
            answer = await game.press(game.ann, "Roll")
    else:
        async with disk_full(game):
            answer = await game.press(game.ann, "Roll")

    assert {"locked": "database is busy", "full": "disk is full"}[fault] in text(answer)
    assert (game.match(), game.board_text()) == (before, shown)
    assert game.query("SELECT move FROM moves") == [("roll",)]
    await game.bank(game.ann)
    assert game.match().game.seats[0].score == 1_000


@pytest.mark.no_shortcuts
async def test_every_move_is_synced_to_the_disk_and_a_toggle_is_not(game):
    statements = []
    await game.bot.services.db.write(lambda db: db.set_trace_callback(statements.append))
    await game.select(game.ann, "111")
    assert "PRAGMA synchronous = FULL" not in statements
    await game.bank(game.ann)
    await game.slash(game.bob, "leave")

    telling = [each[:25] for each in statements if each.startswith(("PRAGMA synchronous", "INSERT INTO moves"))]
    assert [mode for mode, then in pairwise(telling) if "moves" in then] == ["PRAGMA synchronous = FULL"] * 2


async def test_a_turn_does_not_run_out_on_someone_whom_the_database_refused(game):
    await game.wait(170)
    async with disk_full(game):
        await game.press(game.ann, "5")
    await game.wait(25)
    assert who_is_up(game.board()) == "Ann"
    await game.wait(15)
    assert who_is_up(game.board()) == "Bob"


async def test_a_computer_waits_out_a_full_disk(server):
    server.chance.first = 1
    await server.slash(server.ann, "start", computers=1)
    async with disk_full(server):
        await server.wait(20)
        assert server.query("SELECT move FROM moves") == []
    await server.wait(5)
    assert server.query("SELECT move FROM moves")


async def test_a_sweep_during_a_computers_failed_move_leaves_no_stray_alarm(server, monkeypatch):
    server.chance.first = 1
    await server.slash(server.ann, "start", computers=1)
    table, choose = await server.bot.services.tables.get(1), server.bot.services.computers._choose

    def swept_meanwhile(*args):
        server.bot.services.tables.alarms.set(table)
        return choose(*args)

    monkeypatch.setattr(server.bot.services.computers, "_choose", swept_meanwhile)
    server.chance.script(*["223346"] * 20)
    async with disk_full(server):
        await server.wait(8)
    await server.wait(60)

    assert server.query("SELECT move FROM moves") == [("roll",)]


async def test_a_games_end_and_its_leaderboard_entries_are_one_transaction(game, monkeypatch, logged_errors):
    def broken(db, match):
        raise ZeroDivisionError

    monkeypatch.setattr(results, "record", broken)
    before = game.match()

    assert "went wrong" in text(await game.slash(game.bob, "leave"))

    assert game.match() == before
    assert game.query("SELECT move FROM moves") == [("roll",)]
    assert logged_errors.pop().exc_info[0] is ZeroDivisionError
    await game.bank(game.ann, "111")


@pytest.mark.parametrize("what", ["click", "refusal", "public command", "private command"])
async def test_a_slow_database_is_acknowledged_in_time_and_answered_later(game, monkeypatch, what):
    monkeypatch.setattr(replies, "DEFER_AFTER", 0.01)
    db, gate = game.bot.services.db, asyncio.Event()
    read = db.read

    async def slow_read(*args):
        await game.env.external_wait(gate.wait(), reason="a slow disk")
        return await read(*args)

    monkeypatch.setattr(db, "read", slow_read)
    game.bot.services.tables.loaded.clear()

    answer = await {
        "click": lambda: game.press(game.ann, "5"),
        "refusal": lambda: game.press(game.bob, "5"),
        "public command": lambda: game.slash(game.ann, "board"),
        "private command": lambda: game.slash(game.ann, "odds"),
    }[what]()
    assert answer.deferred
    gate.set()
    await game.env.settle()

    if what == "click":
        assert selected(game.board()) == "5"
    elif what == "refusal":
        assert [(m.ephemeral, "not your turn" in m.content) for m in answer.followups] == [(True, True)]
    elif what == "public command":
        assert [(m.ephemeral, m.id) for m in answer.followups] == [(False, game.board().id)]
    else:
        assert answer.response.ephemeral
        assert "Odds" in text(answer)
