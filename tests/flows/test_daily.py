"""The daily challenge, played on its private buttons."""

import json

import pytest

from farkle_bot.engine.dice import seed_hash, six_faces
from farkle_bot.engine.game import Game, Seat
from farkle_bot.engine.moves import write_dice
from farkle_bot.model.location import Location
from farkle_bot.model.match import Kind, Match, Player, Status
from farkle_bot.model.match_parts import DiceSource
from farkle_bot.store import daily, games
from tests.harness.daily import begin, card, run, today
from tests.harness.faults import CALLBACK
from tests.harness.messages import buttons, faces, text

DAY = 86_400


def labels(message):
    return [button["label"] for button in buttons(message)]


def add_finished_run(db, day, user_id, name, score):
    game = Game(day.rules, (Seat(score=score, turns=10),), 0, winners=(0,))
    players = (Player(user_id, name),)
    fresh = Match(
        kind=Kind.DAILY,
        rules=day.rules,
        players=players,
        location=Location(guild_id=day.guild_id, channel_id=1),
        dice=DiceSource(seed=day.seed),
    )
    stored = games.insert(db, fresh)
    games.update(db, stored, stored.but(status=Status.FINISHED, game=game))
    daily.add_run(db, day, user_id, stored.id)


async def test_everyone_gets_the_same_six_faces_and_fewer_dice_take_the_first_of_them(server):
    ann, bob = await begin(server, server.ann), await begin(server, server.bob)
    day = today(server)

    def fixed(roll, count):
        return write_dice(sorted(six_faces(day.seed, ann.id, 1, roll)[:count]))

    await server.roll(server.ann, board=ann)
    await server.roll(server.bob, board=bob)
    assert faces(ann) == faces(bob) == fixed(1, 6)

    keeps = server.match().game.keeps
    most, least = write_dice(keeps[0].dice), write_dice(keeps[-1].dice)
    assert len(most) != len(least)
    await server.roll(server.ann, keep=most, board=ann)
    await server.roll(server.bob, keep=least, board=bob)
    thrown = [dice for (dice,) in server.query("SELECT dice FROM moves WHERE number = 2 ORDER BY game_id")]
    assert ["".join(sorted(dice)) for dice in thrown] == [fixed(2, 6 - len(keep) or 6) for keep in (most, least)]


async def test_a_run_is_private_has_no_hints_and_leaves_the_channel_free(server):
    server.configure(hints=True)
    board = await run(server, server.ann, turns=1)
    await server.roll(server.ann, "155234", board=board)

    assert "Hint" not in labels(board)
    assert server.channel.history(viewer=server.bob) == []
    assert not (await server.slash(server.ann, "start")).ephemeral
    server.configure(channels=(123,))
    assert "plays Farkle in <#123>" in text(await server.slash(server.bob, "daily"))


async def test_starting_over_resumes_the_same_run_even_after_a_restart(server):
    spare = await card(server, server.ann)
    board = await run(server, server.ann, banks=1, turns=1)
    await server.roll(server.ann, "155234", board=board)
    await server.restart(down_for=3_600)

    again = await card(server, server.ann)
    await server.press(server.ann, "Play", spare)

    assert faces(again) == faces(spare) == "123455"
    await server.bank(server.ann, "155", again)
    assert server.query("SELECT count(*) FROM games") == [(1,)]
    assert server.match().game.seat.score == 1_200


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (500, 0)])
@pytest.mark.parametrize("restart", [False, True])
async def test_after_an_answer_that_was_lost_the_next_click_redraws_the_run(server, status, code, restart):
    board = await begin(server, server.ann)
    server.env.inject_error(*CALLBACK, status=status, code=code, times=2 if status == 500 else 1)
    server.chance.script("155234")
    await server.ann.click(board, label="Roll 6 dice")
    assert faces(board) == ("123455" if status == 500 else "")  # An earlier click's token is still good.
    if restart:
        await server.restart()

    if not faces(board):
        await server.press(server.ann, "Roll", board)

    assert faces(board) == "123455"
    await server.bank(server.ann, "155", board)


async def test_a_finished_run_shows_the_ranking_and_cannot_be_played_again(server):
    await run(server, server.ann, banks=1)
    await run(server, server.cat, banks=1)
    board = await run(server, server.bob, banks=2)
    assert "Daily run over: 2,000 in 10 turns" in text(board)

    ranking = (await server.press(server.bob, "Ranking", board)).response

    assert "` 1.  2,000` 🥇 **Bob** ◀\n` 2.  1,000` 🥈 Ann\n` 2.  1,000` 🥈 Cat" in text(ranking)
    assert labels(await card(server, server.bob)) == ["Share"]


async def test_nothing_about_the_dice_gets_out_before_the_day_closes(server):
    board = await run(server, server.ann, banks=3)
    ranking, seed = await card(server, server.ann), today(server).seed

    shared = await server.press(server.ann, "Share", ranking)
    review = await server.press(server.ann, "Review", board)
    invitation = (await server.press(server.bob, "Play", shared.response)).response

    assert not shared.ephemeral
    assert text(shared).splitlines()[1:] == ["**Ann** scored **3,000** in 10 turns.", "🥇 #1 of 1 so far"]
    assert "Others may still play these dice" in text(review)
    assert "Turn" not in text(ranking)
    assert invitation.ephemeral
    assert seed_hash(seed) in text(invitation)
    assert not [secret for secret in ("3,000", "best strategy") if secret in text(invitation)]
    assert seed.hex() not in json.dumps([request.json for request in server.env.http_requests])


async def test_a_closed_day_shows_its_seed_its_turns_and_runs_cut_short(server):
    await run(server, server.ann, banks=1)
    unfinished = await run(server, server.bob, banks=2, turns=2)
    await begin(server, server.cat)
    first = today(server)
    await server.jump(DAY)
    await server.wait(1)

    page = await card(server, server.ann)
    await server.press(server.ann, "‹ 1 Jan", page)

    assert today(server).seed != first.seed
    assert "2,000` 🥇 Bob · 2 of 10 turns" in text(page)
    assert "Cat" not in text(page)
    assert first.seed.hex() in text(page)
    assert "Turn You" in " ".join(text(page).split())
    assert "Others may still play" not in text(await server.press(server.ann, "Review", page))
    assert "over" in text(await server.press(server.bob, "Roll", unfinished))
    await server.press(server.ann, "Today", page)
    assert labels(page) == ["Play", "How to play", "‹ 1 Jan"]


async def test_play_on_yesterdays_card_starts_nothing(server):
    old = await card(server, server.ann)
    await server.jump(DAY)
    await server.press(server.ann, "Play", old)
    assert "2 January" in text(old)
    assert server.query("SELECT count(*) FROM games") == [(0,)]


async def test_two_hundred_long_names_are_paged_with_ones_own_place_always_shown(server):
    await run(server, server.ann)
    day = today(server)
    server.query(lambda db: [add_finished_run(db, day, n, f"{'*' * 29}{n:03}", 50 * n) for n in range(1, 201)])

    page = await card(server, server.ann)
    assert "` 1. 10,000`" in text(page)
    await server.press(server.ann, "Next page", page)

    assert "`11.  9,500`" in text(page)
    assert "`201.      0` **Ann** ◀" in text(page)


async def test_share_posts_once_whatever_is_pressed_but_again_if_discord_refused_it(server):
    await run(server, server.ann)
    ranking, older = [await card(server, server.ann) for _ in range(2)]
    server.env.inject_error(*CALLBACK, status=500)
    await server.press(server.ann, "Share", ranking)
    await server.release(*[await server.hold_press(server.ann, "Share", ranking) for _ in range(2)])
    await server.restart()
    assert "already shared" in text(await server.press(server.ann, "Share", older))
    assert sum("scored" in text(message) for message in server.channel.history(viewer=server.bob)) == 1
    assert [part["disabled"] for part in buttons(await card(server, server.ann)) if part["label"] == "Shared"] == [True]
