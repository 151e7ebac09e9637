"""How a die looks, in text and on a button."""

from enum import StrEnum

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


class Faces:
    """The bot's own dice emojis where it has them, and digits where it does not."""

    def __init__(self, emojis: dict[tuple[int, Finish], PartialEmoji] | None = None) -> None:
        self._emojis = emojis or {}

    def emoji(self, face: int, finish: Finish) -> PartialEmoji:
        return self._emojis.get((face, finish)) or _STAND_INS[finish]

    def text(self, dice: Dice, finish: Finish = Finish.PLAIN) -> str:
        if all((face, finish) in self._emojis for face in dice):
            return " ".join(str(self._emojis[face, finish]) for face in dice)
        return f"`{' '.join(map(str, dice))}`"
