"""The panel's pages for what the bot does unasked: Events, and the welcome card's Set up."""

from collections.abc import Iterator, Mapping

import discord
from discord import ChannelType, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.model.agenda import Feature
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
        chosen, at = getattr(settings, name), custom_id("settings-choose", panel, name)
        text = pages.explained(settings, name)
        yield beside(text, button(say("Turn off"), "settings-off", panel, name)) if chosen else text
        if name is Feature.NEWS:
            shown = (
                [discord.Object(chosen, type=discord.abc.GuildChannel)] if guild and guild.get_channel(chosen) else []
            )
            kinds = [ChannelType.text, ChannelType.news]
            yield row(
                ui.ChannelSelect(
                    custom_id=at, channel_types=kinds, default_values=shown, placeholder=say("Choose a channel…")
                )
            )
        else:
            shown = [discord.Object(chosen, type=discord.Role)] if guild and guild.get_role(chosen) else []
            yield row(ui.RoleSelect(custom_id=at, default_values=shown, placeholder=say("Choose a role…")))
    nights = lines(say("Game nights"), "-# " + say("Tournaments that the bot holds on a schedule."))
    yield beside(nights, button(say("Game nights"), "nights"))


def setup_page(panel: int, settings: ServerSettings, guild: discord.Guild | None, now: float) -> Iterator[Item | str]:
    yield from pages.game_channels(panel, settings, guild)
    off = button(say("Turn off"), "settings-off", panel, Feature.NEWS)
    switch = off if settings.news_channel else button(say("Turn on"), "settings-news", panel)
    yield beside(pages.explained(settings, Feature.NEWS), switch)
    yield beside(pages.explained_zone(settings, now), pages.zone_button(panel))
    yield from pages.language_menu(panel, settings)


def switched_off_news(causes: Mapping[Feature, Refused]) -> str:
    def told(feature: Feature) -> str:
        if feature is Feature.NIGHT:
            return say("⚠️ **The bot has paused a game night.** Resume it under Events.")
        return say(Phrase("⚠️ **The bot has turned off: {name}.**"), name=NAMES[feature])

    return lines(*(f"{told(feature)} {explain(cause)}" for feature, cause in causes.items()))
