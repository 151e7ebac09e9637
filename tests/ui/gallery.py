"""Every screen, from fixed states with the longest names and the biggest numbers, in the language being spoken.

The names have no Latin letters, so that any which show are the bot's own. Half of each is escaped, which doubles it.
"""

from dataclasses import replace
from datetime import date, time
from itertools import product
from types import SimpleNamespace

import discord

from farkle_bot.ai.advice import Choice
from farkle_bot.ai.habits import Diagnosis, Findings, Slip
from farkle_bot.ai.levels import Level
from farkle_bot.ai.modelled import unmodelled
from farkle_bot.ai.review import Mistake, Review, SeatReview
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.game import Game, Offer, Seat, Turn
from farkle_bot.engine.moves import Bank, Ending, Piggyback, Roll, TurnEnded
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.record import Verified
from farkle_bot.engine.rules import COMBINATIONS, AllAlike, Rules, Scoring, Times
from farkle_bot.engine.scoring import score
from farkle_bot.league.boards import Against, By, scoring_key
from farkle_bot.league.career import Career, Form, Totals
from farkle_bot.league.ratings import Rating
from farkle_bot.model import knockout, lobby, sprint
from farkle_bot.model import news as habits
from farkle_bot.model.agenda import Feature
from farkle_bot.model.daily import Day, Run, Standing, Streak
from farkle_bot.model.draft import Draft, Saving
from farkle_bot.model.draft import Page as Tab
from farkle_bot.model.drills import Drill
from farkle_bot.model.match import ANONYMOUS, Award, Caveat, Kind, Lesson, Match, Player, Reach, Reason, Status
from farkle_bot.model.nights import MOST_NIGHTS, Night, Repeat
from farkle_bot.model.person import Nudges, Person
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import HOUSE_RULES, ServerSettings, values
from farkle_bot.model.standings import PROVISIONAL, Accuracy, HeadToHead, Line, Page, Profile, Query, Report, Sheet
from farkle_bot.model.timing import Moment
from farkle_bot.model.tournament import Cause, Format, Notice, Outcome, Pairing, Phase, Place
from farkle_bot.model.tournament import Run as SprintRun
from farkle_bot.ui import daily, permissions, privacy, refusals, rulebook
from farkle_bot.ui.coach import drill, hint, reasons, report, review, verify
from farkle_bot.ui.faces import EMOJI_NAMES, Faces
from farkle_bot.ui.game import lobby as lobbies
from farkle_bot.ui.game import news, seats
from farkle_bot.ui.game.look import Look
from farkle_bot.ui.game.screens import draw
from farkle_bot.ui.help import help_card
from farkle_bot.ui.language import say
from farkle_bot.ui.league import leaderboard, profile, seasons, voiding
from farkle_bot.ui.news import choice_card, news_card
from farkle_bot.ui.settings import events, fields, forms, pages, panel
from farkle_bot.ui.tournament import bracket, nights, organising
from farkle_bot.ui.tournament import news as calls
from farkle_bot.ui.tournament.screens import tournament_card
from farkle_bot.ui.welcome import welcome_card
from tests.ai.games import position
from tests.ai.planted import PLANTED
from tests.ui.states import BIG_ID, WORDY, signed_up, stages
from tests.ui.test_reasons import CASES, mistake

MANY = 999_999
NAMES = [f"{'_Ж' * 15}_{letter}" for letter in "БГДЗИЛПФЦЧШ"]
PEOPLE = tuple(Player(BIG_ID - seat, name) for seat, name in enumerate(NAMES[:8]))
HOST = PEOPLE[0]
GENEROUS = replace(WORDY, scoring=Scoring(**{name: limit.high for name, limit in COMBINATIONS.items()}), target=20_000)
ROUNDS = replace(WORDY, rounds=30, opening=5_000)
WORLDLY = GENEROUS.with_values(
    {"dice": 5, "confirm": True, "all_alike_wins": AllAlike.ONES, "final_round": True, "open_final_round": True}
    | dict.fromkeys(("full_house", "four_of_a_kind"), Times(1, plus=5_000))
)
EXACT = replace(PRESETS["cinq mille"], target=20_000)
FACES = Faces({die: discord.PartialEmoji(name=name, id=BIG_ID) for name, die in EMOJI_NAMES.items()})
LOOK = Look(Moment(0, 0), FACES, lambda level, game: None)
APPLICATION = SimpleNamespace(
    id=BIG_ID, privacy_policy_url="", terms_of_service_url="https://example.com", team=None, owner=HOST
)
INTERACTION = SimpleNamespace(
    application_id=BIG_ID,
    channel=None,
    app_permissions=discord.Permissions.none(),
    guild=SimpleNamespace(get_channel=lambda key: key % 2, get_role=lambda key: key % 2),
)


def match_in(language, players=PEOPLE, rules=GENEROUS, **changes):
    match = Match(id=MANY, guild_id=BIG_ID, channel_id=BIG_ID, rules=rules, seed=bytes(32), players=players)
    return match.but(language=language, timer=7 * 86_400 - 1, **changes)


def playing(match, seat=None, **game):
    seat = seat or Seat(score=MANY, opened=True, turns=29, farkles=2)
    begun = Game(match.rules, tuple(replace(seat, computer=bool(each.level)) for each in match.players), 0)
    return match.but(status=Status.PLAYING, game=replace(begun, **game), thrown=True)


def ended(match, winners=(0,), **changes):
    return match.but(status=Status.FINISHED, game=replace(match.game, winners=winners), **changes)


def computers(language):
    match = match_in(language, PEOPLE[:4])
    for level in Level:
        match = lobby.add_computer(match, level)
    return match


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


def coach_screens(language):
    roll, keep = Turn((1, 1, 1, 5, 5, 5), 1, MANY), (1, 1, 1, 5, 5, 5)
    moves = (Roll(keep), Bank(keep), Piggyback(), Roll())
    choices = [Choice(move, MANY, 6, worth) for move, worth in zip(moves, (1, 0.9, 0.01, -MANY), strict=True)]
    for players, rules in ((PEOPLE, ROUNDS), (PEOPLE[:2], CLASSIC), ((HOST,), CLASSIC), ((HOST,), Rules(rounds=9))):
        players = (*players[:-1], players[-1].but(hinted=True))
        match = playing(match_in(language, players, rules), turn=roll).but(stood_in=(0,) * (len(players) > 2))
        yield hint.hint_card(match.game, choices, keep, FACES)
        ends = (1, 0, 0.5, *[0] * 5)[: len(players)]
        seated = tuple(SeatReview(0.125, end, -0.999, 0.9, -0.9, 0.9, 999 * (end != 0.5), 999 * end) for end in ends)
        early = replace(match.game, turn=Turn(keep, 1))
        mistakes = tuple(Mistake(game, choices[1], choices[0]) for game in (match.game, match.game, early))
        found = Review(seated, ((999, ends),), mistakes, len(players) == 1, tuple(unmodelled(rules, len(players))))
        for reader in (0, None):
            yield review.review_card(ended(match, late=(7,) * (len(players) > 2)), found, FACES, reader)
            yield review.review_card(ended(match, thrown=False), replace(found, mistakes=()), FACES, reader)
        yield from (drill.answer_card(Mistake(match.game, each, choices[0]), FACES) for each in choices)
        for step, tries in ((None, 0), (1, 0), (1, MANY)):
            yield drill.drill_board(Drill(MANY, step, match.game, {}, (0, 1, 2), MANY, tries), HOST, FACES)
    yield from (verify.record_card(match.but(anchor=BIG_ID), each) for each in (Verified("", 0, 0, MANY, early), "?"))
    yield from (verify.method_card(""), say(hint.SOLVING))


def lesson_screens(language):
    yield from (reasons.why(mistake(game, move)) for game, move, _ in CASES)
    bank, less = Choice(Bank((1, 5)), 150, 0, 0), Choice(Bank((1,)), 100, 0, 1)
    for rules, score_ in ((CLASSIC, 9_850), (CLASSIC, 0), (Rules(piggyback=True), 0), (EXACT, 0)):
        yield reasons.why(Mistake(position("152", 0, (score_, 0), rules), bank, less))
    yield reasons.why(Mistake(position("152"), Choice(Roll((1,)), 100, 2, 0), Choice(Roll((1, 5)), 100, 1, 1)))
    yield drill.none_left()
    lone = SimpleNamespace(log=SimpleNamespace(seats=1))
    flawless = Findings(MANY, (), {}, True)
    games = [(lone, flawless), (lone, replace(flawless, slips=(Slip(0, 1, ()),)))] * 10
    yield from (report.report_card(Report(games[:count], 19, None)) for count in (0, 1, 20))
    for _, habit in PLANTED.values():
        yield report.report_card(Report(games, 0, Diagnosis(habit, MANY, MANY, 2)))


def reference_screens(language):
    odd = Rules(Scoring(single_one=50, single_five=100), piggyback=True)
    for rules in (GENEROUS, ROUNDS, WORLDLY, odd, *PRESETS.values()):
        yield from (rulebook.rules_card(rules), rulebook.scoring_card(rules, score(rules.scoring, (1, 1, 1, 5))))
        yield rulebook.odds_card(rules, dict.fromkeys(range(1, 6), MANY) | {6: None})
    rolls = (
        "1",
        "11",
        "111",
        "1111",
        "11111",
        "111111",
        "123456",
        "12345",
        "23456",
        "223344",
        "222233",
        "222333",
        "12",
        "2",
    )
    for rules, dice in product(
        (*PRESETS.values(), WORLDLY),
        (*rolls, "223346", "111555", "22233"),
    ):
        yield rulebook.score_card(rules, tuple(map(int, dice)), FACES)
    published = SimpleNamespace(**vars(APPLICATION) | {"privacy_policy_url": "https://example.com"})
    yield from (
        help_card(APPLICATION, lacks_the_bot=True),
        privacy.overview(published, True),
        privacy.confirmation(365),
    )
    yield from (privacy.download(b"", "0")[0], privacy.erased(MANY))


def refusal_screens(language):
    facts = {
        "channels": [BIG_ID] * 25,
        "link": match_in(language),
        "name": NAMES[0],
        "permissions": [name for name, wanted in permissions.WITH_THREADS if wanted and "send" in name],
        "reason": Reason.NO_ACCESS,
        "rules": GENEROUS,
        "early": "08:00",
        "late": "20:00",
        "moment": MANY,
        "powers": [name for name, _ in discord.Permissions.elevated()][:20],
        "role": BIG_ID,
        "zone": "Etc/GMT-14",
    }
    facts["permissions"] += ["manage_guild", "manage_messages"]
    numbers = dict.fromkeys(("asked", "bot", "channel", "game", "invite", "n", "players", "season", "until"), MANY)
    yield from (refusals.explain(Refused(why, **facts, **numbers)) for why in Why)
    yield from map(
        say,
        (
            refusals.ANSWER_FOLLOWS,
            refusals.BOARD_FOLLOWS,
            refusals.STILL_OPEN,
            refusals.BOT_FAILED,
            refusals.DISCORD_FAILED,
        ),
    )
    allowed = SimpleNamespace(**vars(INTERACTION) | {"app_permissions": discord.Permissions.all()})
    yield from map(permissions.pause_explanation, (INTERACTION, allowed))
    try:
        leaderboard.read_query("")
    except BadInput as unknown:
        yield refusals.explain(unknown)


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
        replace(full, run=ended(match, id=runs[0].game_id)),
    ]
    yield from (daily.day_card(each, is_moderator=True) for each in states)
    yield from (daily.shared(each, runs[0]) for each in (full, closed))


def league_screens(language):
    lines = [Line(MANY, key, name, PROVISIONAL + 9_999, MANY, MANY, MANY) for key, name in enumerate(NAMES)]
    divisions = [f"{key:014}-20000" for key in range(14)]
    divisions += dict.fromkeys(f"{scoring_key(rules.scoring)}-20000" for rules in PRESETS.values())
    full = Page(Query(), lines[:10], lines[10], MANY, divisions, GENEROUS.scoring, 9_999, (1, 2), "Etc/UTC", True)
    for by, against in product(By, Against):
        page = replace(full, query=Query(by, "9998", against, divisions[0]))
        yield from (
            leaderboard.leaderboard(each, BIG_ID) for each in (page, replace(page, lines=[], own=None, span=(1, None)))
        )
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
    yield seasons.export(page, Sheet([], divisions[0], divisions[-1]), b"")[0]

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
    )
    yield profile.profile_card(HOST, record, Accuracy(5, 5, MANY, MANY, 5))
    yield profile.profile_card(HOST, replace(record, standing=None), Accuracy(unsolved=1))
    yield profile.profile_card(HOST, record, Accuracy(), in_a_server=False)
    yield profile.achievements_card(2**8 - 1)

    match = ended(playing(match_in(language)))
    yield from (
        each(HOST, state)
        for each in (voiding.voided, voiding.restored)
        for state in (match, match.but(kind=Kind.DAILY), match.but(kind=Kind.SPRINT, tournament_id=1))
    )
    for off in (False, True):
        person = Person(BIG_ID, NAMES[1], "", off)
        yield from (
            voiding.member_card(person, [(date(2026, 9, 30), MANY - each) for each in range(7 * off)]),
            voiding.off_boards(HOST, person),
        )


def settings_screens(language):
    usual, channels = ServerSettings(), tuple(range(BIG_ID - 25, BIG_ID))
    switches = dict.fromkeys(("locked", "hints", "threads"), True)
    other = ServerSettings(
        rules=replace(GENEROUS, rounds=30),
        timer=7 * 86_400 - 1,
        time_zone="Etc/GMT-14",
        channels=channels,
        language="pt-BR",
        news_channel=BIG_ID,
        ping_role=BIG_ID,
        champion_role=BIG_ID,
        **switches,
    )
    third = other.but(rules=replace(WORLDLY, exact_finish=True), channels=(*channels[3:], 1, 2, 3), timer=60)

    def shown(draft, news="", unplayable=""):
        return panel.panel_card(INTERACTION, MANY, draft, 0, unplayable=unplayable, news=news)

    for tab in Tab:
        yield shown(Draft(usual, usual, tab))
        yield shown(
            Draft(usual, other, tab), panel.dropped_news({name: values(other)[name] for name in HOUSE_RULES}), "?"
        )
        yield from (shown(Draft(other, wanted, tab, overtaken=usual)) for wanted in (other, third))
        for key, form in forms.FORMS.items():
            for typed in ("99999", "Москва", "0.01s", "ams"):
                _, mistakes = fields.read_form(dict.fromkeys(form.fields, typed))
                yield from (shown(draft := Draft(usual, other, tab, mistakes)), forms.form(MANY, draft, key, BIG_ID))
    draft = Draft(usual, other, mistakes=fields.read_form({"target": "?"})[1])
    savings = [Saving(draft, Draft(each, each), done) for each, done in ((other, True), (usual, True), (other, False))]
    yield from (shown(each.after, panel.saving_news(each)) for each in (*savings, Saving(draft, draft, False)))
    lost = Refused(Why.ROLE_TOO_POWERFUL, role=BIG_ID, powers=[name for name, _ in discord.Permissions.elevated()][:20])
    yield shown(Draft(other, other), events.switched_off_news(dict.fromkeys(Feature, lost)))
    yield from (panel.kept_news({"target": 20_000}), pages.overview(other), pages.overview(usual))


def tournament_screens(language):
    for players, size in ((1, 2), (5, 2), (64, 2), (13, 4)):
        opened = signed_up([f"{'_Ж' * 15}{key:02}" for key in range(players)], size).but(language=language)
        opened = opened.but(settings_changed=True, threads=size == 4)
        for each in stages(opened) if players > 1 else [opened]:
            yield from (tournament_card(each, LOOK.now), organising.controls(each))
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
    yield from (tournament_card(each, LOOK.now, nameless=True) for each in states)
    told = [*map(calls.end, states), *(calls.outcome(mixed, each) for each in outcomes), calls.call(mixed, Place(0, 6))]
    yield from (each.view for each in told if each)
    yield from (calls.thread_name(mixed, Place(0, 6)), organising.removed(mixed, NAMES[0], 0))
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
    yield from (tournament_card(each, LOOK.now, reader_id=reader) for each in states for reader in (0, BIG_ID - 199))
    yield from (organising.controls(running), calls.sign_up_open(opened), calls.end(over).view)
    yield from (each.view for notice in (Notice.REMINDER, Notice.GO) for each in calls.rallies(running, notice))


def habit_screens(language):
    people = [habits.Item(name, "", MANY, place) for place, name in enumerate(NAMES, 1)]
    week = habits.Week(day := date(2026, 9, 30), people[:5], *people[-3:])
    edition = habits.News(day, language, MANY, MANY, people[:3], MANY, people, 9_999, week, people[0])
    yield from (welcome_card(), news_card(edition), news_card(edition, nameless=True), *map(choice_card, (False, True)))
    night = Night(
        guild_id=1,
        channel_id=BIG_ID,
        repeat=Repeat.WEEKLY,
        format=Format.KNOCKOUT,
        rules=None,
        language=language,
        first_on=date(1970, 1, 1),
        at=time(20),
    )
    listed = [night.but(id=MANY - key, paused=True) for key in range(MOST_NIGHTS)]
    yield from (nights.announcement(night, now, "UTC") for now in (0, 86_400))
    for some in (listed, [night.but(repeat=Repeat.DAILY, format=Format.SPRINT)], []):
        yield nights.nights_card(some, {}, 0, "UTC", is_admin=True)


ROOMS = (lobby_screens, game_screens, coach_screens, lesson_screens, reference_screens, refusal_screens)
ROOMS += (daily_screens, league_screens, settings_screens, tournament_screens, sprint_screens, habit_screens)
