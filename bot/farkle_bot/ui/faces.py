"""How dice and the bars of the race look: as the bot's own emojis, or as text until Discord has those."""

import math
from collections.abc import Mapping
from enum import StrEnum
from importlib.resources import files

from discord import PartialEmoji

from farkle_bot.engine.scoring import FACES, UNSEEN, Dice
from farkle_bot.ui.colours import SEAT_COLOURS, SeatColour


class Finish(StrEnum):
    PLAIN = "plain"
    SCORING = "scoring"
    ASIDE = "aside"
    FARKLE = "farkle"


BLOCKS = 3
"""A bar is a row of emojis, each of which holds this many blocks."""
EMPTY_BAR = "bar_empty"
_STAND_INS = {
    Finish.PLAIN: PartialEmoji(name="▫️"),
    Finish.SCORING: PartialEmoji(name="🎲"),
    Finish.ASIDE: PartialEmoji(name="✅"),
}


def emoji_name(face: int, finish: Finish) -> str:
    """Return a name that screen readers can say. Discord cannot replace a picture, so a new one needs a new name."""
    return f"die_{face}_{finish}"


def bar_name(colour: SeatColour, filled: int) -> str:
    return f"{colour.name}_{filled}" if filled else EMPTY_BAR


DICE = {emoji_name(face, finish): (face, finish) for finish in Finish for face in FACES}
BARS = {bar_name(colour, filled): (colour, filled) for colour in SEAT_COLOURS for filled in range(BLOCKS + 1)}
EMOJI_NAMES = (*DICE, *BARS)
"""Discord limits how fast emojis are uploaded, so there are few, and the dice come first."""


ICON = "icon"
"""This picture is no emoji. Setup gives it to the application and to the bot."""


def picture(name: str) -> bytes:
    return (files("farkle_bot.ui.emojis") / f"{name}.png").read_bytes()


class Faces:
    """Draws dice and bars with the emojis that Discord has, by name. A set of emojis is used only once it is whole."""

    def __init__(self, emojis: Mapping[str, PartialEmoji] | None = None) -> None:
        emojis = emojis or {}
        whole = [finish for finish in Finish if all(emoji_name(face, finish) in emojis for face in FACES)]
        self._dice = {die: emojis[name] for name, die in DICE.items() if die[1] in whole}
        self._bars = {name: str(emojis[name]) for name in BARS} if emojis.keys() >= BARS.keys() else {}
        self.complete = emojis.keys() >= set(EMOJI_NAMES)

    def has(self, finish: Finish) -> bool:
        return (1, finish) in self._dice

    def emoji(self, face: int, finish: Finish) -> PartialEmoji:
        """Return a die's emoji for a button, whose label gives the face in any case."""
        return self._dice.get((face, finish)) or _STAND_INS[finish]

    def text(self, dice: Dice, finish: Finish = Finish.PLAIN) -> str:
        """Return the dice in a row, leaving out those of a score pad that nobody has named."""
        dice = tuple(face for face in dice if face != UNSEEN)
        if self.has(finish):
            return "".join(str(self._dice[face, finish]) for face in dice)
        return f"`{' '.join(map(str, dice))}`" if dice else ""

    def with_rest(self, marked: Dice, finish: Finish, roll: Dice) -> str:
        """Return a roll as text in which the `marked` dice come first and stand out."""
        rest = [face for face in roll if face != UNSEEN]
        for face in marked:
            rest.remove(face)
        if self.has(finish) and self.has(Finish.PLAIN):
            return self.text(marked, finish) + self.text(tuple(rest))
        return " ".join([f"**{AS_TEXT.text(marked)}**", *map(str, rest)])

    def bar(self, seat: int, progress: float, length: int) -> str:
        """Return a bar of `length` emojis. Any progress at all shows, and only the whole way fills it."""
        colour = SEAT_COLOURS[seat]
        if not self._bars:
            filled = _filled_steps(progress, length)
            return colour.square_emoji * filled + "▫️" * (length - filled)
        filled = _filled_steps(progress, length * BLOCKS)
        cells = (min(BLOCKS, max(0, filled - BLOCKS * cell)) for cell in range(length))
        return "".join(self._bars[bar_name(colour, blocks)] for blocks in cells)


AS_TEXT = Faces()


def _filled_steps(progress: float, most: int) -> int:
    if progress <= 0:
        return 0
    if progress >= 1:
        return most
    return min(most - 1, max(1, math.floor(progress * most + 0.5)))
