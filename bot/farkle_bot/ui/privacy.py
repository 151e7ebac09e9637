"""The messages of `/farkle privacy`."""

import io
from urllib.parse import quote

import discord
from discord import ButtonStyle, ui

from farkle_bot.model.settings import KEPT_AFTER_COMMAND_DAYS, KEPT_AFTER_REMOVAL_DAYS
from farkle_bot.ui.names import escape
from farkle_bot.ui.parts import GREY, RED, button, card, row
from farkle_bot.ui.text import count


def host_line(application: discord.AppInfo | None) -> str:
    """The policy and the contact, as the developer portal had them when the bot started."""
    if application is None:
        return ""
    pages = {"Privacy policy": application.privacy_policy_url, "Terms": application.terms_of_service_url}
    links = [f"[{name}](<{quote(url, safe='%/:=&?~#+!$,;@')}>)" for name, url in pages.items() if url]
    owner = (application.team and application.team.owner) or application.owner
    none = [] if application.privacy_policy_url else ["The host has published no privacy policy"]
    return "-# " + " · ".join([*none, *links, f"Contact: {escape(owner.name)}"])


def overview(application: discord.AppInfo | None) -> ui.LayoutView:
    return card(
        "## Your data\n"
        "For each game, daily run and tournament that you join, the bot keeps your Discord user id, your username "
        "and display name, the server and channel, and the moves. Leaderboards and stats are worked out from those. "
        "It reads no messages and shares nothing.\n"
        f"-# A server's data is deleted {KEPT_AFTER_REMOVAL_DAYS} days after the bot is removed from it, or "
        f"{KEPT_AFTER_COMMAND_DAYS} days after its last command if it has only the commands.",
        row(button("Download", "download", style=ButtonStyle.primary)),
        # First in its row, so that a double tap lands on "Keep my data".
        row(button("Erase…", "erase-ask", style=ButtonStyle.danger)),
        host_line(application),
    )


def download(data: bytes, name: str) -> tuple[ui.LayoutView, list[discord.File]]:
    view = card("Here is all that the bot keeps about you, from every server.", ui.File(f"attachment://{name}"))
    return view, [discord.File(io.BytesIO(data), name)]


def confirmation(backups: int) -> ui.LayoutView:
    copies = f" The bot's daily backups keep it for about {count(backups, 'day')} more." if backups else ""
    return card(
        "## Erase your data?\n"
        "Your seats turn anonymous **in every server**, and your ratings, records, streaks and achievements go. "
        f"The moves stay, so that other players' records hold. Messages already posted stay too.{copies}\n"
        "**This cannot be undone.**",
        row(button("Keep my data", "privacy"), button("Erase it all", "erase", style=ButtonStyle.danger)),
        colour=RED,
    )


def erased(seats: int) -> ui.LayoutView:
    return card(f"Done. The bot no longer knows you; {count(seats, 'seat')} turned anonymous.", colour=GREY)
