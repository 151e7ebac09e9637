"""Standing game nights: the word that one is set, the list, and a channel's other tournaments."""

from collections.abc import Iterator, Mapping

from babel.dates import format_date, format_time
from discord import ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.nights import Night, Repeat
from farkle_bot.model.tournament import Format, Phase, Tournament
from farkle_bot.ui.language import locale, say
from farkle_bot.ui.parts import GREY, PURPLE, Item, beside, button, card, row
from farkle_bot.ui.text import appointment, board_link, capital, countdown, dotted, lines
from farkle_bot.ui.tournament.common import FORMATS, tournament_number

REPEATS = {Repeat.DAILY: Phrase("daily"), Repeat.WEEKLY: Phrase("weekly")}
_MOST_LINKED = 15


def announcement(night: Night, now: float) -> ui.LayoutView:
    start = night.next_start(now)
    return card(
        lines(
            "### " + say("🗓️ A standing game night"),
            _about(night, start.timestamp()),
            say("Sign-up opens {soon}.", soon=countdown(night.opens_at(start))),
        ),
        row(button(say("Game nights"), "nights")),
        colour=PURPLE,
    )


def nights_card(
    nights: list[Night], signing_up: Mapping[int, float], now: float, is_admin: bool, cancelled: Night | None = None
) -> ui.LayoutView:
    """List the nights. `signing_up` has the start of each open sign-up by night id, and `cancelled` gets an Undo."""

    def listed() -> Iterator[Item | str]:
        for night in nights:
            yield _about(night, signing_up.get(night.id) or night.next_start(now).timestamp())
            resume = button(say("Resume"), "night-resume", night.id, style=ButtonStyle.success)
            cancel = button(say("Cancel this night"), "night-cancel", night.id)
            if is_admin:
                yield row(resume, cancel) if night.paused else row(cancel)

    return card(
        "### " + say("Game nights"),
        *listed(),
        "" if nights else say("This server has none."),
        "-# " + say("With Manage Server, add one by `/farkle tournament` with `at` and `repeat`."),
        _undo(cancelled, cancelled.id in signing_up) if cancelled else "",
        colour=GREY,
    )


def other_tournaments(others: list[Tournament]) -> ui.LayoutView:
    """Return links to the tournaments that share a channel with the one that was just posted again."""

    def line(tournament: Tournament) -> str:
        link = f"[{tournament_number(tournament)}](<{board_link(tournament)}>)"
        start = tournament.starts_at if tournament.phase is Phase.SIGN_UP else None
        return "- " + dotted(link, say(FORMATS[tournament.format]), appointment(start) if start else "")

    return card(lines(say("Also in this channel:"), *map(line, others[:_MOST_LINKED])), colour=GREY)


def _undo(night: Night, is_signing_up: bool) -> Item:
    left = say("Cancelling a night leaves its open sign-up, which **Organise** can cancel.")
    if night.format is Format.TABLE:
        left = say("People are in for the next one, so it stays unless you press **Call it off** on its card.")
    text = lines(say("🛑 Cancelled: {night}", night=_name(night)), f"-# {left}" if is_signing_up else "")
    return beside(text, button(say("Undo"), "night-undo", night.id))


def _about(night: Night, start: float) -> str:
    return lines(_name(night), say("⏸️ Paused") if night.paused else say("Next: {when}", when=appointment(start)))


def _name(night: Night) -> str:
    weekday = format_date(night.first_on, "cccc", locale()) if night.repeat is Repeat.WEEKLY else ""
    when = dotted(capital(say(REPEATS[night.repeat])), weekday, format_time(night.at, "short", locale=locale()))
    return dotted(f"**{when}**", say(FORMATS[night.format]), f"<#{night.channel_id}>")
