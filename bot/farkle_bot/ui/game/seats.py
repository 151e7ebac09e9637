"""The cards for coming and going while a game runs."""

from discord import ButtonStyle, ui

from farkle_bot.model.match import Match, Player
from farkle_bot.ui.language import in_its_language, say
from farkle_bot.ui.names import escape, told_apart
from farkle_bot.ui.parts import GREY, button, card, message, row
from farkle_bot.ui.text import board_link, lines


def leaving(match: Match, user_id: int) -> ui.LayoutView:
    has_guests = match.guests_of(match.seat_of(user_id) or 0)
    warning = say("This ends the game for your guests too.") if has_guests else say("Resigning cannot be undone.")
    resign = button(say("Resign"), "resign", match.id, style=ButtonStyle.danger)
    return card(lines("### " + say("Leave the game?"), warning), row(resign), colour=GREY)


def gone_away(match: Match) -> ui.LayoutView:
    return card(say("💤 A computer is holding the seat."), row(button(say("Back"), "back", match.id)), colour=GREY)


def come_back(match: Match) -> ui.LayoutView:
    return card(say("You have your seat back. [Go to the board](<{link}>)", link=board_link(match)), colour=GREY)


def left() -> ui.LayoutView:
    return card(say("🏳️ You have left the game."), colour=GREY)


def stopped_alone() -> ui.LayoutView:
    return card(say("🏳️ You have resigned. Once dice are thrown, stopping alone is resigning."), colour=GREY)


@in_its_language
def asking(match: Match, who: Player) -> ui.LayoutView:
    others = (player for player in match.players if player.user_id != who.user_id)
    return card(
        say("🙋 **{name}** asks for a seat. Any player can agree.", name=escape(told_apart([*others, who])[-1])),
        row(
            button(say("Let them in"), "let-in", match.id, who.user_id, style=ButtonStyle.success),
            button(say("Not now"), "turn-down", match.id, who.user_id),
        ),
    )


@in_its_language
def turned_down(match: Match) -> ui.LayoutView:
    return message("-# " + say("No seat this time. There is always the next game."))
