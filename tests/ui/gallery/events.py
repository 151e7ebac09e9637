"""Tournaments, sprints, nights and the news."""

from datetime import date

from farkle_bot.league.brackets import AUTOMATIC
from farkle_bot.model import knockout, sprint
from farkle_bot.model import news as habits
from farkle_bot.model.match import Status
from farkle_bot.model.nights import MOST_NIGHTS, Repeat, Timetable
from farkle_bot.model.tournament import Cause, Format, Notice, Outcome, Pairing, Phase, Place
from farkle_bot.model.tournament import Run as SprintRun
from farkle_bot.ui.news import choice_card, news_card
from farkle_bot.ui.tournament import announcements, bracket, nights, organising
from farkle_bot.ui.tournament.screens import tournament_card
from farkle_bot.ui.welcome import welcome_card
from tests.ui.gallery.props import (
    CONTEXT,
    MANY,
    NAMES,
    night_in,
)
from tests.ui.states import BIG_ID, signed_up, stages


def tournament_screens(language):
    for players, size in ((1, 2), (5, 2), (64, 2), (64, 8), (8, AUTOMATIC), (13, 4)):
        opened = signed_up([f"{'_Ж' * 15}{key:02}" for key in range(players)], size).but(language=language)
        opened = opened.but(settings_changed=True, threads=size == 4)
        for each in stages(opened) if players > 1 else [opened]:
            yield from (tournament_card(each, CONTEXT.now), organising.controls(each))
        yield from (bracket.round_card(each, number) for number in range(len(each.rounds)))
    outcomes = [
        Pairing(players=(0, 1), outcome=outcome, winner=0) for outcome in Outcome if outcome is not Outcome.NO_SHOW
    ]
    outcomes += [
        Pairing(players=(0, 1), outcome=Outcome.NO_SHOW),
        Pairing(players=(0, 1, 2, 3)),
        Pairing(players=(0, 1), game_id=1),
    ]
    mixed = opened.but(phase=Phase.PLAYING, rounds=(tuple(outcomes),))
    states = [mixed.but(waits_for=each) for each in (Status.LOBBY, Status.PLAYING)]
    states += [mixed.but(phase=Phase.CANCELLED, cause=cause) for cause in Cause]
    states += [mixed.but(phase=Phase.FINISHED, champion=champion) for champion in (None, 0)]
    for last in (
        outcomes[0].but(void=True),
        outcomes[0].but(unplayed=True),
        Pairing(players=(0, 1), outcome=Outcome.NO_SHOW),
    ):
        states.append(mixed.but(phase=Phase.FINISHED, rounds=((last,),), corrections=1))
    yield from (tournament_card(each, CONTEXT.now, nameless=True) for each in states)
    told = [
        *map(announcements.end, states),
        *(announcements.outcome(mixed, each) for each in outcomes),
        announcements.call(mixed, Place(0, 6)),
    ]
    yield from (each.view for each in told if each)
    yield from (announcements.thread_name(mixed, Place(0, 6)), organising.removed(mixed, NAMES[0], 0))
    yield from (
        organising.cancellation(mixed),
        organising.withdrawal(mixed),
        organising.withdrawn(),
        organising.cancelled(),
    )


def sprint_screens(language):
    opened = signed_up([f"{'_Ж' * 14}{key:03}" for key in range(200)], 2).but(language=language, format=Format.SPRINT)
    opened = opened.but(starts_at=MANY, night_id=1, ping_role=BIG_ID, settings_changed=True)
    running = sprint.begin(opened, 0).but(runs=tuple(SprintRun(key, key, True, MANY, 5) for key in range(200)))
    over = running.but(phase=Phase.FINISHED, champion=0, paused_its_night=True)
    states = (opened, running, over, over.but(champion=None), knockout.cancel(running, Cause.TOO_FEW))
    yield from (tournament_card(each, CONTEXT.now, reader_id=reader) for each in states for reader in (0, BIG_ID - 199))
    yield nights.other_tournaments([running, *[opened] * 20])
    yield from (organising.controls(running), announcements.sign_up_open(opened), announcements.end(over).view)
    yield from (each.view for notice in (Notice.REMINDER, Notice.GO) for each in announcements.rallies(running, notice))


def habit_screens(language):
    people = [habits.Mention(name, "", MANY, place) for place, name in enumerate(NAMES, 1)]
    titles = [habits.Title(each, kind) for each in people for kind in Format]
    week = habits.Week(day := date(2026, 9, 30), people, people, people[::-1], people[3:])
    edition = habits.News(day, language, MANY, MANY, people, MANY, people, 9_999, week, titles, MANY)
    yield from (welcome_card(), news_card(edition), news_card(edition, nameless=True), *map(choice_card, (False, True)))
    night = night_in(language)
    listed = [night.but(id=MANY - key, paused=True) for key in range(MOST_NIGHTS)]
    yield from (nights.announcement(night, now) for now in (0, 86_400))
    for some in (listed, [night.but(repeat=Repeat.DAILY, format=Format.SPRINT)], []):
        yield nights.nights_card(Timetable(some, {night.id: MANY}), 0)
