"""How a die looks, in text and on a button."""

from enum import StrEnum
from importlib.resources import files

from discord import PartialEmoji

from farkle_bot.engine.scoring import Dice


class Finish(StrEnum):
    PLAIN = "plain"
    SCORING = "scoring"
    ASIDE = "aside"


_STAND_INS = {
    Finish.PLAIN: PartialEmoji(name="▫️"),
    Finish.SCORING: PartialEmoji(name="🎲"),
    Finish.ASIDE: PartialEmoji(name="✅"),
}


def emoji_name(face: int, finish: Finish) -> str:
    """Screen readers say it. Discord cannot replace an emoji's picture, so a new picture needs a new name."""
    return f"die_{face}_{finish}"


EMOJI_NAMES = {emoji_name(face, finish): (face, finish) for finish in Finish for face in range(1, 7)}


def picture(name: str) -> bytes:
    """The PNG of one of `EMOJI_NAMES`."""
    return (files("farkle_bot.ui.dice") / f"{name}.png").read_bytes()


class Faces:
    """The bot's own dice emojis where it has them, and digits where it does not."""

    def __init__(self, emojis: dict[tuple[int, Finish], PartialEmoji] | None = None) -> None:
        self._emojis = emojis or {}

    @property
    def complete(self) -> bool:
        return len(self._emojis) == len(EMOJI_NAMES)

    def emoji(self, face: int, finish: Finish) -> PartialEmoji:
        return self._emojis.get((face, finish)) or _STAND_INS[finish]

    def text(self, dice: Dice, finish: Finish = Finish.PLAIN) -> str:
        if all((face, finish) in self._emojis for face in dice):
            return " ".join(str(self._emojis[face, finish]) for face in dice)
        return f"`{' '.join(map(str, dice))}`"
