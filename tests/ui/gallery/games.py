"""Lobbies, boards and results."""

from dataclasses import replace
from itertools import product

from farkle_bot.ai.levels import Level
from farkle_bot.engine.game import Offer, Seat, Turn
from farkle_bot.engine.moves import Ending, TurnEnded
from farkle_bot.engine.presets import CLASSIC
from farkle_bot.model import channels, lobby, places
from farkle_bot.model.game_commands import GameCommand, WhichGame
from farkle_bot.model.location import Reach
from farkle_bot.model.match import ANONYMOUS, Caveat, Kind, Player, Reason, Status
from farkle_bot.model.match_parts import Award
from farkle_bot.model.person import Nudges
from farkle_bot.model.places import WayIn
from farkle_bot.model.recap import Highlight, Recap
from farkle_bot.model.story import KeptRoll, Movement, PastTurn, SeatChange, Story
from farkle_bot.play.finding import TABLES_LISTED
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.game import lobby as lobbies
from farkle_bot.ui.game import notices, seats, tables
from farkle_bot.ui.game.context import RenderContext
from farkle_bot.ui.game.more import Page, more_card
from farkle_bot.ui.game.screens import draw
from farkle_bot.ui.language import say
from farkle_bot.ui.league import leaderboard
from tests.ui.gallery.props import (
    CONTEXT,
    EXACT,
    FACES,
    HOST,
    MANY,
    NAMES,
    PEOPLE,
    ROUNDS,
    WORLDLY,
    changed,
    computers,
    ended,
    match_in,
    playing,
    with_guests,
)
from tests.ui.states import BIG_ID, WORDY, signed_up


def lobby_screens(language):
    full, invited = match_in(language, rules_changed=True, settings_changed=True), tuple(range(BIG_ID - 7, BIG_ID))
    alone = full.but(players=(HOST,), rules=CLASSIC).with_timer(seconds=0)
    states = [
        full,
        alone,
        full.but(players=PEOPLE[:2]),
        computers(language),
        with_guests(full, 0, 0, 0, 1, 1, 1),
        lobby.add_guests(alone, HOST, NAMES[1:2]).with_seating(invited=invited[1:]),
        lobby.add_guests(alone, HOST, NAMES[1:2]).with_seating(invited=invited[1:]).with_setup(by_invitation=True),
        alone.with_seating(invited=invited[1:]),
        channels.hide(alone),
    ]
    states += [
        alone.with_seating(invited=invited),
        alone.with_seating(invited=invited).with_setup(by_invitation=True),
        lobby.add_computer(alone, Level.HARD),
    ]
    yield from (draw(each, CONTEXT) for each in states)
    yield from map(say, (*lobbies.PACES.values(), *leaderboard.PERIODS.values()))  # The commands' choices.
    yield lobbies.play_with_guests_form(BIG_ID)
    yield from (lobbies.guest_form(full, BIG_ID), lobbies.rules_form(full, BIG_ID), lobbies.rules_form(alone, BIG_ID))


def past_turns():
    """Every way that a turn can end, as a person's and as a computer's."""
    rolls = (KeptRoll((1, 1, 1, 2, 2, 2), (1, 1, 1, 2, 2, 2)),) * 100
    for ending, points, by_computer in product(Ending, (0, MANY), (False, True)):
        banked, roll = 0 if ending is Ending.FARKLE else points, (2, 3, 4, 6, 6) * bool(points)
        ended = TurnEnded(1, ending, roll, banked=banked, lost=points - banked, penalty=5_000, inherited=50)
        if ending is not Ending.RESIGN:
            yield PastTurn(ended, rolls * bool(points), by_computer, True, bool(banked), reopened_final_round=True)
    for roll in ((2, 2, 3, 3, 4, 6), (1, 1, 1), (2, 3)):
        yield PastTurn(TurnEnded(1, Ending.FARKLE, roll))


def longest_story():
    """A person's farkle, seven computers' long turns, and seats that come and go."""
    rolls = (KeptRoll((1, 1, 1, 2, 2, 2), (1, 1, 1, 2, 2, 2)),) * 100
    farkles = (TurnEnded(seat, Ending.FARKLE, (2, 2, 3, 3, 4, 6), lost=MANY, penalty=5_000) for seat in range(8))
    turns = (PastTurn(ended, rolls, by_computer=ended.seat > 0) for ended in farkles)
    return Story((*turns, *(SeatChange(seat, change) for seat, change in enumerate([*Movement, *Movement][:8]))))


def boards(language):
    match, rolled = match_in(language), Turn((1, 1, 1, 1, 5, 5), 1, MANY)
    yield from (playing(match, turn=rolled).but(selection=some) for some in ((), (0,), (0, 1, 2, 3, 4, 5)))
    for kept in (KeptRoll((1, 2), (1,)),), *((KeptRoll((1, 5), (1, 5)),) * times for times in range(1, 5)):
        yield playing(match, turn=Turn((1, 2), 2, MANY, set_aside=(1, 1, 5, 5))).with_highlights(
            story=Story(rolls=kept)
        )
    yield (
        playing(match, turn=Turn((1, 2, 2, 2, 5, 5), 1))
        .but(selection=(1,))
        .with_setup(hints=True)
        .with_seating(stop_votes=tuple(range(7)))
    )
    yield playing(match).but(dice_known=True)
    yield ended(playing(match), dice_known=True)
    yield playing(match, Seat(timeouts=1), turn=Turn(offer=Offer(MANY, 5))).but(thrown=False)
    for opened, rules in product((False, True), (WORDY, ROUNDS)):
        yield playing(match.but(rules=rules), Seat(opened=opened, turns=29), turn=Turn((2, 3, 5), 1))
    for last_turns, roll, total in product(((0,), (0, 1), None), ((), (1, 2)), (0, 2 * MANY)):
        last = playing(match.but(rules=CLASSIC), turn=Turn(roll, 1, total), last_turns=last_turns, turn_number=9)
        yield last.but(game=replace(last.game, seats=(Seat(), Seat(score=MANY + 1), *last.game.seats[2:])))
    yield playing(match.but(players=(HOST,)))
    yield playing(match.but(rules=EXACT), Seat())
    level = playing(match.but(rules=CLASSIC), turn=Turn((1, 2), 1), last_turns=(0,))
    yield level.but(game=replace(level.game, seats=(Seat(score=MANY - 100), *level.game.seats[1:])))
    yield playing(match.but(rules=CLASSIC).with_seating(marks=(7,) * 8)).with_highlights(
        story=Story(longest_story().events[:1])
    )
    for left, selection in product((100, 150, 19_000), ((), (0, 1), (0, 1, 2))):
        near = Seat(score=20_000 - left, opened=True)
        yield playing(match.but(rules=EXACT), near, turn=Turn((1, 1, 1, 2, 3), 1)).but(selection=selection)
    for rules in (WORLDLY, replace(WORLDLY, must_roll_hot_dice=False)):
        yield playing(match.but(rules=rules), turn=Turn((2, 2, 2), 2, MANY))
    for kind in (Kind.DAILY, Kind.SPRINT):
        yield playing(changed(match, players=(HOST,), kind=kind, rules=ROUNDS).with_dice(sealed_until=BIG_ID))
    yield playing(computers(language), current=7).with_location(reach=Reach.TOKENS).with_seating(away=(1,))
    yield playing(match).with_seating(away=(0,))
    for owners in ((0, 1, 2, 3), (0, 0, 0, 0, 0, 0)):
        yield playing(with_guests(match, *owners), current=7, turn=rolled).with_highlights(story=longest_story())
    yield (
        playing(match, last_turns=(0,), turn=rolled)
        .with_highlights(story=longest_story())
        .with_seating(marks=(7,) * 8, stop_votes=(1, 2))
    )
    for turn in past_turns():
        told = playing(computers(language).but(rules=CLASSIC), last_turns=(0,))
        yield told.with_highlights(story=Story((turn,))).with_seating(marks=(7,) * 8)
    yield from newcomers_boards(match.but(rules=CLASSIC).with_seating(marks=(7,) * 8))


def newcomers_boards(match):
    first_roll, kept = Turn((1, 2, 2, 3, 5, 6), 1), Story(rolls=(KeptRoll((1, 2), (1,)),))
    yield from (playing(match, Seat(), turn=turn) for turn in (Turn(), Turn(offer=Offer(MANY, 5)), first_roll))
    yield playing(match, Seat(), turn=Turn((1, 5), 1))
    yield playing(match.but(rules=WORDY), Seat(), turn=first_roll)
    yield from (
        changed(playing(match, Seat(), turn=first_roll), **more) for more in ({"selection": (0,)}, {"story": kept})
    )


def results(language):
    moment = Highlight(0, 999, MANY, (2, 2, 3, 3, 4, 6))
    recap = Recap(moment, False, moment, moment, MANY, (MANY,) * 8)
    match = playing(match_in(language)).with_highlights(story=Story(longest_story().events[:8]), recap=recap)
    awards = tuple(Award(seat, 9_999, (None, -99, 0)[seat % 3], (2**16 - 1, 1 << 11)[seat == 7]) for seat in range(8))
    yield ended(match, tuple(range(8)), awards=awards, stood_in=tuple(range(8)), late=(6, 7), yet_to_roll=(3, 4, 5))
    yield ended(match, reach=Reach.TOKENS).but(status=Status.VOID)
    yield from (ended(match, winners=()), ended(with_guests(match, 0)), ended(match, late=tuple(range(1, 8))))
    yield from (ended(match, kind=kind, thrown=False) for kind in (Kind.GAME, Kind.TOURNAMENT))
    ahead = replace(match.game, seats=(Seat(score=2 * MANY), *match.game.seats[1:]))
    yield ended(match.but(game=ahead).with_highlights(recap=Recap(led_throughout=True)))
    alone = playing(match_in(language, (Player(None, ANONYMOUS),))).with_highlights(recap=recap)
    yield from (ended(alone), *(ended(alone, kind=kind, sealed_until=BIG_ID) for kind in (Kind.DAILY, Kind.SPRINT)))
    yield from (each.called_off(reason) for reason in Reason for each in (match, match_in(language)))


def game_screens(language):
    yield from (draw(each, CONTEXT, with_picture=True) for each in (*boards(language), *results(language)))
    match = playing(computers(language))
    yield from (
        draw(match, RenderContext(CONTEXT.now, Faces(), lambda *_, why=why: why, nameless=True)) for why in Caveat
    )
    yield from (each(match) for each in (notices.moved, notices.placeholder, notices.in_the_rematch, seats.gone_away))
    yield from (each(match) for each in (seats.come_back, seats.turned_down))
    yield from (notices.your_turn(match, BIG_ID), notices.away_offer(match, BIG_ID), notices.removed(match, HOST, HOST))
    about = (notices.invitation, notices.thread_name, notices.started_in_thread, notices.stop_card)
    guests = playing(with_guests(match_in(language), 0), current=7)
    yield notices.your_turn(guests, BIG_ID)
    states = (match, match_in(language), guests.called_off(Reason.AGREED), playing(match, Seat(resigned=True)))
    yield from (
        each(state.with_seating(invited=(BIG_ID,) * 7), HOST) for each in (*about, seats.asking) for state in states
    )
    yield from (seats.leaving(each, BIG_ID) for each in (match, guests))
    yield from (seats.left(), seats.stopped_alone())
    yield notices.moved(signed_up(NAMES, 2).but(language=language))
    rolled = playing(computers(language), turn=Turn((1, 1, 1, 1, 5, 5), 1))
    for page, each in product(Page, (rolled, rolled.with_seating(away=(0,)), match_in(language, rules=WORLDLY))):
        yield more_card(page, each, HOST.user_id, FACES)
    own = [match, playing(match, current=1), match_in(language), match_in(language, PEOPLE[1:], invited=(BIG_ID,))]
    own += [
        changed(match, kind=Kind.SPRINT, tournament_id=1),
        changed(match, kind=Kind.DAILY),
        match.with_location(reach=Reach.PRIVATE),
        match_in(language, (HOST,)),
    ]
    others = [(match, way_in) for way_in in WayIn] * 3
    for some, each in zip((own, [match] * 99, []), Nudges, strict=True):
        yield tables.games_card(some, others[:TABLES_LISTED], BIG_ID, each)
    yield from (tables.ways_to_play(match, way_in, "") for way_in in WayIn)
    private = places.crowded_out(match)
    choices = [private, match_in(language), *[playing(match_in(language))] * 20]
    yield from (tables.which_game(WhichGame(command, unique(choices), BIG_ID)) for command in GameCommand)
    yield from (notices.moved(private), notices.why_private(private), draw(ended(private), CONTEXT))
    yield from (notices.in_the_lobby(match), notices.removed(match_in(language), HOST, HOST), tables.chosen(BIG_ID))


def unique(matches):
    return [match.but(id=BIG_ID - number) for number, match in enumerate(matches)]
