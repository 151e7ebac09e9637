"""`/farkle help`: buttons for what most people want, and behind them the list of every command."""

from discord import AppInfo, ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.standings import Query
from farkle_bot.ui.game.more import how_to_play_button
from farkle_bot.ui.language import say
from farkle_bot.ui.league.leaderboard import write_query
from farkle_bot.ui.parts import button, card, divided, frame, message, row
from farkle_bot.ui.permissions import invite_link
from farkle_bot.ui.policy import policy_button
from farkle_bot.ui.privacy import host_line
from farkle_bot.ui.text import lines
from farkle_bot.ui.welcome import pitch

_NOBODY = 0
"""A leaderboard that is not the presser's own is opened as a new private message."""
_SECTIONS = {
    Phrase("🎲 Play"): {
        "start": Phrase("play people or computers"),
        "daily": Phrase("today's solo run"),
        "tournament": Phrase("an open table, knockout or sprint"),
        "scorepad": Phrase("keep score for real dice"),
        "games": Phrase("yours, and turn pings"),
        "board": Phrase("bring the board down"),
        "leave": Phrase("resign"),
        "stop": Phrase("call the game off"),
    },
    Phrase("📖 Learn"): {
        "rules": Phrase("how to play and score"),
        "odds": Phrase("the risk of each roll"),
        "score": Phrase("count real dice"),
        "review": Phrase("where a game was won"),
        "coach": Phrase("your habits, and drills"),
        "verify": Phrase("check the dice were fair"),
    },
    Phrase("🏆 Compare"): {
        "leaderboard": Phrase("wins and ratings"),
        "stats": Phrase("a player's profile"),
        "privacy": Phrase("get or erase your data"),
    },
    Phrase("🛡️ Moderators"): {
        "skip": Phrase("end a turn"),
        "remove": Phrase("take a player out"),
        "void": Phrase("strike a result or a player"),
    },
    Phrase("⚙️ Admins"): {
        "settings": Phrase("rules and game nights"),
        "season": Phrase("start a new season"),
        "export": Phrase("standings as a file"),
    },
}


def help_card(application: AppInfo | None, *, lacks_the_bot: bool = False) -> ui.LayoutView:
    leaderboard = button(say("Leaderboard"), "top", _NOBODY, write_query(Query()))
    in_a_server = row(button(say("Daily challenge"), "daily-today"), leaderboard)
    every_command = button(say("All commands"), "commands")
    invitation = ""
    if application and lacks_the_bot:
        invitation = "-# " + say(
            "The daily run, tournaments, leaderboards and settings need a server that has the bot: <{invite}>",
            invite=invite_link(application.id),
        )
    return message(
        frame(pitch(), invitation, host_line(application)),
        row(button(say("Play now"), "play", style=ButtonStyle.success), how_to_play_button()),
        row(button(say("Play with friends"), "lobby", style=ButtonStyle.primary)),
        "" if lacks_the_bot else in_a_server,
        row(every_command) if lacks_the_bot else row(button(say("Game nights"), "nights"), every_command),
        row(policy_button()),
    )


def commands_card() -> ui.LayoutView:
    sections = (
        lines(f"**{say(title)}**", *(f"`{name}` {say(what)}" for name, what in commands.items()))
        for title, commands in _SECTIONS.items()
    )
    return card(*divided(say("Type `/farkle`, then:"), *sections))
