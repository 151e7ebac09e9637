"""Looking things up: `/farkle help`, `rules`, `odds` and `score`, and the board's More button."""

import asyncio
from collections.abc import Callable

from discord import app_commands, ui

from farkle_bot.ai.points import banking_totals
from farkle_bot.delivery.replies import Reply
from farkle_bot.engine.moves import write_dice
from farkle_bot.engine.odds import odds
from farkle_bot.engine.parsing import parse_dice, parse_rules
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import ALL_DICE
from farkle_bot.model.game_commands import GameCommand, game_for_rules
from farkle_bot.ui import rulebook
from farkle_bot.ui.game.more import NO_GAME, Page, guide_card, more_card
from farkle_bot.ui.guide import rules_card
from farkle_bot.ui.help import commands_card, help_card
from farkle_cogs.base import FarkleCog, action, command
from farkle_cogs.options import Typed, suggest_rules

_OPTIONS = {
    "rules": Phrase("A preset's name or a rule code, in place of the rules here"),
    "public": Phrase("Show the answer to the whole channel"),
}


class Reference(FarkleCog):
    @command(description="Start here: play, learn the game, or list every command")
    async def help(self, reply: Reply) -> None:
        await reply.private(help_card(self.services.client.application, lacks_the_bot=not reply.records_guild_id))

    @command(description="How to play, what scores here, and tips")
    @app_commands.describe(**_OPTIONS)
    @app_commands.autocomplete(rules=suggest_rules)
    async def rules(self, reply: Reply, rules: Typed | None = None, public: bool = False) -> None:
        await self._show_rules(reply, await self._rules(reply, rules, GameCommand.RULES, int(public)), public)

    @action(GameCommand.RULES)
    async def rules_of_game(self, reply: Reply, game_id: int, public: int) -> None:
        await self._show_rules(reply, await self._rules_of(reply, game_id), bool(public))

    @command(description="The chance of a farkle for each number of dice, and when to bank")
    @app_commands.describe(**_OPTIONS)
    @app_commands.autocomplete(rules=suggest_rules)
    async def odds(self, reply: Reply, rules: Typed | None = None, public: bool = False) -> None:
        await self._show_odds(reply, await self._rules(reply, rules, GameCommand.ODDS, int(public)), public)

    @action(GameCommand.ODDS)
    async def odds_of_game(self, reply: Reply, game_id: int, public: int) -> None:
        await self._show_odds(reply, await self._rules_of(reply, game_id), bool(public))

    @command(description="What a roll is worth, for playing with real dice")
    @app_commands.describe(dice="Up to six dice, such as 11155 or 1 1 1 5 5", **_OPTIONS)
    @app_commands.autocomplete(rules=suggest_rules)
    async def score(self, reply: Reply, dice: Typed, rules: Typed | None = None, public: bool = False) -> None:
        chosen = await self._rules(reply, rules, GameCommand.SCORE, int(public), write_dice(parse_dice(dice)))
        await self._show_score(reply, chosen, dice, public)

    @action(GameCommand.SCORE)
    async def score_in_game(self, reply: Reply, game_id: int, public: int, dice: str) -> None:
        await self._show_score(reply, await self._rules_of(reply, game_id), dice, bool(public))

    @action("commands")
    async def list_commands(self, reply: Reply) -> None:
        await reply.update(commands_card())

    @action("more")
    async def more(self, reply: Reply, game_id: int) -> None:
        await self._open_card(reply, Page.SCORING, game_id)

    @action(Page.SCORING)
    async def scoring(self, reply: Reply, game_id: int, _in_place: str) -> None:
        await reply.update(await self._page(reply, Page.SCORING, game_id))

    @action(Page.HOW_TO_PLAY)
    async def how_to_play(self, reply: Reply, game_id: int, in_place: str = "") -> None:
        if in_place:
            await reply.update(await self._page(reply, Page.HOW_TO_PLAY, game_id))
        else:
            await self._open_card(reply, Page.HOW_TO_PLAY, game_id)

    async def _open_card(self, reply: Reply, page: Page, game_id: int) -> None:
        if game_id != NO_GAME:
            await self.refresh_board(reply, game_id)
        await reply.private(await self._page(reply, page, game_id))

    async def _page(self, reply: Reply, page: Page, game_id: int) -> ui.LayoutView:
        faces = self.services.boards.faces
        if game_id == NO_GAME:
            return guide_card(page, await _counted((await self.games.settings(reply.actor)).rules), faces)
        table = await self.games.table(reply.actor, game_id)
        return more_card(page, table.match, reply.user_id, faces)

    async def _rules(self, reply: Reply, named: str | None, asked_by: GameCommand, *arguments: object) -> Rules:
        """Return the rules that are named, or else those of the game here that is meant, or else the server's."""
        if named is not None:
            return await _counted(parse_rules(named))
        match = game_for_rules(asked_by, reply.actor, await self.finder.open_here(reply.actor), *arguments)
        return await _counted((match or await self.games.settings(reply.actor)).rules)

    async def _rules_of(self, reply: Reply, game_id: int) -> Rules:
        return await _counted((await self.finder.stored_match(reply.actor, game_id)).rules)

    async def _show_rules(self, reply: Reply, rules: Rules, public: bool) -> None:
        await self._show(reply, lambda: rules_card(rules, self.services.boards.faces), public)

    async def _show_odds(self, reply: Reply, rules: Rules, public: bool) -> None:
        totals = await self.services.heavy.run(reply.asker, banking_totals, rules)
        await self._show(reply, lambda: rulebook.odds_card(rules, totals), public)

    async def _show_score(self, reply: Reply, rules: Rules, dice: str, public: bool) -> None:
        roll = parse_dice(dice, rules.dice)
        await self._show(reply, lambda: rulebook.score_card(rules, roll, self.services.boards.faces), public)

    async def _show(self, reply: Reply, draw: Callable[[], ui.LayoutView], public: bool) -> None:
        async with self.channel_language(reply, public):
            if public:
                await reply.public(draw())
            else:
                await reply.private(draw())


async def _counted(rules: Rules) -> Rules:
    """Return the rules once their odds are counted. The first count is too slow for the event loop."""
    await asyncio.to_thread(odds, rules.scoring, ALL_DICE)
    return rules
