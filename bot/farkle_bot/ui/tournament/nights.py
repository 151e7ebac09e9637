"""Standing game nights: the word that one is set, and the list."""

from collections.abc import Iterator, Mapping

from babel.dates import format_date, format_time
from discord import ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.nights import Night, Repeat
from farkle_bot.ui.language import locale, say
from farkle_bot.ui.parts import GREY, PURPLE, Item, button, card, row
from farkle_bot.ui.text import appointment, capital, countdown, dotted, lines
from farkle_bot.ui.tournament.frame import FORMATS

REPEATS = {Repeat.DAILY: Phrase("daily"), Repeat.WEEKLY: Phrase("weekly")}


def announcement(night: Night, now: float, time_zone: str) -> ui.LayoutView:
    start = night.next_start(now, time_zone)
    opens = say("Sign-up opens {soon}.", soon=countdown(night.opens_at(start)))
    is_waiting = night.opens_at(start) <= now
    return card(
        lines(
            "### " + say("🗓️ A standing game night"),
            _about(night, start.timestamp()),
            say("Sign-up opens once this channel's tournament has ended.") if is_waiting else opens,
        ),
        row(button(say("Game nights"), "nights")),
        colour=PURPLE,
    )


def nights_card(
    nights: list[Night], signing_up: Mapping[int, float], now: float, time_zone: str, is_admin: bool
) -> ui.LayoutView:
    """`signing_up` has the start of each night whose sign-up is open, by its id."""

    def listed() -> Iterator[Item | str]:
        for night in nights:
            yield _about(night, signing_up.get(night.id) or night.next_start(now, time_zone).timestamp())
            resume = [button(say("Resume"), "night-resume", night.id, style=ButtonStyle.success)] * night.paused
            yield row(*resume, button(say("Cancel this night"), "night-cancel", night.id)) if is_admin else ""

    return card(
        "### " + say("Game nights"),
        *listed(),
        "" if nights else say("This server has none."),
        "-# " + say("With Manage Server, add one by `/farkle tournament` with `at` and `repeat`."),
        "-# " + say("Cancelling a night leaves its open sign-up, which **Organise** can cancel.")
        if is_admin and nights
        else "",
        colour=GREY,
    )


def _about(night: Night, start: float) -> str:
    weekday = format_date(night.first_on, "cccc", locale()) if night.repeat is Repeat.WEEKLY else ""
    when = dotted(capital(say(REPEATS[night.repeat])), weekday, format_time(night.at, "short", locale=locale()))
    return lines(
        dotted(f"**{when}**", say(FORMATS[night.format]), f"<#{night.channel_id}>"),
        say("⏸️ Paused") if night.paused else say("Next: {when}", when=appointment(start)),
    )
