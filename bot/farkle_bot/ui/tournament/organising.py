"""A tournament's private cards: the organiser's controls, and the questions before what cannot be undone."""

from discord import ButtonStyle, SelectOption, ui

from farkle_bot.model.tournament import Tournament
from farkle_bot.ui.names import escape, plain, told_apart
from farkle_bot.ui.parts import GREY, Item, button, card, custom_id, row

_OPTIONS = 25  # The most that a menu takes.


def controls(tournament: Tournament) -> ui.LayoutView:
    return card(
        "### Organise\nA removed player resigns their game and cannot come back.",
        *_removal_menus(tournament),
        row(button("Cancel the tournament", "cup-cancel", tournament.id)),
        colour=GREY,
    )


def cancellation(tournament: Tournament) -> ui.LayoutView:
    return card(
        "Cancelling calls off the games being played, and cannot be undone. Finished games still count.",
        row(button("Cancel it for good", "cup-end", tournament.id, style=ButtonStyle.danger)),
        colour=GREY,
    )


def withdrawal(tournament: Tournament) -> ui.LayoutView:
    return card(
        "Withdrawing resigns any game that you are playing in this tournament, and you cannot come back.",
        row(button("Withdraw for good", "cup-quit", tournament.id, style=ButtonStyle.danger)),
        colour=GREY,
    )


def withdrawn() -> ui.LayoutView:
    return card("🏳️ You have withdrawn from the tournament.", colour=GREY)


def cancelled() -> ui.LayoutView:
    return card("🛑 You cancelled the tournament.", colour=GREY)


def removed(remover: str, tournament: Tournament, number: int) -> str:
    entrant = told_apart(tournament.entrants)[number]
    return f"🛡️ **{escape(remover)}** removed **{escape(entrant)}** from the tournament."


def _removal_menus(tournament: Tournament) -> list[Item]:
    names = told_apart(tournament.entrants)
    numbers = sorted(tournament.contenders, key=lambda number: names[number].casefold())
    options = [SelectOption(label=plain(names[n]), value=str(tournament.entrants[n].user_id)) for n in numbers]
    menus = []
    for first in range(0, len(options), _OPTIONS):
        some = options[first : first + _OPTIONS]
        span = f": {plain(some[0].label[:8])} to {plain(some[-1].label[:8])}" if len(options) > _OPTIONS else ""
        at = custom_id("cup-remove", tournament.id, first)
        menus.append(row(ui.Select(custom_id=at, placeholder=f"Remove a player{span}", options=some)))
    return menus
