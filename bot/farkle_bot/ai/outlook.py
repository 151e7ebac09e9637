"""Chances of winning between turns, read from a two-player solution.

They are exact for two players under the rules that were solved. Otherwise each pair of seats is looked
up on its own, and what the solution leaves out is turned into the points that it is worth.
"""

from functools import lru_cache

import numpy as np

from farkle_bot.ai.backward import Floats, Ints
from farkle_bot.ai.outcomes import DICE_COUNTS
from farkle_bot.ai.points import expected_points
from farkle_bot.ai.solution import Solution, final_share, forbid_below
from farkle_bot.engine.game import Game
from farkle_bot.engine.rules import STEP, Rules
from farkle_bot.engine.scoring import ALL_DICE
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY

_TINY = 1e-12
_USUAL_FARKLE_RATE = 0.2  # Of turns, when there is no least bank to reach.


def turn_ends(solution: Solution, game: Game, totals: int) -> tuple[Floats, float]:
    """The current seat's chance after banking, as [total, dice left or 1, 1], and after a farkle."""
    seat, total = game.seat, np.arange(totals)[:, None]
    bank = _chance_after_turn(solution, game, seat.score // STEP + total, total if game.rules.piggyback else None)
    farkles = seat.farkles + 1
    if game.rules.farkle_penalty and farkles == FARKLES_FOR_PENALTY:
        left = max(seat.score - game.rules.farkle_penalty, 0) // STEP
    else:
        left = seat.score // STEP if game.is_last_turn else _less_penalty(solution, game, game.current, farkles)
    farkle = _chance_after_turn(solution, game, np.array(left), None)
    return forbid_below(bank[..., None], game.least_to_bank // STEP), float(farkle)


def rivals_shares(solution: Solution, game: Game) -> dict[int, float]:
    """How the games that the current seat loses are shared among the others."""
    rivals = _rivals_in_order(game)
    against = dict.fromkeys(rivals, 1.0)
    for place, first in enumerate(rivals):
        for second in rivals[place + 1 :]:
            chance = min(max(_first_beats_second(solution, game, first, second), _TINY), 1 - _TINY)
            against[first] += (1 - chance) / chance
            against[second] += chance / (1 - chance)
    whole = sum(1 / odds for odds in against.values())
    return {seat: 1 / odds / whole for seat, odds in against.items()}


def _chance_after_turn(solution: Solution, game: Game, score: Ints, offered: Ints | None) -> Floats:
    """The current seat's chance once their turn has ended on `score`, with `offered` to piggyback on."""
    rules, pairs = game.rules, []
    finished = np.array(game.is_last_turn) | (not rules.rounds and score >= rules.target // STEP)
    for place, rival in enumerate(_rivals_in_order(game)):
        chance = _against(solution, game, score, rival, np.array(0))
        may_piggyback = game.seats[rival].opened or not rules.opening
        if offered is not None and place == 0 and may_piggyback and _has_turn(game, rival):
            head_start = _against(solution, game, score, rival, _piggyback_gain(rules, len(offered)))
            last_chance = _last_piggyback(solution, game, score, rival, offered)
            chance = np.minimum(chance, np.where(finished, last_chance, head_start))
        pairs.append(chance)
    if len(pairs) == 1:
        return pairs[0]
    each = np.array(np.broadcast_arrays(*pairs))
    # Against a finished score the rivals' turns are independent. Until then one's own luck tells against
    # all of them at once, and the odds add up instead (Luce's choice rule).
    odds_against = (1 / np.maximum(each, _TINY) - 1).sum(axis=0)
    overall: Floats = np.where(finished, each.prod(axis=0), 1 / (1 + odds_against))
    return overall


def _against(solution: Solution, game: Game, score: Ints, rival: int, head_start: Ints) -> Floats:
    """The current seat's chance against one rival, who moves first."""
    rules, seat = game.rules, game.seats[rival]
    if not _has_turn(game, rival):
        return final_share(score - seat.score // STEP)
    expected = _less_penalty(solution, game, rival, seat.farkles) + head_start
    if rules.rounds:
        turns = 2 * rules.rounds - game.seat.turns - 1 - seat.turns
        return 1 - solution.with_turns_left(turns, expected - score)
    target = rules.target // STEP
    racing: Floats = 1 - solution.starts[np.minimum(expected, target - 1), np.minimum(score, target - 1)]
    still_racing = (score < target) & (game.last_turns is None)
    if still_racing.all():
        return racing
    overtakes = solution.last_turn.wins(score - seat.score // STEP, seat.opened) if rules.final_round else 0.0
    return np.where(still_racing, racing, 1 - overtakes)


def _last_piggyback(solution: Solution, game: Game, score: Ints, rival: int, offered: Ints) -> Floats:
    """The current seat's chance if the rival's last turn is a piggyback, as [total, dice left]."""
    if not game.rules.rounds and not game.rules.final_round:
        return np.ones(1)
    behind = score - game.seats[rival].score // STEP
    wins = [solution.last_turn.wins(behind, game.seats[rival].opened, dice, offered) for dice in DICE_COUNTS]
    return 1 - np.concatenate(wins, axis=1)


@lru_cache(maxsize=32)
def _piggyback_gain(rules: Rules, totals: int) -> Ints:
    """The steps of 50 that an offer is worth over a fresh turn, as [total, dice left]."""
    table = expected_points(rules.scoring, rules.least_bank, rules.must_roll_hot_dice)
    offers = np.array([[table.rolling(total * STEP, dice) for dice in DICE_COUNTS] for total in range(totals)])
    gain: Ints = ((offers - table.rolling(0, ALL_DICE)) / STEP).round().clip(0).astype(np.int64)
    return gain


def _less_penalty(solution: Solution, game: Game, number: int, farkles: int) -> int:
    """A seat's score in steps of 50, less what its run of `farkles` can be expected to cost."""
    rules, seat = game.rules, game.seats[number]
    if not rules.farkle_penalty or not farkles or not seat.score:
        return seat.score // STEP
    rate = max(_USUAL_FARKLE_RATE, 1 - float(solution.last_turn.reach(np.array(rules.least_bank // STEP))))
    cost = min(rules.farkle_penalty, seat.score) * rate ** (FARKLES_FOR_PENALTY - farkles)
    return max(round((seat.score - cost) / STEP), 1)


def _first_beats_second(solution: Solution, game: Game, first: int, second: int) -> float:
    """The chance between two of the waiting seats, `first` being the next of them to move."""
    one, other = game.seats[first], game.seats[second]
    own, rival = one.score // STEP, other.score // STEP
    if game.rules.rounds:
        return float(solution.with_turns_left(2 * game.rules.rounds - one.turns - other.turns, np.array(own - rival)))
    if game.last_turns is None:
        return float(solution.starts[own, rival])
    if not _has_turn(game, first):
        return float(final_share(np.array(own - rival)))
    to_beat = game.best_rival_score // STEP if _has_turn(game, second) else rival
    chance = float(solution.last_turn.wins(np.array(to_beat - own), one.opened))
    if not _has_turn(game, second):
        return chance
    return chance / (chance + float(solution.last_turn.wins(np.array(to_beat - rival), other.opened)) + _TINY)


def _has_turn(game: Game, number: int) -> bool:
    if game.rules.rounds:
        return game.seats[number].turns < game.rules.rounds
    return game.last_turns is None or number in game.last_turns


def _rivals_in_order(game: Game) -> list[int]:
    rivals = [seat for seat in game.playing if seat != game.current]
    return sorted(rivals, key=lambda seat: (seat - game.current) % len(game.seats))
