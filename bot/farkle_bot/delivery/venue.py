"""Tells `play.games` about the place on Discord where a game is asked for."""

import math

import discord

from farkle_bot.delivery import tokens
from farkle_bot.delivery.languages import load_language, of_channel, of_reader
from farkle_bot.delivery.replies import Reply
from farkle_bot.delivery.threads import open_thread, require_access
from farkle_bot.model.location import Reach
from farkle_bot.model.match import Match
from farkle_bot.model.settings import ServerSettings
from farkle_bot.ui.game import notices


class DiscordVenue:
    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self.reach = reply.reach
        self.longest_timer = math.inf if self.reach is Reach.CHANNEL else tokens.LIFE
        if self.reach is Reach.PRIVATE:
            self.language = of_reader(reply.interaction)
        else:
            self.language = of_channel(reply.interaction, ServerSettings())

    async def channel_for(self, match: Match, *, own_thread: bool) -> int:
        reply, channel = self._reply, self._reply.interaction.channel
        if own_thread and isinstance(channel, discord.TextChannel):
            await require_access(reply, new_thread=True)
            await load_language(match.location.language)
            return await open_thread(channel, notices.thread_name(match, reply.player))
        await require_access(reply)
        return reply.channel_id
