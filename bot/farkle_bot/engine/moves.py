"""What can be done in a game, and what comes of it."""

from dataclasses import dataclass
from enum import StrEnum

from farkle_bot.engine.scoring import Dice, Keep


@dataclass(frozen=True, slots=True)
class Roll:
    """Set `keep` aside and roll the rest. A turn opens with an empty keep."""

    keep: Dice = ()


@dataclass(frozen=True, slots=True)
class Bank:
    """Set `keep` aside and put the turn total on the score."""

    keep: Dice


@dataclass(frozen=True, slots=True)
class Piggyback:
    """Open the turn on the last bank's total, rolling the dice that it left."""


@dataclass(frozen=True, slots=True)
class Timeout:
    """Time ran out: bank the best keep that may be banked, or pass. Two in a row resign."""


@dataclass(frozen=True, slots=True)
class Skip:
    """A moderator ends the turn: as `Timeout`, but it is not held against the player."""


@dataclass(frozen=True, slots=True)
class Resign:
    """A seat leaves, whether or not it is their turn."""

    seat: int


@dataclass(frozen=True, slots=True)
class Abandon:
    """Nobody is playing any more: the seat that held things up resigns, and the best score left wins."""


@dataclass(frozen=True, slots=True)
class Join:
    """A person arrives late, and takes a new last seat with no points."""


Move = Roll | Bank | Piggyback | Timeout | Skip | Resign | Abandon | Join


class Ending(StrEnum):
    """What ended a turn."""

    BANK = "bank"
    FARKLE = "farkle"
    TIMEOUT = "timeout"
    SKIP = "skip"
    RESIGN = "resign"
    ALL_ALIKE = "all alike"


@dataclass(frozen=True, slots=True)
class Kept:
    seat: int
    keep: Keep
    hot_dice: bool


@dataclass(frozen=True, slots=True)
class Rolled:
    seat: int
    dice: Dice


@dataclass(frozen=True, slots=True)
class TurnEnded:
    """`roll` and `keep` are the turn's last. `inherited` is the part of the total that was piggybacked."""

    seat: int
    ending: Ending
    roll: Dice = ()
    keep: Dice = ()
    banked: int = 0
    lost: int = 0
    penalty: int = 0
    inherited: int = 0


@dataclass(frozen=True, slots=True)
class Resigned:
    seat: int


@dataclass(frozen=True, slots=True)
class Finished:
    winners: tuple[int, ...]


Event = Kept | Rolled | TurnEnded | Resigned | Finished


def write_move(move: Move) -> str:
    """Return a move as it is written in a game's log.

    >>> write_move(Roll((1, 5))), write_move(Roll()), write_move(Resign(2))
    ('roll 15', 'roll', 'resign 2')
    """
    match move:
        case Roll(keep) | Bank(keep):
            detail = write_dice(keep)
        case Resign(seat):
            detail = str(seat)
        case _:
            detail = ""
    return f"{type(move).__name__.lower()} {detail}".strip()


def read_move(text: str) -> Move:
    """Undo `write_move`. Raise ValueError if the text is not a move."""
    match text.split():
        case ["roll"]:
            return Roll()
        case ["roll", keep]:
            return Roll(read_dice(keep))
        case ["bank", keep]:
            return Bank(read_dice(keep))
        case ["piggyback"]:
            return Piggyback()
        case ["timeout"]:
            return Timeout()
        case ["skip"]:
            return Skip()
        case ["abandon"]:
            return Abandon()
        case ["join"]:
            return Join()
        case ["resign", seat]:
            return Resign(int(seat))
    raise ValueError(f"not a move: {text!r}")


def write_dice(dice: Dice) -> str:
    return "".join(map(str, dice))


def read_dice(text: str) -> Dice:
    return tuple(map(int, text))
