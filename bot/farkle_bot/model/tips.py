"""Guides a person through their first game. A tip follows from the position alone, so it goes when that changes."""

from enum import Enum, auto

from farkle_bot.model.turn_view import TurnView

GUIDED_TURNS = 3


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
    """The next step for a newcomer. Hot dice are explained whenever they come, since they may come late."""
    scored = turn.picked or turn.rolled
    if scored and scored.hot_dice == 1 and turn.offers.keeps:
        return Tip.HOT_DICE
    if turns_played >= GUIDED_TURNS or (turn.chase and turn.dice):  # A chase gives its own advice.
        return None
    if turn.offers.piggyback:
        return Tip.PIGGYBACK
    if not turn.dice:
        return None if turns_played else Tip.ROLL
    if not turn.offers.keeps or (turn.offers.bank and turn.offers.bank.wins):
        return None
    if not turn.offers.bank:
        return Tip.KEEP
    if turn.picked:
        return Tip.ROLL_OR_BANK
    return Tip.STOP_IN_TIME if turn.kept else Tip.KEEP_OR_BANK
