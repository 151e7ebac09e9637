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
    """Return the best rolls and the best bank among `choices`, which are best first, and the player's own selection."""
    best = choices[0]
    alone = len(game.seats) == 1
    rolls = [choice for choice in choices if not isinstance(choice.move, Bank)]
    banks = [choice for choice in choices if isinstance(choice.move, Bank)]
    own = [choice for choice in choices if selected and getattr(choice.move, "keep", ()) == selected]
    rows = []
    for choice in choices:
        if choice in (*rolls[:_ROLLS_SHOWN], *banks[:1], *own):
            figure = _points_given_up(choice, best) if alone else chance(choice.worth, 2)
            yours = " " + say("← selected") if choice in own else ""
            rows.append(dotted(f"**{figure}**", describe(choice, faces) + yours))
    estimated_for = unmodelled(game.rules, len(game.playing))
    title = say("Points given up, on average") if alone else say("Your chance of winning")
    return card(
        f"### 💡 {capital(describe(best, faces))}",
        lines(f"{estimate(title) if estimated_for else title}:", *rows),
        f"-# {basis(estimated_for, alone)} " + say("With a hint taken, you set no record in this game."),
        colour=GOLD,
    )


def describe(choice: Choice, faces: Faces) -> str:
    """Return a move in words, such as "keep 1 5, roll 4 dice"."""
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
    """Return a percentage that never rounds to a certainty: 0.99999 is ">99.9%"."""
    if share <= 0 or share >= 1:
        return percent(0 if share <= 0 else 1)
    least = 10.0 ** -(places + 2)
    if share < least:
        return f"<{percent(least, places)}"
    return f">{percent(1 - least, places)}" if share > 1 - least else percent(share, places)


def estimate(text: str) -> str:
    return f"{text} ({say('estimate')})"


def basis(estimated_for: Sequence[str], alone: bool) -> str:
    """Say whether the figures are exact, or why they are an estimate."""
    if estimated_for:
        return say("These figures are an estimate, because of {reasons}.", reasons=list(estimated_for))
    return say("Exact, against the best play for points.") if alone else say("Exact, for perfect play from then on.")


def _points_given_up(choice: Choice, best: Choice) -> str:
    if choice is best:
        return say("best")
    gap = round(best.worth - choice.worth)
    return f"−{number(gap)}" if gap else say("as good")
