"""A game looked back on: what the dice did, and what the players did."""

from dataclasses import dataclass

import numpy as np

from farkle_bot.ai.advice import choices
from farkle_bot.ai.arrays import Floats
from farkle_bot.ai.choice import Mistake, choice_of, is_worse
from farkle_bot.ai.lone import lone_worth
from farkle_bot.ai.modelled import unmodelled
from farkle_bot.ai.outlook import rivals_shares
from farkle_bot.ai.solution import Solution
from farkle_bot.engine.game import Game
from farkle_bot.engine.log import Log, replay


@dataclass(frozen=True, slots=True)
class SeatReview:
    """`start + luck + play + apart` is `end`.

    `luck` sums what everybody's rolls did to this seat's chance, `play` what everybody's decisions did,
    and `apart` what late seats, resignations and timeouts did. `lost` is what this seat's own decisions cost it.
    """

    start: float
    end: float
    luck: float
    play: float
    apart: float
    lost: float
    decisions: int
    best_decisions: int

    @property
    def rivals_play(self) -> float:
        """Return the part of `play` that came from other seats' decisions."""
        return self.play + self.lost

    @property
    def accuracy(self) -> float | None:
        """Return the share of the decisions that mattered in which a best move was made, or None if none mattered."""
        return self.best_decisions / self.decisions if self.decisions else None


@dataclass(frozen=True, slots=True)
class Review:
    """Figures are chances of winning from 0 to 1, or points where `in_points`: a lone seat's game.

    `curve` has the mover's own turn number and each seat's figure, at the start and after every step. `mistakes` are
    costliest first. `estimated_for` says why the figures are estimates, and is empty if they are exact.
    """

    seats: tuple[SeatReview, ...]
    curve: tuple[tuple[int, tuple[float, ...]], ...]
    mistakes: tuple[Mistake, ...]
    in_points: bool
    estimated_for: tuple[str, ...]


def review(log: Log, solution: Solution | None) -> Review:
    """Judge every step of a game. A lone seat needs no `solution`. Keep it off the event loop."""
    count = log.seats
    luck, play, apart, drift, lost = np.zeros((5, count))
    decisions, best_decisions = [0] * count, [0] * count
    mistakes = []
    start = before = _figures(log.start, solution, count)
    curve = [(1, tuple(start.tolist()))]
    for played in replay(log):
        game = played.before
        after = _figures(played.after, solution, count)
        options = choices(game, solution)
        if not (chosen := choice_of(game, options, played.step.move)):
            if count == 1:  # Giving up spares a lone seat nothing, not even a penalty.
                after = np.minimum(after, before)
            apart += after - before
        else:
            best = options[0]
            decided = _figures_given(game, solution, chosen.worth, count)
            play += decided - _figures_given(game, solution, best.worth, count)
            lost[game.current] += best.worth - chosen.worth
            if played.step.dice:
                luck += after - decided
            else:
                drift += after - decided
            if is_worse(game, options[-1], best):
                decisions[game.current] += 1
                if not is_worse(game, chosen, best):
                    best_decisions[game.current] += 1
            if is_worse(game, chosen, best):
                mistakes.append(Mistake(game, chosen, best))
        curve.append((game.seat.turns + 1, tuple(after.tolist())))
        before = after
    if estimated_for := unmodelled(log.rules, count):
        # An estimate shifts a little when the dice change hands. That is nobody's decision.
        luck += drift
    columns = (array.tolist() for array in (start, before, luck, play, apart, lost))
    return Review(
        tuple(SeatReview(*row) for row in zip(*columns, decisions, best_decisions, strict=True)),
        tuple(curve),
        tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)),
        count == 1,
        tuple(estimated_for),
    )


def _figures(game: Game, solution: Solution | None, seats: int) -> Floats:
    """Return each seat's figure, given the best play from here. A seat that has still to join has 0."""
    if game.winners is None:
        return _figures_given(game, solution, choices(game, solution)[0].worth, seats)
    if len(game.seats) == 1:
        return np.array([lone_worth(game)], float)
    return np.array([1 / len(game.winners) if seat in game.winners else 0.0 for seat in range(seats)])


def _figures_given(game: Game, solution: Solution | None, worth: float, seats: int) -> Floats:
    """Return each seat's figure, given the current seat's."""
    figures = np.zeros(seats)
    figures[game.current] = worth
    if solution:
        for seat, share in rivals_shares(solution, game).items():
            figures[seat] = share * (1 - worth)
    return figures
