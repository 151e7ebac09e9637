"""The permissions that the bot needs, and their names as Discord shows them."""

import discord

from farkle_bot.ui.text import listing

LEAST = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True, send_messages_in_threads=True
)
WITH_THREADS = LEAST | discord.Permissions(create_public_threads=True)

_RENAMED = {"manage_guild": "Manage Server", "send_messages_in_threads": "Send Messages in Threads"}


def permission_names(permissions: list[str]) -> str:
    return listing([f"**{_RENAMED.get(name) or name.replace('_', ' ').title()}**" for name in permissions])


def invite_link(application_id: int, permissions: discord.Permissions = LEAST) -> str:
    return discord.utils.oauth_url(application_id, permissions=permissions, scopes=("bot",))


def missing_permissions(interaction: discord.Interaction, *, new_thread: bool = False) -> list[str]:
    """What the bot lacks to run a game here."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread or new_thread else "send_messages"]
    if new_thread:
        needed.append("create_public_threads")
    held = interaction.app_permissions
    return [] if held.administrator else [name for name in needed if not getattr(held, name)]


def pause_explanation(interaction: discord.Interaction) -> str:
    word = "This game was paused because the bot could not post here. It is running again"
    if missing := missing_permissions(interaction):
        return f"{word}, but will pause again until an admin gives the bot {permission_names(missing)} in this channel."
    return f"{word}."
