"""Every command on one screen, each short enough for one line of a phone."""

from discord import AppInfo, ui

from farkle_bot.ui.parts import Item, card, rule
from farkle_bot.ui.privacy import host_line

SECTIONS = {
    "🎲 Play": {
        "start": "play people or computers",
        "daily": "today's solo run",
        "tournament": "a knockout",
        "games": "yours, and turn pings",
        "board": "bring the board down",
        "leave": "resign",
        "stop": "call the game off",
    },
    "📖 Learn": {
        "rules": "how to play and score",
        "odds": "the risk of each roll",
        "score": "count real dice",
        "review": "where a game was won",
        "verify": "check the dice were fair",
    },
    "🏆 Compare": {
        "leaderboard": "wins and ratings",
        "stats": "a player's profile",
        "privacy": "get or erase your data",
    },
    "🛡️ Moderators": {"skip": "end a turn", "remove": "take a player out", "void": "strike a result or a player"},
    "⚙️ Admins": {"settings": "house rules and timer", "season": "start a new season", "export": "standings as CSV"},
}


def help_card(application: AppInfo | None) -> ui.LayoutView:
    items: list[Item | str] = ["Type `/farkle`, then:"]
    for title, commands in SECTIONS.items():
        items += [rule(), "\n".join([f"**{title}**", *(f"`{name}` {what}" for name, what in commands.items())])]
    return card(*items, rule(), host_line(application))
