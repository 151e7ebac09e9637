"""Looking things up: `/farkle help`, `rules`, `odds` and `score`, and the board's Scoring button."""

import asyncio

from discord import app_commands

from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.odds import odds
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import ALL_DICE, score
from farkle_bot.engine.typed import parse_dice
from farkle_bot.store import servers
from farkle_bot.ui import rulebook
from farkle_bot.ui.help import help_card
from farkle_cogs.base import FarkleCog, action, command
from farkle_cogs.options import Typed


class Reference(FarkleCog):
    @command(description="Every command on one screen")
    async def help(self, reply: Reply) -> None:
        await reply.private(help_card())

    @command(description="How to play, what scores here, and tips")
    async def rules(self, reply: Reply) -> None:
        await reply.private(rulebook.rules_card(await self._rules_in_force(reply)))

    @command(description="The chance of a farkle for each number of dice, under the rules here")
    async def odds(self, reply: Reply) -> None:
        await reply.private(rulebook.odds_card(await self._rules_in_force(reply)))

    @command(description="What a roll is worth, for playing with real dice")
    @app_commands.describe(dice="Up to six dice, such as 11155 or 1 1 1 5 5")
    async def score(self, reply: Reply, dice: Typed) -> None:
        roll, rules = parse_dice(dice), await self._rules_in_force(reply)
        await reply.private(rulebook.score_card(rules.scoring, roll, self.services.boards.faces))

    @action("scoring")
    async def scoring_help(self, reply: Reply, game_id: int) -> None:
        match = await self.match_by_id(reply, game_id)
        await reply.private(rulebook.scoring_card(match.rules, score(match.rules.scoring, match.selected_dice)))

    async def _rules_in_force(self, reply: Reply) -> Rules:
        """Those of this channel's game, or else the server's."""
        table = await self.services.tables.find(reply.channel_id)
        rules = table.match.rules if table else (await self.services.db.read(servers.load, reply.guild_id)).rules
        await asyncio.to_thread(odds, rules.scoring, ALL_DICE)  # Counted once for each table, off the loop.
        return rules
