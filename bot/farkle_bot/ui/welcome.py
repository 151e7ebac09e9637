"""The one card that a server gets when it adds the bot."""

from discord import ButtonStyle, ui

from farkle_bot.ui.language import say
from farkle_bot.ui.parts import button, card, row


def welcome_card() -> ui.LayoutView:
    return card(
        "## 🎲 Farkle\n"
        + say(
            "Roll the dice, keep what scores, then bank it or roll on.\nRoll nothing that scores, and lose the turn."
        ),
        row(button(say("Play now"), "play", style=ButtonStyle.success)),
        row(button(say("Daily challenge"), "daily-today"), button(say("Set up"), "setup")),
        "-# " + say("`/farkle start` opens a game for friends. Set up is for admins."),
    )
