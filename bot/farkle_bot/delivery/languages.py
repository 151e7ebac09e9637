"""Chooses the language for a reader or a channel, and has it loaded off the event loop."""

import asyncio

import discord

from farkle_bot.model.settings import AUTO, ServerSettings
from farkle_bot.ui import language


async def load_language(code: str) -> str:
    if code not in language.loaded:
        await asyncio.to_thread(language.load, code)
    return code


def of_reader(interaction: discord.Interaction) -> str:
    return language.of_locale(interaction.locale.value)


def of_channel(interaction: discord.Interaction, settings: ServerSettings) -> str:
    return of_server(interaction.guild, settings, interaction.guild_locale) or of_reader(interaction)


def of_server(
    guild: discord.Guild | None, settings: ServerSettings, locale: discord.Locale | None = None
) -> str | None:
    """Return the server's language, if it has one. Discord reports English for all but Community servers."""
    if settings.language != AUTO:
        return settings.language
    if guild and "COMMUNITY" in guild.features:
        return language.of_locale((locale or guild.preferred_locale).value)
    return None


async def speak_readers_language(interaction: discord.Interaction) -> None:
    """Speak the user's language for the rest of the task. Each interaction has a task of its own."""
    language.speak(await load_language(of_reader(interaction)))
