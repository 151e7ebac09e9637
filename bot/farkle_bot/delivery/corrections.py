"""Edits news that has been posted, after a moderator has voided or restored a game that it may tell of."""

from datetime import date

import discord

from farkle_bot.delivery.failures import DISCORD_ERRORS, Failure, classify
from farkle_bot.delivery.languages import load_language
from farkle_bot.delivery.once import Poster
from farkle_bot.play.background import TryLater
from farkle_bot.store import editions, news
from farkle_bot.ui.language import speaking
from farkle_bot.ui.news import news_card


async def correct_news(poster: Poster, guild_id: int, on: date) -> None:
    """Redraw a day's news, unless its message is gone or out of reach. May raise TryLater."""
    if (edition := await poster.db.read(editions.find, guild_id, on)) is None:
        return
    is_being_recounted = await poster.db.read(news.is_being_recounted, guild_id)
    if edition.monday and is_being_recounted:
        raise TryLater
    found = await poster.db.read(news.as_it_stands, guild_id, on, edition.time_zone, edition.monday)
    channel = poster.client.get_partial_messageable(edition.channel_id, guild_id=guild_id)
    for nameless in (False, True):
        with speaking(await load_language(edition.language)):
            view = news_card(found, nameless=nameless)
        await poster.budget.spend_when_spare()
        try:
            message = channel.get_partial_message(edition.message_id)
            await message.edit(view=view, allowed_mentions=discord.AllowedMentions.none())
        except DISCORD_ERRORS as error:
            if (failure := classify(error)) is Failure.PASSING:
                raise TryLater from None
            if failure is Failure.NAME_REFUSED:
                continue
        return
