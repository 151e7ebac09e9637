"""Standing game nights: the word that one is set, the list, and a channel's other tournaments."""

from babel.dates import format_date, format_time
from discord import ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.nights import Night, Repeat, Timetable
from farkle_bot.model.tournament import Phase, Tournament
from farkle_bot.ui.language import locale, say
from farkle_bot.ui.parts import GREY, PURPLE, button, card, row
from farkle_bot.ui.text import appointment, board_link, capital, countdown, dotted, lines
from farkle_bot.ui.tournament.common import FORMATS, tournament_number

REPEATS = {Repeat.DAILY: Phrase("daily"), Repeat.WEEKLY: Phrase("weekly")}
_MOST_LINKED = 15


def announcement(night: Night, now: float) -> ui.LayoutView:
    start = night.next_start(now)
    return card(
        lines(
            "### " + say("🗓️ A standing game night"),
            about(night, start.timestamp()),
            say("Sign-up opens {soon}.", soon=countdown(night.opens_at(start))),
        ),
        row(button(say("Game nights"), "nights")),
        colour=PURPLE,
    )


def nights_card(timetable: Timetable, now: float) -> ui.LayoutView:
    """List the nights for someone who may not change them."""
    return card(
        "### " + say("Game nights"),
        *(about(night, timetable.next_start(night, now)) for night in timetable.nights),
        "" if timetable.nights else say("This server has none."),
        "-# " + say("Someone with Manage Server can add one: `/farkle settings`, **Game nights**, **Add**."),
        colour=GREY,
    )


def other_tournaments(others: list[Tournament]) -> ui.LayoutView:
    """Return links to the tournaments that share a channel with the one that was just posted again."""

    def line(tournament: Tournament) -> str:
        link = f"[{tournament_number(tournament)}](<{board_link(tournament)}>)"
        start = tournament.starts_at if tournament.phase is Phase.SIGN_UP else None
        return "- " + dotted(link, say(FORMATS[tournament.format]), appointment(start) if start else "")

    return card(lines(say("Also in this channel:"), *map(line, others[:_MOST_LINKED])), colour=GREY)


def about(night: Night, start: float) -> str:
    return lines(night_name(night), say("⏸️ Paused") if night.paused else say("Next: {when}", when=appointment(start)))


def night_name(night: Night) -> str:
    weekday = format_date(night.first_on, "cccc", locale()) if night.repeat is Repeat.WEEKLY else ""
    when = dotted(capital(say(REPEATS[night.repeat])), weekday, format_time(night.at, "short", locale=locale()))
    return dotted(f"**{when}**", say(FORMATS[night.format]), f"<#{night.channel_id}>")
