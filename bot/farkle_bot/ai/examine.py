"""Looks for habits in a seat's play, and for positions that train one. Keep it off the event loop."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from farkle_bot.ai.advice import choices
from farkle_bot.ai.choice import Choice, Mistake, choice_of, is_worse
from farkle_bot.ai.habits import Findings, Habit, Slip, habits_in
from farkle_bot.ai.modelled import unmodelled
from farkle_bot.ai.points import average_turn
from farkle_bot.ai.solution import Solution
from farkle_bot.engine.game import Game, new_game
from farkle_bot.engine.log import Log, replay
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import FACES
from farkle_bot.engine.turns import apply, dice_needed

Position = tuple[Game, list[Choice]]

_CHANCE_PER_TURN = 0.07  # In a close classic game, a lead of one average turn is worth about this much.
_WORTH_A_DRILL = 0.002
_MOVES_SEARCHED = 400


def examine(log: Log, seat: int, solution: Solution | None) -> Findings:
    decisions = 0
    slips = []
    chances = Counter[Habit]()
    for step, played in enumerate(replay(log)):
        game = played.before
        if game.current != seat or not (game.turn.roll or game.turn.offer):
            continue
        options = choices(game, solution)
        chosen = choice_of(game, options, played.step.move)
        possible = _mistakes(game, options)
        if not chosen or not possible:
            continue
        decisions += 1
        made = [each for each in possible if each.played is chosen]
        chances.update({habit for each in (*made, *_temptations(game, options)) for habit in habits_in(each)})
        slips += [Slip(step, _cost(each), habits_in(each)) for each in made]
    return Findings(decisions, tuple(slips), dict(chances), bool(unmodelled(log.rules, log.seats)))


def position_at(log: Log, step: int, solution: Solution | None) -> Position:
    game = next(islice(replay(log), step, None)).before
    return game, choices(game, solution)


def positions_for(habit: Habit, rules: Rules, solution: Solution | None, rng: Random, count: int) -> list[Position]:
    """Return close calls to practise on. The habit is a mistake in two of every three, and right in the third."""
    found: dict[Habit, list[tuple[float, Position]]] = {habit: [], habit.opposite: []}
    for game, options in islice(_best_play(rules, solution, rng), _MOVES_SEARCHED):
        for wanted, positions in found.items():
            costs = [_cost(each) for each in _temptations(game, options) if wanted in habits_in(each)]
            if costs and min(costs) >= _WORTH_A_DRILL:
                positions.append((min(costs), (game, options)))
    traps, decoys = ([position for _, position in sorted(each, key=lambda pair: pair[0])] for each in found.values())
    chosen = traps[: count - count // 3]
    chosen += decoys[: len(chosen) // 2]
    return rng.sample(chosen, len(chosen))


def _best_play(rules: Rules, solution: Solution | None, rng: Random) -> Iterator[Position]:
    """Yield the positions of perfectly played games without end. With no `solution`, they have one seat."""
    while True:
        game = new_game(rules, [False] * (2 if solution else 1))
        while not game.over:
            options = choices(game, solution)
            yield game, options
            move = options[0].move
            game, _ = apply(game, move, tuple(rng.choices(FACES, k=dice_needed(game, move))))


def _mistakes(game: Game, options: Sequence[Choice]) -> list[Mistake]:
    return [Mistake(game, each, options[0]) for each in options if is_worse(game, each, options[0])]


def _temptations(game: Game, options: Sequence[Choice]) -> list[Mistake]:
    """Return the mistakes that someone might make. Nobody keeps fewer points than they could with as many dice left."""
    most = {each.dice: each.total for each in sorted(options, key=lambda each: each.total)}
    return [each for each in _mistakes(game, options) if each.played.total == most[each.played.dice]]


def _cost(mistake: Mistake) -> float:
    is_in_points = len(mistake.game.seats) == 1
    return mistake.cost * (_CHANCE_PER_TURN / average_turn(mistake.game.rules) if is_in_points else 1)
