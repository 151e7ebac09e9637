"""The messages of `/farkle privacy`."""

import io

import discord
from discord import ButtonStyle, ui

from farkle_bot.model.settings import KEPT_AFTER_REMOVAL_DAYS
from farkle_bot.ui.parts import GREY, RED, button, card, row
from farkle_bot.ui.text import count


def overview() -> ui.LayoutView:
    return card(
        "## Your data\n"
        "For each game, daily run and tournament that you join, the bot keeps your Discord user id, the name that "
        "you had then, the server and channel, and the moves. Leaderboards and stats are worked out from those. "
        "It reads no messages and shares nothing.\n"
        f"-# A server's data is deleted {KEPT_AFTER_REMOVAL_DAYS} days after the bot is removed from it.",
        row(button("Download", "download", style=ButtonStyle.primary)),
        # First in its row, so that a double tap lands on "Keep my data".
        row(button("Erase…", "erase-ask", style=ButtonStyle.danger)),
    )


def download(data: bytes, name: str) -> tuple[ui.LayoutView, list[discord.File]]:
    view = card("Here is all that the bot keeps about you, from every server.", ui.File(f"attachment://{name}"))
    return view, [discord.File(io.BytesIO(data), name)]


def confirmation() -> ui.LayoutView:
    return card(
        "## Erase your data?\n"
        "Your seats turn anonymous **in every server**, and your ratings, records, streaks and achievements go. "
        "The moves stay, so that other players' records hold. Messages already posted stay too.\n"
        "**This cannot be undone.**",
        row(button("Keep my data", "privacy"), button("Erase it all", "erase", style=ButtonStyle.danger)),
        colour=RED,
    )


def erased(seats: int) -> ui.LayoutView:
    return card(f"Done. The bot no longer knows you; {count(seats, 'seat')} turned anonymous.", colour=GREY)
