"""The messages of `/farkle privacy`."""

import io
from collections.abc import Sequence
from urllib.parse import quote

import discord
from discord import ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.drills import DRILLS_KEPT
from farkle_bot.model.erasure import COPIES_KEPT_DAYS, UNRATED_DAYS, OpenPart, Part
from farkle_bot.model.settings import KEPT_AFTER_COMMAND_DAYS, KEPT_AFTER_REMOVAL_DAYS
from farkle_bot.policy import Host
from farkle_bot.ui.language import say
from farkle_bot.ui.names import escape
from farkle_bot.ui.news import choice_button
from farkle_bot.ui.parts import GREY, RED, button, card, row
from farkle_bot.ui.policy import policy_button
from farkle_bot.ui.text import dotted, lines

_WHAT_IS_REMEMBERED = Phrase(
    "After an erasure the bot keeps only keyed hashes of your id. One stays, so that no backup brings you back. "
    "The others stop erasing from being a way to cheat, and go once they are not needed."
)
_PARTS_LISTED = 10
_GIVING_UP = {
    Part.GAME: Phrase("You resign your game in {channel}."),
    Part.LOBBY: Phrase("You leave the lobby in {channel}."),
    Part.RUN: Phrase("Your run in {channel} ends."),
    Part.ENTRANT: Phrase("You withdraw from the tournament in {channel}."),
    Part.OPEN_TABLE: Phrase("You leave the open table in {channel}."),
    Part.ORGANISER: Phrase("You stop organising the tournament in {channel}."),
}


def host_line(application: discord.AppInfo | None) -> str:
    """Return the host's links and contact, as the developer portal had them when the bot started."""
    if application is None:
        return ""
    pages = {say("Privacy policy"): application.privacy_policy_url, say("Terms"): application.terms_of_service_url}
    links = [f"[{name}](<{quote(url, safe='%/:=&?~#+!$,;@')}>)" for name, url in pages.items() if url]
    return "-# " + dotted(*links, say("Contact: {name}", name=escape(_owner(application).name)))


def default_host(application: discord.AppInfo) -> Host:
    """Return who runs the bot as far as Discord knows, for a policy in which the host has not said."""
    owner = _owner(application)
    return Host(owner.display_name, f"@{owner.name} on Discord")


def _owner(application: discord.AppInfo) -> discord.User | discord.TeamMember:
    return application.team.owner if application.team and application.team.owner else application.owner


def overview(application: discord.AppInfo | None, in_news: bool) -> ui.LayoutView:
    return card(
        lines(
            "## " + say("Your data"),
            say(
                "For each game, daily run and tournament that you join, the bot keeps your Discord user id, your "
                "username and display name, the server and channel, and the moves. Leaderboards and stats are worked "
                "out from those. It reads no messages and shares nothing."
            ),
            say("The coach keeps your last {n} drills: each position, and how often you tried it.", n=DRILLS_KEPT),
            say("A score pad keeps its moves, its names, and the ids of its owner and of those who are mentioned."),
            "-# "
            + say("A server's data is deleted {n} days after the bot is removed from it.", n=KEPT_AFTER_REMOVAL_DAYS),
            "-# " + say("If it has only the commands, that is {n} days after its last one.", n=KEPT_AFTER_COMMAND_DAYS),
            "-# " + say("Games in DMs and in servers without the bot are kept until all their players erase them."),
            "-# " + say(_WHAT_IS_REMEMBERED),
        ),
        row(button(say("Download"), "download", style=ButtonStyle.primary)),
        # It is first in its row, so that a double tap lands on "Keep my data".
        row(button(say("Erase…"), "erase-ask", style=ButtonStyle.danger)),
        row(choice_button(in_news)),
        row(policy_button()),
        host_line(application),
    )


def download(data: bytes, name: str) -> tuple[ui.LayoutView, list[discord.File]]:
    view = card(
        say("Here is all that the bot keeps about you, from every server and DM."), ui.File(f"attachment://{name}")
    )
    return view, [discord.File(io.BytesIO(data), name)]


def confirmation(parts: Sequence[OpenPart]) -> ui.LayoutView:
    return card(
        lines(
            "## " + say("Erase your data?"),
            say(
                "Your seats turn anonymous **in every server and DM**, and your ratings, records, streaks and "
                "achievements go. The moves stay, so that other players' records hold. "
                "Messages already posted stay too."
            ),
            say("Your score pads go, and your name comes off those that mention you."),
            _given_up(parts),
            say(
                "You get no second try at today's daily run or a running tournament. "
                "Where you have played against people, your games are unrated for {n} days.",
                n=UNRATED_DAYS,
            ),
            "-# " + say(_WHAT_IS_REMEMBERED),
            "-# " + say("It leaves the bot's daily backups within minutes."),
            "-# " + say("A copy made at an upgrade or a restore keeps it for up to {n} days.", n=COPIES_KEPT_DAYS),
            say("**This cannot be undone.**"),
        ),
        row(button(say("Keep my data"), "privacy"), button(say("Erase it all"), "erase", style=ButtonStyle.danger)),
        colour=RED,
    )


def erased(seats: int) -> ui.LayoutView:
    return card(
        say(
            "Done. The bot no longer knows you; {n} seat turned anonymous.",
            "Done. The bot no longer knows you; {n} seats turned anonymous.",
            n=seats,
        ),
        colour=GREY,
    )


def _given_up(parts: Sequence[OpenPart]) -> str:
    listed = [f"- **{say(_GIVING_UP[part], channel=f'<#{channel_id}>')}**" for part, channel_id in parts]
    if more := listed[_PARTS_LISTED:]:
        listed[_PARTS_LISTED:] = ["- " + say("And {n} more.", n=len(more))]
    return lines(*listed)
