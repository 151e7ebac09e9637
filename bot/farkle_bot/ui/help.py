"""Every command on one screen."""

from discord import ui

from farkle_bot.ui.parts import card

SECTIONS = {
    "🎲 Play": {
        "start": "open a game; add `computers` to begin at once",
        "daily": "today's solo run",
        "tournament": "a knockout for 3 to 64",
        "board": "bring the board down here",
        "leave": "resign",
        "stop": "call the game off",
    },
    "📖 Learn": {
        "rules": "how to play, and what scores",
        "odds": "the risk of each roll",
        "score": "count real dice",
        "review": "where a game was won",
        "verify": "check that the dice were fair",
    },
    "🏆 Compare": {
        "leaderboard": "wins, ratings and records",
        "stats": "a player's profile",
        "privacy": "download or erase your data",
    },
    "🛡️ Moderators": {"skip": "end a turn", "remove": "take a player out", "void": "strike a result"},
    "⚙️ Admins": {"settings": "house rules and timer", "season": "start a new season", "export": "standings as CSV"},
}


def help_card() -> ui.LayoutView:
    return card(
        *(
            f"**{title}**\n" + "\n".join(f"`/farkle {name}` {what}" for name, what in commands.items())
            for title, commands in SECTIONS.items()
        )
    )
