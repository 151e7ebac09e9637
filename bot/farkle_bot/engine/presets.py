"""The named rule sets. Rule codes are written against these, so a preset's values never change."""

from dataclasses import replace

from farkle_bot.engine.fields import AllAlike
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.ranges import Times
from farkle_bot.engine.rules import Rules, Scoring

_MODERN = Scoring(
    four_of_a_kind=1_000, five_of_a_kind=2_000, six_of_a_kind=3_000, four_and_pair=1_500, two_triplets=2_500
)
_BASIC = Scoring(four_of_a_kind=0, five_of_a_kind=0, six_of_a_kind=0, straight=0, three_pairs=0)

PRESETS = {
    "classic": Rules(),
    "modern": Rules(_MODERN),
    "boxed": Rules(replace(_MODERN, three_ones=300), opening=500),
    "tavern": Rules(Scoring(three_pairs=0, low_straight=500, high_straight=750), target=4_000, final_round=False),
    "zilch": Rules(Scoring(four_and_pair=1_500, nothing=500), least_bank=300, farkle_penalty=500),
    "basic": Rules(_BASIC, final_round=False),
    "zonk": Rules(
        Scoring(five_of_a_kind=Times(3), six_of_a_kind=Times(4), three_pairs=750), least_bank=300, farkle_penalty=500
    ),
    "zehntausend": Rules(Scoring(straight=3_000, three_pairs=500, low_straight=1_500, high_straight=1_500)),
    "diez mil": Rules(
        replace(_BASIC, low_straight=500, high_straight=500), dice=5, final_round=False, all_alike_wins=AllAlike.ANY
    ),
    "cinq mille": Rules(
        replace(_BASIC, low_straight=750, high_straight=750),
        dice=5,
        target=5_000,
        opening=750,
        final_round=False,
        exact_finish=True,
        must_roll_hot_dice=True,
        all_alike_wins=AllAlike.ONES,
    ),
    "tysiac": Rules(
        replace(_BASIC, four_of_a_kind=Times(2), low_straight=1_500, high_straight=1_500),
        dice=5,
        final_round=False,
        all_alike_wins=AllAlike.ANY,
    ),
}
FIRST_PRESETS = ("classic", "modern", "boxed", "tavern", "zilch", "basic")
"""Rule codes and stored leaderboards name only these."""
CLASSIC = PRESETS["classic"]

TITLES = {
    "classic": Phrase("classic"),
    "modern": Phrase("modern"),
    "boxed": Phrase("boxed"),
    "tavern": Phrase("tavern"),
    "zilch": Phrase("zilch"),
    "basic": Phrase("basic"),
    "zonk": Phrase("zonk"),
    "zehntausend": "Zehntausend",
    "diez mil": "diez mil",
    "cinq mille": "cinq mille",
    "tysiac": "tysiąc",
    "custom": Phrase("custom"),
}
ALSO_KNOWN_AS = {
    "classic": (
        "Greed",
        "10,000",
        "10k",
        "Ten Thousand",
        "Dice 10,000",
        "Farkle",
        "default",
        "le 10 000",
        "dix mille",
        "dez mil",
    ),
    "boxed": ("box", "retail"),
    "tavern": ("Kingdom Come", "Kingdom Come: Deliverance", "KCD", "KCD2"),
    "basic": ("simple",),
    "zonk": ("Зонк",),
    "zehntausend": ("Macke",),
    "cinq mille": ("le 5000", "5000"),
    "tysiac": ("Тысяча",),
}


def scoring_name(scoring: Scoring) -> str:
    """Return the name of the preset with this scoring table, or "custom".

    >>> scoring_name(Scoring()), scoring_name(Scoring(straight=3000))
    ('classic', 'custom')
    """
    return next((name for name, rules in PRESETS.items() if rules.scoring == scoring), "custom")
