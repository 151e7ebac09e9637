"""Hint, Review, `/farkle verify` and Perfect, in a channel."""

import asyncio
import io
from dataclasses import replace

import pytest
from PIL import Image

from farkle_bot.ai import tables
from farkle_bot.delivery import replies
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.record import verify
from farkle_bot.play.heavy import PER_PERSON, HeavyWork
from farkle_bot.play.worker import Worker
from tests.ai.games import SHORT, hold_solver, solved
from tests.harness.faults import until
from tests.harness.messages import buttons, components, text

QUICK = replace(PRESETS["basic"], target=1_000)


@pytest.fixture(autouse=True)
def short_is_solved(server):
    tables.save(server.database.with_name(f"{server.database.name}.solved"), solved(SHORT))


async def attachment(result):
    [file] = result.response.attachments
    return await file.read()


async def test_a_hint_is_private_gives_the_alternatives_and_is_noted(server):
    await server.slash(server.ann, "start", computers=1, target="2000")
    await server.roll(server.ann, "152236")
    await server.select(server.ann, "15")
    before = server.match()

    hint = await server.press(server.ann, "Hint")

    assert hint.ephemeral
    assert "💡 Keep `1`, roll 5 dice" in text(hint)
    assert "keep `1 5`, bank 150 ← selected" in text(hint)
    assert "estimate" not in text(hint)
    after = server.match()
    assert [player.hinted for player in after.players] == [True, False]
    assert (after.game, after.selection, after.timer.due) == (before.game, before.selection, before.timer.due)


async def test_only_the_player_who_is_up_gets_a_hint_and_only_where_they_are_allowed(server):
    await server.start(server.ann, server.bob, target="2000")
    await server.roll(server.ann, "152236")
    assert "Hint" not in [button.get("label") for button in buttons(server.board())]
    await server.slash(server.mod, "stop")
    server.configure(hints=True)
    await server.start(server.ann, server.bob, server.cat, target="2000")
    await server.roll(server.ann, "152236")
    assert "not your turn" in text(await server.press(server.bob, "Hint"))
    assert not any(player.hinted for player in server.match().players)
    assert "estimate, because of more than two players" in text(await server.press(server.ann, "Hint"))


async def test_a_hint_and_perfect_say_that_they_are_solving_and_then_catch_up(server, worker, monkeypatch):
    release = hold_solver(monkeypatch)
    await server.slash(server.ann, "start", computers=1, level="perfect", rules="basic", target="1000")
    assert "still solving" in server.board_text()
    await server.roll(server.ann, "152236")
    hint = await server.press(server.ann, "Hint")
    assert "still solving" in text(hint)
    assert "%" not in text(hint)
    assert not server.match().players[0].hinted

    release()
    await worker.until_solved(server, QUICK)
    await server.wait(3)

    assert "Your chance of winning" in text(hint)
    assert all(message.ephemeral for message in hint.followups)
    assert server.match().players[0].hinted
    await server.select(server.ann, "1")
    assert "still solving" not in server.board_text()


async def test_a_review_asked_for_twice_while_solving_arrives_once(server, worker, monkeypatch):
    release = hold_solver(monkeypatch)
    await server.start(server.ann, server.bob, rules="basic", target="1000")
    await server.turn(server.ann, "111234", "111")
    first, second = [await server.press(server.bob, "Review") for _ in range(2)]
    release()
    await worker.until_solved(server, QUICK)
    await server.wait(3)
    assert ["Review of game" in text(answer) for answer in (first, second)] == [False, True]


@pytest.mark.parametrize("level", ["perfect", "easy"])
async def test_a_game_that_is_called_off_takes_its_solve_with_it(server, monkeypatch, level):
    hold_solver(monkeypatch)
    await server.slash(server.ann, "start", computers=1, level=level, rules="basic", target="1000")
    await server.roll(server.ann, "152236")
    hint = await server.press(server.ann, "Hint")
    [solve] = server.bot.services.solutions._solving.values()

    await server.slash(server.mod, "stop")
    await server.wait(3)

    assert solve.task.cancelled()
    assert "This game is over" in text(hint)


async def test_solving_starts_with_a_lobby_that_will_need_it_and_follows_its_rules(server, monkeypatch):
    hold_solver(monkeypatch)
    solving = server.bot.services.solutions._solving
    await server.slash(server.ann, "start", rules="basic", target="1000")
    assert not solving
    await server.press(server.ann, "Add computer")
    assert list(solving) == [QUICK]
    await server.press(server.bob, "Join")
    assert not solving
    await server.slash(server.mod, "stop")

    server.configure(hints=True)
    await server.slash(server.ann, "start", rules="basic", target="1000")
    assert list(solving) == [QUICK]
    await server.ann.submit_modal(
        await server.press(server.ann, "Change rules"), {"rules": "", "target": "1500", "opening": ""}
    )
    assert list(solving) == [replace(QUICK, target=1_500)]
    await server.slash(server.mod, "stop")
    await server.slash(server.ann, "start", computers=0)
    assert not solving


async def test_a_crowd_of_heavy_requests_holds_up_no_game_and_each_person_has_a_limit(server, monkeypatch):
    gate = asyncio.Event()

    async def slow(_worker, job, *args):
        await gate.wait()
        return job(*args)

    monkeypatch.setattr(Worker, "run", slow)
    monkeypatch.setattr(replies, "DEFER_AFTER", 0)
    turn = HeavyWork.run
    monkeypatch.setattr(HeavyWork, "run", lambda *args: server.env.external_wait(turn(*args), reason="the worker"))
    panel = (await server.slash(server.bob, "privacy")).response
    *waiting, refused = [await server.press(server.bob, "Download", panel) for _ in range(PER_PERSON + 1)]
    assert f"can wait for {PER_PERSON} hints" in text(refused)

    monkeypatch.setattr(replies, "DEFER_AFTER", 1.5)
    await server.slash(server.ann, "start", computers=1, level="hard", target="1000")
    await server.play_out(server.ann)
    gate.set()
    await until(lambda: all("Here is all" in text(answer) for answer in waiting))


async def test_a_table_takes_changes_while_its_computer_thinks(server, monkeypatch):
    async def thinking(*_):
        await server.env.external_wait(asyncio.Event().wait(), reason="a long think")

    monkeypatch.setattr(server.bot.services.computers, "_choose", thinking)
    server.chance.first = 1
    await server.slash(server.ann, "start", computers=1)
    await server.wait(3)
    await server.slash(server.mod, "stop")
    assert "A moderator stopped it" in server.board_text()


async def test_a_game_against_perfect_is_reviewed_and_verified(server):
    await server.slash(server.ann, "start", computers=1, level="perfect", target="2000")
    await server.turn(server.ann, "152236", "5")
    match = await server.play_out(server.ann)

    review = await server.press(server.bob, "Review")

    assert review.ephemeral
    assert "**Ada (Perfect)** · accuracy **100%**" in text(review)
    assert "❌ keep `5`, bank 50\n✅ keep `1`, roll 5 dice" in text(review)
    [gallery] = [part for part in components(review.response) if "items" in part]
    assert "Ann: from 56% to 0%" in gallery["items"][0]["description"]
    assert Image.open(io.BytesIO(await attachment(review))).format == "PNG"
    assert text(await server.slash(server.cat, "review")) == text(review)
    # The first roll was scripted, which is what a crooked host would do.
    assert "does not check out.**\n```Move 1" in text(await server.slash(server.cat, "verify", game=match.id))


async def test_a_guests_hint_and_mistakes_go_to_their_person_and_the_record_holds_when_they_leave(server):
    server.configure(hints=True)
    await server.slash(server.ann, "start", target="2000")
    await server.bob.submit_modal(await server.press(server.bob, "Add guest"), {"name": "Kim"})
    server.chance.first = 2
    await server.press(server.ann, "Start")
    await server.roll(server.bob)
    assert "not your turn" in text(await server.press(server.ann, "Hint"))
    await server.press(server.bob, "Hint")
    assert [player.hinted for player in server.match().players] == [False, False, True]
    await server.bank(server.bob)
    await server.slash(server.bob, "leave")
    reviews = [text(await server.slash(each, "review")) for each in (server.ann, server.bob)]
    assert ["**Kim**, turn 1" in each for each in reviews] == [False, True]
    assert verify(await attachment(await server.slash(server.ann, "verify"))).game == server.match().game


async def test_verify_gives_a_record_that_checks_out(server):
    assert "HMAC-SHA256" in text(await server.slash(server.ann, "verify"))
    await server.start(server.ann, server.bob, target="1000")
    match = await server.play_out(server.ann, server.bob)
    answer = await server.slash(server.cat, "verify")
    assert "✅" in text(answer)
    assert verify(record := await attachment(answer)).game == match.game
    assert b"Ann" not in record


async def test_nothing_is_shown_of_a_running_game_or_to_another_server(server):
    await server.start(server.ann, server.bob, target="2000")
    await server.roll(server.ann)
    match = server.match()
    for command in ("review", "verify"):
        answer = await server.slash(server.ann, command, game=match.id)
        assert "is not over yet" in text(answer)
        assert match.dice.seed.hex() not in text(answer)
        assert not answer.response.attachments
    await server.slash(server.bob, "leave")
    elsewhere = server.env.create_guild()
    channel, eve = elsewhere.create_text_channel("other"), server.member("Eve", elsewhere)
    await server.env.settle()
    for command in ("review", "verify"):
        assert "is no game" in text(await server.slash(eve, command, channel, game=match.id))
