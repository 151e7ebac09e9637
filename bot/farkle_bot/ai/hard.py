"""The Hard level. It plays for the most points, more carefully when it is ahead, and plays a last turn to win."""

from typing import NamedTuple

from farkle_bot.ai.points import average_turn, expected_points, reach_chance
from farkle_bot.engine.game import Game, legal_moves
from farkle_bot.engine.moves import Bank, Move, Piggyback, Roll
from farkle_bot.engine.odds import farkle_chance
from farkle_bot.engine.ranges import STEP

_PENALTY_SHARE = (1 / 9, 1 / 3, 1.0)  # How much of the penalty a farkle risks, by farkles in a row so far.
_FAR_IN_TURNS = 4  # A lead of this many average turns is far ahead.
_CAUTION_WHEN_FAR = 1.25  # How much dearer the turn total seems then, and cheaper when as far behind.


class Prospect(NamedTuple):
    """A legal move, the turn total after it, and the dice that it rolls (0 for a bank)."""

    move: Move
    total: int
    dice: int


def hard_move(game: Game) -> Move:
    if not game.turn.roll and not game.turn.offer:
        return Roll()
    if bank := winning_bank(game):
        return bank
    options = prospects(game)
    if game.is_last_turn and len(game.playing) > 1:
        ahead = [option for option in options if option.total + game.seat.score > game.best_rival_score]
        if game.has_last_word or not any(isinstance(option.move, Bank) for option in ahead):
            return max(options, key=lambda option: (_chance_to_lead(game, option), option.total)).move
        options = ahead
    stake, caution = _stake(game), _caution(game)
    return max(options, key=lambda option: _worth(game, option.total, option.dice, stake, caution)).move


def prospects(game: Game) -> list[Prospect]:
    offer = game.turn.offer
    keeps = {keep.dice: keep for keep in game.keeps}
    found = []
    for move in legal_moves(game):
        if isinstance(move, Roll | Bank) and move.keep:
            keep = keeps[move.keep]
            dice = 0 if isinstance(move, Bank) else game.dice_after(keep)
            found.append(Prospect(move, game.turn.total + keep.points, dice))
        elif isinstance(move, Piggyback) and offer:
            found.append(Prospect(move, offer.total, offer.dice))
        else:
            found.append(Prospect(move, 0, game.rules.dice))
    return found


def winning_bank(game: Game) -> Bank | None:
    """Return the bank that wins the game on the spot, if there is one."""
    keep = next(filter(game.can_bank, game.keeps), None)
    if keep is None:
        return None
    rules = game.rules
    score = game.seat.score + game.turn.total + keep.points
    alone = len(game.playing) == 1
    if not rules.rounds and score >= rules.target and (alone or not rules.has_final_round):
        return Bank(keep.dice)
    # A lone seat has nobody to beat, so its last turn is played for points.
    return Bank(keep.dice) if not alone and score > game.best_rival_score and game.has_last_word else None


def _chance_to_lead(game: Game, option: Prospect) -> float:
    """Return the chance of ending this last turn on top, a tie counting half."""
    to_tie = game.best_rival_score - game.seat.score
    if option.dice:
        needed = max(to_tie + STEP, game.least_to_bank) - option.total
        return reach_chance(game.rules, needed, option.dice)
    if option.total < to_tie:
        return -1.0  # Even a hopeless roll is better than banking a loss.
    return 0.5 if option.total == to_tie else 1.0


def _stake(game: Game) -> int:
    """Return the points that a farkle is taken to cost beyond the turn total."""
    if not game.rules.farkle_penalty or not game.seat.score:
        return 0
    return round(_PENALTY_SHARE[game.seat.farkles] * game.rules.farkle_penalty / STEP) * STEP


def _caution(game: Game) -> float:
    if len(game.playing) == 1:
        return 1.0
    lead = (game.seat.score - game.best_rival_score) / (_FAR_IN_TURNS * average_turn(game.rules))
    return float(_CAUTION_WHEN_FAR ** max(-2.0, min(lead, 2.0)))


def _worth(game: Game, total: int, dice: int, stake: int, caution: float) -> float:
    """Return the points that a move is expected to bring."""
    if not dice:
        return total
    rules, least = game.rules, game.least_to_bank
    if total < least:
        worth = expected_points(rules, least, stake).rolling(total, dice) - stake
    else:
        at_risk = round((total + stake) * caution / STEP) * STEP
        worth = total + expected_points(rules, 0).rolling(at_risk, dice) - at_risk
    if game.room is None:
        return worth
    # Short of an exact finish, a turn can gain only so much, and a roll that scores more is a farkle too.
    room = rules.target - game.seat.score
    safe = 1 - farkle_chance(rules, dice)
    return min(worth, room * safe) * (1 - farkle_chance(rules, dice, room - total)) / safe
