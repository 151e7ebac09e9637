"""A position to practise on, and how an answer is marked."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from farkle_bot.ai.choice import Choice, Mistake, choice_of, is_worse
from farkle_bot.ai.hard import prospects
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Bank, Move, write_move
from farkle_bot.engine.scoring import Dice
from farkle_bot.model.actions import preselection, with_die_tapped
from farkle_bot.model.offers import quick_bank, require_as_shown
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.value import Value

DRILLS_KEPT = 200
BACK_AFTER = 3
"""A missed drill comes back after this many others."""


class Drill(Value, frozen=True):
    """A position from `step` of a person's own game, or with no `step` one that was made up under that game's rules."""

    game_id: int
    step: int | None
    game: Game
    worths: dict[str, float]
    """This holds the worth of each legal move, best first."""
    selection: tuple[int, ...] = ()
    id: int = 0
    tries: int = 0

    @classmethod
    def of(cls, game_id: int, step: int | None, game: Game, options: Sequence[Choice]) -> "Drill":
        worths = {write_move(each.move): each.worth for each in options}
        return cls(game_id, step, replace(game, previous=None), worths).untouched()

    def untouched(self) -> "Drill":
        return self.but(selection=preselection(self.game))

    def toggled(self, index: int) -> "Drill":
        return self.but(selection=with_die_tapped(self.game, self.selection, index))

    def answered(self, move: Callable[[Dice], Move], keep: Dice, shown: Dice = ()) -> Mistake:
        """Return the move beside the best one. It keeps `keep`, or else the selected dice, or else the best to bank."""
        legal = {write_move(each[0]): each for each in prospects(self.game)}
        options = [Choice(*legal[text], worth) for text, worth in self.worths.items()]
        selected = tuple(self.game.turn.roll[index] for index in self.selection)
        require_as_shown(self.game, selected, shown)
        keep = keep or selected
        if not keep and move is Bank and (best := quick_bank(self.game)):
            keep = best.dice
        if not (chosen := choice_of(self.game, options, move(keep))):
            raise Refused(Why.OLD_ROLL)
        return Mistake(self.game, chosen, options[0])


def is_missed(answer: Mistake) -> bool:
    return is_worse(answer.game, answer.played, answer.best)
