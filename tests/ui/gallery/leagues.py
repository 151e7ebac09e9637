"""The daily run, leaderboards and profiles."""

from dataclasses import replace
from datetime import date
from itertools import product

from farkle_bot.engine.presets import PRESETS
from farkle_bot.league.boards import Against, By, scoring_key
from farkle_bot.league.career import Career, Form, Totals
from farkle_bot.league.ratings import Rating
from farkle_bot.model.daily import Day, Run, Standing, Streak
from farkle_bot.model.match import Kind, Status
from farkle_bot.model.person import Person
from farkle_bot.model.standings import PROVISIONAL, Accuracy, HeadToHead, Lead, Line, Page, Profile, Query, Sheet
from farkle_bot.ui import daily
from farkle_bot.ui.league import leaderboard, profile, seasons, voiding
from tests.ui.gallery.props import (
    GENEROUS,
    HOST,
    MANY,
    NAMES,
    changed,
    ended,
    match_in,
    playing,
)
from tests.ui.states import BIG_ID


def daily_screens(language):
    day, match = Day(BIG_ID, date(2026, 9, 30), BIG_ID, GENEROUS, bytes(32)), playing(match_in(language, (HOST,)))
    runs = tuple(Run(place, MANY + 11 - place, 1, name, MANY, 9, "", place == 1) for place, name in enumerate(NAMES, 1))
    fresh = Standing(day, True, None, Streak(0, 0), 0, (date(2026, 9, 29), date(2026, 11, 30)))
    full = replace(fresh, run=ended(match), streak=Streak(998, 999), finished=MANY, ranking=runs, streaks=(999,) * 10)
    closed = replace(full, is_open=False, best_turns=(MANY,) * 10, own_turns=(0,) * 9)
    states = [fresh, replace(fresh, run=match, finished=MANY), replace(fresh, is_open=False), replace(full, page=1)]
    states += [replace(closed, best=best) for best in (0, MANY, 2 * MANY)]
    states += [
        replace(closed, run=ended(match, id=MANY + 10), off_boards=True),
        replace(full, run=match.but(status=Status.VOID)),
        replace(full, run=ended(match, by_a_judge=True)),
        replace(full, run=ended(match, id=runs[0].game_id)),
        replace(full, run=ended(match, id=runs[0].game_id), ranking=(runs[0], runs[1]._replace(score=0))),
        replace(full, run=ended(match, id=runs[1].game_id), ranking=(runs[0], runs[1]._replace(score=0))),
    ]
    yield from (daily.day_card(each, is_moderator=True) for each in states)
    yield from (daily.shared(each, runs[0]) for each in (full, closed))


def league_screens(language):
    lines = [Line(MANY, key, name, PROVISIONAL + 9_999, MANY, MANY, MANY) for key, name in enumerate(NAMES)]
    divisions = [f"{key:014}-20000" for key in range(14)]
    divisions += dict.fromkeys(f"{scoring_key(rules.scoring)}-20000" for rules in PRESETS.values())
    full = Page(Query(), lines[:10], lines[10], MANY, divisions, GENEROUS.scoring, 9_999, (1, 2), "Etc/UTC", True)
    full = replace(full, lead=Lead(lines[0], lines[1], 1), next_ahead=lines[9])
    for by, against in product(By, Against):
        page = replace(full, query=Query(by, "9998", against, divisions[0]))
        empty = replace(page, lines=[], own=None, lead=None, next_ahead=None)
        states = [page, empty, replace(empty, span=(1, None)), replace(page, own=None)]
        yield from (leaderboard.leaderboard(each, BIG_ID) for each in states)
    leads = [Lead(lines[0], lines[1], 2), Lead(lines[0], lines[1], MANY), Lead(lines[0], None, 1)]
    for lead in (*leads, Lead(lines[0]._replace(wins=0), None, 1)):
        yield leaderboard.leaderboard(replace(full, query=Query(against=Against.PEOPLE), lead=lead), BIG_ID)
    page = replace(full, query=Query(By.RATING, "week", Against.PEOPLE, divisions[0]))
    states = [replace(page, off_boards=True), replace(page, own=lines[0]._replace(rank=None))]
    yield from (
        leaderboard.leaderboard(each, BIG_ID)
        for each in (*states, replace(full, span=(None, 1), query=replace(page.query, period="1")))
    )
    yield from (seasons.season_card(page, True), seasons.season_card(replace(page, span=(None, None)), False))
    yield from (
        seasons.new_season_card(replace(page, query=replace(page.query, period="9998"))),
        seasons.started(9_999),
    )
    yield seasons.export(page, Sheet([], divisions[0], divisions[-1]), {})[0]

    form = Form(*[MANY] * 5)
    career = Career(form, form, 2**16 - 1, Rating(games=1), totals=Totals(*[MANY] * 6))
    record = Profile(
        career,
        9_999,
        lines[0],
        [(0, 9_999), (1, 999)],
        dict.fromkeys(divisions[:3], lines[0]),
        HeadToHead(NAMES[1], MANY, MANY, MANY),
        [],
        True,
        MANY,
        lines[1],
    )
    yield profile.profile_card(HOST, record, Accuracy(5, 5, MANY, MANY, 5))
    for ahead, behind in ((MANY, 0), (0, MANY)):
        rivalry = HeadToHead(NAMES[1], ahead, behind, 0)
        yield profile.profile_card(HOST, replace(record, career=Career(form), head_to_head=rivalry), Accuracy())
    yield profile.profile_card(HOST, replace(record, standing=None), Accuracy(unsolved=1))
    yield profile.profile_card(HOST, record, Accuracy(), in_a_server=False)
    yield from (profile.achievements_card(feats) for feats in (0, 2**8 - 1, 2**16 - 1))

    match = ended(playing(match_in(language)))
    yield from (
        each(HOST, state)
        for each in (voiding.voided, voiding.restored)
        for state in (match, changed(match, kind=Kind.DAILY), changed(match, kind=Kind.SPRINT, tournament_id=1))
    )
    for off in (False, True):
        person = Person(BIG_ID, NAMES[1], "", off)
        yield from (
            voiding.member_card(person, [(date(2026, 9, 30), MANY - each) for each in range(7 * off)]),
            voiding.off_boards(HOST, person),
        )
