"""Hints, reviews, accuracy and records: what the coach works out, and the wait for its turn and its tables."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, cast
from weakref import WeakValueDictionary

from farkle_bot.ai.choice import Choice
from farkle_bot.ai.habits import Findings, diagnose
from farkle_bot.engine.game import Game
from farkle_bot.engine.log import Log
from farkle_bot.engine.record import Tampered, Verified, verify, write_record
from farkle_bot.engine.rules import Rules
from farkle_bot.model import actions, game_commands
from farkle_bot.model.actor import Actor
from farkle_bot.model.game_commands import GameCommand
from farkle_bot.model.match import Match
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.standings import Accuracy, Report, Sample
from farkle_bot.play.clock import Timekeeper
from farkle_bot.play.finding import Finder
from farkle_bot.play.heavy import PATIENCE, Asker, HeavyWork
from farkle_bot.play.solutions import Solutions, Solved, unpacked
from farkle_bot.store import games, tournaments
from farkle_bot.store.database import Database

if TYPE_CHECKING:
    from farkle_bot.ai.review import Review

COACHED_GAMES = 20
_LOOK_EVERY = 2
_REMEMBERED = 500

SayWaiting = Callable[[], Awaitable[None]]
"""Tells the person that their answer must wait for the rules to be solved."""


@dataclass
class Coach:
    db: Database
    clock: Timekeeper
    finder: Finder
    solutions: Solutions
    heavy: HeavyWork
    _waiting: WeakValueDictionary[tuple[Asker, int], asyncio.Task[None]] = field(default_factory=WeakValueDictionary)
    _findings: dict[tuple[int, int], Findings] = field(default_factory=dict)

    async def hint(
        self, actor: Actor, game_id: int, position: str, say_waiting: SayWaiting
    ) -> tuple[Match, list[Choice]]:
        """Return the match, which now notes the hint, and its moves from best to worst."""
        table = await self.finder.table(actor, game_id)
        asker = Asker.of(actor)

        def hinted() -> Match:
            """Refuse once play has moved on, which it can do during any wait."""
            return actions.note_hint(table.match, actor.user_id, position)

        solved = None
        if len(hinted().players) > 1:
            # The solve is the game's and outlasts this wait, since a running game will want more hints.
            solved = await self._wait_for_solve(asker, table.match.rules, game_id, game_id, say_waiting, hinted)
        async with self.heavy.turn(asker) as worker:
            choices = await worker.run(_choices, hinted().running(), solved)
        return await table.update_quietly(lambda _: hinted()), choices

    async def review(self, actor: Actor, game_id: int, say_waiting: SayWaiting) -> tuple[Match, Review]:
        match = await self.finder.ended_game_meant(actor, GameCommand.REVIEW, game_id)
        log = await self.unsealed_log(match)
        if not (match.game and match.game.over):
            raise Refused(Why.NO_RESULT, game=match.id)
        solved = await self.solution_for(Asker.of(actor), log, say_waiting, match.id)
        return match, await self.heavy.run(Asker.of(actor), _review, log, solved)

    async def game_to_verify(self, actor: Actor, game_id: int) -> Match:
        """Return the game with this id. With 0 it is one that ended here or, if none has, an open one."""
        try:
            return await self.finder.ended_game_meant(actor, GameCommand.VERIFY, game_id)
        except Refused:
            match = (
                None
                if game_id
                else game_commands.open_game(GameCommand.VERIFY, actor, await self.finder.open_here(actor))
            )
            if match is None:
                raise
            return match

    async def unsealed_log(self, match: Match) -> Log:
        """Return a game's log, which holds its seed, once nobody can still play its dice."""
        # A sprint that is past its time may yet be given some back.
        sprint = await self.db.read(tournaments.load, match.tournament_id) if match.tournament_id else None
        if (sprint and sprint.is_live) or self.clock.now() < (match.dice.sealed_until or 0):
            raise Refused(Why.SEALED, until=match.dice.sealed_until)
        if match.is_open or not match.thrown:
            raise Refused(Why.NOT_OVER if match.is_open else Why.NO_DICE, game=match.id)
        return await self.db.read(games.load_log, match)

    async def accuracy(self, asker: Asker, samples: Sequence[Sample]) -> Accuracy:
        found, unsolved = await self._examine(asker, samples)
        return Accuracy(
            games=len(found),
            unsolved=unsolved,
            decisions=sum(findings.decisions for _, findings in found),
            best_decisions=sum(findings.best_decisions for _, findings in found),
            estimated=sum(findings.estimated for _, findings in found),
        )

    async def report(self, asker: Asker, say_waiting: SayWaiting | None = None) -> Report:
        """Examine the person's recent games. With `say_waiting`, first wait for the newest one's rules to be solved."""
        samples = await self.db.read(games.recent_samples, asker.user_id, self.clock.now(), COACHED_GAMES)
        if say_waiting and samples and not self.solutions.has_failed(samples[0].log.rules):
            await self.solution_for(asker, samples[0].log, say_waiting)
        found, unsolved = await self._examine(asker, samples)
        found = [(sample, findings) for sample, findings in reversed(found) if findings.decisions]
        return Report(found, unsolved, diagnose([findings for _, findings in found]))

    async def solution_for(
        self, asker: Asker, log: Log, say_waiting: SayWaiting | None = None, game_id: int = 0
    ) -> Solved | None:
        """Wait for the solved table of a finished game. A game for one needs none."""
        if log.seats == 1:
            return None
        this_wait = object()
        try:
            return await self._wait_for_solve(asker, log.rules, game_id, this_wait, say_waiting, lambda: None)
        finally:
            self.solutions.forget(this_wait)

    async def _wait_for_solve(
        self,
        asker: Asker,
        rules: Rules,
        game_id: int,
        wanted_by: Hashable,
        say_waiting: SayWaiting | None,
        require_still_wanted: Callable[[], object],
    ) -> Solved:
        with self.heavy.counted(asker):
            for attempt in range(PATIENCE // _LOOK_EVERY):
                if solved := await self.solutions.get(rules, asker.guild_id, wanted_by):
                    return solved
                if self.solutions.has_failed(rules):
                    raise Refused(Why.UNSOLVABLE)
                if say_waiting and attempt == 0:
                    await say_waiting()
                    if earlier := self._waiting.get((asker, game_id)):  # Whoever asks twice is answered once.
                        earlier.cancel()
                    self._waiting[asker, game_id] = cast("asyncio.Task[None]", asyncio.current_task())
                await self.clock.sleep(_LOOK_EVERY)
                require_still_wanted()
        raise Refused(Why.TOO_BUSY)

    async def _examine(self, asker: Asker, samples: Sequence[Sample]) -> tuple[list[tuple[Sample, Findings]], int]:
        """Return each game's findings, and how many games wait for a solve. Only the first of those asks for it."""
        found = []
        unsolved = 0
        for sample in samples:
            key = (sample.game_id, sample.seat)
            if key not in self._findings:
                rules = sample.log.rules
                solved = None
                if sample.log.seats > 1:
                    if unsolved == 0 or self.solutions.is_ready(rules):
                        solved = await self.solutions.get(rules, asker.guild_id, asker)
                    if solved is None:
                        unsolved += 0 if self.solutions.has_failed(rules) else 1
                        continue
                self._findings[key] = await self.heavy.run(asker, _findings, sample, solved)
            found.append((sample, self._findings[key]))
        while len(self._findings) > _REMEMBERED:
            del self._findings[next(iter(self._findings))]
        return found, unsolved


# These run in the worker, which is where NumPy is loaded.


def _choices(game: Game, solved: Solved | None) -> list[Choice]:
    from farkle_bot.ai import advice

    return advice.choices(game, unpacked(solved))


def _review(log: Log, solved: Solved | None) -> Review:
    from farkle_bot.ai.review import review

    return review(log, unpacked(solved))


def checked_record(log: Log) -> tuple[bytes, Verified | str]:
    record = write_record(log)
    try:
        return record.encode(), verify(record)
    except Tampered as fault:
        return record.encode(), str(fault)


def _findings(sample: Sample, solved: Solved | None) -> Findings:
    from farkle_bot.ai.examine import examine

    return examine(sample.log, sample.seat, unpacked(solved))
