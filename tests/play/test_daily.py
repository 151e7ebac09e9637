"""The daily challenge's days, runs and streaks."""

import asyncio
import json
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from farkle_bot.ai.advice import most_points_move
from farkle_bot.engine.presets import PRESETS
from farkle_bot.model.daily import next_day
from farkle_bot.play.heavy import Asker
from farkle_bot.store import daily
from farkle_bot.ui.daily import day_card
from tests.harness.messages import buttons, text
from tests.play.room import ANCHOR, ANN, BOB, GUILD, MOD
from tests.play.words import refusal, shown

DAY = 86_400


def moment(utc):
    return datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()


async def begin(room, actor):
    day = await room.play.daily.day_to_play(actor)
    return await room.play.daily.begin(day, actor.player, actor.channel_id, ANCHOR, "en")


async def run(room, actor, banks=0, turns=10):
    """Bank 1,000 on the first `banks` turns, and farkle on the rest."""
    await begin(room, actor)
    for turn in range(turns):
        await room.turn(actor, *(("111234", "111") if turn < banks else ("223346",)))


async def card(room, actor):
    standing = await room.play.daily.standing(await room.play.daily.today(GUILD), actor.user_id)
    return shown(day_card(standing, actor.is_moderator))


async def test_two_presses_of_play_at_once_make_one_run(room):
    first, second = await asyncio.gather(begin(room, ANN), begin(room, ANN))
    assert first is second
    assert room.query("SELECT count(*) FROM games") == [(1,)]


async def test_a_streak_grows_by_the_day_and_breaks_on_a_day_missed(room):
    for _ in range(2):
        await run(room, ANN)
        await room.jump(DAY)
    assert "Your streak: **2 days**" in text(await card(room, ANN))

    await run(room, ANN, turns=9)
    await room.jump(DAY)
    await run(room, ANN)

    assert "Your streak: **1 day** · longest 2" in text(await card(room, ANN))


async def test_the_days_rules_and_closing_time_are_frozen(room):
    room.configure(rules=replace(PRESETS["modern"], piggyback=True))
    first = (await begin(room, ANN)).match
    room.configure(rules=PRESETS["tavern"], time_zone="Asia/Tokyo")

    second = (await begin(room, BOB)).match

    assert second.rules == first.rules == replace(PRESETS["modern"], rounds=10)
    assert second.dice.sealed_until == first.dice.sealed_until


async def test_an_evening_run_counts_for_the_servers_own_day(room):
    room.configure(time_zone="America/Chicago")
    await room.jump(moment("2027-02-02 03:30") - room.clock.now())
    assert "1 February" in text(await card(room, ANN))
    assert (await room.play.daily.today(GUILD)).closes_at == moment("2027-02-02 06:00")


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


async def test_a_person_who_plays_the_best_strategy_matches_its_score(room):
    await begin(room, ANN)
    while (match := room.match).is_open:
        move = most_points_move(match.game)
        await room.press(ANN, type(move), move.keep)

    ranking = text(await card(room, ANN))

    assert f"best strategy scored **{match.game.seat.score:,}** on these dice. You matched it!" in ranking


async def test_each_server_has_its_own_dice(room):
    days = [await room.play.daily.day_to_play(actor) for actor in (ANN, ANN._replace(guild_id=2))]
    assert days[0].seed != days[1].seed


async def test_a_run_can_begin_in_the_news_channel_but_cannot_be_shared_there(room):
    room.configure(channels=(123,), news_channel=ANN.channel_id)
    await run(room, ANN)
    sharing = room.play.daily.sharing(ANN, (await room.play.daily.today(GUILD)).date)
    assert "plays Farkle in <#123>" in await refusal(sharing.__aenter__())
    assert "plays Farkle in <#123>" in await refusal(begin(room, BOB._replace(channel_id=11)))


async def test_a_voided_run_leaves_the_ranking_and_buys_no_second_try(room):
    await run(room, ANN, banks=1)
    await room.judging.void(MOD, room.id)
    page = await card(room, ANN)
    assert "A moderator struck your run" in text(page)
    assert buttons(page) == []


async def test_a_users_runs_can_be_exported_erased_and_purged(room):
    await run(room, ANN, banks=1)
    day = await room.play.daily.today(GUILD)

    assert json.loads(json.dumps(room.query(daily.export_user, ANN.user_id))) == [
        {"server": str(GUILD), "day": "2027-01-15", "game": 1, "score": 1_000, "turns": 10}
    ]
    room.query(daily.erase_user, ANN.user_id, day.closes_at)
    assert room.query("SELECT user_id FROM daily_runs") == [(None,)]

    room.query(lambda db: db.executescript("PRAGMA foreign_keys = ON; DELETE FROM servers"))
    assert room.query("SELECT 1 FROM daily_days UNION SELECT 1 FROM daily_runs") == []


async def test_the_ranking_does_not_queue_behind_heavy_work(room):
    await run(room, ANN, banks=1)
    with room.play.heavy.counted(Asker(1, 2)):
        first = text(await card(room, ANN))
    assert "1,000" in first
    assert "best strategy scored" not in first
    await room.settle()
    assert "best strategy scored" in text(await card(room, ANN))
