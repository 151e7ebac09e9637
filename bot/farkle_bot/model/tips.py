"""Guides a person through their first game. A tip follows from the position alone, so it goes when that changes."""

from enum import Enum, auto

from farkle_bot.model.offers import Obstacle
from farkle_bot.model.turn_view import TurnView

_GUIDED_TURNS = 3


class Tip(Enum):
    ROLL = auto()
    PIGGYBACK = auto()
    KEEP_OR_BANK = auto()
    KEEP = auto()
    """The rules do not allow a bank yet."""
    ROLL_OR_BANK = auto()
    """Dice have been selected by hand."""
    STOP_IN_TIME = auto()
    HOT_DICE = auto()


def tip_for(turn: TurnView, turns_played: int) -> Tip | None:
    """Return the next step for a newcomer. Hot dice are explained whenever they come, since they may come late."""
    offers, scored = turn.offers, turn.picked or turn.rolled
    is_bad_selection = offers.obstacle in (Obstacle.SPARE_DICE, Obstacle.PAST_THE_TARGET)
    if is_bad_selection or (offers.bank and offers.bank.wins):  # The board says what to do.
        return None
    if scored and scored.nth_hot_dice == 1 and any(each.keep == scored.keep for each in offers.keeps):
        return Tip.HOT_DICE
    if turns_played >= _GUIDED_TURNS:
        return None
    if offers.piggyback:
        return Tip.PIGGYBACK
    if not turn.dice:
        return None if turns_played else Tip.ROLL
    if turn.chase or not offers.keeps:
        return None
    if not offers.bank:
        return Tip.KEEP
    if turn.picked:
        return Tip.ROLL_OR_BANK
    return Tip.STOP_IN_TIME if turn.kept else Tip.KEEP_OR_BANK
