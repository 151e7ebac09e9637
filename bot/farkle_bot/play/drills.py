"""Keeps a person's queue of drills filled, from their own mistakes and with positions made for their habit."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import zip_longest
from random import Random
from weakref import WeakValueDictionary

from farkle_bot.ai.choice import Mistake
from farkle_bot.ai.habits import Habit, Slip
from farkle_bot.engine.moves import Move
from farkle_bot.engine.scoring import Dice
from farkle_bot.model.drills import BACK_AFTER, Drill
from farkle_bot.model.standings import Report, Sample
from farkle_bot.play.chance import Chance
from farkle_bot.play.coach import Coach
from farkle_bot.play.heavy import Asker, HeavyWork
from farkle_bot.play.solutions import Solved, unpacked
from farkle_bot.store import drills
from farkle_bot.store.database import Database

_OF_EACH = 6


@dataclass
class Drills:
    db: Database
    chance: Chance
    heavy: HeavyWork
    coach: Coach
    _filling: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    async def next(self, asker: Asker) -> Drill | None:
        """Return the first drill in the queue, topping that up from games whose rules are already solved."""
        async with self._filling.setdefault(asker.user_id, asyncio.Lock()):
            waiting = await self.db.read(drills.waiting, asker.user_id)
            if len(waiting) <= BACK_AFTER:
                report = await self.coach.report(asker)
                pairs = zip_longest(await self._from_mistakes(asker, report), await self._for_habit(asker, report))
                if mixed := [drill for pair in pairs for drill in pair if drill]:
                    await self.db.write(drills.add, asker.user_id, mixed)
                    waiting = await self.db.read(drills.waiting, asker.user_id)
        return waiting[0] if waiting else None

    async def load(self, user_id: int, drill_id: int) -> Drill:
        return await self.db.read(drills.load, user_id, drill_id)

    async def skip(self, user_id: int, drill_id: int, tries: int) -> None:
        await self.db.write(drills.skip, user_id, drill_id, tries)

    async def toggle(self, user_id: int, drill_id: int, tries: int, index: int) -> Drill:
        return await self.db.write(drills.toggle, user_id, drill_id, tries, index)

    async def answer(
        self, user_id: int, drill_id: int, tries: int, move: Callable[[Dice], Move], keep: Dice = (), shown: Dice = ()
    ) -> Mistake:
        return await self.db.write(
            drills.answer, user_id, drill_id, tries, lambda drill: drill.answered(move, keep, shown)
        )

    async def _from_mistakes(self, asker: Asker, report: Report) -> list[Drill]:
        done = await self.db.read(drills.steps_drilled, asker.user_id)
        fresh = [(sample, slip) for sample, slip in _slips(report) if (sample.game_id, slip.step) not in done]
        return [
            await self.heavy.run(
                asker, _position_in_game, sample, slip.step, await self.coach.solution_for(asker, sample.log)
            )
            for sample, slip in fresh[:_OF_EACH]
        ]

    async def _for_habit(self, asker: Asker, report: Report) -> list[Drill]:
        """Return new positions under the rules of the game in which the habit cost most."""
        if not report.diagnosis:
            return []
        sample, _ = _slips(report)[0]
        solved = await self.coach.solution_for(asker, sample.log)
        seed = self.chance.rng.getrandbits(64)
        return await self.heavy.run(asker, _positions_for_habit, sample, report.diagnosis.habit, solved, seed)


def _slips(report: Report) -> list[tuple[Sample, Slip]]:
    """Return the person's mistakes, costliest first, with those that show their habit before the rest."""
    habit = report.diagnosis.habit if report.diagnosis else None
    found = ((sample, slip) for sample, findings in report.games for slip in findings.slips)
    return sorted(found, key=lambda each: (habit not in each[1].habits, -each[1].cost))


# These run in the worker, which is where NumPy is loaded.


def _position_in_game(sample: Sample, step: int, solved: Solved | None) -> Drill:
    from farkle_bot.ai.examine import position_at

    return Drill.of(sample.game_id, step, *position_at(sample.log, step, unpacked(solved)))


def _positions_for_habit(sample: Sample, habit: Habit, solved: Solved | None, seed: int) -> list[Drill]:
    from farkle_bot.ai.examine import positions_for

    found = positions_for(habit, sample.log.rules, unpacked(solved), Random(seed), _OF_EACH)
    return [Drill.of(sample.game_id, None, *position) for position in found]
