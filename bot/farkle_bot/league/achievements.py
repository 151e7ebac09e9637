"""The achievements."""

from enum import IntFlag
from typing import NamedTuple


class Feat(IntFlag):
    """Stored as bits: add to the end, and never renumber."""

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
    Feat.FIRST_WIN: Achievement("Off the mark", "win a game"),
    Feat.HAT_TRICK: Achievement("Hat trick", f"win {HAT_TRICK_WINS} in a row against people"),
    Feat.UNSTOPPABLE: Achievement("Unstoppable", f"win {UNSTOPPABLE_WINS} in a row against people"),
    Feat.REGULAR: Achievement("Regular", f"finish {REGULAR_GAMES} games"),
    Feat.OLD_HAND: Achievement("Old hand", f"finish {OLD_HAND_GAMES} games"),
    Feat.FULL_TABLE: Achievement("Full table", f"win a game of {FULL_TABLE_PEOPLE} or more people"),
    Feat.GIANT_KILLER: Achievement("Giant killer", "beat the Perfect computer"),
    Feat.COMEBACK: Achievement("Comeback", "win from half the target behind"),
    Feat.LAST_WORD: Achievement("Last word", "win by overtaking in the final round"),
    Feat.PHOTO_FINISH: Achievement("Photo finish", f"win by {PHOTO_FINISH_LEAD} or less"),
    Feat.CLEAN_SHEET: Achievement("Clean sheet", f"win in {CLEAN_SHEET_TURNS} or more turns with no farkle"),
    Feat.BIG_BANK: Achievement("Big bank", f"bank {BIG_BANK_POINTS:,} in a turn, on a preset's scoring"),
    Feat.ON_FIRE: Achievement("On fire", f"get hot dice {ON_FIRE_HOT_DICE} times in a turn"),
    Feat.DAREDEVIL: Achievement("Daredevil", "roll a single die, and live to bank"),
    Feat.SIX_ALIKE: Achievement("Six alike", "roll six of a kind"),
    Feat.HEARTBREAK: Achievement("Heartbreak", f"farkle away {HEARTBREAK_POINTS:,}, on a preset's scoring"),
}


def earned(feats: int) -> list[Achievement]:
    return [achievement for feat, achievement in ACHIEVEMENTS.items() if feat & feats]


def feats_where(conditions: dict[Feat, bool]) -> int:
    return sum(feat.value for feat, met in conditions.items() if met)
