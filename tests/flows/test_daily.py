"""The daily challenge, played on its private buttons."""

import json
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from farkle_bot.ai.advice import most_points_move
from farkle_bot.engine.dice import seed_hash, six_faces
from farkle_bot.engine.game import Game, Seat
from farkle_bot.engine.moves import Bank, write_dice
from farkle_bot.engine.presets import PRESETS
from farkle_bot.play.daily import next_day
from farkle_bot.store import daily, games
from farkle_bot.store.match import Kind, Match, Player, Status
from tests.harness.messages import buttons, faces, text

DAY = 86_400


async def card(world, user):
    answer = await world.slash(user, "daily")
    assert answer.ephemeral
    return answer.response


async def begin(world, user):
    board = await card(world, user)
    await world.press(user, "Play", board)
    return board


async def run(world, user, banks=0, turns=10):
    """Bank 1,000 on the first `banks` turns, and farkle on the rest."""
    board = await begin(world, user)
    for turn in range(turns):
        await world.turn(user, *(("111234", "111") if turn < banks else ("223346",)), board=board)
    return board


def today(world):
    return world.query(daily.latest_day, world.guild.id)


def labels(message):
    return [button["label"] for button in buttons(message)]


def add_finished_run(db, day, user_id, name, score):
    game = Game(day.rules, (Seat(score=score, turns=10),), 0, winners=(0,))
    players = (Player(user_id, name),)
    fresh = Match(guild_id=day.guild_id, channel_id=1, kind=Kind.DAILY, rules=day.rules, seed=day.seed, players=players)
    stored = games.insert(db, fresh)
    games.update(db, stored, stored.but(status=Status.FINISHED, game=game))
    daily.add_run(db, day, user_id, stored.id)


async def test_everyone_gets_the_same_six_faces_and_fewer_dice_take_the_first_of_them(world):
    ann, bob = await begin(world, world.ann), await begin(world, world.bob)
    day = today(world)

    def fixed(roll, count):
        return write_dice(sorted(six_faces(day.seed, ann.id, 1, roll)[:count]))

    await world.roll(world.ann, board=ann)
    await world.roll(world.bob, board=bob)
    assert faces(ann) == faces(bob) == fixed(1, 6)

    keeps = world.match().game.keeps
    most, least = write_dice(keeps[0].dice), write_dice(keeps[-1].dice)
    assert len(most) != len(least)
    await world.roll(world.ann, keep=most, board=ann)
    await world.roll(world.bob, keep=least, board=bob)
    thrown = [dice for (dice,) in world.query("SELECT dice FROM moves WHERE number = 2 ORDER BY game_id")]
    assert ["".join(sorted(dice)) for dice in thrown] == [fixed(2, 6 - len(keep) or 6) for keep in (most, least)]


async def test_a_run_is_private_has_no_hints_and_leaves_the_channel_free(world):
    world.configure(hints=True)
    board = await run(world, world.ann, turns=1)

    assert "Hint" not in labels(board)
    assert world.channel.history(viewer=world.bob) == []
    assert not (await world.slash(world.ann, "start")).ephemeral


async def test_starting_over_resumes_the_same_run_even_after_a_restart(world):
    spare = await card(world, world.ann)
    board = await run(world, world.ann, banks=1, turns=1)
    await world.roll(world.ann, "155234", board=board)
    await world.restart(down_for=3_600)

    again = await card(world, world.ann)
    await world.press(world.ann, "Play", spare)

    assert faces(again) == faces(spare) == "123455"
    await world.bank(world.ann, "155", again)
    assert world.query("SELECT count(*) FROM games") == [(1,)]
    assert world.match().game.seat.score == 1_200


async def test_two_presses_of_play_at_once_make_one_run(world):
    cards = [await card(world, world.ann) for _ in range(2)]
    await world.release(*[await world.hold_press(world.ann, "Play", each) for each in cards])
    assert world.query("SELECT count(*) FROM games") == [(1,)]
    assert all("round 1 of 10" in text(each) for each in cards)


async def test_a_finished_run_shows_the_ranking_and_cannot_be_played_again(world):
    await run(world, world.ann, banks=1)
    await run(world, world.cat, banks=1)
    board = await run(world, world.bob, banks=2)
    assert "Daily run over: 2,000 in 10 turns" in text(board)

    ranking = (await world.press(world.bob, "Ranking", board)).response

    assert "` 1.  2,000` 🥇 **Bob** ◀\n` 2.  1,000` 🥈 Ann\n` 2.  1,000` 🥈 Cat" in text(ranking)
    assert labels(await card(world, world.bob)) == ["Share"]


async def test_nothing_about_the_dice_gets_out_before_the_day_closes(world):
    board = await run(world, world.ann, banks=3)
    ranking, seed = await card(world, world.ann), today(world).seed

    shared = await world.press(world.ann, "Share", ranking)
    review = await world.press(world.ann, "Review", board)
    invitation = (await world.press(world.bob, "Play", shared.response)).response

    assert not shared.ephemeral
    assert text(shared).splitlines()[1:] == ["**Ann** scored **3,000** in 10 turns.", "🥇 1st of 1 so far"]
    assert "Others may still play these dice" in text(review)
    assert "Turn" not in text(ranking)
    assert invitation.ephemeral
    assert seed_hash(seed) in text(invitation)
    assert not [secret for secret in ("3,000", "best strategy") if secret in text(invitation)]
    assert seed.hex() not in json.dumps([request.json for request in world.env.http_requests])


async def test_a_closed_day_shows_its_seed_its_turns_and_runs_cut_short(world):
    await run(world, world.ann, banks=1)
    unfinished = await run(world, world.bob, banks=2, turns=2)
    await begin(world, world.cat)
    first = today(world)
    await world.jump(DAY)
    await world.wait(1)

    page = await card(world, world.ann)
    await world.press(world.ann, "‹ 1 Jan", page)

    assert today(world).seed != first.seed
    assert "2,000` 🥇 Bob · 2 of 10 turns" in text(page)
    assert "Cat" not in text(page)
    assert first.seed.hex() in text(page)
    assert "Turn     You    Best\n   1   1,000" in text(page)
    assert "Others may still play" not in text(await world.press(world.ann, "Review", page))
    assert "over" in text(await world.press(world.bob, "Roll", unfinished))
    await world.press(world.ann, "Today", page)
    assert labels(page) == ["Play", "‹ 1 Jan"]


async def test_play_on_yesterdays_card_starts_nothing(world):
    old = await card(world, world.ann)
    await world.jump(DAY)
    await world.press(world.ann, "Play", old)
    assert "2 January" in text(old)
    assert world.query("SELECT count(*) FROM games") == [(0,)]


async def test_a_streak_grows_by_the_day_and_breaks_on_a_day_missed(world):
    for _ in range(2):
        await run(world, world.ann)
        await world.jump(DAY)
    assert "Your streak: **2 days**" in text(await card(world, world.ann))

    await run(world, world.ann, turns=9)
    await world.jump(DAY)
    await run(world, world.ann)

    assert "Your streak: **1 day** · longest 2" in text(await card(world, world.ann))


async def test_the_days_rules_and_closing_time_are_frozen(world):
    world.configure(rules=replace(PRESETS["modern"], piggyback=True))
    await begin(world, world.ann)
    first = world.match()
    world.configure(rules=PRESETS["tavern"], time_zone="Asia/Tokyo")

    await begin(world, world.bob)

    assert world.match().rules == first.rules == replace(PRESETS["modern"], rounds=10)
    assert world.match().sealed_until == first.sealed_until


async def test_an_evening_run_counts_for_the_servers_own_day(world):
    world.configure(time_zone="America/Chicago")
    await world.jump(moment("2026-02-02 03:30") - world.clock.now())
    assert "1 February" in text(await card(world, world.ann))
    assert today(world).closes_at == moment("2026-02-02 06:00")


def moment(utc):
    return datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("now", "zone", "previous", "on", "closes"),
    [
        ("2026-03-08 06:00", "America/Chicago", None, "2026-03-08", "2026-03-09 05:00"),  # 23 hours long.
        ("2026-09-05 12:00", "America/Santiago", None, "2026-09-05", "2026-09-06 04:00"),  # No midnight that night.
        ("2026-02-02 00:10", "America/Chicago", date(2026, 2, 1), "2026-02-02", "2026-02-03 06:00"),  # Was UTC.
    ],
)
def test_a_day_closes_at_the_local_midnight_and_no_date_comes_twice(now, zone, previous, on, closes):
    assert next_day(moment(now), zone, previous) == (date.fromisoformat(on), moment(closes))


async def test_a_person_who_plays_the_best_strategy_matches_its_score(world):
    board = await begin(world, world.ann)
    while (match := world.match()).is_open:
        move = most_points_move(match.game)
        await (world.bank if isinstance(move, Bank) else world.roll)(world.ann, keep=write_dice(move.keep), board=board)

    ranking = text(await card(world, world.ann))

    assert f"best strategy scored **{match.game.seat.score:,}** on these dice. You matched it!" in ranking


async def test_each_server_has_its_own_dice_and_its_chosen_channels(world):
    guild = world.env.create_guild("Other")
    await world.slash(world.member("Eve", guild), "daily", guild.create_text_channel("dice"))
    await card(world, world.ann)
    world.configure(channels=(123,))

    assert len(set(world.query("SELECT seed FROM daily_days"))) == 2
    assert "plays Farkle in <#123>" in text(await world.slash(world.ann, "daily"))


async def test_two_hundred_long_names_are_paged_with_ones_own_place_always_shown(world):
    await run(world, world.ann)
    day = today(world)
    world.query(lambda db: [add_finished_run(db, day, n, f"{'*' * 29}{n:03}", 50 * n) for n in range(1, 201)])

    page = await card(world, world.ann)
    assert "` 1. 10,000`" in text(page)
    await world.press(world.ann, "More", page)

    assert "`11.  9,500`" in text(page)
    assert "`201.      0` **Ann** ◀" in text(page)


async def test_a_voided_run_leaves_the_ranking_and_buys_no_second_try(world):
    await run(world, world.ann, banks=1)
    await world.slash(world.mod, "void", game=world.match().id)
    page = await card(world, world.ann)
    assert "No run counts" in text(page)
    assert labels(page) == []


async def test_a_users_runs_can_be_exported_erased_and_purged(world):
    await run(world, world.ann, banks=1)
    day, ann = today(world), world.ann.id

    assert world.query(daily.has_open_day, ann, day.closes_at - 1)
    assert not world.query(daily.has_open_day, ann, day.closes_at)
    assert not world.query(daily.has_open_day, world.bob.id, day.closes_at - 1)
    assert json.loads(json.dumps(world.query(daily.export_user, ann))) == [
        {"server": str(world.guild.id), "day": "2026-01-01", "game": 1, "score": 1_000, "turns": 10}
    ]
    world.query(daily.erase_user, ann)
    assert world.query("SELECT user_id FROM daily_runs") == [(None,)]

    world.query(lambda db: db.executescript("PRAGMA foreign_keys = ON; DELETE FROM servers"))
    assert world.query("SELECT 1 FROM daily_days UNION SELECT 1 FROM daily_runs") == []
