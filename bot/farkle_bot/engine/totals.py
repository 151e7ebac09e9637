"""Which totals a turn can come to, for checking one that is typed in."""

from functools import lru_cache

from farkle_bot.engine.errors import IllegalMove
from farkle_bot.engine.game import Game
from farkle_bot.engine.odds import rolls
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.scoring import score

MOST_IN_A_TURN = 100_000
"""Hot dice give a turn no end, but a typed total above this is taken for a slip of the finger."""


def require_bankable(game: Game, total: int) -> None:
    """Raise IllegalMove, with the cause, unless the turn could go on from the roll on the table to bank `total`."""
    in_hand, room = game.turn.total, game.room
    gain = total - in_hand
    if total > MOST_IN_A_TURN:
        raise IllegalMove(Phrase("A typed total is {most} at most, not {total}.", most=MOST_IN_A_TURN, total=total))
    if gain <= 0:
        raise IllegalMove(
            Phrase(
                "This turn already has {points}, so type its whole total, not {total}. Undo takes points back.",
                points=in_hand,
                total=total,
            )
        )
    if room is not None and gain > room:
        raise IllegalMove(
            Phrase("{total} would pass the target: you need exactly {points}.", total=total, points=in_hand + room)
        )
    lands = gain == room  # An exact finish wins, whatever the opening and the rules on rolling on say.
    if total < game.least_to_bank and not lands:
        facts = {"total": total, "least": game.least_to_bank}
        if game.least_to_bank > game.rules.least_bank:
            raise IllegalMove(Phrase("{total} is below the opening of {least}. Roll on, or press Farkle.", **facts))
        raise IllegalMove(Phrase("{total} is below the least bank of {least}. Roll on, or press Farkle.", **facts))
    if gain % STEP:
        raise IllegalMove(Phrase("Every score is a multiple of {step}, and {total} is not.", step=STEP, total=total))
    if not _gains(game.rules, len(game.turn.roll), lands) >> gain // STEP & 1:
        raise IllegalMove(
            Phrase("With these rules, this turn cannot end on {total}. Count again, or tap the dice.", total=total)
        )


@lru_cache(maxsize=256)
def _gains(rules: Rules, dice: int, may_always_stop: bool) -> int:
    """Return what a turn can gain and then bank, with `dice` to roll. Bit n of the result stands for n times `STEP`."""
    within_limit = (2 << MOST_IN_A_TURN // STEP) - 1
    choices = {count: _choices(rules, count) for count in range(1, rules.dice + 1)}
    gains = dict.fromkeys(choices, 0)
    earlier = None
    while gains != earlier:  # Each pass allows for one more hot dice.
        earlier = dict(gains)
        for count, options in choices.items():
            for points, left, must_roll in options:
                stopping_here = int(may_always_stop or not must_roll)
                gains[count] |= ((gains[left] | stopping_here) << points // STEP) & within_limit
    return gains[dice]


def _choices(rules: Rules, count: int) -> set[tuple[int, int, bool]]:
    """Return each keep from `count` dice as its points, the dice that it leaves, and whether it forces a roll."""
    selections = (dice for size in range(1, count + 1) for dice, _ in rolls(size) if not rules.wins_outright(dice))
    return {
        (keep.points, count - len(dice) or rules.dice, rules.must_roll(dice, len(dice) == count))
        for dice in selections
        if (keep := score(rules.scoring, dice))
    }
