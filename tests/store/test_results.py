"""The leaderboards' rules, on games written out move by move."""

import json
from contextlib import closing
from dataclasses import replace
from datetime import datetime

import pytest

from benchmarks.history import connect, void
from farkle_bot.ai.levels import Level
from farkle_bot.engine.rules import Rules, Scoring
from farkle_bot.league.achievements import earned
from farkle_bot.league.boards import Against, By
from farkle_bot.model.match import Kind, Player
from farkle_bot.model.refusals import Refused
from farkle_bot.model.standings import Query
from farkle_bot.store import servers
from farkle_bot.store.league import leaderboards, members, profiles, results, seasons
from farkle_bot.store.shards import Shards
from tests.league.scripts import BANK_100, BANK_1000, FARKLE, SPRINT, finish

HOUR, DAY = 3_600, 86_400
NOON = datetime.fromisoformat("2026-03-11T12:00Z").timestamp()
COMPUTER = Player(None, "Easy computer", Level.EASY)


@pytest.fixture
def db(tmp_path):
    with closing(connect(tmp_path / "farkle.db")) as connection:
        yield connection


def page(db, by=By.WINS, now=NOON, user=1, **query):
    return leaderboards.page(db, 1, Query(by, **query), user, now)


def figures(db, by=By.WINS, **query):
    return [(line.user_id, line.figure) for line in page(db, by, **query).lines]


def ratings(match):
    """Each seat's new rating and its change, which is None if the rating had to stay."""
    return [(award.rating, award.change) for award in match.highlights.awards]


def test_practice_and_daily_runs_are_unranked_and_tournament_games_are_ranked(db):
    assert finish(db, [1], NOON).highlights.awards == ()
    assert finish(db, [1, COMPUTER], NOON, kind=Kind.DAILY).highlights.awards == ()
    finish(db, [2, 3], NOON, kind=Kind.TOURNAMENT)

    assert figures(db) == [(2, 1), (3, 0)]
    assert figures(db, By.TURN) == [(2, 1_000)]


def test_wins_over_computers_alone_are_ranked_apart(db):
    finish(db, [1, COMPUTER], NOON)
    assert page(db).query.against is Against.COMPUTERS
    finish(db, [2, 1, COMPUTER], NOON)

    assert figures(db) == [(2, 1), (1, 0)]
    assert figures(db, against=Against.COMPUTERS) == [(1, 1)]
    assert figures(db, By.FASTEST) == [(2, 1)]


def test_a_win_rate_takes_ten_games(db):
    games = [finish(db, [1, 2] if number < 7 else [2, 1], NOON + number) for number in range(10)]
    assert [(line.user_id, line.score) for line in page(db, By.RATE).lines] == [(1, 0.7), (2, 0.3)]

    void(db, games[0])

    assert page(db, By.RATE).lines == []
    assert (page(db, By.RATE).own.rank, page(db, By.RATE).own.games) == (None, 9)


def test_equal_scores_share_a_rank_across_pages(db):
    for user in range(1, 13):
        finish(db, [user, 99], NOON)

    assert [line.rank for line in page(db, page=1).lines] == [1, 1, 13]
    assert page(db, user=12).own.rank == 1
    assert page(db, page=50).query.page == 1


def test_records_are_compared_only_under_the_same_scoring_and_target(db):
    finish(db, [2, 3], NOON, rules=replace(SPRINT, scoring=Scoring(three_ones=2_000)))
    finish(db, [1, 3], NOON)
    finish(db, [4, 3], NOON, [BANK_1000, FARKLE, BANK_1000], replace(SPRINT, target=2_000))

    assert figures(db, By.TURN) == [(1, 1_000), (4, 1_000)]
    classic, custom = page(db, By.TURN).divisions
    assert (classic, figures(db, By.TURN, division=custom)) == ("classic", [(2, 2_000)])
    assert figures(db, By.FASTEST, division="classic-1000") == [(1, 1)]
    assert figures(db, By.FASTEST, division="classic-2000") == [(4, 2)]


def test_a_voided_record_falls_back_to_the_next_best(db):
    finish(db, [1, 2], NOON, [BANK_100, FARKLE, BANK_1000])
    void(db, finish(db, [1, 2], NOON + 1, ["roll > 444444, bank 444444"]))

    assert figures(db, By.TURN) == [(1, 1_000)]
    assert figures(db, By.FASTEST) == [(1, 2)]


def test_only_games_between_people_with_hints_off_are_rated(db):
    finish(db, [1, COMPUTER], NOON)
    finish(db, [1, 2], NOON, hints=True)

    assert figures(db, By.RATING) == []


def test_computers_are_left_out_of_a_rating(db):
    finish(db, [1, 2, COMPUTER], NOON, [BANK_100, FARKLE, BANK_1000])

    assert figures(db, By.RATING) == [(1, 1_020), (2, 980)]


@pytest.mark.parametrize("giving_up", ["resign 0", f"{FARKLE}, timeout, {FARKLE}, timeout"])
def test_giving_up_while_ahead_is_a_loss(db, giving_up):
    finish(db, [1, 2], NOON, [BANK_100, giving_up])

    assert figures(db, By.RATING) == [(2, 1_020), (1, 980)]


def test_a_draw_moves_ratings_together(db):
    draw = {"turns": [BANK_1000, BANK_1000], "rules": Rules(target=1_000)}
    assert ratings(finish(db, [1, 2], NOON, **draw)) == [(1_000, 0)] * 2
    finish(db, [1, 2], NOON + 1)

    assert ratings(finish(db, [1, 2], NOON + 2, **draw)) == [(1_018, -1), (982, 1)]


def test_two_friends_playing_all_night_cannot_farm_the_top_spot(db):
    finish(db, [3, 4], NOON)
    finish(db, [3, 5], NOON + 1)

    night = [finish(db, [1, 2], NOON + 600 * number) for number in range(1, 60)]

    assert figures(db, By.RATING)[:2] == [(3, 1_038), (1, 1_054)]
    assert ratings(night[-1])[0] == (1_054, None)
    assert ratings(finish(db, [1, 2], NOON + DAY))[0] == (1_069, 15)


def test_a_newcomer_at_the_table_does_not_make_a_worn_out_pairing_count(db):
    for number in range(3):
        finish(db, [1, 2], NOON + number)
        finish(db, [4, 5], NOON + number)

    with_friend = finish(db, [1, 2, 3], NOON + 9)

    assert ratings(with_friend)[0] == ratings(finish(db, [4, 6], NOON + 9))[0]


def test_an_achievement_is_announced_once(db):
    played = (finish(db, [1, 2], NOON + n) for n in range(25))
    awards = [[each.name for award in match.highlights.awards for each in earned(award.feats)] for match in played]

    assert {n + 1: texts for n, texts in enumerate(awards) if texts} == {
        1: ["Off the mark"],
        3: ["Hat trick"],
        7: ["Unstoppable"],
        25: ["Regular"] * 2,
    }


def test_voiding_a_loss_joins_the_streaks_around_it(db):
    played = [finish(db, order, NOON + n) for n, order in enumerate([[1, 2], [1, 2], [2, 1], [1, 2]])]
    assert profiles.load(db, 1, 1, 2, NOON).career.people.best_streak == 2

    void(db, played[2])

    profile = profiles.load(db, 1, 1, 2, NOON)
    assert (profile.career.people.streak, profile.head_to_head) == (3, ("Person 2", 3, 0, 0, ""))


@pytest.mark.parametrize(
    ("time_zone", "ended", "now", "periods"),
    [
        ("UTC", "2026-03-08T23:59Z", "2026-03-09T00:01Z", ["month"]),
        ("Asia/Tokyo", "2026-03-08T23:59Z", "2026-03-09T00:01Z", ["week", "month"]),
        ("America/New_York", "2026-03-09T03:59Z", "2026-03-09T04:01Z", ["month"]),  # The day that clocks went forward.
        ("UTC", "2026-12-31T23:00Z", "2027-01-01T01:00Z", ["week"]),
        ("UTC", "2025-03-11T12:00Z", "2026-03-11T12:00Z", []),
    ],
)
def test_weeks_and_months_go_by_the_servers_time_zone(db, time_zone, ended, now, periods):
    servers.save(db, 1, servers.ServerSettings(time_zone=time_zone))
    finish(db, [1, 2], datetime.fromisoformat(ended).timestamp())

    now = datetime.fromisoformat(now).timestamp()
    assert [period for period in ("week", "month") if figures(db, period=period, now=now)] == periods


def test_a_new_season_starts_afresh_and_the_old_one_stays(db):
    finish(db, [1, 2], NOON)
    seasons.begin(db, 1, 2, NOON - HOUR)  # The clock was set back.
    assert figures(db) == figures(db, By.RATING, period="week") == []

    assert ratings(finish(db, [2, 1], NOON + 1))[0] == (1_020, 20)

    assert figures(db, By.RATING) == figures(db, By.RATING, period="week") == [(2, 1_020), (1, 980)]
    assert figures(db, By.RATING, period="1") == [(1, 1_020), (2, 980)]
    assert figures(db, By.RATING, period="all") == [(2, 1_001), (1, 999)]
    with pytest.raises(Refused, match="NO_SUCH_SEASON"):
        page(db, period="3")


def test_a_person_can_have_their_figures_from_every_server(db):
    finish(db, [1, 2], NOON)
    finish(db, [2, 1], NOON, guild_id=7)

    exported = json.loads(json.dumps(results.export_user(db, 1)))

    assert {server: (held["rating"], held["games"][0]["place"]) for server, held in exported.items()} == {
        "1": (1_020, 1),
        "7": (980, 2),
    }
    assert "Person 2" not in str(exported)
    assert results.export_user(db, 3) == {}


def test_purging_a_server_leaves_nothing(db):
    finish(db, [1, 2], NOON)
    seasons.begin(db, 1, 2, NOON)
    members.erase(db, 2)
    tables = ["seasons", "erased_seats", "leagues", "members", "entries", "standings", "rivalries", "people"]
    assert all(db.execute(f"SELECT * FROM {table}").fetchall() for table in tables)

    servers.mark_removed(db, 1, NOON)
    while servers.purge_some(db, Shards(), NOON + 31 * 86_400):
        pass

    assert not any(db.execute(f"SELECT * FROM {table}").fetchall() for table in tables)
