"""`/farkle stats`."""

import asyncio
import io

import discord
from discord import app_commands

from farkle_bot.engine.errors import Refusal
from farkle_bot.play.accuracy import Judge
from farkle_bot.store.league import profiles
from farkle_bot.ui.league.profile import CHART_NAME, achievements_card, has_chart, profile_card
from farkle_bot.ui.replies import Reply
from farkle_bot.ui.text import escape
from farkle_cogs.base import FarkleCog, Services, action
from farkle_cogs.ranking import freshen


class Stats(FarkleCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._judge = Judge(services.computers)

    @app_commands.command(description="A player's rating, results, luck, accuracy and achievements")
    @app_commands.describe(player="Whose. Yours if left out")
    async def stats(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        reply, user, db = Reply.to(interaction), player or interaction.user, self.services.db
        await freshen(db, reply.guild_id)
        profile = await db.read(profiles.load, reply.guild_id, user.id, reply.user_id, self.services.clock.now())
        if profile is None:
            who = "You have" if user.id == reply.user_id else f"**{escape(user.display_name)}** has"
            raise Refusal(f"{who} not finished a game here yet, practice aside. `/farkle start` opens one.")
        accuracy = await self._judge.accuracy(profile.samples, reply.guild_id)
        charts = [await asyncio.to_thread(_chart, profile.ratings)] if has_chart(profile) else []
        await reply.public(profile_card(user.id, user.display_name, profile, accuracy), charts)

    @action("achievements")
    async def achievements(self, reply: Reply, user_id: int) -> None:
        await reply.private(achievements_card(await self.services.db.read(profiles.feats, reply.guild_id, user_id)))


def _chart(ratings: list[tuple[int, int]]) -> discord.File:
    from farkle_bot.ui.league.rating_chart import draw_ratings  # Brings in Pillow.

    return discord.File(io.BytesIO(draw_ratings(ratings)), CHART_NAME)
