"""The coach's advice on the roll that is on the table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from discord import ui

from farkle_bot.ai.modelled import unmodelled
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Bank, Piggyback, Roll
from farkle_bot.engine.scoring import Dice
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.parts import GOLD, card
from farkle_bot.ui.text import count, listing

if TYPE_CHECKING:
    from farkle_bot.ai.advice import Choice

SOLVING = "🧮 The coach is still solving these rules, which it does once. Your answer will follow."
_ROLLS_SHOWN = 3


def hint_card(game: Game, choices: Sequence[Choice], selected: Dice, faces: Faces) -> ui.LayoutView:
    """`choices` are best first. The player's own selection is always among those shown."""
    best, alone = choices[0], len(game.seats) == 1
    lines = []
    for choice in _main(choices, selected):
        gap = round(best.worth - choice.worth)
        points = "best" if choice is best else f"−{gap:,}" if gap else "as good"
        yours = " ← selected" if selected and getattr(choice.move, "keep", ()) == selected else ""
        lines.append(f"**{points if alone else percent(choice.worth, 2)}** · {describe(choice, faces)}{yours}")
    estimated_for = unmodelled(game.rules, len(game.playing))
    title = "Points given up, on average" if alone else "Your chance of winning"
    advice = describe(best, faces)
    return card(
        f"### 💡 {advice[0].upper()}{advice[1:]}",
        "\n".join([f"{title}{' (estimate)' if estimated_for else ''}:", *lines]),
        f"-# {basis(estimated_for, alone)} With a hint taken, you set no record in this game.",
        colour=GOLD,
    )


def describe(choice: Choice, faces: Faces) -> str:
    """Such as "keep 1 5, roll 4 dice"."""
    rolled = f"roll {count(choice.dice, 'die', 'dice')}"
    match choice.move:
        case Bank(keep):
            return f"keep {faces.text(keep)}, bank {choice.total:,}"
        case Roll(keep) if keep:
            return f"keep {faces.text(keep)}, {rolled}"
        case Piggyback():
            return f"piggyback on {choice.total:,}, {rolled}"
    return f"start afresh, {rolled}"


def percent(chance: float, places: int = 1) -> str:
    """A chance that never rounds to a certainty: 0.99999 is ">99.9%"."""
    least = 10.0 ** -(places + 2)
    if chance <= 0 or chance >= 1:
        return "100%" if chance > 0 else "0%"
    sign = "<" if chance < least else ">" if chance > 1 - least else ""
    return f"{sign}{min(max(chance, least), 1 - least):.{places}%}"


def basis(estimated_for: Sequence[str], alone: bool) -> str:
    """What the figures rest on."""
    if estimated_for:
        return f"These figures are an estimate, because of {listing(estimated_for)}."
    return "Exact, against the best play for points." if alone else "Exact, for perfect play from then on."


def _main(choices: Sequence[Choice], selected: Dice) -> list[Choice]:
    rolls = [choice for choice in choices if not isinstance(choice.move, Bank)]
    banks = [choice for choice in choices if isinstance(choice.move, Bank)]
    own = [choice for choice in choices if selected and getattr(choice.move, "keep", ()) == selected]
    return [choice for choice in choices if choice in (*rolls[:_ROLLS_SHOWN], *banks[:1], *own)]
