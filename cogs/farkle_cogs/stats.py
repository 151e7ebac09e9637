"""`/farkle stats`."""

import io

import discord
from discord import app_commands

from farkle_bot.delivery.replies import Reply, as_player
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store.league import profiles
from farkle_bot.ui.league.profile import CHART_NAME, achievements_card, has_chart, profile_card
from farkle_bot.ui.league.rating_chart import draw_ratings
from farkle_cogs.base import FarkleCog, action, command
from farkle_cogs.ranking import freshen


class Stats(FarkleCog):
    @command(description="A player's rating, results, luck, accuracy and achievements")
    @app_commands.describe(player="Whose. Yours if left out")
    async def stats(self, reply: Reply, player: discord.User | None = None) -> None:
        user, db = player or reply.interaction.user, self.services.db
        await self.services.names.see(reply.guild_id, subject := as_player(user))
        await freshen(db, reply.guild_id)
        profile = await db.read(profiles.load, reply.guild_id, user.id, reply.user_id, self.services.clock.now())
        if profile is None:
            raise Refused(Why.NO_GAMES_YET, name=subject.name)
        accuracy, charts = await self.services.coach.accuracy(reply.asker, profile.samples), []
        if has_chart(profile):
            png = await self.services.heavy.run(reply.asker, draw_ratings, profile.ratings)
            charts.append(discord.File(io.BytesIO(png), CHART_NAME))
        await reply.public(profile_card(subject, profile, accuracy), charts)

    @action("achievements")
    async def achievements(self, reply: Reply, user_id: int) -> None:
        await reply.private(achievements_card(await self.services.db.read(profiles.feats, reply.guild_id, user_id)))
