"""Chances of winning between turns, read from a two-player solution.

They are exact for two players under the rules that were solved. Otherwise each pair of seats is looked
up on its own, and an offer to piggyback is turned into the points that it is worth.
"""

from functools import lru_cache

import numpy as np

from farkle_bot.ai.arrays import Bools, Floats, Ints
from farkle_bot.ai.outcomes import TurnRules
from farkle_bot.ai.points import expected_points
from farkle_bot.ai.solution import Solution, final_share, forbid_below, room_of
from farkle_bot.ai.standings import Standing
from farkle_bot.engine.game import Game
from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Rules

_TINY = 1e-12


def turn_ends(solution: Solution, game: Game, totals: int) -> tuple[Floats, float]:
    """Return the current seat's chance after banking, as [total, dice left or 1, 1], and after a farkle."""
    total = np.arange(totals)[:, None]
    banked = Standing(game.seat.score // STEP + total, farkles=0, opened=True)
    bank = _chance_after_turn(solution, game, banked, total if game.rules.piggyback else None)
    farkle = _chance_after_turn(solution, game, Standing.of(game.seat).after_farkle(game.rules), None)
    return forbid_below(bank[..., None], game.least_to_bank // STEP, room_of(game)), float(farkle)


def rivals_shares(solution: Solution, game: Game) -> dict[int, float]:
    """Return each rival's share of the games that the current seat loses."""
    rivals = _rivals_in_order(game)
    against = dict.fromkeys(rivals, 1.0)
    for place, first in enumerate(rivals):
        for second in rivals[place + 1 :]:
            chance = min(max(_first_beats_second(solution, game, first, second), _TINY), 1 - _TINY)
            against[first] += (1 - chance) / chance
            against[second] += chance / (1 - chance)
    whole = sum(1 / odds for odds in against.values())
    return {seat: 1 / odds / whole for seat, odds in against.items()}


def _chance_after_turn(solution: Solution, game: Game, mover: Standing, offered: Ints | None) -> Floats:
    """Return the current seat's chance once their turn has ended, with `offered` for the next to piggyback on."""
    rules = game.rules
    pairs = []
    finished = np.array(game.is_last_turn) | (not rules.rounds and mover.score >= rules.target // STEP)
    for place, rival in enumerate(_rivals_in_order(game)):
        chance = _against(solution, game, mover, rival, np.array(0))
        if offered is not None and place == 0 and (game.seats[rival].opened or not rules.opening):
            head_start = _against(solution, game, mover, rival, _piggyback_gain(rules, len(offered)))
            last_chance = _last_piggyback(solution, game, mover.score, rival, offered)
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


def _against(solution: Solution, game: Game, mover: Standing, rival: int, head_start: Ints) -> Floats:
    """Return the current seat's chance against one rival, who moves first."""
    rules, seat, score = game.rules, game.seats[rival], mover.score
    lead = score - seat.score // STEP
    rival_standing = Standing.of(seat, head_start)
    if rules.rounds and _has_turn(game, rival):
        return 1 - solution.between(rival_standing, mover, 2 * rules.rounds - game.seat.turns - 1 - seat.turns)
    overtakes = solution.last_turn.wins(lead, seat.opened) if rules.has_final_round else 0.0
    finished = np.where(_replies(game, rival, score), 1 - overtakes, final_share(lead))
    if rules.rounds or game.last_turns is not None:
        return finished
    return np.where(score < rules.target // STEP, 1 - solution.between(rival_standing, mover, 0), finished)


def _last_piggyback(solution: Solution, game: Game, score: Ints, rival: int, offered: Ints) -> Floats:
    """Return the current seat's chance if the rival's last turn is a piggyback, as [total, dice left]."""
    rules, seat = game.rules, game.seats[rival]
    if not rules.rounds and not rules.has_final_round:
        return np.ones(1)
    behind = score - seat.score // STEP
    wins = [solution.last_turn.wins(behind, seat.opened, dice, offered) for dice in TurnRules.of(rules).dice_counts]
    return np.where(_replies(game, rival, score), 1 - np.concatenate(wins, axis=1), 1)


@lru_cache(maxsize=32)
def _piggyback_gain(rules: Rules, totals: int) -> Ints:
    """Return the steps of 50 that an offer is worth over a fresh turn, as [total, dice left]."""
    table = expected_points(rules, rules.least_bank)
    counts = TurnRules.of(rules).dice_counts
    offers = np.array([[table.rolling(total * STEP, dice) for dice in counts] for total in range(totals)])
    gain: Ints = ((offers - table.rolling(0, rules.dice)) / STEP).round().clip(0).astype(np.int64)
    return gain


def _first_beats_second(solution: Solution, game: Game, first: int, second: int) -> float:
    """Return the chance between two of the waiting seats, `first` being the next of them to move."""
    one, other = game.seats[first], game.seats[second]
    if game.rules.rounds or game.last_turns is None:
        turns = 2 * game.rules.rounds - one.turns - other.turns
        return float(solution.between(Standing.of(one), Standing.of(other), turns))
    own, rival = one.score // STEP, other.score // STEP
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


def _replies(game: Game, rival: int, score: Ints) -> Bools:
    """True if the rival has a turn to come, once the current seat's has ended on `score`."""
    return _has_turn(game, rival) | (game.rules.open_final_round & (score > game.best_rival_score // STEP))


def _rivals_in_order(game: Game) -> list[int]:
    rivals = [seat for seat in game.playing if seat != game.current]
    return sorted(rivals, key=lambda seat: (seat - game.current) % len(game.seats))
