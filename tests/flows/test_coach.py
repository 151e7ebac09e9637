"""Hint, Review, `/farkle verify` and Perfect, in a channel."""

import asyncio
import io
from dataclasses import replace

import pytest
from PIL import Image

from farkle_bot.ai import tables
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.record import verify
from farkle_bot.store import games
from farkle_bot.store.match import Kind
from tests.ai.games import SHORT, hold_solver, solved
from tests.harness.messages import buttons, components, text

QUICK = replace(PRESETS["basic"], target=1_000)


@pytest.fixture(autouse=True)
def short_is_solved(world):
    tables.save(world.database.with_name(f"{world.database.name}.solved"), solved(SHORT))


async def attachment(result):
    [file] = result.response.attachments
    return await file.read()


async def wait_for_the_solver(world, rules):
    async with asyncio.timeout(60):
        while not await world.bot.services.computers.solution(rules, world.guild.id):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_a_hint_is_private_gives_the_alternatives_and_is_noted(world):
    await world.slash(world.ann, "start", computers=1, target="2000")
    await world.roll(world.ann, "152236")
    await world.select(world.ann, "15")
    before = world.match()

    hint = await world.press(world.ann, "Hint")

    assert hint.ephemeral
    assert "💡 Keep `1`, roll 5 dice" in text(hint)
    assert "keep `1 5`, bank 150 ← selected" in text(hint)
    assert "estimate" not in text(hint)
    after = world.match()
    assert [player.hinted for player in after.players] == [True, False]
    assert (after.game, after.selection, after.due) == (before.game, before.selection, before.due)


async def test_only_the_player_who_is_up_gets_a_hint_and_only_where_they_are_allowed(world):
    await world.start(world.ann, world.bob, target="2000")
    assert "Hint" not in [button.get("label") for button in buttons(world.board())]
    await world.slash(world.ann, "stop")
    world.configure(hints=True)
    await world.start(world.ann, world.bob, world.cat, target="2000")
    await world.roll(world.ann, "152236")
    assert "not your turn" in text(await world.press(world.bob, "Hint"))
    assert not any(player.hinted for player in world.match().players)
    assert "estimate, because of more than two players" in text(await world.press(world.ann, "Hint"))


async def test_a_hint_and_perfect_say_that_they_are_solving_and_then_catch_up(world, monkeypatch):
    release = hold_solver(monkeypatch)
    await world.slash(world.ann, "start", computers=1, level="perfect", rules="basic", target="1000")
    assert "still solving" in world.board_text()
    await world.roll(world.ann, "152236")
    hint = await world.press(world.ann, "Hint")
    assert "still solving" in text(hint)
    assert "%" not in text(hint)
    assert not world.match().players[0].hinted

    release()
    await wait_for_the_solver(world, QUICK)
    await world.wait(3)

    assert "Your chance of winning" in text(hint)
    assert all(message.ephemeral for message in hint.followups)
    assert world.match().players[0].hinted
    await world.select(world.ann, "1")
    assert "still solving" not in world.board_text()


async def test_a_review_asked_for_twice_while_solving_arrives_once(world, monkeypatch):
    release = hold_solver(monkeypatch)
    await world.start(world.ann, world.bob, rules="basic", target="1000")
    await world.turn(world.ann, "111234", "111")
    first, second = [await world.press(world.bob, "Review") for _ in range(2)]
    release()
    await wait_for_the_solver(world, QUICK)
    await world.wait(3)
    assert ["Review of game" in text(answer) for answer in (first, second)] == [False, True]


async def test_a_game_against_perfect_is_reviewed_and_verified(world):
    await world.slash(world.ann, "start", computers=1, level="perfect", target="2000")
    await world.turn(world.ann, "152236", "5")
    match = await world.play_out(world.ann)

    review = await world.press(world.bob, "Review")

    assert review.ephemeral
    assert "**Perfect computer** · accuracy **100%**" in text(review)
    assert "❌ keep `5`, bank 50\n✅ keep `1`, roll 5 dice" in text(review)
    [gallery] = [part for part in components(review.response) if "items" in part]
    assert "Ann: began on 56%" in gallery["items"][0]["description"]
    assert Image.open(io.BytesIO(await attachment(review))).format == "PNG"
    assert text(await world.slash(world.cat, "review")) == text(review)
    # The first roll was scripted, which is what a crooked host would do.
    assert "does not check out.** Move 1" in text(await world.slash(world.cat, "verify", game=match.id))


async def test_verify_gives_a_record_that_checks_out(world):
    assert "HMAC-SHA256" in text(await world.slash(world.ann, "verify"))
    await world.start(world.ann, world.bob, target="1000")
    match = await world.play_out(world.ann, world.bob)
    answer = await world.slash(world.cat, "verify")
    assert "✅" in text(answer)
    assert verify(record := await attachment(answer)).game == match.game
    assert b"Ann" not in record


async def test_a_practice_game_is_coached_in_points(world):
    await world.slash(world.ann, "start", computers=0, rules="boxed", target="1000")
    await world.roll(world.ann, "152236")
    assert "Points given up" in text(await world.press(world.ann, "Hint"))
    await world.play_out(world.ann)
    assert "Points ahead" in text(await world.press(world.ann, "Review"))


async def test_nothing_is_shown_of_a_running_game_or_to_another_server(world):
    await world.start(world.ann, world.bob, target="2000")
    await world.roll(world.ann)
    match = world.match()
    for command in ("review", "verify"):
        answer = await world.slash(world.ann, command, game=match.id)
        assert "is not over yet" in text(answer)
        assert match.seed.hex() not in text(answer)
        assert not answer.response.attachments
    await world.slash(world.bob, "leave")
    elsewhere = world.env.create_guild()
    channel, eve = elsewhere.create_text_channel("other"), world.member("Eve", elsewhere)
    await world.env.settle()
    for command in ("review", "verify"):
        assert "has no game" in text(await world.slash(eve, command, channel, game=match.id))


async def test_a_daily_run_stays_sealed_until_its_day_closes(world):
    await world.slash(world.ann, "start", computers=0, target="1000")
    played = await world.play_out(world.ann)
    daily = played.but(kind=Kind.DAILY, sealed_until=world.clock.now() + 3_600)
    world.query(games.update, played, daily)
    await world.restart()
    for command in ("review", "verify"):
        answer = await world.slash(world.ann, command, game=daily.id)
        assert "Others may still play these dice" in text(answer)
        assert not answer.response.attachments
    await world.jump(3_601)
    assert daily.seed.hex() in text(await world.slash(world.ann, "verify", game=daily.id))
    assert "Review of game" in text(await world.slash(world.ann, "review", game=daily.id))


async def test_a_game_that_was_called_off_has_a_record_but_no_review(world):
    await world.start(world.ann, world.bob, target="2000")
    await world.roll(world.ann)
    await world.slash(world.mod, "stop")
    assert "no result to review" in text(await world.slash(world.ann, "review", game=world.match().id))
    assert "✅" in text(await world.slash(world.ann, "verify", game=world.match().id))


async def test_eight_long_names_fit_a_review_and_stay_text(world):
    players = [world.member(f"{number}" + "*_" * 12 + "@here") for number in range(8)]
    await world.start(*players, target="2000")
    for player in players:
        await world.turn(player, "152236", "5")
    for player in players[1:]:
        await world.slash(player, "leave")
    review = text(await world.slash(players[0], "review"))
    assert review.count("resignations and timeouts") == 8
    assert "@here" not in review
