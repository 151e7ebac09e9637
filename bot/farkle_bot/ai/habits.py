"""The kinds of mistake that people repeat, and when there is evidence enough to name one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from farkle_bot.ai.choice import Mistake
from farkle_bot.ai.points import average_turn
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Bank, Roll

LEAST_SLIPS = 5
LEAST_GAMES = 3
_LEAST_RATE = 0.2
_MOST_OF_IT = 0.8  # A narrower habit is named when it holds this much of the wider one's cost.


class Fault(StrEnum):
    BANKS_EARLY = "banks early"
    PUSHES = "pushes"
    KEEPS_TOO_MUCH = "keeps too much"
    KEEPS_TOO_LITTLE = "keeps too little"


_OPPOSITES = {
    Fault.BANKS_EARLY: Fault.PUSHES,
    Fault.PUSHES: Fault.BANKS_EARLY,
    Fault.KEEPS_TOO_MUCH: Fault.KEEPS_TOO_LITTLE,
    Fault.KEEPS_TOO_LITTLE: Fault.KEEPS_TOO_MUCH,
}


class Habit(NamedTuple):
    """A fault, narrowed by at most one of the rest: the dice left to roll, the state of the race, or loose 5s."""

    fault: Fault
    dice: int = 0
    ahead: bool = False
    behind: bool = False
    fives: bool = False

    @property
    def opposite(self) -> "Habit":
        """Return the habit of someone who overcorrects this one."""
        return Habit(_OPPOSITES[self.fault], self.dice)


class Slip(NamedTuple):
    """A mistake at a step of a game's log. `cost` is a chance of winning, even in a lone game."""

    step: int
    cost: float
    habits: tuple[Habit, ...]


@dataclass(frozen=True, slots=True)
class Findings:
    """One seat's play in one game. `chances` counts the decisions at which each habit could have shown."""

    decisions: int
    slips: tuple[Slip, ...]
    chances: Mapping[Habit, int]
    estimated: bool

    @property
    def best_decisions(self) -> int:
        return self.decisions - len(self.slips)


class Diagnosis(NamedTuple):
    """A habit that showed in `slips` of its `chances`. `cost` is the chance of winning that it loses in a game."""

    habit: Habit
    slips: int
    chances: int
    cost: float


def habits_in(mistake: Mistake) -> tuple[Habit, ...]:
    """Return the fault that a mistake shows, and its narrower forms. A choice about piggyback shows none."""
    game = mistake.game
    match mistake.played.move, mistake.best.move:
        case Bank(keep), Roll():
            left = len(game.turn.roll) - len(keep) or game.rules.dice
            forms = [Habit(Fault.BANKS_EARLY), Habit(Fault.BANKS_EARLY, left)]
            if clear_lead(game) < 0:
                forms.append(Habit(Fault.BANKS_EARLY, behind=True))
            return tuple(forms)
        case Roll(), Bank():
            forms = [Habit(Fault.PUSHES), Habit(Fault.PUSHES, mistake.played.dice)]
            if clear_lead(game) > 0:
                forms.append(Habit(Fault.PUSHES, ahead=True))
            return tuple(forms)
        case ((Roll(keep) | Bank(keep)), (Roll(better) | Bank(better))):
            extra = Counter(keep) - Counter(better)
            if extra.keys() == {5} and keep.count(5) < 3 and len(keep) >= len(better):
                return Habit(Fault.KEEPS_TOO_MUCH), Habit(Fault.KEEPS_TOO_MUCH, fives=True)
            return (Habit(Fault.KEEPS_TOO_MUCH if len(keep) > len(better) else Fault.KEEPS_TOO_LITTLE),)
    return ()


def clear_lead(game: Game) -> int:
    """Return the seat's lead, which is negative when it is behind, or 0 if the gap is less than an average turn."""
    lead = game.seat.score - game.best_rival_score if len(game.playing) > 1 else 0
    return lead if abs(lead) >= average_turn(game.rules) else 0


def diagnose(games: Sequence[Findings]) -> Diagnosis | None:
    """Return the costliest habit that has shown often, in several games, and in a fair share of its chances."""
    seen = dict.fromkeys(habit for game in games for slip in game.slips for habit in slip.habits)
    proven = [diagnosis for habit in seen if (diagnosis := _proven(habit, games))]
    if not proven:
        return None
    worst = _costliest(proven)
    narrower = [
        each
        for each in proven
        if each.habit != Habit(worst.habit.fault) and each.habit.fault is worst.habit.fault
        if each.cost >= _MOST_OF_IT * worst.cost
    ]
    return _costliest(narrower or [worst])


def _costliest(found: Iterable[Diagnosis]) -> Diagnosis:
    """Return the costliest. Of two that cost the same, take the one that shows in more of its chances."""
    return max(found, key=lambda each: (each.cost, -each.chances))


def _proven(habit: Habit, games: Sequence[Findings]) -> Diagnosis | None:
    costs_by_game = [[slip.cost for slip in game.slips if habit in slip.habits] for game in games]
    slips = sum(len(costs) for costs in costs_by_game)
    games_with_slips = sum(1 for costs in costs_by_game if costs)
    chances = sum(game.chances.get(habit, 0) for game in games)
    if slips < max(LEAST_SLIPS, _LEAST_RATE * chances) or games_with_slips < LEAST_GAMES:
        return None
    return Diagnosis(habit, slips, chances, sum(map(sum, costs_by_game)) / len(games))
