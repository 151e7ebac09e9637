"""`/farkle stats`."""

import io

import discord
from discord import app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.ui.league.profile import CHART_NAME, achievements_card, draw_ratings, has_chart, profile_card
from farkle_cogs.base import FarkleCog, action, command


class Stats(FarkleCog):
    @command(description="A player's rating, results, luck, accuracy and achievements")
    @app_commands.describe(player="Whose. Yours if left out")
    async def stats(self, reply: Reply, player: discord.User | None = None) -> None:
        subject = reply.as_player(player or reply.interaction.user)
        profile = await self.services.leagues.profile(reply.actor, subject)
        accuracy = await self.services.coach.accuracy(reply.asker, profile.samples)
        charts = []
        if has_chart(profile):
            png = await self.services.heavy.run(reply.asker, draw_ratings, profile.ratings)
            charts.append(discord.File(io.BytesIO(png), CHART_NAME))
        if reply.actor.guild_id:
            async with self.channel_language(reply):
                await reply.public(profile_card(subject, profile, accuracy, in_a_server=True), charts)
        else:  # Outside a server, a profile tells of other chats.
            await reply.private(profile_card(subject, profile, accuracy, in_a_server=False), charts)

    @action("achievements")
    async def achievements(self, reply: Reply, user_id: int) -> None:
        await reply.private(achievements_card(await self.services.leagues.achievements(reply.actor, user_id)))
