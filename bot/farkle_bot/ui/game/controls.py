"""The board's buttons. They stand outside its frame, where three dice fit side by side on the narrowest phone.

Roll and Bank always have the last row but one, above More and Hint. A chat is pinned to its foot, so they stay under
the thumb whatever comes and goes above them.
"""

from typing import NamedTuple

from discord import ButtonStyle, PartialEmoji

from farkle_bot.engine.moves import write_dice
from farkle_bot.engine.scoring import Dice
from farkle_bot.model.turn_view import Die, DieState, TurnView
from farkle_bot.ui.faces import Faces, Finish
from farkle_bot.ui.language import cached_per_language, say
from farkle_bot.ui.parts import Item, batches, button, row
from farkle_bot.ui.rulebook import alike

_GAP = PartialEmoji(name="▪️")
DICE_IN_A_ROW = 3
_FINISHES = {DieState.UNSELECTABLE: Finish.PLAIN, DieState.SCORING: Finish.SCORING, DieState.SELECTED: Finish.ASIDE}


class ButtonIds(NamedTuple):
    """A move's id is `prefix` and its action, followed by `arguments`."""

    prefix: str
    arguments: tuple[object, ...]


def move_rows(turn: TurnView, faces: Faces, ids: ButtonIds) -> list[Item]:
    dice = [_die(index, die, faces, ids) for index, die in enumerate(turn.dice)]
    dice_rows = [row(*some) for some in batches(dice, DICE_IN_A_ROW)]
    return [*dice_rows, *map(row, _one_tap_moves(turn, ids)), _roll_and_bank(turn, ids)]


def _roll_and_bank(turn: TurnView, ids: ButtonIds) -> Item:
    """Return Roll and Bank. Their ids end with the dice that their labels count, so that a press does what it says."""
    roll, bank = turn.offers.roll, turn.offers.bank
    arguments = (*ids.arguments, write_dice(turn.counted)) if turn.counted else ids.arguments
    return row(
        button(
            say("Roll {n} die", "Roll {n} dice", n=roll.dice) if roll else say("Roll"),
            f"{ids.prefix}roll",
            *arguments,
            style=ButtonStyle.primary,
            enabled=roll is not None,
        ),
        button(
            say("Bank {points}", points=bank.points) if bank else say("Bank"),
            f"{ids.prefix}bank",
            *arguments,
            style=ButtonStyle.danger if bank and bank.loses else ButtonStyle.success,
            enabled=bank is not None,
        ),
    )


def _die(index: int, die: Die, faces: Faces, ids: ButtonIds) -> Item:
    action = f"{ids.prefix}die"
    if die.state is DieState.SET_ASIDE:
        emoji = faces.emoji(die.face, Finish.ASIDE) if faces.has(Finish.ASIDE) else _GAP
        return button("–", action, *ids.arguments, index, emoji=emoji, enabled=False)  # A dash is as wide as a digit.
    return button(
        str(die.face),
        action,
        *ids.arguments,
        index,
        style=ButtonStyle.success if die.state is DieState.SELECTED else ButtonStyle.secondary,
        emoji=faces.emoji(die.face, _FINISHES[die.state]),
        enabled=die.state is not DieState.UNSELECTABLE,
    )


def _one_tap_moves(turn: TurnView, ids: ButtonIds) -> list[Item]:
    if piggyback := turn.offers.piggyback:
        label = say("Piggyback {points}, roll {left}", points=piggyback.points, left=piggyback.dice)
        return [button(label, f"{ids.prefix}piggyback", *ids.arguments)]
    rolled = sum(die.state is not DieState.SET_ASIDE for die in turn.dice)
    buttons = []
    for offer in turn.offers.keeps:
        if keep := offer.keep:
            label = _keep_label(keep.dice, keep.points, offer.dice, rolled)
            buttons.append(button(label, f"{ids.prefix}keep", *ids.arguments, write_dice(keep.dice)))
    return buttons


@cached_per_language
def _keep_label(kept: Dice, points: int, left: int, rolled: int) -> str:
    if rolled > 1 and len(kept) == rolled:
        return say("Keep all (+{points}), roll {left}", points=points, left=left)
    # A lone digit would read as a number of dice, so dice of one face are named in words.
    dice = alike(kept) if len(set(kept)) == 1 else "·".join(map(str, kept))
    return say("Keep {dice} (+{points}), roll {left}", dice=dice, points=points, left=left)
