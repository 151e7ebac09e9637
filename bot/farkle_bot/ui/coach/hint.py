"""The coach's advice on the roll that is on the table."""

from collections.abc import Sequence

from discord import ui

from farkle_bot.ai.choice import Choice
from farkle_bot.ai.modelled import unmodelled
from farkle_bot.engine.game import Game
from farkle_bot.engine.moves import Bank, Piggyback, Roll
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.scoring import Dice
from farkle_bot.ui.faces import Faces
from farkle_bot.ui.language import number, percent, say
from farkle_bot.ui.parts import GOLD, card
from farkle_bot.ui.text import capital, dotted, lines

SOLVING = Phrase("🧮 The coach is still solving these rules, which it does once. Your answer will follow.")
_ROLLS_SHOWN = 3


def hint_card(game: Game, choices: Sequence[Choice], selected: Dice, faces: Faces) -> ui.LayoutView:
    """`choices` are best first. The player's own selection is always among those shown."""
    best, alone = choices[0], len(game.seats) == 1
    rows = []
    for choice in _main(choices, selected):
        gap = round(best.worth - choice.worth)
        points = say("best") if choice is best else f"−{number(gap)}" if gap else say("as good")
        yours = " " + say("← selected") if selected and getattr(choice.move, "keep", ()) == selected else ""
        rows.append(dotted(f"**{points if alone else chance(choice.worth, 2)}**", describe(choice, faces) + yours))
    estimated_for = unmodelled(game.rules, len(game.playing))
    title = say("Points given up, on average") if alone else say("Your chance of winning")
    return card(
        f"### 💡 {capital(describe(best, faces))}",
        lines(f"{estimate(title) if estimated_for else title}:", *rows),
        f"-# {basis(estimated_for, alone)} " + say("With a hint taken, you set no record in this game."),
        colour=GOLD,
    )


def describe(choice: Choice, faces: Faces) -> str:
    """Such as "keep 1 5, roll 4 dice"."""
    match choice.move:
        case Bank(keep):
            return say("keep {dice}, bank {points}", dice=faces.text(keep), points=choice.total)
        case Roll(keep) if keep:
            return say("keep {dice}, roll {n} die", "keep {dice}, roll {n} dice", dice=faces.text(keep), n=choice.dice)
        case Piggyback():
            return say(
                "piggyback on {points}, roll {n} die",
                "piggyback on {points}, roll {n} dice",
                points=choice.total,
                n=choice.dice,
            )
    return say("start afresh, roll {n} dice", n=choice.dice)


def chance(share: float, places: int = 1) -> str:
    """A percentage that never rounds to a certainty: 0.99999 is ">99.9%"."""
    least = 10.0 ** -(places + 2)
    if share <= 0 or share >= 1:
        return percent(int(share > 0))
    sign = "<" if share < least else ">" if share > 1 - least else ""
    return sign + percent(min(max(share, least), 1 - least), places)


def estimate(text: str) -> str:
    return f"{text} ({say('estimate')})"


def basis(estimated_for: Sequence[str], alone: bool) -> str:
    """What the figures rest on."""
    if estimated_for:
        return say("These figures are an estimate, because of {reasons}.", reasons=list(estimated_for))
    return say("Exact, against the best play for points.") if alone else say("Exact, for perfect play from then on.")


def _main(choices: Sequence[Choice], selected: Dice) -> list[Choice]:
    rolls = [choice for choice in choices if not isinstance(choice.move, Bank)]
    banks = [choice for choice in choices if isinstance(choice.move, Bank)]
    own = [choice for choice in choices if selected and getattr(choice.move, "keep", ()) == selected]
    return [choice for choice in choices if choice in (*rolls[:_ROLLS_SHOWN], *banks[:1], *own)]
