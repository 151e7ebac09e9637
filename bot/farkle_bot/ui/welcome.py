"""The one card that a server gets when it adds the bot."""

from discord import ButtonStyle, ui

from farkle_bot.ui.game.more import how_to_play_button
from farkle_bot.ui.language import say
from farkle_bot.ui.parts import button, frame, message, row
from farkle_bot.ui.text import lines


def welcome_card() -> ui.LayoutView:
    return message(
        frame(pitch(), "-# " + say("`/farkle start` opens a game for friends. Set up is for admins.")),
        row(button(say("Play now"), "play", style=ButtonStyle.success), how_to_play_button()),
        row(button(say("Daily challenge"), "daily-today"), button(say("Set up"), "setup")),
    )


def pitch() -> str:
    """Return the game in two sentences, and what the Play now button under them does."""
    return lines(
        "## 🎲 Farkle",
        say("Roll the dice, keep what scores, then bank it or roll on.\nRoll nothing that scores, and lose the turn."),
        say("**Play now** starts a game against a computer."),
    )
