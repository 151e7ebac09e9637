"""The panel's pages for what the bot does unasked: Events, the champion's role, and the welcome card's Set up."""

from collections.abc import Iterator, Mapping

import discord
from discord import ButtonStyle, ChannelType, ui

from farkle_bot.model.draft import Page
from farkle_bot.model.features import Feature
from farkle_bot.model.refusals import Refused
from farkle_bot.model.settings import ServerSettings
from farkle_bot.ui.language import say
from farkle_bot.ui.parts import Item, beside, button, custom_id, row
from farkle_bot.ui.refusals import explain
from farkle_bot.ui.settings import pages
from farkle_bot.ui.settings.fields import NAMES
from farkle_bot.ui.text import lines


def events_page(panel: int, settings: ServerSettings, guild: discord.Guild | None) -> Iterator[Item | str]:
    yield "### " + say("Events")
    for name in (Feature.NEWS, Feature.PING_ROLE, Feature.CHAMPION_ROLE):
        chosen = getattr(settings, name)
        menu_id = custom_id("settings-choose", panel, name)
        text = pages.explained(settings, name)
        if chosen:
            yield beside(text, button(say("Turn off"), "settings-off", panel, name))
        elif name is Feature.CHAMPION_ROLE:
            yield beside(text, button(say("Turn on"), "settings-page", panel, Page.CHAMPION))
        else:
            yield text
        if name is Feature.NEWS:
            exists = guild and guild.get_channel(chosen)
            shown = [discord.Object(chosen, type=discord.abc.GuildChannel)] if exists else []
            kinds = [ChannelType.text, ChannelType.news]
            ask = say("Choose a channel…")
            yield row(ui.ChannelSelect(custom_id=menu_id, channel_types=kinds, default_values=shown, placeholder=ask))
        else:
            shown = [discord.Object(chosen, type=discord.Role)] if guild and guild.get_role(chosen) else []
            yield row(ui.RoleSelect(custom_id=menu_id, default_values=shown, placeholder=say("Choose a role…")))


def champion_page(panel: int) -> Iterator[Item | str]:
    yield lines(
        "### " + say(NAMES[Feature.CHAMPION_ROLE]),
        say("The bot can make a role of its own, with no permissions, for the winner of the latest tournament."),
    )
    yield row(button(say("Make the role"), "settings-make-role", panel, style=ButtonStyle.success))
    yield "-# " + say("Or choose a role that you could hand out yourself:")
    menu_id = custom_id("settings-choose", panel, Feature.CHAMPION_ROLE)
    yield row(ui.RoleSelect(custom_id=menu_id, placeholder=say("Choose a role…")))


def champion_role_name() -> str:
    return say("Farkle champion")


def role_made_note(role_id: int) -> str:
    return say("✅ **Saved.** The champion's role is {role}.", role=f"<@&{role_id}>")


def setup_page(panel: int, settings: ServerSettings, guild: discord.Guild | None, now: float) -> Iterator[Item | str]:
    yield from pages.game_channels(panel, settings, guild)
    off = button(say("Turn off"), "settings-off", panel, Feature.NEWS)
    switch = off if settings.news_channel else button(say("Turn on"), "settings-news", panel)
    yield beside(pages.explained(settings, Feature.NEWS), switch)
    yield beside(pages.explained_zone(settings, now), pages.zone_button(panel))
    yield from pages.language_menu(panel, settings)


def switched_off_note(causes: Mapping[Feature, Refused]) -> str:
    def told(feature: Feature) -> str:
        if feature is Feature.NIGHT:
            return say("⚠️ **The bot has paused a game night.** Resume it under Game nights.")
        return say("⚠️ **The bot has turned off: {name}.**", name=NAMES[feature])

    return lines(*(f"{told(feature)} {explain(cause)}" for feature, cause in causes.items()))
