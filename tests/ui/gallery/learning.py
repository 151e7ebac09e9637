"""The coach, the rulebook and the refusals."""

from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import discord

from farkle_bot.ai.choice import Choice, Mistake
from farkle_bot.ai.habits import Diagnosis, Findings, Slip
from farkle_bot.ai.modelled import unmodelled
from farkle_bot.ai.review import Review, SeatReview
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.game import Turn
from farkle_bot.engine.moves import Bank, Piggyback, Roll
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.engine.record import Verified
from farkle_bot.engine.rules import Rules, Scoring
from farkle_bot.model.drills import Drill
from farkle_bot.model.erasure import OpenPart, Part
from farkle_bot.model.match import Reason
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import Report
from farkle_bot.ui import permissions, policy, privacy, refusals, rulebook
from farkle_bot.ui.coach import drill, hint, reasons, report, review, verify
from farkle_bot.ui.game.more import Page, guide_card
from farkle_bot.ui.guide import rules_card
from farkle_bot.ui.help import commands_card, help_card
from farkle_bot.ui.language import say
from farkle_bot.ui.league import leaderboard
from tests.ai.games import position
from tests.ai.planted import PLANTED
from tests.ui.gallery.props import (
    APPLICATION,
    EXACT,
    FACES,
    GENEROUS,
    HOST,
    INTERACTION,
    MANY,
    NAMES,
    PEOPLE,
    ROUNDS,
    WORLDLY,
    ended,
    match_in,
    playing,
)
from tests.ui.states import BIG_ID
from tests.ui.test_reasons import CASES, mistake


def coach_screens(language):
    roll, keep = Turn((1, 1, 1, 5, 5, 5), 1, MANY), (1, 1, 1, 5, 5, 5)
    moves = (Roll(keep), Bank(keep), Piggyback(), Roll())
    choices = [Choice(move, MANY, 6, worth) for move, worth in zip(moves, (1, 0.9, 0.01, -MANY), strict=True)]
    for players, rules in ((PEOPLE, ROUNDS), (PEOPLE[:2], CLASSIC), ((HOST,), CLASSIC), ((HOST,), Rules(rounds=9))):
        players = (*players[:-1], players[-1].but(hinted=True))
        match = playing(match_in(language, players, rules), turn=roll).with_seating(stood_in=(0,) * (len(players) > 2))
        yield hint.hint_card(match.game, choices, keep, FACES)
        ends = (1, 0, 0.5, *[0] * 5)[: len(players)]
        seated = tuple(SeatReview(0.125, end, -0.999, 0.9, -0.9, 0.9, 999 * (end != 0.5), 999 * end) for end in ends)
        early = replace(match.game, turn=Turn(keep, 1))
        mistakes = tuple(Mistake(game, choices[1], choices[0]) for game in (match.game, match.game, early))
        found = Review(seated, ((999, ends),), mistakes, len(players) == 1, tuple(unmodelled(rules, len(players))))
        for reader in (0, None):
            yield review.review_card(ended(match, late=(7,) * (len(players) > 2)), found, FACES, reader)
            unplayed = replace(found, seats=tuple(replace(each, decisions=0) for each in seated), mistakes=())
            yield review.review_card(ended(match), unplayed, FACES, reader)
            yield review.review_card(ended(match, thrown=False), replace(found, mistakes=()), FACES, reader)
        yield from (drill.answer_card(Mistake(match.game, each, choices[0]), FACES) for each in choices)
        for step, tries in ((None, 0), (1, 0), (1, MANY)):
            posed = Drill(MANY, step, match.game, {}, (0, 1, 2), MANY, tries)
            yield from (drill.drill_board(posed, HOST, FACES), drill.scoring_card(posed, FACES))
    yield from (
        verify.record_card(match.with_dice(anchor=BIG_ID), each) for each in (Verified("", 0, 0, MANY, early), "?")
    )
    yield from (verify.method_card("", match), say(hint.SOLVING))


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
        yield from (rules_card(rules, FACES), *(guide_card(page, rules, FACES) for page in Page))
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
        help_card(APPLICATION),
        help_card(APPLICATION, lacks_the_bot=True),
        commands_card(),
        privacy.overview(published, True),
        policy.policy_card("🎲" * 9_000, 1),
        privacy.confirmation([OpenPart(part, 2**62) for part in Part] * 3),
    )
    yield from (privacy.download(b"", "0")[0], privacy.erased(MANY))


def refusal_screens(language):
    facts = {
        "channels": [BIG_ID] * 25,
        "link": match_in(language),
        "most": 8,
        "name": NAMES[0],
        "names": NAMES[:9],
        "permissions": [name for name, wanted in permissions.INVITED_WITH if wanted and "send" in name],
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
