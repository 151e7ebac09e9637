"""`/farkle stats`."""

import io

import discord
from discord import app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.store.league import profiles
from farkle_bot.ui.league.profile import CHART_NAME, achievements_card, draw_ratings, has_chart, profile_card
from farkle_cogs.base import FarkleCog, action, command
from farkle_cogs.ranking import freshen


class Stats(FarkleCog):
    @command(description="A player's rating, results, luck, accuracy and achievements")
    @app_commands.describe(player="Whose. Yours if left out")
    async def stats(self, reply: Reply, player: discord.User | None = None) -> None:
        user, db = player or reply.interaction.user, self.services.db
        if not (home_id := reply.records_guild_id) and user.id != reply.user_id:
            raise Refused(Why.ONLY_OWN_STATS)
        await self.services.names.see(home_id, subject := reply.as_player(user))
        await freshen(db, home_id)
        profile = await db.read(profiles.load, home_id, user.id, reply.user_id, self.services.clock.now())
        if profile is None:
            raise Refused(Why.NO_GAMES_YET, name=subject.name)
        accuracy, charts = await self.services.coach.accuracy(reply.asker, profile.samples), []
        if has_chart(profile):
            png = await self.services.heavy.run(reply.asker, draw_ratings, profile.ratings)
            charts.append(discord.File(io.BytesIO(png), CHART_NAME))
        async with self.channel_language(reply, in_a_server := bool(home_id)):  # Elsewhere it tells of other chats.
            card = profile_card(subject, profile, accuracy, in_a_server=in_a_server)
            await (reply.public if in_a_server else reply.private)(card, charts)

    @action("achievements")
    async def achievements(self, reply: Reply, user_id: int) -> None:
        home_id = reply.records_guild_id if user_id == reply.user_id else reply.guild_id
        await reply.private(achievements_card(await self.services.db.read(profiles.feats, home_id, user_id)))
