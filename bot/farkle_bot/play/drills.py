"""Keeps a person's queue of drills filled, from their own mistakes and with positions made for their habit."""

import asyncio
from itertools import chain, zip_longest
from random import Random
from weakref import WeakValueDictionary

from farkle_bot.ai.habits import Habit, Slip
from farkle_bot.model.drills import BACK_AFTER, Drill
from farkle_bot.model.standings import Report, Sample
from farkle_bot.play.chance import Chance
from farkle_bot.play.coach import Coach
from farkle_bot.play.heavy import Asker, HeavyWork
from farkle_bot.play.solutions import Solved, unpacked
from farkle_bot.store import drills
from farkle_bot.store.database import Database

_OF_EACH = 6


class Drills:
    def __init__(self, db: Database, chance: Chance, heavy: HeavyWork, coach: Coach) -> None:
        self._db, self._chance, self._heavy, self._coach = db, chance, heavy, coach
        self._filling = WeakValueDictionary[int, asyncio.Lock]()

    async def next(self, asker: Asker) -> Drill | None:
        """It waits for no new game's rules to be solved."""
        async with self._filling.setdefault(asker.user_id, asyncio.Lock()):
            if len(waiting := await self._db.read(drills.waiting, asker.user_id)) <= BACK_AFTER:
                report = await self._coach.report(asker)
                own, made = await self._own(asker, report), await self._made(asker, report)
                if mixed := list(filter(None, chain(*zip_longest(own, made)))):
                    await self._db.write(drills.add, asker.user_id, mixed)
                    waiting = await self._db.read(drills.waiting, asker.user_id)
        return waiting[0] if waiting else None

    async def _own(self, asker: Asker, report: Report) -> list[Drill]:
        done = await self._db.read(drills.steps_drilled, asker.user_id)
        fresh = [(sample, slip) for sample, slip in _slips(report) if (sample.game_id, slip.step) not in done]
        return [
            await self._heavy.run(asker, _from_a_game, sample, slip.step, await self._coach.solution_for(asker, sample))
            for sample, slip in fresh[:_OF_EACH]
        ]

    async def _made(self, asker: Asker, report: Report) -> list[Drill]:
        """Under the rules of the game in which the habit cost most."""
        if not report.diagnosis:
            return []
        sample, _ = _slips(report)[0]
        solved, seed = await self._coach.solution_for(asker, sample), self._chance.rng.getrandbits(64)
        return await self._heavy.run(asker, _for_a_habit, sample, report.diagnosis.habit, solved, seed)


def _slips(report: Report) -> list[tuple[Sample, Slip]]:
    """Those that show the habit come first, and then the costliest."""
    habit = report.diagnosis and report.diagnosis.habit
    found = ((sample, slip) for sample, findings in report.games for slip in findings.slips)
    return sorted(found, key=lambda each: (habit not in each[1].habits, -each[1].cost))


# These run in the worker, which is where NumPy is loaded.


def _from_a_game(sample: Sample, step: int, solved: Solved | None) -> Drill:
    from farkle_bot.ai.examine import position_at

    return Drill.of(sample.game_id, step, *position_at(sample.log, step, unpacked(solved)))


def _for_a_habit(sample: Sample, habit: Habit, solved: Solved | None, seed: int) -> list[Drill]:
    from farkle_bot.ai.examine import positions_for

    found = positions_for(habit, sample.log.rules, unpacked(solved), Random(seed), _OF_EACH)
    return [Drill.of(sample.game_id, None, *position) for position in found]
