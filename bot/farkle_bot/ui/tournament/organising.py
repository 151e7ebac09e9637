"""A tournament's private cards: the organiser's controls, and the questions before what cannot be undone."""

from collections.abc import Iterator

from discord import ButtonStyle, SelectOption, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.tournament import Tournament
from farkle_bot.ui.language import in_its_language, say
from farkle_bot.ui.names import escape, plain, told_apart
from farkle_bot.ui.parts import GREY, MOST_OPTIONS, Item, button, card, menu, row
from farkle_bot.ui.text import lines


def controls(tournament: Tournament) -> ui.LayoutView:
    warning = "-# " + say("Whoever removes a player from a running sprint cannot play in it.")
    return card(
        lines("### " + say("Organise"), say("A removed player resigns their game and cannot come back.")),
        warning if tournament.is_sprint else "",
        *_removal_menus(tournament),
        row(button(say("Cancel the tournament"), "cup-cancel", tournament.id)),
        colour=GREY,
    )


def cancellation(tournament: Tournament) -> ui.LayoutView:
    return card(
        say("Cancelling calls off the games being played, and cannot be undone. Finished games still count."),
        row(button(say("Cancel it for good"), "cup-end", tournament.id, style=ButtonStyle.danger)),
        colour=GREY,
    )


def withdrawal(tournament: Tournament) -> ui.LayoutView:
    return card(
        say("Withdrawing resigns any game that you are playing in this tournament, and you cannot come back."),
        row(button(say("Withdraw for good"), "cup-quit", tournament.id, style=ButtonStyle.danger)),
        colour=GREY,
    )


def withdrawn() -> ui.LayoutView:
    return card(say("🏳️ You have withdrawn from the tournament."), colour=GREY)


def cancelled() -> ui.LayoutView:
    return card(say("🛑 You cancelled the tournament."), colour=GREY)


@in_its_language
def removed(tournament: Tournament, remover: str, index: int) -> str:
    name = escape(told_apart(tournament.entrants)[index])
    return say("🛡️ **{moderator}** removed **{name}** from the tournament.", moderator=escape(remover), name=name)


def _removal_menus(tournament: Tournament) -> Iterator[Item]:
    names = told_apart(tournament.entrants)
    numbers = sorted(tournament.contenders, key=lambda index: names[index].casefold())
    options = [SelectOption(label=plain(names[n]), value=str(tournament.entrants[n].user_id)) for n in numbers]
    words = Phrase("Remove a player: {first} to {last}") if len(options) > MOST_OPTIONS else Phrase("Remove a player")
    for first in range(0, len(options), MOST_OPTIONS):
        some = options[first : first + MOST_OPTIONS]
        title = say(words, first=plain(some[0].label[:8]), last=plain(some[-1].label[:8]))
        yield menu(some, "cup-remove", tournament.id, first, placeholder=title)
