"""The named rule sets. Rule codes are written against these, so a preset's values never change."""

from dataclasses import replace

from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.rules import Rules, Scoring

_MODERN = Scoring(
    four_of_a_kind=1_000, five_of_a_kind=2_000, six_of_a_kind=3_000, four_and_pair=1_500, two_triplets=2_500
)

PRESETS = {
    "classic": Rules(),
    "modern": Rules(_MODERN),
    "boxed": Rules(replace(_MODERN, three_ones=300), opening=500),
    "tavern": Rules(Scoring(three_pairs=0, low_straight=500, high_straight=750), target=4_000, final_round=False),
    "zilch": Rules(Scoring(four_and_pair=1_500, nothing=500), least_bank=300, farkle_penalty=500),
    "basic": Rules(
        Scoring(four_of_a_kind=0, five_of_a_kind=0, six_of_a_kind=0, straight=0, three_pairs=0),
        final_round=False,
    ),
}
CLASSIC = PRESETS["classic"]

TITLES = {
    "classic": Phrase("classic"),
    "modern": Phrase("modern"),
    "boxed": Phrase("boxed"),
    "tavern": Phrase("tavern"),
    "zilch": Phrase("zilch"),
    "basic": Phrase("basic"),
    "custom": Phrase("custom"),
}
ALSO_KNOWN_AS = {
    "classic": ("Greed", "10,000", "10k", "Ten Thousand", "Dice 10,000", "Farkle", "default"),
    "boxed": ("box", "retail"),
    "tavern": ("Kingdom Come", "Kingdom Come: Deliverance", "KCD", "KCD2"),
    "basic": ("simple",),
}


def scoring_name(scoring: Scoring) -> str:
    """The preset with this scoring table, or "custom".

    >>> scoring_name(Scoring()), scoring_name(Scoring(straight=3000))
    ('classic', 'custom')
    """
    return next((name for name, rules in PRESETS.items() if rules.scoring == scoring), "custom")
