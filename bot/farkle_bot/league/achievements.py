"""The achievements: their stored bits, their names, and the figures that earn them."""

from enum import IntFlag
from typing import NamedTuple

from farkle_bot.engine.phrases import Phrase


class Feat(IntFlag):
    """One bit for each achievement. The bits are stored, so add to the end and never renumber."""

    FIRST_WIN = 1 << 0
    HAT_TRICK = 1 << 1
    UNSTOPPABLE = 1 << 2
    REGULAR = 1 << 3
    OLD_HAND = 1 << 4
    FULL_TABLE = 1 << 5
    GIANT_KILLER = 1 << 6
    COMEBACK = 1 << 7
    LAST_WORD = 1 << 8
    PHOTO_FINISH = 1 << 9
    CLEAN_SHEET = 1 << 10
    BIG_BANK = 1 << 11
    ON_FIRE = 1 << 12
    DAREDEVIL = 1 << 13
    SIX_ALIKE = 1 << 14
    HEARTBREAK = 1 << 15


HAT_TRICK_WINS = 3
UNSTOPPABLE_WINS = 7
REGULAR_GAMES = 25
OLD_HAND_GAMES = 100
FULL_TABLE_PEOPLE = 4
PHOTO_FINISH_LEAD = 100
CLEAN_SHEET_TURNS = 8
BIG_BANK_POINTS = 3_000
ON_FIRE_HOT_DICE = 3
HEARTBREAK_POINTS = 2_000


class Achievement(NamedTuple):
    name: str
    how: str


ACHIEVEMENTS = {
    Feat.FIRST_WIN: Achievement(Phrase("Off the mark"), Phrase("win a game")),
    Feat.HAT_TRICK: Achievement(Phrase("Hat trick"), Phrase("win {n} in a row against people", n=HAT_TRICK_WINS)),
    Feat.UNSTOPPABLE: Achievement(Phrase("Unstoppable"), Phrase("win {n} in a row against people", n=UNSTOPPABLE_WINS)),
    Feat.REGULAR: Achievement(Phrase("Regular"), Phrase("finish {n} games", n=REGULAR_GAMES)),
    Feat.OLD_HAND: Achievement(Phrase("Old hand"), Phrase("finish {n} games", n=OLD_HAND_GAMES)),
    Feat.FULL_TABLE: Achievement(Phrase("Full table"), Phrase("win a game of {n} or more people", n=FULL_TABLE_PEOPLE)),
    Feat.GIANT_KILLER: Achievement(Phrase("Giant killer"), Phrase("beat the Perfect computer")),
    Feat.COMEBACK: Achievement(Phrase("Comeback"), Phrase("win from half the target behind")),
    Feat.LAST_WORD: Achievement(Phrase("Last word"), Phrase("win by overtaking in the final round")),
    Feat.PHOTO_FINISH: Achievement(Phrase("Photo finish"), Phrase("win by {points} or less", points=PHOTO_FINISH_LEAD)),
    Feat.CLEAN_SHEET: Achievement(
        Phrase("Clean sheet"), Phrase("win in {n} or more turns with no farkle", n=CLEAN_SHEET_TURNS)
    ),
    Feat.BIG_BANK: Achievement(
        Phrase("Big bank"), Phrase("bank {points} in a turn, with standard scoring", points=BIG_BANK_POINTS)
    ),
    Feat.ON_FIRE: Achievement(Phrase("On fire"), Phrase("get hot dice {n} times in a turn", n=ON_FIRE_HOT_DICE)),
    Feat.DAREDEVIL: Achievement(Phrase("Daredevil"), Phrase("roll a single die, and live to bank")),
    Feat.SIX_ALIKE: Achievement(Phrase("Six alike"), Phrase("roll six of a kind")),
    Feat.HEARTBREAK: Achievement(
        Phrase("Heartbreak"), Phrase("farkle away {points}, with standard scoring", points=HEARTBREAK_POINTS)
    ),
}


def earned(feats: int) -> list[Achievement]:
    return [achievement for feat, achievement in ACHIEVEMENTS.items() if feat & feats]


def feats_where(conditions: dict[Feat, bool]) -> int:
    """Return the bits of the feats whose condition is met."""
    return sum(feat.value for feat, met in conditions.items() if met)
