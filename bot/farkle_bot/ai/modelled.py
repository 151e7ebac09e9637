"""Which part of a rule set the solver models. The bot asks this for every board, so it must not import NumPy."""

from dataclasses import replace
from functools import lru_cache

from farkle_bot.engine.odds import odds
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.ranges import STEP
from farkle_bot.engine.rules import Rules
from farkle_bot.engine.turns import FARKLES_FOR_PENALTY

_MOST_FLOORS = 500  # This many over all turns make a table of 15 to 35 MB.
_USUAL_ROLL = 500  # Points. Where a first roll brings more on average, leads and so tables are wider.


def modelled(rules: Rules) -> Rules:
    """Return the rules that are solved in place of `rules`. Rule sets that agree in this share a table."""
    rules = replace(rules, piggyback=False, final_round=rules.has_final_round)
    return replace(rules, target=Rules().target, final_round=True) if rules.rounds else rules


def unmodelled(rules: Rules, seats: int) -> list[str]:
    """Return what makes this game's figures estimates. The list is empty if they are exact."""
    penalty_in_rounds = rules.rounds > 0 and rules.farkle_penalty > 0
    reasons = {
        Phrase("more than two players"): seats > 2,
        Phrase("a lone race to the target"): seats == 1 and not rules.rounds,
        Phrase("the three-farkle penalty"): penalty_in_rounds and (seats == 1 or not _floors_fit(rules)),
        Phrase("piggyback"): rules.piggyback and seats > 1,
    }
    return [reason for reason, applies in reasons.items() if applies]


def floors(rules: Rules) -> list[int]:
    """Return how many of the lowest scores, in steps of 50, fixed rounds must tell apart, by the turns left.

    Elsewhere only the lead matters. But a penalty stops at 0, and a player at 0 may have yet to open.
    """
    zero_matters = rules.farkle_penalty > 0 or rules.opening > rules.least_bank
    fewest = 1 if zero_matters else 0
    return [max(floor, fewest) if _floors_fit(rules) else fewest for floor in _most_to_lose(rules)]


def _most_to_lose(rules: Rules) -> list[int]:
    """Return the most steps of 50 that penalties can still take, by the turns left.

    A player may have two farkles already, and must have spent a turn on banking.
    """
    own_turns = (
        min((left + 1) // 2 + FARKLES_FOR_PENALTY - 1, rules.rounds - 1) for left in range(2 * rules.rounds + 1)
    )
    return [turns // FARKLES_FOR_PENALTY * rules.farkle_penalty // STEP for turns in own_turns]


@lru_cache(maxsize=256)
def _floors_fit(rules: Rules) -> bool:
    needed = sum(_most_to_lose(rules))
    if needed > _MOST_FLOORS:
        return False
    return needed * odds(rules.scoring, rules.dice).mean_points <= _MOST_FLOORS * _USUAL_ROLL
