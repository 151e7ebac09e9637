"""The computer players. They think off the event loop and outside the table's lock, and never wait for a solve."""

import asyncio

from farkle_bot.ai.levels import Level
from farkle_bot.ai.modelled import unmodelled
from farkle_bot.ai.players import choose
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Move
from farkle_bot.model import actions
from farkle_bot.model.match import Caveat, Match
from farkle_bot.play.chance import Chance
from farkle_bot.play.heavy import FairLock
from farkle_bot.play.solutions import Solutions, unpacked
from farkle_bot.play.table import Table


class Computers:
    def __init__(self, solutions: Solutions, chance: Chance) -> None:
        self._solutions = solutions
        self._chance = chance
        # Hard's first move under new rules builds its table. Side by side, each game would build its own.
        self._thinking = FairLock()

    async def play(self, table: Table) -> None:
        """Play a whole turn, which is saved and shown at once."""
        before = after = table.match
        steps = []
        while after.is_open and after.running().turn_number == before.running().turn_number:
            step = table.throw(after, await self._choose(after))
            steps.append(step)
            after = actions.advance(after, step)
        await table.apply_computers_turn(before.position, steps)

    def follow(self, match: Match) -> None:
        """Have a game's rules solved from its lobby on, if Perfect or Hint needs them, and no longer than it lasts."""
        has_perfect = any(player.level is Level.PERFECT for player in match.players)
        if match.is_open and match.thrown and not has_perfect:
            return
        has_rivals = len(match.players) > 1 or not match.game
        is_lone_person = len(match.people) == 1 and len(match.players) > 1
        will_hint = is_lone_person or (has_rivals and match.setup.hints)
        if not (match.is_open and (has_perfect or will_hint)):
            self._solutions.forget(match.id)
        elif not self._solutions.is_ready(match.rules):
            self._solutions.want(match.rules, match.location.community_id, match.id)

    def caveat(self, level: Level, game: Game) -> Caveat | None:
        if level is not Level.PERFECT:
            return None
        if not self._solutions.is_ready(game.rules):
            return Caveat.UNSOLVABLE if self._solutions.has_failed(game.rules) else Caveat.SOLVING
        return Caveat.ESTIMATE if unmodelled(game.rules, max(len(game.playing), 2)) else None

    async def _choose(self, match: Match) -> Move:
        game = match.running()
        level = match.computer_up or Level.MEDIUM
        community_id = match.location.community_id
        solved = await self._solutions.get(match.rules, community_id, match.id) if level is Level.PERFECT else None
        async with self._thinking.of(community_id):
            return await asyncio.to_thread(lambda: choose(level, game, self._chance.rng, unpacked(solved)))
