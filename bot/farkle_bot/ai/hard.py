"""Hard: the most expected points, bent by the state of the race, and a last turn played to win."""

from farkle_bot.ai.outcomes import for_points
from farkle_bot.ai.points import average_turn, points_for, reach_chance
from farkle_bot.engine.game import Game, legal_moves
from farkle_bot.engine.moves import Bank, Move, Piggyback, Roll
from farkle_bot.engine.odds import farkle_chance
from farkle_bot.engine.rules import STEP

_PENALTY_SHARE = (1 / 9, 1 / 3, 1.0)  # How much of the penalty a farkle risks, by farkles in a row so far.
_FAR_IN_TURNS = 4  # A lead of this many average turns is far ahead.
_CAUTION_WHEN_FAR = 1.25  # How much dearer the turn total seems then, and cheaper when as far behind.


def hard_move(game: Game) -> Move:
    """Hard's move for the current seat."""
    if not game.turn.roll and not game.turn.offer:
        return Roll()
    if bank := winning_bank(game):
        return bank
    choices = prospects(game)
    if game.is_last_turn and len(game.playing) > 1:
        ahead = [c for c in choices if c[1] + game.seat.score > game.best_rival_score]
        if game.has_last_word or not any(isinstance(move, Bank) for move, _, _ in ahead):
            return max(choices, key=lambda choice: (_chance_to_lead(game, *choice[1:]), choice[1]))[0]
        choices = ahead
    stake, caution = _stake(game), _caution(game)
    return max(choices, key=lambda choice: _worth(game, choice[1], choice[2], stake, caution))[0]


def prospects(game: Game) -> list[tuple[Move, int, int]]:
    """Each legal move, with the turn total after it and the dice that it rolls (0 for a bank)."""
    offer, kept = game.turn.offer, {keep.dice: keep for keep in game.keeps}
    found: list[tuple[Move, int, int]] = []
    for move in legal_moves(game):
        if isinstance(move, Roll | Bank) and move.keep:
            keep = kept[move.keep]
            found.append((move, game.turn.total + keep.points, 0 if isinstance(move, Bank) else game.dice_after(keep)))
        elif isinstance(move, Piggyback) and offer:
            found.append((move, offer.total, offer.dice))
        else:
            found.append((move, 0, game.rules.dice))
    return found


def winning_bank(game: Game) -> Bank | None:
    """The bank that wins the game on the spot, if there is one."""
    keep = next(filter(game.can_bank, game.keeps), None)
    if keep is None:
        return None
    rules, score = game.rules, game.seat.score + game.turn.total + keep.points
    alone = len(game.playing) == 1
    if not rules.rounds and score >= rules.target and (alone or not rules.has_final_round):
        return Bank(keep.dice)
    # A lone seat has nobody to beat, so its last turn is played for points.
    return Bank(keep.dice) if not alone and score > game.best_rival_score and game.has_last_word else None


def _chance_to_lead(game: Game, total: int, dice: int) -> float:
    """The chance of ending this last turn on top, a tie counting half."""
    rules, to_tie = game.rules, game.best_rival_score - game.seat.score
    if not dice:
        return -1.0 if total < to_tie else 0.5 if total == to_tie else 1.0
    needed = max(to_tie + STEP, game.least_to_bank) - total
    return reach_chance(rules.scoring, rules.must_roll_hot_dice, needed, dice, for_points(rules))


def _stake(game: Game) -> int:
    share = _PENALTY_SHARE[game.seat.farkles] if game.rules.farkle_penalty else 0
    return round(share * game.rules.farkle_penalty / STEP) * STEP if game.seat.score else 0


def _caution(game: Game) -> float:
    if len(game.playing) == 1:
        return 1.0
    lead = (game.seat.score - game.best_rival_score) / (_FAR_IN_TURNS * average_turn(game.rules))
    return float(_CAUTION_WHEN_FAR ** max(-2.0, min(lead, 2.0)))


def _worth(game: Game, total: int, dice: int, stake: int, caution: float) -> float:
    """The points that a move is expected to bring."""
    if not dice:
        return total
    rules, least = game.rules, game.least_to_bank
    if total < least:
        worth = points_for(rules, least, stake).rolling(total, dice) - stake
    else:
        at_risk = round((total + stake) * caution / STEP) * STEP
        worth = total + points_for(rules, 0).rolling(at_risk, dice) - at_risk
    if game.room is None:
        return worth
    # Short of an exact finish, a turn can gain only so much, and a roll that scores more is a farkle too.
    room, safe = rules.target - game.seat.score, 1 - farkle_chance(rules, dice)
    return min(worth, room * safe) * (1 - farkle_chance(rules, dice, room - total)) / safe
