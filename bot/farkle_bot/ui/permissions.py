"""The permissions that the bot needs, and their names as Discord shows them."""

import discord

from farkle_bot.engine.phrases import Phrase
from farkle_bot.ui.language import listing, say

INVITED_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
"""These are what the default features need. Tournaments open threads."""

_NAMES = {
    "create_public_threads": Phrase("Create Public Threads"),
    "manage_guild": Phrase("Manage Server"),
    "manage_messages": Phrase("Manage Messages"),
    "send_messages": Phrase("Send Messages"),
    "send_messages_in_threads": Phrase("Send Messages in Threads"),
    "view_channel": Phrase("View Channel"),
}


def permission_names(permissions: list[str]) -> str:
    return listing([f"**{say(_NAMES[name])}**" for name in permissions])


def install_link(application_id: int) -> str:
    """Return the link that adds the app to a person's own account."""
    return f"https://discord.com/oauth2/authorize?client_id={application_id}&scope=applications.commands&integration_type=1"


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITED_WITH, scopes=("bot",))


def missing_permissions(interaction: discord.Interaction, *, new_thread: bool = False) -> list[str]:
    """Return the permissions that the bot lacks to run a game here."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread or new_thread else "send_messages"]
    if new_thread:
        needed.append("create_public_threads")
    held = interaction.app_permissions
    return [] if held.administrator else [name for name in needed if not getattr(held, name)]


def pause_explanation(interaction: discord.Interaction) -> str:
    if missing := missing_permissions(interaction):
        return say(
            "This game was paused because the bot could not post here. It is running again, but will pause again "
            "until an admin gives the bot {permissions} in this channel.",
            permissions=permission_names(missing),
        )
    return say("This game was paused because the bot could not post here. It is running again.")
