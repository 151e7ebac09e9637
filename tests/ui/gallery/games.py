"""Lobbies, boards and results."""

from dataclasses import replace
from itertools import product

from farkle_bot.ai.levels import Level
from farkle_bot.engine.game import Offer, Seat, Turn
from farkle_bot.engine.moves import Ending, TurnEnded
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.model import lobby
from farkle_bot.model.match import ANONYMOUS, Award, Caveat, Kind, Lesson, Player, Reach, Reason, Status
from farkle_bot.model.person import Nudges
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.game import lobby as lobbies
from farkle_bot.ui.game import news, seats
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.game.screens import draw
from farkle_bot.ui.language import say
from farkle_bot.ui.league import leaderboard
from tests.ui.gallery.props import (
    EXACT,
    HOST,
    LOOK,
    MANY,
    NAMES,
    PEOPLE,
    ROUNDS,
    WORLDLY,
    computers,
    ended,
    match_in,
    playing,
)
from tests.ui.states import BIG_ID, WORDY


def lobby_screens(language):
    full, invited = match_in(language, rules_changed=True, settings_changed=True), tuple(range(BIG_ID - 7, BIG_ID))
    alone = full.but(players=(HOST,), rules=CLASSIC, timer=0)
    states = [
        full,
        alone,
        full.but(players=PEOPLE[:2]),
        computers(language),
        lobby.add_guest(alone, NAMES[1]),
        lobby.hide(alone),
    ]
    states += [
        alone.but(invited=invited),
        alone.but(invited=invited, by_invitation=True),
        lobby.add_computer(alone, Level.HARD),
    ]
    yield from (draw(each, LOOK) for each in states)
    yield from map(say, (*lobbies.PACES.values(), *leaderboard.PERIODS.values()))  # The commands' choices.
    yield from (lobbies.guest_form(full, BIG_ID), lobbies.rules_form(full, BIG_ID), lobbies.rules_form(alone, BIG_ID))


def boards(language):
    yield playing(match_in(language, rules=EXACT), Seat(), previous=TurnEnded(0, Ending.FARKLE, (6, 6, 6), lost=MANY))
    match, rolled = match_in(language), Turn((1, 1, 1, 1, 5, 5), 1, MANY)
    yield from (playing(match, turn=rolled).but(selection=some) for some in ((), (0,), (0, 1, 2, 3, 4, 5)))
    yield playing(match, turn=Turn((1, 2, 2, 2, 5, 5), 1)).but(selection=(1,), hints=True, stop_votes=tuple(range(7)))
    yield playing(match, Seat(timeouts=1), turn=Turn(offer=Offer(MANY, 5)))
    for opened, rules in product((False, True), (WORDY, ROUNDS)):
        yield playing(match.but(rules=rules), Seat(opened=opened, turns=29), turn=Turn((2, 3, 5), 1))
    for last_turns in ((0,), (0, 1)):
        last = playing(match.but(rules=CLASSIC), turn=Turn((1, 2), 1), last_turns=last_turns)
        yield last.but(game=replace(last.game, seats=(Seat(), *last.game.seats[1:])))
    yield playing(match.but(players=(HOST,)))
    for left, selection in product((100, 150, 19_000), ((), (0, 1), (0, 1, 2))):
        near = Seat(score=20_000 - left, opened=True)
        yield playing(match.but(rules=EXACT), near, turn=Turn((1, 1, 1, 2, 3), 1)).but(selection=selection)
    yield from (
        playing(match.but(rules=WORLDLY), turn=Turn((2, 2, 2), 2, MANY)).but(selection=some) for some in ((), (0, 1, 2))
    )
    yield playing(match.but(players=(HOST,), kind=Kind.SPRINT, rules=ROUNDS, sealed_until=BIG_ID))
    yield from (playing(match).but(lesson=lesson, marks=(7,) * 8) for lesson in Lesson)
    yield playing(match.but(players=(HOST,), kind=Kind.DAILY, rules=ROUNDS, sealed_until=BIG_ID))
    yield playing(computers(language), current=7).but(reach=Reach.TOKENS, away=(1,))
    trail = (((1, 1, 1, 2, 2, 2), (1, 1, 1)),) * 100
    for ending, points, penalty in product(Ending, (0, MANY), (0, 5_000)):
        banked = 0 if ending in (Ending.FARKLE, Ending.RESIGN) else points
        previous = TurnEnded(1, ending, (2, 3) * bool(points), banked=banked, lost=points, penalty=penalty)
        yield playing(computers(language), previous=previous).but(
            trail=trail * bool(points), removed=(1,) * bool(points)
        )
    yield playing(match, Seat(resigned=True), previous=TurnEnded(1, Ending.TIMEOUT)).but(away=(0,))


def results(language):
    match = playing(match_in(language), previous=TurnEnded(0, Ending.BANK, banked=MANY)).but(best_bank=(0, MANY))
    awards = tuple(Award(seat, 9_999, (None, -99, 0)[seat % 3], (2**16 - 1, 1 << 11)[seat == 7]) for seat in range(8))
    yield ended(match, tuple(range(8)), awards=awards, stood_in=tuple(range(8)), late=(6, 7), yet_to_roll=(3, 4, 5))
    yield ended(match, reach=Reach.TOKENS).but(status=Status.VOID)
    yield from (ended(match, winners=()), ended(match, kind=Kind.GUESTS), ended(match, late=tuple(range(1, 8))))
    yield from (ended(match, kind=kind, thrown=False) for kind in (Kind.GAME, Kind.TOURNAMENT))
    for timeouts in (0, 2):
        yield ended(playing(match, Seat(resigned=True, timeouts=timeouts)), removed=(1,))
    alone = playing(match_in(language, (Player(None, ANONYMOUS),))).but(best_bank=(0, MANY))
    yield from (ended(alone), *(ended(alone, kind=kind, sealed_until=BIG_ID) for kind in (Kind.DAILY, Kind.SPRINT)))
    yield from (each.called_off(reason) for reason in Reason for each in (match, match_in(language)))


def game_screens(language):
    yield from (draw(each, LOOK) for each in (*boards(language), *results(language)))
    match = playing(computers(language))
    yield from (draw(match, Look(LOOK.now, Faces(), lambda *_, why=why: why, nameless=True)) for why in Caveat)
    yield from (each(match) for each in (news.moved, news.placeholder, news.in_the_rematch, seats.gone_away))
    yield from (each(match) for each in (seats.come_back, seats.turned_down, seats.let_in))
    yield from (news.your_turn(match, BIG_ID), news.away_offer(match, BIG_ID), news.removed(match, HOST, HOST))
    about = (news.invitation, news.thread_name, news.started_in_thread, news.left, news.stop_card, news.skipped)
    guests = match.but(kind=Kind.GUESTS)
    states = (match, match_in(language), guests.called_off(Reason.AGREED), playing(match, Seat(resigned=True)))
    yield from (each(state.but(invited=(BIG_ID,) * 7), HOST) for each in (*about, seats.asking) for state in states)
    yield from (seats.leaving(each, 0) for each in (match, guests, match.but(away=(0,))))
    yield from (seats.resigned(), seats.seat_on_offer(match, ""))
    own = [match, playing(match, current=1), match_in(language), match_in(language, PEOPLE[1:], invited=(BIG_ID,))]
    own += [
        match.but(kind=Kind.SPRINT, tournament_id=1),
        match.but(kind=Kind.DAILY),
        match.but(reach=Reach.PRIVATE),
        match_in(language, (HOST,)),
    ]
    yield from (seats.own_games(some, BIG_ID, each) for some, each in zip((own, [match] * 99, []), Nudges, strict=True))
