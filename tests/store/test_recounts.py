"""Whatever happens to a long random history, the running figures are those that its games give."""

from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import count, product
from random import Random

import msgspec
import pytest

from benchmarks.history import connect, random_steps, store_game, void
from farkle_bot.ai.levels import Level
from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.rules import Rules
from farkle_bot.league.boards import Against, By
from farkle_bot.model.match import Player
from farkle_bot.model.standings import Query
from farkle_bot.store import games, privacy, servers
from farkle_bot.store.league import entries, leaderboards, members, profiles, recounts, results, seasons
from tests.league.scripts import finish, person
from tests.slow import slow_except

GAMES = 70
USERS = range(777_001, 777_006)
SEASON_ENDS_AFTER = 25
BEGINNING = datetime.fromisoformat("2026-05-30T20:00Z").timestamp()  # The Monday after is the first of June.
NOW = BEGINNING + GAMES * 1_800
RULES = [Rules(target=1_000), replace(PRESETS["modern"], target=1_500, piggyback=True), Rules(rounds=2)]


@cache
def history(seed):
    rng, played = Random(seed), []
    for number in range(GAMES):
        hints, rules = rng.random() < 0.15, rng.choice(RULES)
        players = [Player(user, f"Person {user}", hinted=hints) for user in rng.sample(USERS, rng.randint(1, 4))]
        players += [Player(None, "Computer", Level.MEDIUM)] * rng.randint(0, 1)
        at = BEGINNING + 1_800 * number + rng.choice([0, 0, 1_800, -2_000])  # Some tie, and some come out of order.
        played.append((rules, players, list(random_steps(rules, players, rng, resigning=0.02)), at, hints))
    return played


@pytest.fixture
def server(tmp_path):
    """Makes a database with a history in it. Games `left_out` take their number and are never played."""
    files = (tmp_path / f"{number}.db" for number in count())
    with ExitStack() as opened:

        def make(seed=1, left_out=(), time_zone="UTC", recording=True):
            db, matches = opened.enter_context(closing(connect(next(files)))), []
            servers.save(db, 1, servers.ServerSettings(time_zone=time_zone))
            db.execute("INSERT INTO seasons VALUES (1, 2, ?)", (BEGINNING + SEASON_ENDS_AFTER * 1_800,))
            for number, (rules, players, steps, at, hints) in enumerate(history(seed)):
                matches.append(match := store_game(db, rules, players, steps, at, hints=hints))
                if number in left_out:
                    db.execute("DELETE FROM games WHERE id = ?", (match.id,))
                elif recording:
                    results.record(db, match)
            return db, matches

        yield make


def settle(db):
    while recounts.is_behind(db, 1):
        recounts.catch_up(db, 1)


def rebuild(db):
    db.execute("DELETE FROM leagues")
    assert db.execute("SELECT count(*) FROM standings").fetchone() == (0,)
    settle(db)


def boards(db, kinds=By):
    """Every line that can be looked at."""
    seen = {}
    for by, period, against in product(kinds, ["week", "month", "season", "1", "all"], Against):
        for division in leaderboards.page(db, 1, Query(by, period, against), 0, NOW).divisions or [""]:
            page = leaderboards.page(db, 1, Query(by, period, against, division), 0, NOW)
            seen[by, period, against, division] = sorted(page.lines)
    return seen


def careers(db, users=USERS):
    seen = {}
    for user in users:
        profile = profiles.load(db, 1, user, users[0] if user != users[0] else users[1], NOW)
        career = profile.career
        ratings = [(each.mu, each.sigma, each.games, each.provisional) for each in (career.lifetime, career.seasonal)]
        figures = (career.people, career.computers, career.feats, career.totals, profile.head_to_head)
        seen[user] = (figures, ratings, profile.ratings)
    return seen


def everything(db):
    return boards(db), careers(db)


def test_wins_and_games_add_up(server):
    db, matches = server()
    games, wins = Counter(), Counter()
    for match in matches:
        people = {seat: player.user_id for seat, player in enumerate(match.players) if player.user_id}
        if len(people) > 1:
            games.update(people.values())
            wins.update(user for seat, user in people.items() if match.game.winners == (seat,))

    lines = leaderboards.page(db, 1, Query(period="all"), 0, NOW).lines

    assert {line.user_id: (line.wins, line.games) for line in lines} == {u: (wins[u], games[u]) for u in USERS}


@pytest.mark.parametrize("seed", slow_except([1, 2], 1))
def test_a_rebuild_gives_the_running_figures(server, seed):
    db, _ = server(seed)
    running = everything(db)
    assert sum(map(len, running[0].values())) > 200

    rebuild(db)

    assert everything(db) == running


def test_games_from_before_the_leaderboards_count(server):
    unrecorded, _ = server(recording=False)
    settle(unrecorded)

    assert everything(unrecorded) == everything(server()[0])


@pytest.mark.parametrize("seed", slow_except([1, 2], 1))
def test_voided_games_are_as_if_never_played(server, seed):
    voided = [*Random(seed).sample(range(1, GAMES - 1), 15), GAMES - 1, 0]
    db, matches = server(seed)
    never, _ = server(seed, left_out=voided)
    assert everything(db) != everything(never)

    for number in voided:
        void(db, matches[number])
    for each in (db, never):
        finish(each, USERS[:2], NOW)  # A game ends while the recount is under way.

    unrated = set(By) - {By.RATING}
    assert boards(db, unrated) == boards(never, unrated)
    settle(db)
    assert everything(db) == everything(never)


def test_a_void_counts_a_bounded_number_of_games(server, monkeypatch):
    db, matches = server()
    counted, real = [], recounts.count
    monkeypatch.setattr(recounts, "count", lambda *arguments: counted.append(real(*arguments)))

    void(db, next(match for match in matches if match.is_ranked))

    assert 0 < len(counted) <= recounts.BATCH
    assert leaderboards.page(db, 1, Query(By.RATING), 0, NOW).recounting


@pytest.mark.parametrize("time_zone", slow_except(["Asia/Tokyo", "America/Sao_Paulo"], "Asia/Tokyo"))
def test_a_new_time_zone_moves_this_weeks_and_this_months_games(server, time_zone):
    db, _ = server()
    in_utc = everything(db)

    servers.save(db, 1, msgspec.structs.replace(servers.load(db, 1), time_zone=time_zone))
    settle(db)

    assert in_utc != everything(db) == everything(server(time_zone=time_zone)[0])


def erase(db, user):
    privacy.erase(db, user, 0)


def test_an_erased_person_is_nowhere_and_the_others_figures_hold(server):
    (db, matches), (untouched, same_matches), (gone, *others) = server(), server(), USERS
    assert str(gone) in "".join(db.iterdump())

    erase(db, gone)

    assert str(gone) not in "".join(db.iterdump())
    assert careers(db, others) == careers(untouched, others)
    theirs = next(n for n, match in enumerate(matches) if person(gone) in match.players and match.is_ranked)
    void(db, games.load(db, matches[theirs].id))
    void(untouched, same_matches[theirs])
    settle(untouched)
    for recount in (settle, rebuild):
        recount(db)
        assert careers(db, others) == careers(untouched, others)
        assert {line.user_id for lines in boards(db).values() for line in lines} == set(others)


def test_an_anonymous_seat_is_an_opponent_but_on_no_board(server):
    db, _ = server(left_out=range(GAMES))

    match = finish(db, [1, Player(None, "Anonymous")], NOW)

    assert (match.highlights.awards[0].rating, match.highlights.awards[0].change) == (1_020, 20)
    assert [line.user_id for line in leaderboards.page(db, 1, Query(), 0, NOW).lines] == [1]


def test_someone_who_comes_back_after_erasing_starts_afresh(server):
    db, _ = server()
    erase(db, USERS[0])
    seasons.begin(db, 1, 3, NOW)

    finish(db, USERS[:2], NOW + 3_600)
    rebuild(db)

    assert entries.career_before(db, members.find(db, 1, USERS[0])).people.games == 1
