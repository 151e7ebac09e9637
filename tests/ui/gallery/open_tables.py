"""An open table's card and announcements."""

from farkle_bot.model import knockout, open_table
from farkle_bot.model.match import Status
from farkle_bot.model.tournament import Cause, Evening, Format, Notice, OpenGame, Phase, Place
from farkle_bot.ui.game.notices import moved
from farkle_bot.ui.tournament import announcements, nights
from farkle_bot.ui.tournament import open_table as words
from farkle_bot.ui.tournament.screens import tournament_card
from tests.ui.gallery.props import CONTEXT, MANY, match_in
from tests.ui.states import BIG_ID, signed_up


def open_table_screens(language):
    opened = signed_up([f"{'_Ж' * 15}{key:02}" for key in range(64)], 2).but(language=language, format=Format.TABLE)
    weekly = opened.but(starts_at=MANY, night_id=1, days_apart=7, ping_role=BIG_ID, threads=True)
    begun = open_table.begin(weekly, threads=True, now=1)
    in_threads = begun.but(rounds=(tuple(each.but(game_id=1, thread_id=BIG_ID) for each in begun.rounds[0]),))
    open_games = tuple(OpenGame(BIG_ID, each.players, bool(place.table)) for place, each in begun.undecided())
    tally = Evening(was_played=True, games=MANY, wins=tuple((number, MANY) for number in range(64)))
    playing = in_threads.but(evening=tally.but(open_games=open_games))
    held_up = open_table.begin(opened, threads=False, now=1).but(waits_for=Status.PLAYING)
    ended = [
        playing.but(phase=Phase.FINISHED),
        begun.but(phase=Phase.FINISHED, paused_its_night=True),
        *(knockout.cancel(weekly, cause) for cause in (Cause.ORGANISER, Cause.CHANNEL_BUSY)),
    ]
    between_games = in_threads.but(evening=tally.but(ends_at=MANY))
    states = [opened, weekly, weekly.but(entrants=(), days_apart=1), begun, held_up, playing, between_games, *ended]
    yield from (tournament_card(each, CONTEXT.now, nameless=nameless) for each in states for nameless in (False, True))

    alone = open_table.begin(opened.but(entrants=opened.entrants[:1]), threads=True, now=1)
    told = [words.call(playing, Place(0, 0)), words.call(alone, Place(0, 0)), *map(words.end, ended)]
    told += [*words.rallies(weekly, Notice.REMINDER), *words.rallies(playing, Notice.GO)]
    told += [*words.rallies(held_up, Notice.WAITING), *words.rallies(held_up, Notice.LEFT_OUT)]
    yield from (each.view for each in told if each)
    yield from (words.calling_off(weekly), words.called_off(), moved(weekly), nights.other_tournaments([weekly]))
    yield from (announcements.sign_up_open(weekly), announcements.thread_name(playing, Place(0, 7)))
    yield words.arrived(None, is_asking=False)
    yield from (words.arrived(match_in(language), is_asking=is_asking) for is_asking in (False, True))
